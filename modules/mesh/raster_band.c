/* Opaque faces first settle which of them each pixel shows, so that it is shaded once however many overlap.
 * The rest are then shaded over those, in order. */
#include "mesh/raster_shade.h"

typedef struct canvas {
    const tw_raster *raster;
    const tw_band *band;
    int left, top, right, bottom;
} canvas;

/* Each edge is followed from its top, so faces that share one agree on it to the last bit and leave no gap.
 */
typedef struct walk {
    const tw_vec2 *outline;
    float slopes[3]; /* Of the edge across from each corner. */
    int y, end;
} walk;

typedef struct span {
    int left, right;
} span;

static TW_ALWAYS_INLINE float slope_between(tw_vec2 top, tw_vec2 bottom) {
    return bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
}

static TW_ALWAYS_INLINE walk start_walk(const canvas *c, const tw_face *face) {
    const tw_vec2 *p = face->outline;
    return (walk){p,
                  {slope_between(p[1], p[2]), slope_between(p[0], p[2]), slope_between(p[0], p[1])},
                  face->top > c->top ? face->top : c->top,
                  face->bottom < c->bottom ? face->bottom : c->bottom};
}

static TW_ALWAYS_INLINE span span_of(const canvas *c, const walk *w) {
    const tw_vec2 *p = w->outline;
    const float y = (float)w->y + 0.5f;
    const float a = p[0].x + (y - p[0].y) * w->slopes[1];
    const float b = y < p[1].y ? p[0].x + (y - p[0].y) * w->slopes[2] : p[1].x + (y - p[1].y) * w->slopes[0];
    return (span){tw_raster_pixel(tw_min(a, b), c->left, c->right),
                  tw_raster_pixel(tw_max(a, b), c->left, c->right)};
}

static TW_ALWAYS_INLINE float *nearness_row(const canvas *c, int y) {
    return (float *)c->raster->nearness.items + y * c->raster->stride;
}

static TW_ALWAYS_INLINE uint32_t *owner_row(const canvas *c, int y) {
    return (uint32_t *)c->raster->owners.items + y * c->raster->stride;
}

static TW_ALWAYS_INLINE uint32_t *pixel_row(const canvas *c, int y) {
    return c->band->pixels + (y - c->band->top) * c->band->stride;
}

static TW_ALWAYS_INLINE uint32_t pick(uint32_t mask, uint32_t chosen, uint32_t otherwise) {
    return (chosen & mask) | (otherwise & ~mask);
}

static TW_ALWAYS_INLINE void claim_lanes(float *restrict nearest, uint32_t *restrict owners, slope nearness,
                                         int count, uint32_t owner) {
    uint32_t bits[TW_RASTER_LANES];
    EACH_LANE(i) {
        const float value = nearness.start + nearness.step * (float)i;
        const uint32_t wins = 0 - (uint32_t)((value > nearest[i]) & (i < count));
        bits[i] = pick(wins, bits_of(value), bits_of(nearest[i]));
        owners[i] = pick(wins, owner, owners[i]);
    }
    memcpy(nearest, bits, sizeof bits);
}

static TW_ALWAYS_INLINE void claim_pixels(const canvas *c, const tw_face *face, uint32_t owner) {
    for (walk w = start_walk(c, face); w.y < w.end; w.y++) {
        const span row = span_of(c, &w);
        for (int x = row.left; x < row.right; x += TW_RASTER_LANES) {
            claim_lanes(nearness_row(c, w.y) + x, owner_row(c, w.y) + x,
                        slope_of(face, &face->nearness, x, w.y), row.right - x, owner);
        }
    }
}

static TW_ALWAYS_INLINE void shade_owned_row(const canvas *c, int y) {
    const uint32_t *owners = owner_row(c, y);
    paint mixed = {0};
    for (int x = c->left, count; x < c->right; x += count) {
        const uint32_t owner = owners[x];
        count = 1;
        while (count < TW_RASTER_LANES && x + count < c->right && owners[x + count] == owner) {
            count++;
        }
        if (owner == 0) {
            continue;
        }
        const tw_face *face = (const tw_face *)c->raster->faces.items + (owner - 1);
        if (mixed.face == NULL || face != mixed.face) {
            mix_paint(&mixed, face);
        }
        uint32_t colors[TW_RASTER_LANES];
        shade(&mixed, x, y, count, colors);
        uint32_t *pixels = pixel_row(c, y) + x;
        EACH_LANE(i) {
            pixels[i] = pick(0 - (uint32_t)(i < count), colors[i] | 0xff000000, pixels[i]);
        }
    }
}

