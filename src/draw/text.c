#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "data/view.h"
#include "draw/context.h"
#include "draw/text_font.h"

#define CANVAS_HEIGHT_PER_FONT_SIZE 270

typedef struct formatted {
    const char *text;
    const char *accents; /* See tw_text_line. */
    char *heap;          /* Only for text that is too long for `local`. */
    size_t heap_size;
    char local[4096];
} formatted;

/* Without its asterisks the text wraps and kerns just as plain text does. */
static void take_out_asterisks(char *text, char *accents) {
    bool accented = false;
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (at[0] == '*' && at[1] != '*') {
            accented = !accented;
            continue;
        }
        at += *at == '*';
        accents[length] = (char)accented;
        text[length++] = *at;
    }
    text[length] = '\0';
}

static void format_text(formatted *result, bool has_accent, const char *format, va_list arguments) {
    result->accents = NULL;
    result->heap = NULL;
    result->heap_size = 0;
    if (strcmp(format, "%s") == 0) {
        va_list peek;
        va_copy(peek, arguments);
        const char *text = va_arg(peek, const char *);
        va_end(peek);
        if (text == NULL || !has_accent) {
            result->text = text != NULL ? text : "";
            return;
        }
    }
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(result->local, sizeof result->local, format, arguments);
    const size_t needed = ((size_t)length + 1) * (has_accent ? 2 : 1);
    char *whole = length >= 0 ? result->local : NULL;
    result->text = length >= 0 ? result->local : "";
    if (length >= 0 && needed > sizeof result->local) {
        result->heap_size = needed;
        whole = result->heap = tw_alloc(needed);
        if (whole != NULL) {
            vsnprintf(whole, needed, format, again);
            result->text = whole;
        }
    }
    va_end(again);
    if (has_accent && whole != NULL) {
        take_out_asterisks(whole, whole + length + 1);
        result->accents = whole + length + 1;
    }
}

/* Where the part that is hidden starts. */
static const char *end_of_shown(const char *text, float hidden) {
    int32_t count = 0;
    for (const char *at = text; *at != '\0'; count++) {
        tw_utf8_next_composed(&at);
    }
    for (int32_t shown = count - tw_to_int(tw_round((float)count * tw_min(hidden, 1))); shown > 0; shown--) {
        tw_utf8_next_composed(&text);
    }
    return text;
}

/* Canvas units to one of the font's. By default it is a whole number, which keeps the pixels square. */
static float scale_of(const tw_text_desc *style, const tw_font_metrics *metrics, tw_vec2 canvas) {
    const float usual = TW_FONT_SIZE * tw_max(1, tw_round(canvas.y / CANVAS_HEIGHT_PER_FONT_SIZE));
    return tw_max(style->size != TW_AUTO ? style->size : usual, 0) / metrics->line_height;
}

static void draw_builtin(tw_gfx *gfx, const tw_text_desc *style, tw_text_line line, float top, float scale) {
    const tw_font_metrics *metrics = &tw_builtin_font;
    /* Centring by whole pixels of the font keeps every line on one grid. */
    float pen = style->align == TW_ALIGN_CENTER  ? -tw_floor(line.width / 2)
                : style->align == TW_ALIGN_RIGHT ? -line.width
                                                 : 0;
    uint32_t previous = 0;
    for (const char *at = line.start; at < line.end;) {
        const tw_color color = tw_text_color_at(style, line, at);
        const uint32_t codepoint = tw_utf8_next_composed(&at);
        const int glyph = tw_glyph_of(codepoint);
        if (glyph > ' ') {
            const tw_area frame = gfx->font.frames[glyph];
            const tw_vec2 middle = {pen + (float)frame.width / 2, top + (float)frame.height / 2};
            tw_draw_sprite(gfx,
                           &TW_SPRITE(.sheet = {TW_SHEET_FONT}, .frame = glyph,
                                      .position = tw_vec2_add(style->position, tw_vec2_scale(middle, scale)),
                                      .scale = {scale, scale}, .tint = color, .blend = style->blend));
        }
        pen += metrics->advance(metrics->font, previous, codepoint);
        previous = codepoint;
    }
}

/* How far above the text's position its first line starts, in the font's units. */
static float rise_of(const tw_text_desc *style, const tw_font_metrics *metrics, const char *text, float wrap,
                     float step) {
    if (style->valign == TW_VALIGN_TOP) {
        return 0;
    }
    float height = metrics->line_height - step;
    while (text != NULL) {
        tw_layout_line(metrics, &text, wrap);
        height += step;
    }
    if (style->valign == TW_VALIGN_BOTTOM) {
        return height;
    }
    return metrics == &tw_builtin_font ? tw_floor(height / 2) : height / 2;
}

/* Returns the size, and draws too unless `gfx` is NULL. */
static tw_vec2 lay_out(tw_gfx *gfx, const tw_sim *sim, const tw_text_desc *style, const char *format,
                       va_list arguments) {
    TW_EXPECT_MADE_BY(style, TW_TEXT);
    tw_text_font font;
    const bool has_font = tw_text_font_open(&font, sim, style->font);
    const tw_font_metrics *metrics = has_font ? &font.metrics : &tw_builtin_font;
    const tw_vec2 canvas = gfx != NULL ? gfx->list.canvas : tw_sim_view_of(sim)->canvas;
    const float scale = scale_of(style, metrics, canvas);
    if (scale == 0) {
        return tw_v2(0, 0);
    }
    formatted content;
    format_text(&content, !tw_is_auto_color(style->accent), format, arguments);
    /* The slack lets text fit in exactly the width that was measured for it, whatever the rounding. */
    const float wrap = style->wrap != TW_AUTO ? tw_max(style->wrap / scale * 1.00001f, FLT_MIN) : 0;
    const float step = metrics->line_height * tw_max(style->line_spacing, 0);
    const float rise = gfx != NULL ? rise_of(style, metrics, content.text, wrap, step) : 0;
    const char *cut = gfx != NULL && style->hidden > 0 ? end_of_shown(content.text, style->hidden) : NULL;
    tw_vec2 size = {0, 0};
    float top = 0;
    for (const char *rest = content.text; rest != NULL;) {
        tw_text_line line = tw_layout_line(metrics, &rest, wrap);
        line.end = cut != NULL && cut < line.end ? cut : line.end;
        line.accents = content.accents != NULL ? content.accents + (line.start - content.text) : NULL;
        if (gfx != NULL && has_font) {
            const float before = style->align == TW_ALIGN_CENTER  ? line.width / 2
                                 : style->align == TW_ALIGN_RIGHT ? line.width
                                                                  : 0;
            const tw_vec2 corner = tw_vec2_scale(tw_v2(-before, top - rise), scale);
            tw_text_font_draw(gfx, &font, style, line, tw_vec2_add(style->position, corner), scale);
        } else if (gfx != NULL) {
            draw_builtin(gfx, style, line, top - rise, scale);
        }
        size = tw_v2(tw_max(size.x, line.width), top + metrics->line_height);
        top += step;
    }
    tw_free(content.heap, content.heap_size);
    return tw_vec2_scale(size, scale);
}

tw_vec2 tw_draw_text(tw_gfx *gfx, const tw_text_desc *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const tw_vec2 size = lay_out(gfx, gfx->sim, text, format, arguments);
    va_end(arguments);
    return size;
}

tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text_desc *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const tw_vec2 size = lay_out(NULL, sim, text, format, arguments);
    va_end(arguments);
    return size;
}
