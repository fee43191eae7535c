#include "command_line.h"

#include <stdarg.h>
#include <stdio.h>

void tw_command_line_add(tw_command_line *line, const char *format, ...) {
    char *word = line->text + line->used;
    size_t room = sizeof line->text - line->used;
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(word, room, format, values);
    va_end(values);
    if (length >= room || line->count == TW_MAX_ARGUMENTS) {
        line->overflowed = true;
        return;
    }
    line->list[line->count++] = word;
    line->used += length + 1;
}

void tw_command_line_add_each(tw_command_line *line, const char *prefix, const char *const *list) {
    for (; list != NULL && *list != NULL; list++) {
        tw_command_line_add(line, "%s%s", prefix, *list);
    }
}

tw_child *tw_command_line_start(const tw_command_line *line, const tw_child_desc *desc, tw_error *error) {
    if (line->overflowed) {
        tw_fail(error, "%s: its command line is too long", line->list[0]);
        return NULL;
    }
    tw_child_desc whole = *desc;
    whole.arguments = line->list;
    return tw_child_start(&whole, error);
}
