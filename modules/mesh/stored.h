/* Models in the asset store. */
#ifndef TW_MESH_STORED_H
#define TW_MESH_STORED_H

#include "assets/cache.h"
#include "mesh/model.h"

typedef struct tw_stored_model {
    tw_content content;
    tw_model_data data;
    bool is_mesh; /* From tw_set_mesh. */
} tw_stored_model;

extern const tw_kind tw_model_kind;

/* Sets the content's size and hash from its data. */
void tw_stored_model_measure(tw_stored_model *stored);

/* Loads it if need be, without telling the recording. It lasts for the frame. NULL, after one warning, if
 * that fails. `store` may be NULL. */
const tw_model_data *tw_store_model(tw_store *store, const char *path);

#endif
