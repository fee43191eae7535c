/* Breaks text into lines. It knows a font only by how far each character moves the pen. */
#ifndef TW_DRAW_LAYOUT_H
#define TW_DRAW_LAYOUT_H

#include <tickwell/core.h>

/* In the font's own units. */
typedef struct tw_font_metrics {
    const void *font;
    /* How far the pen moves for `codepoint`, after `previous`, which is zero at the start of a line. */
    float (*advance)(const void *font, uint32_t previous, uint32_t codepoint);
    float line_height;
    float end_gap; /* The blank part of the last advance, which a line's width leaves out. */
} tw_font_metrics;

typedef struct tw_text_line {
    const char *start, *end;
    float width;
    const char
        *accents; /* For each byte from `start`, whether it is in the accent colour. NULL if none is. */
} tw_text_line;

/* Takes the next line off `*text`, which becomes NULL after the last. A line wider than `wrap` is broken at a
 * space, after a hyphen or between Chinese or Japanese characters, or else inside a word; a `wrap` of zero
 * breaks only at line feeds. */
tw_text_line tw_layout_line(const tw_font_metrics *metrics, const char **text, float wrap);

/* Whether a character only steers other ones, and has no glyph or width of its own. */
bool tw_is_invisible(uint32_t codepoint);

#endif
