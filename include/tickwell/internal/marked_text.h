/* Text whose arguments have been put in, with marks round each, so that none is read as markup. No part of
 * the interface. */
#ifndef TICKWELL_INTERNAL_MARKED_TEXT_H
#define TICKWELL_INTERNAL_MARKED_TEXT_H

#include <tickwell/controls.h>
#include <tickwell/text.h>

TW_BEGIN_DECLS

/* Whoever puts an argument between these leaves both out of the argument. They don't nest. */
enum { TW_ARGUMENT_START = 1, TW_ARGUMENT_END = 2 };

tw_vec2 tw_draw_marked_text(tw_gfx *gfx, const tw_text_desc *style, const char *marked);
tw_vec2 tw_measure_marked_text(const tw_sim *sim, const tw_text_desc *style, const char *marked);
/* tw_string_steps takes marked text too. */

/* The first character that neither the style's font nor its fallbacks have, or zero. */
uint32_t tw_first_missing_character(const tw_sim *sim, const tw_text_desc *style, const char *marked);
/* False if any of its markup would show as text. The error quotes that, and gives the cause. */
bool tw_check_markup(const char *marked, tw_error *error);

/* What a button prompt shows for an action on this machine, or none. TW_ANY_PLAYER is the first who sits
 * here.
 */
tw_control tw_prompt_control(const tw_sim *sim, int player, const char *action);

TW_END_DECLS

#endif
