/* Text is UTF-8, and a line feed starts a new line. The built-in font is a pixel font that covers Latin-1.
 *
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .align = TW_ALIGN_CENTER), "Score %d", score);
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .size = 32, .font = "fonts/title.ttf"), "Game over");
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .wrap = 400, .accent = TW_YELLOW), "Find *the key*."); */
#ifndef TICKWELL_TEXT_H
#define TICKWELL_TEXT_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** The height of a line of the built-in font at one unit per pixel. It is crisp at multiples of this. */
#define TW_FONT_SIZE 10

typedef enum tw_align { TW_ALIGN_LEFT = 0, TW_ALIGN_CENTER = 1, TW_ALIGN_RIGHT = 2 } tw_align;
typedef enum tw_valign { TW_VALIGN_TOP = 0, TW_VALIGN_MIDDLE = 1, TW_VALIGN_BOTTOM = 2 } tw_valign;

typedef enum tw_direction {
    TW_DIRECTION_AUTO = 0, /**< That of a paragraph's first letter. */
    TW_LEFT_TO_RIGHT = 1,
    TW_RIGHT_TO_LEFT = 2
} tw_direction;

typedef struct tw_text_desc {
    TW_DESC_MARK;
    tw_vec2 position; /**< Its top left, unless `align` and `valign` name another point. */
    /** The height of a line. TW_AUTO is TW_FONT_SIZE for every 270 units of canvas height. */
    float size TW_DEFAULT(TW_AUTO);
    tw_color color TW_DEFAULT(TW_WHITE);
    tw_align align;
    float wrap TW_DEFAULT(TW_AUTO); /**< Breaks lines that are wider than this; TW_AUTO never does. */
    tw_blend blend;
    /** A TTF or OTF file in assets/; NULL is the built-in font. asset.h sets a fallback. */
    const char *font;
    tw_valign valign;
    float line_spacing TW_DEFAULT(1); /**< From one line to the next, as a factor of `size`. */
    /** The colour of what stands between asterisks. Those then don't show, and two in a row show as one. If
     * it is left out, an asterisk is a character like any other. */
    tw_color accent TW_DEFAULT(TW_AUTO_COLOR);
    /** The part of its characters, from 0 to 1, that is left off the end, for text that types itself out. The
     * rest stay in their places, and the size is that of the whole. */
    float hidden;
    bool markup; /**< Reads tags in the format, and never in its arguments. */
    tw_direction direction;
    const char *language;             /**< A tag such as "ja", which chooses among a font's forms. */
    float weight TW_DEFAULT(TW_AUTO); /**< Of a variable font, from 100 to 900; TW_AUTO is 400. */
    /** A line that is wider than this is cut, and ends in an ellipsis. TW_AUTO never is. */
    float cut TW_DEFAULT(TW_AUTO);
} tw_text_desc;

#define TW_TEXT(...) TW_VALUE(tw_text_desc, TW_TEXT_INIT(__VA_ARGS__))
#define TW_TEXT_INIT(...)                                                                   \
    TW_FIELDS((.size = TW_AUTO, .color = TW_WHITE_INIT, .wrap = TW_AUTO, .line_spacing = 1, \
               .accent = TW_AUTO_COLOR_INIT, .weight = TW_AUTO, .cut = TW_AUTO),            \
              __VA_ARGS__)

/** Returns the width and height that it covers, so that the next paragraph can go below it. */
tw_vec2 tw_draw_text(tw_gfx *gfx, const tw_text_desc *text, const char *format, ...) TW_PRINTF(3, 4);

/** The width and height that tw_draw_text would cover: the same on every platform and in any window, so
 * `update` may use it. */
tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text_desc *text, const char *format, ...) TW_PRINTF(3, 4);

TW_END_DECLS

#endif
