/* The names of assets. A name is UTF-8 with forward slashes, and means the same on every platform: letter
 * case counts, and whether an accent is composed (NFC) or apart (NFD, as macOS saves it) does not. */
#ifndef TW_ASSETS_NAMES_H
#define TW_ASSETS_NAMES_H

#include <tickwell/core.h>

/* Bytes, with the terminator. */
#define TW_MAX_NAME 512

/* Writes the one spelling that stands for all that name the same file: decomposed, with no backslash, ".",
 * ".." or empty part. The root is "". Fails for a path that is absolute, leaves the root or is too long. */
bool tw_name_clean(const char *path, char name[TW_MAX_NAME], tw_error *error);

/* Writes a clean name as people type it, which is composed. */
void tw_name_compose(const char *name, char composed[TW_MAX_NAME]);

/* Whether two clean names differ at most in letter case. */
bool tw_name_alike(const char *a, const char *b);

/* Whether `path` ends in `extension`, in any letter case. */
bool tw_name_ends(const char *path, const char *extension);
bool tw_name_ends_any(const char *path, const char *const *endings, int count);
/* How many parts it has. */
int tw_name_depth(const char *name);
/* Writes "folder/name", or just the name if the folder is "". False if it does not fit. */
bool tw_join_path(char *path, size_t size, const char *folder, const char *name);

#endif
