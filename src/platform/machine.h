/* What the command line asks of a developer's machine, beyond what a game needs from os.h. */
#ifndef TW_PLATFORM_MACHINE_H
#define TW_PLATFORM_MACHINE_H

#include "platform/os.h"

/* "linux", "windows" or "macos". */
const char *tw_os_name(void);
/* The absolute path of a program, given its path or its name on PATH. */
bool tw_os_find_program(const char *name, char path[TW_MAX_PATH]);
/* The absolute path of something that exists, with no "." or ".." in it. */
bool tw_os_full_path(const char *path, char full[TW_MAX_PATH], tw_error *error);
/* Tickwell's folder among the user's caches. It may not exist yet. */
bool tw_os_cache_folder(char path[TW_MAX_PATH], tw_error *error);
/* Makes `link` another name for a folder, unless it exists. Windows can't. */
bool tw_os_link_folder(const char *folder, const char *link, tw_error *error);
bool tw_os_is_terminal(FILE *stream);
/* Turns this process into the program whose path is the first argument. They end with NULL. It returns only
 * if that fails, as it always does on Windows. */
bool tw_os_become(const char *const *arguments, tw_error *error);

#endif
