/* Text is UTF-8, and a line feed starts a new line. The built-in font is a pixel font that covers Latin-1.
 *
 *     tw_draw_text(gfx, &(tw_text){.position = at, .align = TW_ALIGN_CENTER}, "Score %d", score);
 *     tw_draw_text(gfx, &(tw_text){.position = at, .size = 32, .font = "fonts/title.ttf"}, "Game over"); */
#ifndef TICKWELL_TEXT_H
#define TICKWELL_TEXT_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** The height of a line of the built-in font at one unit per pixel. It is crisp at multiples of this. */
#define TW_FONT_SIZE 10

typedef enum tw_align { TW_ALIGN_LEFT = 0, TW_ALIGN_CENTER = 1, TW_ALIGN_RIGHT = 2 } tw_align;

typedef struct tw_text {
    tw_vec2 position; /**< The top of the first line, at its left, middle or right. */
    float size;       /**< The height of a line. Zero is TW_FONT_SIZE for every 270 units of canvas height. */
    tw_color color;   /**< Zero is white. */
    tw_align align;
    float wrap; /**< Breaks lines that are wider than this; zero never does. */
    tw_blend blend;
    const char
        *font; /**< A TTF or OTF file in assets/; NULL is the built-in font. asset.h sets a fallback. */
} tw_text;

void tw_draw_text(tw_gfx *gfx, const tw_text *text, const char *format, ...) TW_PRINTF(3, 4);

/** The width and height that tw_draw_text would cover: the same on every platform and in any window, so
 * `update` may use it. */
tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text *text, const char *format, ...) TW_PRINTF(3, 4);

TW_END_DECLS

#endif
