/* Where the characters of a text are, for a caret and a selection. ui.h has a whole text field; these are for
 * one of your own. The text is plain, an offset counts its bytes, and places are where tw_draw_text would
 * draw it with "%s". All of it is the same on every platform, so `update` may use it. */
#ifndef TICKWELL_CARET_H
#define TICKWELL_CARET_H

#include <tickwell/text.h>

TW_BEGIN_DECLS

/** The caret at `offset`: as high as its line, with no width. */
tw_rect tw_caret_area(const tw_sim *sim, const tw_text_desc *style, const char *text, int32_t offset);
/** The offset whose caret is nearest to `point`. */
int32_t tw_caret_at(const tw_sim *sim, const tw_text_desc *style, const char *text, tw_vec2 point);
/** Writes the rectangles that cover the text between two offsets, and returns how many it wrote. One line can
 * need several, where directions are mixed. */
int tw_selection_areas(const tw_sim *sim, const tw_text_desc *style, const char *text, int32_t from,
                       int32_t to, tw_rect *areas, int capacity);

/** The offset one whole character, with its marks, further on for a `step` of 1, or back for -1. It stops at
 * the ends. */
int32_t tw_next_character(const char *text, int32_t offset, int step);
/** Likewise, to the end of the next word or the start of the one before. */
int32_t tw_next_word(const char *text, int32_t offset, int step);
/** That of its first letter that has one, or else TW_DIRECTION_AUTO. */
tw_direction tw_direction_of(const char *text);

TW_END_DECLS

#endif