static TW_ALWAYS_INLINE void overlay_lanes(const canvas *c, const paint *mixed, int x, int y, int count) {
    const tw_material *material = &mixed->face->piece->material;
    const slope nearness = slope_of(mixed->face, &mixed->face->nearness, x, y);
    float *nearest = nearness_row(c, y) + x;
    uint32_t *pixels = pixel_row(c, y) + x;
    uint32_t seen[TW_RASTER_LANES], colors[TW_RASTER_LANES], any = 0;
    EACH_LANE(i) {
        seen[i] = 0 - (uint32_t)((nearness.start + nearness.step * (float)i > nearest[i]) & (i < count));
        any |= seen[i];
    }
    if (any == 0) {
        return;
    }
    shade(mixed, x, y, count, colors);
    if (material->finish == TW_FINISH_CUTOUT) {
        EACH_LANE(i) {
            if (seen[i] != 0 && colors[i] >> 24 >= material->cutoff) {
                nearest[i] = nearness.start + nearness.step * (float)i;
                pixels[i] = colors[i] | 0xff000000;
            }
        }
        return;
    }
    const uint32_t kept = material->finish == TW_FINISH_ADD ? 0x00ffffff : ~0U;
    EACH_LANE(i) {
        pixels[i] = tw_pixel_over(tw_pixel_scale(colors[i] | 0xff000000, colors[i] >> 24) & kept & seen[i],
                                  pixels[i]);
    }
}

static TW_ALWAYS_INLINE void overlay_face(const canvas *c, const tw_face *face) {
    paint mixed;
    mix_paint(&mixed, face);
    for (walk w = start_walk(c, face); w.y < w.end; w.y++) {
        const span row = span_of(c, &w);
        for (int x = row.left; x < row.right; x += TW_RASTER_LANES) {
            overlay_lanes(c, &mixed, x, w.y,
                          row.right - x < TW_RASTER_LANES ? row.right - x : TW_RASTER_LANES);
        }
    }
}

static TW_ALWAYS_INLINE void draw_faces(canvas c, const uint32_t *entry, const uint32_t *end) {
    const tw_face *faces = c.raster->faces.items;
    for (int y = c.top; y < c.bottom; y++) {
        memset(nearness_row(&c, y) + c.left, 0, (size_t)(c.right - c.left) * sizeof(float));
        memset(owner_row(&c, y) + c.left, 0, (size_t)(c.right - c.left) * sizeof(uint32_t));
    }
    for (; entry < end && faces[*entry].piece->material.finish == TW_FINISH_OPAQUE; entry++) {
        claim_pixels(&c, &faces[*entry], *entry + 1);
    }
    for (int y = c.top; y < c.bottom; y++) {
        shade_owned_row(&c, y);
    }
    for (; entry < end; entry++) {
        overlay_face(&c, &faces[*entry]);
    }
}

/* The same source, so the same pixels. */
TW_TARGET_AVX2 static void draw_faces_with_avx2(canvas c, const uint32_t *entry, const uint32_t *end) {
    draw_faces(c, entry, end);
}

_Static_assert((int)TW_RASTER_LANES <= (int)TW_KERNEL_SLACK, "whole lanes are written back to a band's rows");

void tw_raster_draw(const tw_raster *raster, const tw_planned_view *view, const tw_band *band, tw_area area) {
    const size_t *ends = (const size_t *)raster->ends.items + view->first_end + band->top / TW_BAND_ROWS;
    const uint32_t *entries = raster->entries.items;
    const tw_area own = view->area;
    const canvas c = {raster,
                      band,
                      within(area.x, own.x, own.x + own.width),
                      within(area.y, own.y, own.y + own.height),
                      within(area.x + area.width, own.x, own.x + own.width),
                      within(area.y + area.height, own.y, own.y + own.height)};
    if (ends[0] == ends[1]) {
        return;
    }
    if (band->kernels != NULL && band->kernels == tw_avx2_kernels()) {
        draw_faces_with_avx2(c, entries + ends[0], entries + ends[1]);
    } else {
        draw_faces(c, entries + ends[0], entries + ends[1]);
    }
}
