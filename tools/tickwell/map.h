/* Maps for `tickwell asset`, with the files that they name read straight from the disk. */
#ifndef TW_TOOLS_MAP_H
#define TW_TOOLS_MAP_H

#include "base/buffer.h"
#include "data/map_data.h"

typedef struct tw_map_asset {
    tw_map_data *data;
    tw_buffer sheets; /* Of tw_sheet_data, from TW_FIRST_ASSET_SHEET. */
} tw_map_asset;

/* Whether it is named as a map, or starts as XML does. */
bool tw_map_asset_matches(const char *path, const tw_buffer *file);
/* Loads its pictures too. tw_map_asset_free must follow, even after a failure. */
bool tw_map_asset_load(const char *path, const tw_buffer *file, tw_map_asset *asset, tw_error *error);
void tw_map_asset_free(tw_map_asset *asset);
/* Makes a bitmap of the extent of Tiled's image export. The error is only the cause. */
bool tw_map_asset_draw(tw_map_asset *asset, double milliseconds, tw_bitmap *picture, tw_error *error);

#endif
