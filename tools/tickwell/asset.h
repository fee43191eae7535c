/* What the `tickwell asset` commands share: their arguments, and a file as the engine's own loaders read it.
 */
#ifndef TW_TOOLS_ASSET_H
#define TW_TOOLS_ASSET_H

#include "formats/aseprite.h"
#include "formats/format.h"
#include "formats/sound.h"
#include "map.h"
#include "model.h"

typedef struct tw_asset_request {
    const char *paths[2];
    int frame;
    int time; /* In milliseconds. */
    const char *animation;
} tw_asset_request;

typedef struct tw_loaded_asset {
    tw_file_type type;
    tw_aseprite sprite; /* Of a still picture, only the sheet and the size. */
    tw_pcm pcm;
    tw_map_asset map;
    tw_model_data model; /* It has a format if it is one. */
} tw_loaded_asset;

/* False for a wrong call. Only a call with two paths takes options. */
bool tw_asset_request_parse(int count, char **arguments, int path_count, tw_asset_request *wanted,
                            tw_error *error);
/* `loaded` must be zeroed, and needs freeing only after a success. */
bool tw_loaded_asset_open(const char *path, int frame, tw_loaded_asset *loaded, tw_error *error);
void tw_loaded_asset_free(tw_loaded_asset *loaded);

#endif
