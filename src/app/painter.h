/* Draws panels and words over a game, in the window's own pixels. Sizes that are given as numbers are for a
 * window 720 pixels high, and grow with it. */
#ifndef TW_APP_PAINTER_H
#define TW_APP_PAINTER_H

#include <tickwell/text.h>

#include "app/lettering.h"
#include "draw/list.h"

#define TW_INK TW_RGB(0xe9edf5)
#define TW_DIM_INK TW_RGB(0x8f99ad)
#define TW_WELL TW_RGB(0x2a3040)
#define TW_ACCENT TW_RGB(0x58a6ff)
#define TW_GOOD TW_RGB(0x56d68a)
#define TW_AMBER TW_RGB(0xffc14d)
#define TW_BAD TW_RGB(0xff6b6b)
#define TW_PANEL TW_RGB(0x14171f)

/* Zeroed, it is ready to begin. */
typedef struct tw_painter {
    tw_gfx *gfx;
    tw_lettering lettering;
    tw_vec2 window;
    float scale;
    float letter, line; /* A letter's width and a line's height. */
} tw_painter;

bool tw_painter_begin(tw_painter *painter, int width, int height, tw_error *error);
/* The same, with a scale that does not follow the window. */
bool tw_painter_begin_scaled(tw_painter *painter, tw_vec2 window, float scale, tw_error *error);
const tw_draw_list *tw_painter_end(tw_painter *painter);
void tw_painter_free(tw_painter *painter);

/* A size, in whole pixels. */
static inline float tw_px(const tw_painter *painter, float size) {
    return tw_round(size * painter->scale);
}

void tw_paint_box(const tw_painter *painter, tw_rect area, float radius, tw_color color);
void tw_paint_panel(const tw_painter *painter, tw_rect area);
/* One line, whose middle is at the height of `at`. Returns its width. */
float tw_paint_text(const tw_painter *painter, tw_vec2 at, tw_align align, tw_color color, const char *format,
                    ...) TW_PRINTF(5, 6);
/* A line on a panel of its own, kept inside the window. */
void tw_paint_label(const tw_painter *painter, tw_vec2 middle, tw_color color, const char *text);
float tw_text_width(const tw_painter *painter, const char *text);

#endif
