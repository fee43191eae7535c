/* Turns a layout into sprites: all of its shadow, then its outline, and then the glyphs. */
#include "base/hash.h"
#include "draw/context.h"
#include "draw/text/private.h"

enum { MAX_BUILT_IN_OUTLINE = 8, SHAKES_A_SECOND = 20 };
/* In heights of a line. */
#define WAVE_HEIGHT 0.12f
#define SHAKE_REACH 0.07f

typedef struct painter {
    const tw_text_job *job;
    const tw_layout *layout;
    tw_gfx *gfx;
    float pixels_per_unit;
    tw_glyph_part part;
    tw_color color; /* Unless the part is the glyph itself. */
} painter;

typedef struct prompt {
    tw_control control;
    tw_rect area;
    float opacity;
} prompt;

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

/* In whole pixels: the font's, or else the window's. */
static tw_vec2 sway_of(const painter *p, const tw_text_look *look, uint16_t beat) {
    if (!look->waves && !look->shakes) {
        return tw_v2(0, 0);
    }
    const double time = p->job->sim != NULL ? tw_time(p->gfx) : 0;
    const float pixel = p->layout->pixel > 0 ? p->layout->pixel : 1 / p->pixels_per_unit;
    const float line = p->layout->line_height / pixel;
    tw_vec2 sway = {0, 0};
    if (look->waves) {
        const float turns = (float)(time - (double)(int64_t)time) - (float)beat / 10;
        sway.y = tw_sin(turns * TW_TAU) * WAVE_HEIGHT * line;
    }
    if (look->shakes) {
        const uint64_t noise = tw_hash(&beat, sizeof beat, (uint64_t)(time * SHAKES_A_SECOND));
        const tw_vec2 jolt = {(float)(noise & 255) / 127.5f - 1, (float)(noise >> 8 & 255) / 127.5f - 1};
        sway = tw_vec2_add(sway, tw_vec2_scale(jolt, tw_max(SHAKE_REACH * line, 1)));
    }
    return tw_v2(tw_round(sway.x) * pixel, tw_round(sway.y) * pixel);
}

static tw_color faded(tw_color color, tw_color by) {
    color.a = (uint8_t)((color.a * by.a + 127) / 255);
    return color;
}

/* An accent has an alpha of its own, while a tag's colour fades with the text. */
static tw_color color_of(const painter *p, const tw_text_look *look) {
    const tw_text_desc *style = p->job->style;
    const tw_color own = look->ink == TW_INK_OWN ? faded(look->color, style->color)
                         : look->ink == TW_INK_ACCENT && !tw_is_auto_color(style->accent) ? style->accent
                                                                                          : style->color;
    return p->part == TW_GLYPH_ITSELF ? own : faded(p->color, own);
}

static void add_sprite(const painter *p, uint32_t sheet, int frame, tw_vec2 middle, tw_vec2 scale,
                       tw_color tint) {
    tw_draw_sprite(p->gfx, &TW_SPRITE(.sheet = {sheet}, .frame = frame, .position = middle, .scale = scale,
                                      .tint = tint, .blend = p->job->style->blend));
}

/* A pixel font's is in whole pixels of its own. */
static float outline_of(const painter *p, const tw_used_font *used) {
    const float outline = p->part != TW_GLYPH_ITSELF ? tw_max(p->job->style->outline, 0) : 0;
    const float pixel = (float)used->scale;
    return used->font->is_pixel && outline > 0 ? tw_max(tw_round(outline / pixel), 1) * pixel : outline;
}

/* A bit for each column of a row of a built-in glyph, with `reach` columns to spare on the left. */
static uint32_t ink_of_row(const tw_font_sheet *sheet, tw_area frame, int y, int reach) {
    uint32_t bits = 0;
    for (int x = 0; y >= 0 && y < frame.height && x < frame.width; x++) {
        bits |= (uint32_t)(sheet->pixels[(frame.y + y) * sheet->data.bitmap.width + frame.x + x].a != 0)
                << (x + reach);
    }
    return bits;
}

