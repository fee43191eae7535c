/* The colours of a few pixels of one face. Each loop runs over a fixed number of lanes and has no branch, so
 * that a compiler makes it vector code for any processor. Lanes past the end of a span hold garbage, which
 * must only never be an address: every texel's index is masked. */
#ifndef TW_MESH_RASTER_SHADE_H
#define TW_MESH_RASTER_SHADE_H

#include <string.h>

#include "base/cpu.h"
#include "mesh/raster.h"

#define EACH_LANE(i) for (int i = 0; i < TW_RASTER_LANES; i++)
#define EVEN_BYTES 0x00ff00ffU
/* Adding this to a float leaves the nearest whole number in its low bits, and is defined for any float. */
#define ROUNDER 12582912.0f
#define ROUNDER_BITS 0x4b400000U

/* How much of the second and of the third corner each pixel has. */
typedef struct barycentric {
    float second[TW_RASTER_LANES], third[TW_RASTER_LANES];
} barycentric;

/* A value at the first corner, and how much more there is at the others. */
typedef struct ramp {
    float first, second, third;
} ramp;

typedef struct layer {
    const tw_model_texture *texture;
    ramp u, v;
} layer;

typedef struct paint {
    const tw_face *face;
    layer picture, lightmap;
    ramp channels[4]; /* From the lowest byte of a pixel, in 256ths. */
    bool is_white;
} paint;

static TW_ALWAYS_INLINE uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static TW_ALWAYS_INLINE int32_t whole(float value) {
    return (int32_t)(bits_of(value + ROUNDER) - ROUNDER_BITS);
}

