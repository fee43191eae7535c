/* Text is UTF-8 in any script and direction, and a line feed starts a new line. The built-in font is a pixel
 * font that covers Latin-1.
 *
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .align = TW_ALIGN_CENTER), "Score %d", score);
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .size = 32, .font = "fonts/title.ttf"), "Game over");
 *     tw_draw_text(gfx, &TW_TEXT(.position = at, .markup = true), "[color=red]%s[/color] wins!", name);
 *
 * Markup and accents are read in the format, and never in its arguments. The tags are [color=red] or
 * [color=#ff8000], [font=PATH], [b], [weight=600], [wave] and [shake], each with its [/end]; and [img=PATH
 * frame=3], [button=ACTION] and [pause=10]. Two opening brackets show as one. */
#ifndef TICKWELL_TEXT_H
#define TICKWELL_TEXT_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** The height of a line of the built-in font at one unit per pixel. It is crisp at multiples of this. */
#define TW_FONT_SIZE 10
/** The path of the built-in font, for a `font`, a `fallback`, or a row of assets that gives it a fallback. */
#define TW_BUILT_IN_FONT "/built-in"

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
    /** The height of a line. TW_AUTO is TW_FONT_SIZE for every 270 units of canvas height, or for a pixel
     * font the nearest size to that at which it is crisp. */
    float size TW_DEFAULT(TW_AUTO);
    tw_color color TW_DEFAULT(TW_WHITE);
    tw_align align;
    float wrap TW_DEFAULT(TW_AUTO); /**< Breaks lines that are wider than this; TW_AUTO never does. */
    tw_blend blend;
    /** A TTF, OTF or BMFont file in assets/, or "NAME.ttc#2" for a face of a collection. NULL is the game's
     * `font`. asset.h sets a fallback. */
    const char *font;
    tw_valign valign;
    float line_spacing TW_DEFAULT(1); /**< From one line to the next, as a factor of `size`. */
    /** The colour of what stands between asterisks. Those then don't show, and two in a row show as one. If
     * it is left out, an asterisk is a character like any other. */
    tw_color accent TW_DEFAULT(TW_AUTO_COLOR);
    /** The part of its steps, from 0 to 1, that is left off the end, for text that types itself out; see
     * tw_string_steps. The rest stay in their places, and the size is that of the whole. */
    float hidden;
    bool markup; /**< Reads tags in the format, and never in its arguments. */
    tw_direction direction;
    const char *language; /**< A tag such as "ja", which chooses among a font's forms. */
    /** From 100 to 900; TW_AUTO is 400. A font that is not variable is only thickened, from 600 up. */
    float weight TW_DEFAULT(TW_AUTO);
    /** A line that is wider than this is cut, and ends in an ellipsis. TW_AUTO never is. */
    float cut TW_DEFAULT(TW_AUTO);
    /* These take no room, and fade with the alpha of `color`. */
    float outline; /**< How thick. A pixel font's is in whole pixels of its own. */
    tw_color outline_color TW_DEFAULT(TW_BLACK);
    tw_vec2 shadow; /**< Where it falls, from the text. */
    tw_color shadow_color TW_DEFAULT(TW_BLACK);
} tw_text_desc;

#define TW_TEXT(...) TW_VALUE(tw_text_desc, TW_TEXT_INIT(__VA_ARGS__))
#define TW_TEXT_INIT(...)                                                                   \
    TW_FIELDS((.size = TW_AUTO, .color = TW_WHITE_INIT, .wrap = TW_AUTO, .line_spacing = 1, \
               .accent = TW_AUTO_COLOR_INIT, .weight = TW_AUTO, .cut = TW_AUTO,             \
               .outline_color = TW_RGB_INIT(0), .shadow_color = TW_RGB_INIT(0)),            \
              __VA_ARGS__)

/** Returns the width and height that it covers, so that the next paragraph can go below it. */
tw_vec2 tw_draw_text(tw_gfx *gfx, const tw_text_desc *text, const char *format, ...) TW_PRINTF(3, 4);

/** The width and height that tw_draw_text would cover: the same on every platform and in any window, so
 * `update` may use it. */
tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text_desc *text, const char *format, ...) TW_PRINTF(3, 4);

/** The same two for a string that is no format, such as a line of dialogue from a file. Its markup and
 * accents are read, if `text` asks for them, and a percent sign is itself. */
tw_vec2 tw_draw_string(tw_gfx *gfx, const tw_text_desc *text, const char *string);
tw_vec2 tw_measure_string(const tw_sim *sim, const tw_text_desc *text, const char *string);
/** How many steps it takes to type itself out: one for each character with its marks, and those of its
 * pauses. With `shown` of them done, `hidden` is 1 - shown / steps. */
int32_t tw_string_steps(const tw_sim *sim, const tw_text_desc *text, const char *string);

/** The size nearest to `size` at which a font is crisp: for a pixel font a multiple of its own size, so that
 * zero gives that, and for any other `size` itself. NULL is the game's font, and TW_AUTO the usual size. */
float tw_crisp_size(const tw_sim *sim, const char *font, float size);

TW_END_DECLS

#endif
