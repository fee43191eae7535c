#include "platform/child.h"

#include <string.h>

bool tw_child_run(const tw_child_desc *desc, tw_buffer *output, tw_child_end *end, tw_error *error) {
    tw_child *child = tw_child_start(desc, error);
    bool ran = child != NULL && tw_child_wait(child, TW_FOREVER, output, end);
    tw_child_free(child);
    return ran;
}

bool tw_child_check(const tw_child_desc *desc, char program[TW_MAX_PATH], tw_error *error) {
    const char *name = desc->arguments[0];
    if (!tw_os_find_program(name, program)) {
        return tw_fail(error, "%s: there is no such program%s", name,
                       strchr(name, '/') == NULL ? " on PATH" : "");
    }
    tw_os_file_info info;
    return desc->folder == NULL || (tw_os_stat(desc->folder, &info) && info.folder) ||
           tw_fail(error, "%s: there is no such folder to run %s in", desc->folder, name);
}
