/* Describes a saved game, for `tickwell asset info`. */
#ifndef TW_TOOLS_SLOT_INFO_H
#define TW_TOOLS_SLOT_INFO_H

#include <tickwell/core.h>

/* `print_name` prints a key and a name from the file, with no newline. */
bool tw_slot_file_print(const char *path, void (*print_name)(const char *key, const char *name),
                        tw_error *error);

#endif
