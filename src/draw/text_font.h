/* Text in a font from the assets. Its units are ems. */
#ifndef TW_DRAW_TEXT_FONT_H
#define TW_DRAW_TEXT_FONT_H

#include <tickwell/text.h>

#include "data/font_source.h"
#include "draw/layout.h"

typedef struct tw_text_font {
    const tw_font_source *source;
    tw_found_font found;
    tw_font_metrics metrics; /* Points back here. */
} tw_text_font;

static inline tw_color tw_text_color_at(const tw_text_desc *style, tw_text_line line, const char *at) {
    return line.accents != NULL && line.accents[at - line.start] != 0 ? style->accent : style->color;
}

/* False if `path` or `sim` is NULL, or there is no such font. */
bool tw_text_font_open(tw_text_font *font, const tw_sim *sim, const char *path);
/* `corner` is the top left of the line, and `em` is in the camera's units. */
void tw_text_font_draw(tw_gfx *gfx, const tw_text_font *font, const tw_text_desc *style, tw_text_line line,
                       tw_vec2 corner, float em);

#endif