static TW_ALWAYS_INLINE int32_t within(int32_t value, int32_t low, int32_t high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

static TW_ALWAYS_INLINE float ramp_at(const ramp *values, const barycentric *at, int lane) {
    return values->first + values->second * at->second[lane] + values->third * at->third[lane];
}

static TW_ALWAYS_INLINE ramp ramp_of(float first, float second, float third) {
    return (ramp){first, second - first, third - first};
}

static TW_ALWAYS_INLINE layer layer_of(const tw_model_texture *texture, tw_vec2 a, tw_vec2 b, tw_vec2 c) {
    return (layer){texture, ramp_of(a.x, b.x, c.x), ramp_of(a.y, b.y, c.y)};
}

static TW_ALWAYS_INLINE ramp channel_of(uint8_t a, uint8_t b, uint8_t c) {
    return ramp_of((float)a * (256.0f / 255), (float)b * (256.0f / 255), (float)c * (256.0f / 255));
}

static TW_ALWAYS_INLINE void mix_paint(paint *mixed, const tw_face *face) {
    const tw_vertex_look *looks = face->piece->model->looks.rows;
    const tw_vertex_look *a = &looks[face->vertices[0]], *b = &looks[face->vertices[1]],
                         *c = &looks[face->vertices[2]];
    const tw_color *colors = face->colors;
    uint32_t words[3];
    memcpy(words, colors, sizeof words);
    mixed->face = face;
    mixed->picture = layer_of(face->piece->texture, a->uv, b->uv, c->uv);
    mixed->lightmap = layer_of(face->piece->lightmap, a->lightmap_uv, b->lightmap_uv, c->lightmap_uv);
    mixed->is_white = (words[0] & words[1] & words[2]) == ~0U;
    mixed->channels[0] = channel_of(colors[0].b, colors[1].b, colors[2].b);
    mixed->channels[1] = channel_of(colors[0].g, colors[1].g, colors[2].g);
    mixed->channels[2] = channel_of(colors[0].r, colors[1].r, colors[2].r);
    mixed->channels[3] = channel_of(colors[0].a, colors[1].a, colors[2].a);
}

/* Of two bytes that are a byte apart. `weight` is in 256ths. */
static TW_ALWAYS_INLINE uint32_t blend_pairs(uint32_t from, uint32_t to, uint32_t weight) {
    return ((from << 8) + (to - from) * weight + 0x00800080) >> 8 & EVEN_BYTES;
}

static TW_ALWAYS_INLINE uint32_t blend_texels(uint32_t from, uint32_t to, uint32_t weight) {
    return blend_pairs(from & EVEN_BYTES, to & EVEN_BYTES, weight) |
           blend_pairs(from >> 8 & EVEN_BYTES, to >> 8 & EVEN_BYTES, weight) << 8;
}

/* Along one side of a texture: the texels either side of each sample, and how far it is between them. */
typedef struct taps {
    uint32_t before[TW_RASTER_LANES], after[TW_RASTER_LANES], weight[TW_RASTER_LANES];
} taps;

static TW_ALWAYS_INLINE void find_taps(taps *found, const ramp *place, const barycentric *at, int bits,
                                       tw_tiling wrap, bool nearest) {
    const int32_t last = (1 << bits) - 1;
    const float steps = (float)(256 << bits);
    /* Whole pairs of repeats are dropped while it is still a float. */
    const float period = wrap == TW_TILING_CLAMP ? 0.0f : 2.0f;
    const float offset = nearest ? 0.5f : 128.0f;
    int32_t fine[TW_RASTER_LANES];
    EACH_LANE(i) {
        const float u = ramp_at(place, at, i);
        const float raised = u * 0.5f + ROUNDER;
        fine[i] = whole((u - (raised - ROUNDER) * period) * steps - offset);
    }
    if (wrap == TW_TILING_CLAMP) {
        EACH_LANE(i) {
            fine[i] = within(fine[i], 0, last << 8);
        }
    }
    const uint32_t kept = nearest ? 0 : 255;
    EACH_LANE(i) {
        found->before[i] = (uint32_t)fine[i] >> 8;
        found->after[i] = found->before[i] + 1;
        found->weight[i] = (uint32_t)fine[i] & kept;
    }
    if (wrap == TW_TILING_MIRROR) {
        EACH_LANE(i) {
            found->before[i] ^= 0 - (found->before[i] >> bits & 1);
            found->after[i] ^= 0 - (found->after[i] >> bits & 1);
        }
    }
    EACH_LANE(i) {
        found->before[i] &= (uint32_t)last;
        found->after[i] &= (uint32_t)last;
    }
}

static TW_ALWAYS_INLINE void sample_level(const layer *from, const barycentric *at, int level, bool nearest,
                                          uint32_t *restrict colors) {
    const tw_model_texture *texture = from->texture;
    const uint32_t *restrict texels = texture->texels + texture->level_starts[level];
    const int width_bits = tw_level_bits(texture->width_bits, level);
    taps x, y;
    find_taps(&x, &from->u, at, width_bits, texture->sampling.across, nearest);
    find_taps(&y, &from->v, at, tw_level_bits(texture->height_bits, level), texture->sampling.down, nearest);
    EACH_LANE(i) {
        const int32_t upper = (int32_t)(y.before[i] << width_bits),
                      lower = (int32_t)(y.after[i] << width_bits);
        const int32_t left = (int32_t)x.before[i], right = (int32_t)x.after[i];
        colors[i] =
            blend_texels(blend_texels(texels[upper | left], texels[upper | right], x.weight[i]),
                         blend_texels(texels[lower | left], texels[lower | right], x.weight[i]), y.weight[i]);
    }
}

/* The level of the texture that has about one texel to a pixel, in 256ths. */
static TW_ALWAYS_INLINE int32_t find_detail(const paint *mixed, const barycentric *at, int lane,
                                            float distance) {
    const tw_face *face = mixed->face;
    const layer *picture = &mixed->picture;
    const tw_vec2 second = {face->second.across - at->second[lane] * face->nearness.across,
                            face->second.down - at->second[lane] * face->nearness.down};
    const tw_vec2 third = {face->third.across - at->third[lane] * face->nearness.across,
                           face->third.down - at->third[lane] * face->nearness.down};
    const float width = (float)(1 << picture->texture->width_bits) * distance;
    const float height = (float)(1 << picture->texture->height_bits) * distance;
    const tw_vec2 across = {(picture->u.second * second.x + picture->u.third * third.x) * width,
                            (picture->v.second * second.x + picture->v.third * third.x) * height};
    const tw_vec2 down = {(picture->u.second * second.y + picture->u.third * third.y) * width,
                          (picture->v.second * second.y + picture->v.third * third.y) * height};
    /* A float's bits are nearly its logarithm. */
    const float square = tw_max(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    return (int32_t)(bits_of(square) >> 16) - (127 << 7);
}

/* Two levels are blended only over the middle half of the way between them, which saves a third of the
 * samples. */
static TW_ALWAYS_INLINE void sample_picture(const layer *picture, const barycentric *at, int32_t detail,
                                            uint32_t *colors) {
    const bool nearest = detail <= 0 && picture->texture->sampling.nearest;
    detail = within(detail + 64, 0, (picture->texture->level_count - 1) << 8);
    sample_level(picture, at, detail >> 8, nearest, colors);
    const int32_t weight = (detail & 255) * 2 - 256;
    if (weight > 0) {
        uint32_t smaller[TW_RASTER_LANES];
        sample_level(picture, at, (detail >> 8) + 1, false, smaller);
        EACH_LANE(i) {
            colors[i] = blend_texels(colors[i], smaller[i], (uint32_t)weight);
        }
    }
}

/* `factor` is in 256ths, and the result stays in the byte's place. */
static TW_ALWAYS_INLINE uint32_t scale_byte(uint32_t color, int shift, uint32_t factor) {
    return ((color >> shift & 255) * factor + 128) >> 8 << shift;
}

static TW_ALWAYS_INLINE uint32_t light_byte(uint32_t color, int shift, uint32_t light) {
    return scale_byte(color, shift, (light >> shift & 255) + (light >> (shift + 7) & 1));
}

static TW_ALWAYS_INLINE uint32_t tint_byte(uint32_t color, int channel, const paint *mixed,
                                           const barycentric *at, int lane) {
    return scale_byte(color, channel * 8,
                      (uint32_t)within(whole(ramp_at(&mixed->channels[channel], at, lane)), 0, 256));
}

/* A plane along one row, from column `x` on. */
typedef struct slope {
    float start, step;
} slope;

static TW_ALWAYS_INLINE slope slope_of(const tw_face *face, const tw_plane *plane, int x, int y) {
    return (slope){plane->start + plane->down * (float)(y - face->origin_y) +
                       plane->across * (float)(x - face->origin_x),
                   plane->across};
}

/* Gives straight alpha. Only the first `count` lanes are of the face. */
static TW_ALWAYS_INLINE void shade(const paint *mixed, int x, int y, int count, uint32_t *restrict colors) {
    const tw_face *face = mixed->face;
    const slope nearness = slope_of(face, &face->nearness, x, y);
    const slope second = slope_of(face, &face->second, x, y);
    const slope third = slope_of(face, &face->third, x, y);
    barycentric at;
    float distances[TW_RASTER_LANES];
    EACH_LANE(i) {
        distances[i] = 1 / (nearness.start + nearness.step * (float)i);
        at.second[i] = (second.start + second.step * (float)i) * distances[i];
        at.third[i] = (third.start + third.step * (float)i) * distances[i];
        colors[i] = ~0U;
    }
    if (mixed->picture.texture != NULL) {
        sample_picture(&mixed->picture, &at, find_detail(mixed, &at, count / 2, distances[count / 2]),
                       colors);
    }
    if (mixed->lightmap.texture != NULL) {
        uint32_t light[TW_RASTER_LANES];
        sample_level(&mixed->lightmap, &at, 0, false, light);
        EACH_LANE(i) {
            colors[i] = light_byte(colors[i], 0, light[i]) | light_byte(colors[i], 8, light[i]) |
                        light_byte(colors[i], 16, light[i]) | (colors[i] & 0xff000000);
        }
    }
    if (!mixed->is_white) {
        EACH_LANE(i) {
            colors[i] = tint_byte(colors[i], 0, mixed, &at, i) | tint_byte(colors[i], 1, mixed, &at, i) |
                        tint_byte(colors[i], 2, mixed, &at, i) | tint_byte(colors[i], 3, mixed, &at, i);
        }
    }
}

#endif
