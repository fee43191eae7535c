/* Finds a game's C and C++ source files. */
#ifndef TW_TOOLS_SOURCE_FILES_H
#define TW_TOOLS_SOURCE_FILES_H

#include "base/buffer.h"
#include "paths.h"

typedef struct tw_source_path {
    char text[TW_MAX_PATH];
} tw_source_path;

/* Adds a tw_source_path for a file, or for each under a folder, and sorts them all. */
bool tw_gather_sources(tw_buffer *paths, const char *path, tw_error *error);
bool tw_is_cpp(const char *path);

#endif
