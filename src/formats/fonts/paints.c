#include "formats/fonts/paints.h"

#include <tickwell/memory.h>

#include "formats/fonts/scaling.h"

enum {
    LAYERS = 1,
    LAST_FILL = 9,
    OUTLINE = 10,
    OTHER_GLYPH = 11,
    MATRIX = 12,
    TRANSLATION = 14,
    COMPOSITE = 32
};
enum { SOURCE_OVER = 3, MAX_DEPTH = 24, MAX_SIDE = 640 };
/* A paint may refer to itself. Work is counted in pixels, and each paint is worth some besides. */
enum { MAX_WORK = 1 << 26, WORK_OF_A_PAINT = 1 << 13 };

/* How much of each pixel of a box shows. */
typedef struct mask {
    tw_area box;
    uint8_t *coverage; /* NULL for all of each. */
} mask;

/* The tree is walked twice: with no pixels to find `box`, and then to fill it. */
typedef struct easel {
    const tw_color_tables *tables;
    tw_outlines *outlines;
    tw_glyph_request request;
    tw_area box;
    int64_t work;
    bool is_too_large, is_starved;
    tw_fill fill;
} easel;

typedef struct brush {
    tw_tint *pixels;
    tw_glyph_matrix matrix;
    mask clip;
    int depth;
} brush;

static size_t area_of(tw_area box) {
    return (size_t)box.width * (size_t)box.height;
}

static tw_area between(int left, int top, int right, int bottom) {
    return (tw_area){left, top, tw_max_int(right - left, 0), tw_max_int(bottom - top, 0)};
}

static tw_area round_both(tw_area a, tw_area b) {
    return area_of(a) == 0 ? b
           : area_of(b) == 0
               ? a
               : between(tw_min_int(a.x, b.x), tw_min_int(a.y, b.y), tw_max_int(a.x + a.width, b.x + b.width),
                         tw_max_int(a.y + a.height, b.y + b.height));
}

static int coverage_at(const mask *clip, int x, int y) {
    return clip->coverage != NULL ? clip->coverage[(y - clip->box.y) * clip->box.width + x - clip->box.x]
                                  : 255;
}

static void *take(easel *e, size_t count, size_t size) {
    void *block = tw_alloc(count * size + 1);
    e->is_starved |= block == NULL;
    e->work += (int64_t)count;
    return block;
}

/* Paints the easel's fill, or else `layer`, through the clip. */
static void cover(easel *e, const brush *b, const tw_tint *layer) {
    const tw_area box = b->clip.box;
    const tw_glyph_matrix *m = &b->matrix;
    const float determinant = tw_vec2_cross(m->x, m->y);
    e->work += (int64_t)area_of(box);
    for (int y = box.y; y < box.y + box.height && determinant != 0; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            const int coverage = coverage_at(&b->clip, x, y);
            if (coverage == 0) {
                continue;
            }
            const int at = (y - e->box.y) * e->box.width + x - e->box.x;
            const tw_vec2 from = tw_vec2_sub(tw_v2((float)x + 0.5f, -(float)y - 0.5f), m->move);
            const tw_vec2 point = {tw_vec2_cross(from, m->y) / determinant,
                                   tw_vec2_cross(m->x, from) / determinant};
            tw_tint tint = layer != NULL ? layer[at] : tw_fill_at(&e->fill, point);
            for (int i = 0; i < 4; i++) {
                tint.v[i] *= (float)coverage / 255;
            }
            b->pixels[at] = tw_composite(tint, b->pixels[at], SOURCE_OVER);
        }
    }
}

/* NOLINTBEGIN(misc-no-recursion): paints nest MAX_DEPTH deep at most. */
static void paint(easel *e, brush b, tw_font_table node);

/* Paints `node` inside a glyph's outline, or with no node the easel's fill. */
static void paint_inside(easel *e, brush b, uint32_t glyph, const tw_font_table *node) {
    tw_glyph_image image;
    e->request.index = glyph;
    e->is_too_large |= !tw_outlines_draw(e->outlines, &e->request, 0, &b.matrix, &image);
    const tw_area own = {image.left, image.top, image.width, image.height};
    e->work += (int64_t)area_of(own);
    if (b.pixels == NULL) {
        e->box = round_both(e->box, own);
        return;
    }
    const mask outer = b.clip;
    const tw_area box = between(tw_max_int(own.x, outer.box.x), tw_max_int(own.y, outer.box.y),
                                tw_min_int(own.x + own.width, outer.box.x + outer.box.width),
                                tw_min_int(own.y + own.height, outer.box.y + outer.box.height));
    b.clip = (mask){box, take(e, area_of(box), 1)};
    if (b.clip.coverage == NULL) {
        return;
    }
    for (int i = 0; i < box.width * box.height; i++) {
        const int x = box.x + i % box.width;
        const int y = box.y + i / box.width;
        b.clip.coverage[i] = (uint8_t)(image.coverage[(y - own.y) * image.pitch + x - own.x] *
                                       coverage_at(&outer, x, y) / 255);
    }
    if (node != NULL) {
        paint(e, b, *node);
    } else {
        cover(e, &b, NULL);
    }
    tw_free(b.clip.coverage, area_of(box) + 1);
}

