/* Text whose arguments have been put in, with marks round each, so that none is read as markup. No part of
 * the interface. */
#ifndef TICKWELL_INTERNAL_MARKED_TEXT_H
#define TICKWELL_INTERNAL_MARKED_TEXT_H

#include <tickwell/text.h>

TW_BEGIN_DECLS

/* Whoever puts an argument between these leaves both out of the argument. They don't nest. */
enum { TW_ARGUMENT_START = 1, TW_ARGUMENT_END = 2 };

tw_vec2 tw_draw_marked_text(tw_gfx *gfx, const tw_text_desc *style, const char *marked);
tw_vec2 tw_measure_marked_text(const tw_sim *sim, const tw_text_desc *style, const char *marked);

TW_END_DECLS

#endif
