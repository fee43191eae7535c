/* The software renderer's inner loops, once for each instruction set. Every set gives the bytes that the
 * scalar one does. A pixel is 0xAARRGGBB, premultiplied, and rows of a band are chosen by the bits of a word.
 *
 * A vector kernel works in whole vectors: it may read, and write back unchanged, up to TW_KERNEL_SLACK words
 * past the end of any row. */
#ifndef TW_RENDER_SOFT_KERNELS_H
#define TW_RENDER_SOFT_KERNELS_H

#include <tickwell/core.h>
#include <tickwell/internal/integers.h>

enum { TW_BAND_ROWS = 32, TW_KERNEL_SLACK = 8 };

/* The kernels' steps are coarse, so a long row is cut into spans that each start at an exact place. */
enum { TW_LONGEST_SPAN = 256 };

/* The whole part of a place in 65,536ths of a texel, which may be negative. */
static inline int tw_whole_texels(uint32_t place) {
    return (int)(place >> 16 ^ 0x8000) - 0x8000;
}

static inline int tw_texel_within(int texel, int size) {
    return texel < 0 ? 0 : texel < size ? texel : size - 1;
}

#define TW_PLAIN_TINT 0xffffffffU

/* A texel becomes (texel * tint + its alpha * flash) / 255. A tint with no alpha makes it add. */
typedef struct tw_paint {
    uint32_t tint;
    uint32_t flash; /* From 0 to 255 less the tint's largest colour. */
    bool covers; /* A promise that every texel and the tint are opaque, which saves reading what is under. */
} tw_paint;

typedef struct tw_pixel_block {
    uint32_t *pixels; /* Its left end, in the band's first row. */
    ptrdiff_t stride;
    int width;
    uint32_t rows;
} tw_pixel_block;

/* Pixels of one row, and the first one's place in the frame, in 65,536ths of a texel. */
typedef struct tw_span {
    uint32_t *pixels;
    int width;
    uint32_t u, v;
} tw_span;

/* For a frame that is not turned: the place of a block's first column, and of each of its rows. */
typedef struct tw_stretch {
    uint32_t u;
    uint32_t v[TW_BAND_ROWS];
} tw_stretch;

/* Samples outside the frame take its nearest edge. A vector kernel may read, and ignore, one row below it. */
typedef struct tw_sampler {
    const uint32_t *texels;
    int stride, width, height;
    uint32_t u_step, v_step;
    bool linear;
} tw_sampler;

/* Two bits for each texel, a word for every 32 rows of a column. Row 0 of the band is bit `shift` of the
 * words given, and goes on in the words that are `stride` further. */
typedef struct tw_stencil {
    const uint32_t *ink;   /* It is not wholly clear. */
    const uint32_t *solid; /* It is opaque. NULL if the paint is not. */
    ptrdiff_t stride;
    int shift;
} tw_stencil;

typedef struct tw_kernels {
    const char *name;
    void (*fill)(const tw_pixel_block *block, uint32_t color);
    /* `texels[offset]` belongs at the block's first pixel, though that row may not be among its `rows`. */
    void (*blit)(const tw_pixel_block *block, const uint32_t *texels, ptrdiff_t offset, ptrdiff_t stride,
                 tw_paint paint);
    void (*sample)(const tw_span *spans, int count, const tw_sampler *sampler, tw_paint paint);
    /* The same for an upright frame, whose rows can share their work. It ignores `v_step`. */
    void (*stretch)(const tw_pixel_block *block, const tw_stretch *places, const tw_sampler *sampler,
                    tw_paint paint);

    /* These find what is hidden, going from front to back. `hidden` has a word for each column, with a bit
     * for each row that something opaque covers. Each returns which of `rows` can still be seen, and then
     * marks what it covers itself. The scalar set has neither, and draws everything. */
    uint32_t (*hide_box)(uint32_t *hidden, int width, uint32_t rows, uint32_t solid_rows);
    uint32_t (*hide_stencil)(uint32_t *hidden, int width, uint32_t rows, const tw_stencil *stencil);
} tw_kernels;

extern const tw_kernels tw_scalar_kernels;
/* SSE2, NEON or wasm SIMD, whichever the build may take for granted; otherwise NULL. */
const tw_kernels *tw_vector_kernels(void);
/* NULL unless this processor has AVX2. */
const tw_kernels *tw_avx2_kernels(void);

/* Each of a pixel's bytes, times `factor` / 255. */
static inline uint32_t tw_pixel_scale(uint32_t pixel, uint32_t factor) {
    const uint32_t even = (pixel & 0x00ff00ff) * factor + 0x00800080;
    const uint32_t odd = (pixel >> 8 & 0x00ff00ff) * factor + 0x00800080;
    return ((even + (even >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff) |
           ((odd + (odd >> 8 & 0x00ff00ff)) & 0xff00ff00);
}

/* Puts `color` over `under`; each byte stops at 255. */
static inline uint32_t tw_pixel_over(uint32_t color, uint32_t under) {
    under = tw_pixel_scale(under, 255 - (color >> 24));
    uint32_t even = (color & 0x00ff00ff) + (under & 0x00ff00ff);
    uint32_t odd = (color >> 8 & 0x00ff00ff) + (under >> 8 & 0x00ff00ff);
    even |= (even >> 8 & 0x00010001) * 255;
    odd |= (odd >> 8 & 0x00010001) * 255;
    return (even & 0x00ff00ff) | (odd & 0x00ff00ff) << 8;
}

#endif
