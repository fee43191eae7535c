/* Models and levels for `tickwell asset`. */
#ifndef TW_TOOLS_MODEL_H
#define TW_TOOLS_MODEL_H

#include "mesh/open.h"

typedef struct tw_model_moment {
    const char *animation; /* NULL for the first. */
    int frame;
    int time; /* In milliseconds, after that frame. */
} tw_model_moment;

/* In `key: value` lines. */
void tw_model_asset_print(const tw_model_data *model, void (*print_name)(const char *key, const char *name));
/* A model framed to fit on a clear ground, or a level from its start. The error is only the cause. */
bool tw_model_asset_draw(const tw_model_data *model, tw_model_moment moment, tw_bitmap *picture,
                         tw_error *error);

#endif