/* The sheet has no outlines, so each row of one is drawn as bars. */
static void outline_built_in(const painter *p, tw_area frame, tw_vec2 corner, float pixel, int reach,
                             tw_color color) {
    uint32_t rows[TW_FONT_SIZE];
    for (int y = 0; y < TW_FONT_SIZE; y++) {
        rows[y] = ink_of_row(&p->gfx->font, frame, y, reach);
    }
    for (int y = -reach; y < TW_FONT_SIZE + reach; y++) {
        uint32_t bits = 0;
        for (int near = tw_max_int(y - reach, 0); near <= y + reach && near < TW_FONT_SIZE; near++) {
            bits |= rows[near];
        }
        for (int i = 0; i < reach; i++) {
            bits |= bits << 1 | bits >> 1;
        }
        bits &= p->part == TW_GLYPH_OUTLINE && y >= 0 && y < TW_FONT_SIZE ? ~rows[y] : ~0U;
        for (int start = 0, end = 0; bits >> start != 0; start = ++end) {
            while (bits >> end & 1) {
                end++;
            }
            const tw_vec2 middle = {(float)(start + end) / 2 - (float)reach, (float)y + 0.5f};
            if (end > start) {
                add_sprite(p, TW_SHEET_WHITE, 0, tw_vec2_add(corner, tw_vec2_scale(middle, pixel)),
                           tw_v2((float)(end - start) * pixel, pixel), color);
            }
        }
    }
}

static void paint_built_in(const painter *p, const tw_used_font *used, uint32_t index, tw_vec2 pen,
                           tw_color color) {
    const int glyph = index != 0 ? (int)index : TW_GLYPH_MISSING;
    const tw_area frame = p->gfx->font.frames[glyph];
    const float pixel = (float)used->scale;
    const tw_vec2 corner = {pen.x, pen.y - (float)used->font->ascent * pixel};
    const float reach = tw_min(tw_round(outline_of(p, used) / pixel), MAX_BUILT_IN_OUTLINE);
    if (reach > 0) {
        outline_built_in(p, frame, corner, pixel, tw_to_int(reach), color);
        return;
    }
    const tw_vec2 middle = {(float)frame.width / 2, (float)frame.height / 2};
    add_sprite(p, TW_SHEET_FONT, glyph, tw_vec2_add(corner, tw_vec2_scale(middle, pixel)),
               tw_v2(pixel, pixel), color);
}

/* `start` is on a whole pixel, so that text which moves keeps its glyphs and does not shimmer. */
static void paint_from_atlas(const painter *p, const tw_placed_glyph *glyph, tw_vec2 start, tw_color color) {
    const tw_used_font *used = &p->layout->fonts[glyph->font];
    const float pixels = p->pixels_per_unit;
    const float scale = (float)used->scale * pixels;
    /* This also turns away what is not a number. */
    if (!(scale * used->font->em > 0.25f && scale * used->font->em < 1e6f)) {
        return;
    }
    const float x = glyph->x * pixels;
    const float whole = tw_floor(used->font->is_bitmap ? x + 0.5f : x);
    const tw_glyph_look look = {glyph->index, p->layout->looks[glyph->look].weight,
                                scale,        used->font->is_bitmap ? 0 : x - whole,
                                p->part,      outline_of(p, used) * pixels};
    const tw_font_source *source = p->job->source;
    tw_glyph_sprite sprite;
    if (source->sprite(source->user, used->font, &look, &sprite)) {
        const tw_vec2 middle = {whole + sprite.middle.x, tw_round(glyph->y * pixels) + sprite.middle.y};
        add_sprite(p, sprite.sheet, sprite.frame, tw_vec2_add(start, tw_vec2_scale(middle, 1 / pixels)),
                   tw_v2(sprite.scale / pixels, sprite.scale / pixels),
                   sprite.keeps_its_color ? faded(TW_WHITE, color) : color);
    }
}

/* It is fitted to its room, and in a pixel-perfect game is enlarged only by whole numbers. */
static void paint_picture(const painter *p, const char *path, int frame, tw_rect room, tw_color color) {
    const tw_sheet sheet = tw_sheet_named(p->gfx, path);
    const tw_vec2 size = tw_frame_size(p->gfx, sheet, frame);
    if (size.x > 0 && size.y > 0) {
        float scale = tw_min(room.width / size.x, room.height / size.y);
        scale = p->gfx->list.pixel_perfect && scale > 1 ? tw_floor(scale) : scale;
        const tw_vec2 half = tw_vec2_scale(size, scale / 2);
        const tw_vec2 corner = on_pixel_grid(p->gfx, tw_vec2_sub(tw_rect_center(room), half));
        add_sprite(p, sheet.index, frame, tw_vec2_add(corner, half), tw_v2(scale, scale),
                   faded(TW_WHITE, color));
    }
}

