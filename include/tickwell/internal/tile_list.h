/* What a tw_tile_changes holds. No part of the interface. */
#ifndef TICKWELL_INTERNAL_TILE_LIST_H
#define TICKWELL_INTERNAL_TILE_LIST_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct tw_listed_tile {
    int32_t layer, y, x;
    uint32_t tile;
} tw_listed_tile;

/* Games save it as bytes, so its layout is fixed. */
typedef struct tw_tile_list {
    tw_listed_tile cells[1024];
} tw_tile_list;

TW_END_DECLS

#endif
