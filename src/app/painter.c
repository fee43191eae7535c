#include "app/painter.h"

#include <stdarg.h>
#include <stdio.h>

#include <tickwell/game.h>

#include "base/text.h"
#include "draw/context.h"

bool tw_painter_begin(tw_painter *painter, int width, int height, tw_error *error) {
    const tw_vec2 window = {(float)width, (float)height};
    const float fit = tw_min(window.x / 960, window.y / 720);
    return tw_painter_begin_scaled(painter, window, tw_clamp(tw_floor(fit * 4) / 4, 1, 4), error);
}

bool tw_painter_begin_scaled(tw_painter *painter, tw_vec2 window, float scale, tw_error *error) {
    if (painter->gfx == NULL) {
        painter->gfx = tw_gfx_create(&(tw_game){.width = 1, .height = 1}, (tw_sheet_source){0}, error);
    }
    painter->window = window;
    painter->scale = scale;
    if (painter->gfx == NULL || !tw_lettering_paint(&painter->lettering, painter->scale)) {
        return tw_fail(error, "not enough memory to draw over the game");
    }
    painter->letter = (float)painter->lettering.advance;
    painter->line = (float)painter->lettering.height;
    painter->gfx->list.canvas = painter->window;
    painter->gfx->list.is_overlay = true;
    painter->gfx->list.background = (tw_color){0};
    painter->gfx->tool_sheet = &painter->lettering.sheet;
    tw_gfx_begin(painter->gfx, NULL, 0, 1);
    tw_set_screen(painter->gfx);
    return true;
}

const tw_draw_list *tw_painter_end(tw_painter *painter) {
    return tw_gfx_end(painter->gfx);
}

void tw_painter_free(tw_painter *painter) {
    tw_lettering_free(&painter->lettering);
    tw_gfx_destroy(painter->gfx);
}

/* Software works out every pixel of a round shape, so a large opaque box has only its corners drawn so. */
void tw_paint_box(const tw_painter *painter, tw_rect area, float radius, tw_color color) {
    radius = tw_px(painter, radius);
    float side = 2 * radius;
    if (color.a == 255 && area.width > side && area.height > side) {
        tw_rect inner = tw_rect_grow(area, -radius);
        for (int corner = 0; corner < 4 && radius > 0; corner++) {
            tw_vec2 center = {inner.x + (corner % 2 != 0 ? inner.width : 0),
                              inner.y + (corner >= 2 ? inner.height : 0)};
            tw_draw_circle(painter->gfx, center, radius, color);
        }
        tw_draw_rect(painter->gfx, (tw_rect){inner.x, area.y, inner.width, area.height}, color);
        tw_draw_rect(painter->gfx, (tw_rect){area.x, inner.y, area.width, inner.height}, color);
    } else if (area.width > 0 && area.height > 0) {
        tw_draw_shape(painter->gfx,
                      &TW_SHAPE(tw_rect_center(area), tw_rect_size(area), radius, .color = color));
    }
}

void tw_paint_panel(const tw_painter *painter, tw_rect area) {
    tw_paint_box(painter, area, 8, TW_RGB(0x39415a));
    tw_paint_box(painter, tw_rect_grow(area, -1), 7, TW_PANEL);
}

float tw_text_width(const tw_painter *painter, const char *text) {
    int count = 0;
    for (; *text != '\0'; count++) {
        tw_utf8_next(&text);
    }
    return (float)count * painter->letter;
}

/* The built-in font knows typographic quotes, which compilers print, and accents, which paths have. */
static void paint_letter(const tw_painter *painter, tw_vec2 corner, uint32_t codepoint, tw_color color) {
    int glyph = tw_glyph_of(codepoint);
    tw_sprite_desc sprite =
        TW_SPRITE(.position = {corner.x + painter->letter / 2, corner.y + painter->line / 2}, .tint = color);
    if (glyph >= TW_FIRST_LETTER + TW_LETTER_COUNT) {
        sprite.sheet.index = TW_SHEET_FONT;
        sprite.frame = glyph;
        float times = tw_round(1.3f * painter->scale);
        sprite.scale = tw_v2(times, times);
        sprite.position.y = corner.y + tw_px(painter, 14) - 3 * times;
    } else if (glyph > TW_FIRST_LETTER) {
        sprite.sheet.index = TW_SHEET_TOOL;
        sprite.frame = glyph - TW_FIRST_LETTER;
    }
    tw_draw_sprite(painter->gfx, &sprite);
}

float tw_paint_text(const tw_painter *painter, tw_vec2 at, tw_align align, tw_color color, const char *format,
                    ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    float width = tw_text_width(painter, line);
    float before = align == TW_ALIGN_CENTER  ? width / 2 - painter->scale / 2
                   : align == TW_ALIGN_RIGHT ? width
                                             : 0;
    tw_vec2 corner = {tw_round(at.x - before), tw_floor(at.y - painter->line / 2)};
    for (const char *text = line; *text != '\0'; corner.x += painter->letter) {
        paint_letter(painter, corner, tw_utf8_next(&text), color);
    }
    return width;
}

void tw_paint_label(const tw_painter *painter, tw_vec2 middle, tw_color color, const char *text) {
    float margin = tw_px(painter, 10);
    tw_rect area = {0, tw_round(middle.y) - tw_px(painter, 14), tw_text_width(painter, text) + 2 * margin,
                    tw_px(painter, 28)};
    area.x =
        tw_round(tw_max(tw_min(middle.x - area.width / 2, painter->window.x - margin - area.width), margin));
    tw_paint_panel(painter, area);
    tw_paint_text(painter, tw_v2(area.x + margin, tw_rect_center(area).y), TW_ALIGN_LEFT, color, "%s", text);
}
