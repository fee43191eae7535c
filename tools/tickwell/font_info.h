/* `tickwell asset info` of a font. */
#ifndef TW_TOOLS_FONT_INFO_H
#define TW_TOOLS_FONT_INFO_H

#include <tickwell/core.h>

/* By its name. */
bool tw_is_font_file(const char *path);
bool tw_font_file_print(const char *path, void (*print_name)(const char *key, const char *name),
                        tw_error *error);

#endif
