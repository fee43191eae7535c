/* Models in the asset store. */
#ifndef TW_MESH_STORED_H
#define TW_MESH_STORED_H

#include "assets/cache.h"
#include "mesh/model.h"

extern const tw_kind tw_model_kind;

/* Loads it if need be, without telling the recording. It lasts for the frame. NULL, after one warning, if
 * that fails. `store` may be NULL. */
const tw_model_data *tw_store_model(tw_store *store, const char *path);

#endif
