/* From a file to a model. */
#ifndef TW_MESH_OPEN_H
#define TW_MESH_OPEN_H

#include "mesh/model.h"

struct tw_mounts;

/* The name of the format, by content or else by extension; NULL if it is no model. */
const char *tw_model_format(const char *path, const tw_buffer *file);
/* With no mounts, the files that it names are on the disk. Fills a zeroed model, which must be freed even
 * after a failure. It may run on any thread. The error starts with `path`. `sources`, unless NULL, gets the
 * tw_id of the clean name of each other file that was read. */
bool tw_model_import(const struct tw_mounts *mounts, const char *path, const tw_buffer *file,
                     tw_model_data *model, tw_buffer *sources, tw_error *error);

/* Whether `file` is a .pk3 or a .zip, or leads into one. */
bool tw_is_archive_path(const char *file);
/* `file` is as tw_open_model takes it. The model must be freed even after a failure. */
bool tw_model_open(const char *file, tw_model_data *model, tw_error *error);

#endif
