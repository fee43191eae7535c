/* A command line, put together a word at a time. */
#ifndef TW_TOOLS_COMMAND_LINE_H
#define TW_TOOLS_COMMAND_LINE_H

#include "platform/child.h"

#define TW_MAX_ARGUMENTS 64

/* The words of a command line, which end with NULL. Zeroed, there are none. */
typedef struct tw_command_line {
    const char *list[TW_MAX_ARGUMENTS + 1];
    int count;
    char text[16 * TW_MAX_PATH];
    size_t used;
    bool overflowed;
} tw_command_line;

void tw_command_line_add(tw_command_line *line, const char *format, ...) TW_PRINTF(2, 3);
/* `list` ends with NULL, or is NULL. */
void tw_command_line_add_each(tw_command_line *line, const char *prefix, const char *const *list);
/* tw_child_start, with these as the arguments. */
tw_child *tw_command_line_start(const tw_command_line *line, const tw_child_desc *desc, tw_error *error);

#endif
