#include "draw/text_font.h"

#include "base/unicode.h"
#include "data/view.h"
#include "draw/context.h"

#define SPACES_IN_TAB 4

/* No typeface if the character takes no room. */
static tw_font_glyph glyph_of(const tw_text_font *font, uint32_t codepoint) {
    if (codepoint != '\t' && tw_is_invisible(codepoint)) {
        return (tw_font_glyph){0};
    }
    /* Many fonts lack a no-break space, and it looks the same anyway. */
    const bool is_space = codepoint == '\t' || codepoint == 0xa0;
    tw_font_glyph glyph =
        font->source->glyph(font->source->user, font->found.typeface, is_space ? ' ' : codepoint);
    glyph.advance *= codepoint == '\t' ? SPACES_IN_TAB : 1;
    return glyph;
}

static float advance(const void *user, uint32_t previous, uint32_t codepoint) {
    const tw_text_font *font = user;
    const tw_font_glyph glyph = glyph_of(font, codepoint);
    return font->source->kerning(glyph_of(font, previous), glyph) + glyph.advance;
}

bool tw_text_font_open(tw_text_font *font, const tw_sim *sim, const char *path) {
    font->source = sim != NULL && path != NULL ? tw_sim_view_of(sim)->fonts : NULL;
    if (font->source == NULL) {
        return false;
    }
    font->found = font->source->find(font->source->user, path);
    font->metrics = (tw_font_metrics){font, advance, font->found.line_height};
    return font->found.typeface != NULL;
}

/* The nearest point that falls on a corner of the window's pixels, unless the camera is turned. */
static tw_vec2 on_pixel_grid(const tw_gfx *gfx, tw_vec2 point) {
    const tw_transform *camera = &gfx->transform;
    if (camera->axis.y != 0) {
        return point;
    }
    const tw_vec2 on_canvas =
        tw_vec2_add(camera->center, tw_vec2_scale(tw_vec2_sub(point, camera->position), camera->axis.x));
    const tw_vec2 pixel = tw_vec2_scale(on_canvas, gfx->density);
    const tw_vec2 nudge = {tw_floor(pixel.x + 0.5f) - pixel.x, tw_floor(pixel.y + 0.5f) - pixel.y};
    return tw_vec2_add(point, tw_vec2_scale(nudge, 1 / (camera->axis.x * gfx->density)));
}

void tw_text_font_draw(tw_gfx *gfx, const tw_text_font *font, const tw_text_desc *style, tw_text_line line,
                       tw_vec2 corner, float em) {
    const tw_font_source *source = font->source;
    const float pixels_per_unit = gfx->density * tw_vec2_length(gfx->transform.axis);
    const float pixels_per_em = em * pixels_per_unit;
    /* This also turns away what is not a number. */
    if (!(pixels_per_em > 0.25f && pixels_per_em < 1e6f)) {
        return;
    }
    /* Each line starts on a whole pixel, so that text which moves keeps its glyphs and does not shimmer. */
    const tw_vec2 start = on_pixel_grid(gfx, tw_v2(corner.x, corner.y + font->found.ascent * em));
    tw_font_glyph previous = {0};
    float pen = 0;
    for (const char *at = line.start; at < line.end;) {
        const tw_color color = tw_text_color_at(style, line, at);
        const tw_font_glyph glyph = glyph_of(font, tw_utf8_next_composed(&at));
        pen += previous.advance + source->kerning(previous, glyph);
        previous = glyph;
        const float whole = tw_floor(pen * pixels_per_em);
        tw_glyph_sprite sprite;
        if (glyph.typeface != NULL &&
            source->sprite(source->user, glyph, pixels_per_em, pen * pixels_per_em - whole, &sprite)) {
            const tw_vec2 middle = {whole + sprite.middle.x, sprite.middle.y};
            const float scale = sprite.scale / pixels_per_unit;
            tw_draw_sprite(
                gfx, &TW_SPRITE(.sheet = {sprite.sheet}, .frame = sprite.frame,
                                .position = tw_vec2_add(start, tw_vec2_scale(middle, 1 / pixels_per_unit)),
                                .scale = {scale, scale}, .tint = color, .blend = style->blend));
        }
    }
}