static void paint_inset(const painter *p, const tw_text_look *look, tw_vec2 pen, tw_color color) {
    const tw_layout *layout = p->layout;
    const tw_vec2 size = tw_inset_size(layout, look);
    const float spare = (layout->line_height - size.y) / 2;
    const float drop = layout->pixel > 0 ? tw_round(spare / layout->pixel) * layout->pixel : spare;
    const tw_rect room = {pen.x, pen.y - layout->ascent + drop, size.x, size.y};
    char name[TW_MAX_TAG];
    tw_excerpt_text(p->job->text, look->name, name);
    if (look->inset == TW_INSET_PICTURE) {
        paint_picture(p, name, look->number, room, color);
        return;
    }
    const tw_sim *sim = p->job->sim;
    const prompt later = {sim != NULL ? tw_prompt_control(sim, look->number, name) : TW_CONTROL_NONE, room,
                          (float)color.a / 255};
    if (!tw_buffer_append(&p->job->typesetter->prompts, &later, sizeof later)) {
        tw_warn_of_text_memory(p->job->typesetter);
    }
}

static void paint_glyph(const painter *p, const tw_placed_glyph *glyph, tw_vec2 start, tw_vec2 snapped) {
    const tw_text_look *look = &p->layout->looks[glyph->look];
    const tw_used_font *used = &p->layout->fonts[glyph->font];
    const tw_vec2 sway = sway_of(p, look, glyph->beat);
    const tw_vec2 pen = {start.x + glyph->x + sway.x, start.y + glyph->y + sway.y};
    if (look->inset != TW_INSET_NONE) {
        if (p->part == TW_GLYPH_ITSELF) {
            paint_inset(p, look, pen, color_of(p, look));
        }
    } else if (used->name.file == NULL) {
        paint_built_in(p, used, glyph->index, pen, color_of(p, look));
    } else {
        paint_from_atlas(p, glyph, tw_vec2_add(snapped, sway), color_of(p, look));
    }
}

static void paint_part(painter *p, tw_glyph_part part, tw_vec2 position, tw_color color) {
    const tw_layout *layout = p->layout;
    const tw_text_desc *style = p->job->style;
    const int32_t shown =
        layout->steps - tw_to_int(tw_round((float)layout->steps * tw_clamp(style->hidden, 0, 1)));
    p->part = part;
    p->color = color;
    for (int32_t line = 0; line < layout->line_count; line++) {
        const tw_vec2 corner = tw_vec2_add(position, tw_line_corner(layout, style, line));
        const tw_vec2 start = {corner.x, corner.y + layout->ascent};
        const tw_vec2 snapped = on_pixel_grid(p->gfx, start);
        for (int32_t g = layout->lines[line].first_glyph; g < layout->lines[line + 1].first_glyph; g++) {
            if (layout->glyphs[g].step <= shown || !(style->hidden > 0)) {
                paint_glyph(p, &layout->glyphs[g], start, snapped);
            }
        }
    }
}

/* Words on a small cap could not be read, so that is drawn in pixels too. */
static void paint_prompt(const painter *p, prompt each, bool is_pixel_font) {
    const float pixels = each.area.height * p->pixels_per_unit;
    const bool is_small = !is_pixel_font && pixels >= TW_PROMPT_HEIGHT && pixels < 1.6f * TW_PROMPT_HEIGHT;
    const tw_vec2 size =
        tw_vec2_scale(tw_v2(each.area.width, each.area.height), is_small ? TW_PROMPT_HEIGHT / pixels : 1);
    tw_vec2 corner = tw_vec2_sub(tw_rect_center(each.area), tw_vec2_scale(size, 0.5f));
    corner = is_pixel_font ? corner : on_pixel_grid(p->gfx, corner);
    tw_paint_prompt(p->job, each.control, (tw_rect){corner.x, corner.y, size.x, size.y}, each.opacity,
                    is_pixel_font || is_small);
}

tw_vec2 tw_text_paint(const tw_text_job *job) {
    const tw_text_desc *style = job->style;
    painter p = {job, tw_text_layout(job), job->gfx,
                 job->gfx->density * tw_vec2_length(job->gfx->transform.axis)};
    if (p.layout == NULL) {
        return tw_v2(0, 0);
    }
    const tw_vec2 size = p.layout->size;
    tw_buffer *prompts = &job->typesetter->prompts;
    prompts->size = job->is_plain ? prompts->size : 0;
    if (style->shadow.x != 0 || style->shadow.y != 0) {
        paint_part(&p, TW_GLYPH_SILHOUETTE, tw_vec2_add(style->position, style->shadow), style->shadow_color);
    }
    if (style->outline > 0) {
        paint_part(&p, TW_GLYPH_OUTLINE, style->position, style->outline_color);
    }
    paint_part(&p, TW_GLYPH_ITSELF, style->position, style->color);
    /* Last, since their labels are plain texts that may take this layout's place. */
    const bool is_pixel_font = p.layout->pixel > 0;
    for (int32_t i = 0; !job->is_plain && i < TW_ITEM_COUNT(*prompts, prompt); i++) {
        paint_prompt(&p, TW_ITEMS(*prompts, prompt)[i], is_pixel_font);
    }
    return size;
}
