#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/accents.h"
#include "base/view.h"
#include "draw/context.h"
#include "draw/text_font.h"

#define CANVAS_HEIGHT_PER_FONT_SIZE 270

typedef struct formatted {
    const char *text;
    char *heap; /* Only for text that is too long for `local`. */
    size_t heap_size;
    char local[4096];
} formatted;

static void format_text(formatted *result, const char *format, va_list arguments) {
    result->heap = NULL;
    result->heap_size = 0;
    if (strcmp(format, "%s") == 0) {
        const char *text = va_arg(arguments, const char *);
        result->text = text != NULL ? text : "";
        return;
    }
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(result->local, sizeof result->local, format, arguments);
    result->text = length >= 0 ? result->local : "";
    if (length >= (int)sizeof result->local) {
        result->heap_size = (size_t)length + 1;
        result->heap = tw_alloc(result->heap_size);
        if (result->heap != NULL && vsnprintf(result->heap, result->heap_size, format, again) >= 0) {
            result->text = result->heap;
        }
    }
    va_end(again);
}

/* Canvas units to one of the font's. By default it is a whole number, which keeps the pixels square. */
static float scale_of(const tw_text *style, const tw_font_metrics *metrics, tw_vec2 canvas) {
    const float usual = TW_FONT_SIZE * tw_max(1, tw_round(canvas.y / CANVAS_HEIGHT_PER_FONT_SIZE));
    return tw_max(style->size != 0 ? style->size : usual, 0) / metrics->line_height;
}

static void draw_builtin(tw_gfx *gfx, const tw_text *style, tw_text_line line, float top, float scale) {
    const tw_font_metrics *metrics = &tw_builtin_font;
    /* Centring by whole pixels of the font keeps every line on one grid. */
    float pen = style->align == TW_ALIGN_CENTER  ? -tw_floor(line.width / 2)
                : style->align == TW_ALIGN_RIGHT ? -line.width
                                                 : 0;
    uint32_t previous = 0;
    for (const char *at = line.start; at < line.end;) {
        const uint32_t codepoint = tw_utf8_next_composed(&at);
        const int glyph = tw_glyph_of(codepoint);
        if (glyph > ' ') {
            const tw_area frame = gfx->font.frames[glyph];
            const tw_vec2 middle = {pen + (float)frame.width / 2, top + (float)frame.height / 2};
            tw_draw_sprite(
                gfx, &(tw_sprite){.sheet = {TW_SHEET_FONT},
                                  .frame = glyph,
                                  .position = tw_vec2_add(style->position, tw_vec2_scale(middle, scale)),
                                  .scale = {scale, scale},
                                  .tint = style->color,
                                  .blend = style->blend});
        }
        pen += metrics->advance(metrics->font, previous, codepoint);
        previous = codepoint;
    }
}

/* Returns the size, and draws too unless `gfx` is NULL. */
static tw_vec2 lay_out(tw_gfx *gfx, const tw_sim *sim, const tw_text *style, const char *format,
                       va_list arguments) {
    tw_text_font font;
    const bool has_font = tw_text_font_open(&font, sim, style->font);
    const tw_font_metrics *metrics = has_font ? &font.metrics : &tw_builtin_font;
    const tw_vec2 canvas = gfx != NULL ? gfx->list.canvas : tw_sim_view_of(sim)->canvas;
    const float scale = scale_of(style, metrics, canvas);
    if (scale == 0) {
        return tw_v2(0, 0);
    }
    formatted content;
    format_text(&content, format, arguments);
    /* The slack lets text fit in exactly the width that was measured for it, whatever the rounding. */
    const float wrap = style->wrap / scale * 1.00001f;
    tw_vec2 size = {0, 0};
    for (const char *rest = content.text; rest != NULL;) {
        const tw_text_line line = tw_layout_line(metrics, &rest, wrap);
        if (gfx != NULL && has_font) {
            const float before = style->align == TW_ALIGN_CENTER  ? line.width / 2
                                 : style->align == TW_ALIGN_RIGHT ? line.width
                                                                  : 0;
            const tw_vec2 corner = tw_vec2_add(style->position, tw_vec2_scale(tw_v2(-before, size.y), scale));
            tw_text_font_draw(gfx, &font, style, line, corner, scale);
        } else if (gfx != NULL) {
            draw_builtin(gfx, style, line, size.y, scale);
        }
        size = tw_v2(tw_max(size.x, line.width), size.y + metrics->line_height);
    }
    tw_free(content.heap, content.heap_size);
    return tw_vec2_scale(size, scale);
}

void tw_draw_text(tw_gfx *gfx, const tw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lay_out(gfx, gfx->sim, text, format, arguments);
    va_end(arguments);
}

tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const tw_vec2 size = lay_out(NULL, sim, text, format, arguments);
    va_end(arguments);
    return size;
}
