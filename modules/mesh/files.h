/* The files round a model, in the mounts or, where `mounts` is NULL, on the disk. Models name them as the
 * author's own machine did, so neither letter case nor the kind of slash counts here. */
#ifndef TW_MESH_FILES_H
#define TW_MESH_FILES_H

#include "assets/mounts.h"
#include "platform/os.h"

typedef struct tw_model_path {
    char text[TW_MAX_PATH];
} tw_model_path;

/* What follows the last slash of either kind, and what comes before that, with the slash. */
const char *tw_path_name(const char *path);
tw_model_path tw_path_folder(const char *path);
/* Less its extension. */
tw_model_path tw_path_stem(const char *path);
/* Empty if it would not fit. */
tw_model_path tw_path_print(const char *format, ...) TW_PRINTF(1, 2);

/* Follows `name` from `folder`, which is empty or ends with a slash, to a file; or to a folder, if `name` too
 * ends with a slash. */
bool tw_files_find(const tw_mounts *mounts, const char *folder, const char *name, tw_model_path *found);
bool tw_files_read(const tw_mounts *mounts, const char *path, tw_buffer *contents, tw_error *error);
/* Fills an empty buffer with a tw_model_path for each name in the folder that ends with `ending`, in order of
 * name, and returns how many. */
size_t tw_files_list(const tw_mounts *mounts, const char *folder, const char *ending, tw_buffer *names);

static inline const char *tw_listed_name(const tw_buffer *names, size_t index) {
    return (const char *)names->bytes + index * sizeof(tw_model_path);
}

#endif
