/* How the stage's pixels fall in the frame of a stretched or turned sprite. */
#ifndef TW_RENDER_SOFT_QUADS_H
#define TW_RENDER_SOFT_QUADS_H

#include "render/soft/band.h"

/* One of a frame's coordinates over the stage, in 2^-24 texels, from the mark's top left pixel. */
typedef struct tw_plane {
    int64_t start, across, down;
} tw_plane;

typedef struct tw_quad_map {
    tw_plane u, v;
    tw_sampler sampler;
    bool is_clockwise;
} tw_quad_map;

static inline uint32_t tw_to_kernel_place(int64_t fixed) {
    return (uint32_t)((uint64_t)(fixed + 128) >> 8);
}

static inline uint32_t tw_plane_at(tw_plane plane, int across, int down) {
    return tw_to_kernel_place(plane.start + across * plane.across + down * plane.down);
}

void tw_band_draw_turned(const tw_band *band, const tw_mark *mark, uint32_t rows, const tw_quad_map *map);

#endif
