/* A picture as both renderers sample it on a model: each side a power of two, with all its smaller levels. */
#ifndef TW_MESH_TEXTURE_H
#define TW_MESH_TEXTURE_H

#include <tickwell/bitmap.h>

enum { TW_MAX_TEXTURE_BITS = 11 }; /* 2,048 a side is what WebGL 2 promises. */

typedef enum tw_tiling { TW_TILING_REPEAT, TW_TILING_CLAMP, TW_TILING_MIRROR } tw_tiling;

typedef struct tw_sampling {
    tw_tiling across, down;
    bool nearest; /* When it is enlarged. */
} tw_sampling;

typedef struct tw_model_texture {
    uint32_t *texels; /* 0xAARRGGBB with straight alpha, level after level. */
    size_t count;
    uint32_t level_starts[TW_MAX_TEXTURE_BITS + 1];
    int level_count;
    int width_bits, height_bits;
    tw_sampling sampling;
    bool has_holes;    /* Some texel is less than half opaque. */
    uint32_t serial;   /* Of its memory, for a renderer that keeps a copy. */
    uint32_t revision; /* Of what that holds. */
} tw_model_texture;

/* Never zero, and never the same twice. */
uint32_t tw_next_serial(void);

/* Fills a zeroed texture, or fills one again, which allocates nothing if the size is the same. False if
 * memory is short. */
bool tw_model_texture_fill(tw_model_texture *texture, const tw_bitmap *bitmap, tw_sampling sampling);
void tw_model_texture_free(tw_model_texture *texture);

static inline int tw_level_bits(int bits, int level) {
    return bits > level ? bits - level : 0;
}

#endif