static void paint_composite(easel *e, brush b, tw_font_table node) {
    const size_t count = area_of(e->box);
    tw_tint *both = b.pixels != NULL ? take(e, 2 * count, sizeof *both) : NULL;
    brush apart = {both, b.matrix, {b.clip.box}, b.depth};
    paint(e, apart, tw_table_near(node, 1));
    apart.pixels = both != NULL ? both + count : NULL;
    paint(e, apart, tw_table_near(node, 5));
    if (both != NULL) {
        for (size_t i = 0; i < count; i++) {
            both[i] = tw_composite(both[i], both[count + i], tw_table_u8(node, 4));
        }
        cover(e, &b, both);
        tw_free(both, 2 * count * sizeof *both + 1);
    }
}

static float fixed_at(tw_font_table table, size_t at) {
    return (float)tw_table_i16(table, at) + (float)tw_table_u16(table, at + 2) / 65536;
}

/* Of a paint whose format is from 12 to 31. After the first two kinds come four: scales, even scales, turns
 * and skews. Each has a form that is about a centre. */
static tw_glyph_matrix matrix_of(tw_font_table node) {
    const int format = tw_table_u8(node, 0) & ~1;
    if (format == MATRIX) {
        const tw_font_table m = tw_table_near(node, 4);
        return (tw_glyph_matrix){{fixed_at(m, 0), fixed_at(m, 4)},
                                 {fixed_at(m, 8), fixed_at(m, 12)},
                                 {fixed_at(m, 16), fixed_at(m, 20)}};
    }
    if (format == TRANSLATION) {
        return (tw_glyph_matrix){{1, 0}, {0, 1}, tw_table_point(node, 4)};
    }
    const float a = tw_table_fraction(node, 4);
    const float b = tw_table_fraction(node, 6);
    const tw_vec2 turn = {tw_cos(a * TW_PI), tw_sin(a * TW_PI)};
    const tw_glyph_matrix kinds[] = {{{a, 0}, {0, b}},
                                     {{a, 0}, {0, a}},
                                     {turn, {-turn.y, turn.x}},
                                     {{1, tw_tan(b * TW_PI)}, {-tw_tan(a * TW_PI), 1}}};
    const int kind = (format - 16) / 4;
    tw_glyph_matrix matrix = kinds[kind];
    const tw_vec2 centre =
        format % 4 != 0 ? tw_table_point(node, kind == 0 || kind == 3 ? 8 : 6) : tw_v2(0, 0);
    matrix.move = tw_vec2_sub(centre, tw_glyph_matrix_apply(&matrix, centre));
    return matrix;
}

/* Both versions list their glyphs in order, in records of six bytes. Empty if it is not there. */
static tw_font_table find_record(tw_font_table records, uint32_t count, uint32_t glyph) {
    uint32_t low = 0;
    for (uint32_t high = count < UINT16_MAX ? count : UINT16_MAX; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(tw_table_u16(records, 6 * (size_t)middle) <= glyph ? &low : &high) = middle;
    }
    const bool is_found = count > 0 && tw_table_u16(records, 6 * (size_t)low) == glyph;
    return is_found ? tw_table_from(records, 6 * (size_t)low + 2) : (tw_font_table){0};
}

static tw_font_table tree_of(tw_font_table table, uint32_t glyph) {
    const tw_font_table list = tw_table_from(table, tw_table_u16(table, 0) > 0 ? tw_table_u32(table, 14) : 0);
    return tw_table_from(list,
                         tw_table_u32(find_record(tw_table_from(list, 4), tw_table_u32(list, 0), glyph), 0));
}

static tw_font_table layers_of(tw_font_table table, uint32_t glyph) {
    return find_record(tw_table_from(table, tw_table_u32(table, 4)), tw_table_u16(table, 2), glyph);
}

