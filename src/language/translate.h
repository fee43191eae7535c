/* Turns a phrase into text. */
#ifndef TW_LANGUAGE_TRANSLATE_H
#define TW_LANGUAGE_TRANSLATE_H

#include "language/catalog.h"

/* Fills in the style's language and direction, and returns text as marked_text.h has it, which lasts until
 * the next phrase is translated. `tag` holds what the style then points to. */
const char *tw_translate_for_style(const tw_sim *sim, const char *language, const char *phrase,
                                   tw_text_desc *style, tw_language_tag *tag);

/* Whether the game's font and its fallbacks have all its characters. */
bool tw_can_draw_phrase(const tw_sim *sim, const char *language, const char *phrase);

#endif
