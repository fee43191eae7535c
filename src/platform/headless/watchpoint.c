/* For a system on which memory can't be watched. */
#include "platform/watchpoint.h"

bool tw_watch_is_available(tw_error *error) {
    return tw_fail(error, "that needs the game to run on Linux or Windows");
}

void tw_watch_begin(tw_watcher watcher) {
    (void)watcher;
}

void tw_watch_end(void) {
}

bool tw_watch_add(const void *start, size_t size) {
    return tw_watch_covers(start, size);
}

bool tw_watch_covers(const void *start, size_t size) {
    (void)start;
    return size == 0;
}

void tw_watch_remove_all(void) {
}

int tw_watch_trace(const char **trace, int capacity) {
    (void)trace;
    (void)capacity;
    return 0;
}

bool tw_code_locate(const void *code, char module[TW_MAX_PATH], uint64_t *in_file) {
    (void)code;
    module[0] = '\0';
    *in_file = 0;
    return false;
}