static bool may_go_on(easel *e) {
    e->work += WORK_OF_A_PAINT;
    return e->work < MAX_WORK && !e->is_too_large && !e->is_starved;
}

static void paint(easel *e, brush b, tw_font_table node) {
    const tw_font_table table = e->tables->paints;
    const int format = ++b.depth <= MAX_DEPTH && may_go_on(e) ? tw_table_u8(node, 0) : 0;
    const tw_font_table child = tw_table_near(node, 1);
    if (format == LAYERS) {
        const tw_font_table list = tw_table_from(table, tw_table_u32(table, 18));
        for (uint32_t i = 0, first = tw_table_u32(node, 2) & 0xffffff; i < (uint32_t)tw_table_u8(node, 1);
             i++) {
            paint(e, b, tw_table_from(list, tw_table_u32(list, 4 + 4 * ((size_t)first + i))));
        }
    } else if (format > LAYERS && format <= LAST_FILL && b.pixels != NULL) {
        tw_fill_read(&e->fill, node, e->tables->palette);
        cover(e, &b, NULL);
    } else if (format == OUTLINE) {
        paint_inside(e, b, tw_table_u16(node, 4), &child);
    } else if (format == OTHER_GLYPH) {
        paint(e, b, tree_of(table, tw_table_u16(node, 1)));
    } else if (format == COMPOSITE) {
        paint_composite(e, b, node);
    } else if (format >= MATRIX && format < COMPOSITE) {
        const tw_glyph_matrix inner = matrix_of(node);
        const tw_glyph_matrix turn = {b.matrix.x, b.matrix.y};
        b.matrix =
            (tw_glyph_matrix){tw_glyph_matrix_apply(&turn, inner.x), tw_glyph_matrix_apply(&turn, inner.y),
                              tw_glyph_matrix_apply(&b.matrix, inner.move)};
        paint(e, b, child);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void paint_glyph(easel *e, brush b, uint32_t glyph) {
    const tw_font_table table = e->tables->paints;
    const tw_font_table tree = tree_of(table, glyph);
    const tw_font_table record = tree.size == 0 ? layers_of(table, glyph) : (tw_font_table){0};
    const tw_font_table layers = tw_table_from(table, tw_table_u32(table, 8));
    e->work = 0;
    paint(e, b, tree);
    for (size_t i = 0; i < tw_table_u16(record, 2) && may_go_on(e); i++) {
        const size_t at = 4 * (tw_table_u16(record, 0) + i);
        e->fill.format = TW_SOLID_FILL;
        e->fill.ramp[0] = tw_palette_tint(e->tables->palette, tw_table_u16(layers, at + 2), 1);
        paint_inside(e, b, tw_table_u16(layers, at), NULL);
    }
}

bool tw_has_paints(const tw_color_tables *tables, uint32_t glyph) {
    return tree_of(tables->paints, glyph).size > 0 || layers_of(tables->paints, glyph).size > 0;
}

bool tw_draw_paints(const tw_color_tables *tables, tw_outlines *outlines, const tw_glyph_request *request,
                    tw_buffer *pixels, tw_glyph_image *image, tw_error *error) {
    easel e = {tables, outlines, *request};
    brush b = {NULL, {{request->scale, 0}, {0, request->scale}, {request->shift, 0}}};
    e.request.shift = 0;
    paint_glyph(&e, b, request->index);
    if (e.is_too_large || tw_max_int(e.box.width, e.box.height) > tw_min_int(request->limit, MAX_SIDE) ||
        !tw_glyph_canvas(pixels, e.box, image, error)) {
        return false;
    }
    const size_t count = area_of(e.box);
    b.pixels = take(&e, count, sizeof *b.pixels);
    b.clip.box = e.box;
    paint_glyph(&e, b, request->index);
    tw_color *colors = (tw_color *)(void *)pixels->bytes;
    for (size_t i = 0; b.pixels != NULL && i < count; i++) {
        const float *v = b.pixels[i].v;
        const float scale = v[3] > 0 ? 255 / v[3] : 0;
        colors[i] = TW_RGBA(tw_clamp(v[0] * scale + 0.5f, 0, 255), tw_clamp(v[1] * scale + 0.5f, 0, 255),
                            tw_clamp(v[2] * scale + 0.5f, 0, 255), tw_clamp(v[3] * 255 + 0.5f, 0, 255));
    }
    tw_free(b.pixels, count * sizeof *b.pixels + 1);
    image->keeps_its_color = true;
    return !e.is_starved || tw_fail(error, "not enough memory to draw it");
}
