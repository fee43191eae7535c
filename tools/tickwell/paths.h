/* Paths on this machine. */
#ifndef TW_TOOLS_PATHS_H
#define TW_TOOLS_PATHS_H

#include "platform/os.h"

/* Writes "folder/name", or fails if that is too long. */
bool tw_path_join(char path[TW_MAX_PATH], const char *folder, const char *name, tw_error *error);
bool tw_path_exists(const char *folder, const char *name);

#endif
