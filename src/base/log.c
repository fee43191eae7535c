#include "base/log.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/spin_lock.h"

enum { MAX_LINE = 1024, MAX_TIMED_DEPTH = 32, INDENT = 2 };

static struct {
    atomic_flag lock;
    FILE *file;
    uint64_t (*now)(void);
    void (*assert_handler)(const char *function, const char *message);
    void (*warning_listener)(const char *message);
    unsigned warning_round;
} shared = {.lock = ATOMIC_FLAG_INIT, .warning_round = 1};

static _Thread_local struct {
    int depth;
    uint64_t started[MAX_TIMED_DEPTH];
    tw_log_watcher *watcher;
    void *watcher_user;
} blocks;

/* Whose block title still waits for its line's end, which depends on whether the block stays empty. */
static const void *open_title;

static bool take_log(void) {
    tw_spin_lock(&shared.lock);
    if (shared.file == NULL) {
        tw_spin_unlock(&shared.lock);
        return false;
    }
    return true;
}

/* Flushed at once, since the last lines before a crash are the ones wanted. */
static void give_log(void) {
    fflush(shared.file);
    tw_spin_unlock(&shared.lock);
}

static void start_line(void) {
    if (open_title != NULL) {
        fputs(" {\n", shared.file);
        open_title = NULL;
    }
    fprintf(shared.file, "%*s", blocks.depth * INDENT, "");
}

void tw_log_start(FILE *file, uint64_t (*now)(void)) {
    tw_spin_lock(&shared.lock);
    shared.file = file;
    shared.now = now;
    open_title = NULL;
    tw_spin_unlock(&shared.lock);
    blocks.depth = 0;
}

void tw_log_stop(void) {
    tw_log_start(NULL, NULL);
}

void tw_log_line(const char *format, ...) {
    /* Before the lock is taken, so that a crash on a bad argument does not leave it held. */
    char line[2 * MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (!take_log()) {
        return;
    }
    start_line();
    fprintf(shared.file, "%s\n", line);
    give_log();
}

void tw_log_watch(tw_log_watcher *watcher, void *user) {
    blocks.watcher = watcher;
    blocks.watcher_user = user;
}

void tw_log_begin(const char *format, ...) {
    char title[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(title, sizeof title, format, arguments);
    va_end(arguments);
    if (blocks.watcher != NULL) {
        blocks.watcher(blocks.watcher_user, format, title);
    }
    if (!take_log()) {
        return;
    }
    start_line();
    fputs(title, shared.file);
    open_title = &blocks;
    if (blocks.depth < MAX_TIMED_DEPTH) {
        blocks.started[blocks.depth] = shared.now();
    }
    blocks.depth++;
    give_log();
}

void tw_log_end(void) {
    if (blocks.watcher != NULL) {
        blocks.watcher(blocks.watcher_user, NULL, NULL);
    }
    if (!take_log()) {
        return;
    }
    bool in_block = blocks.depth > 0;
    if (in_block) {
        blocks.depth--;
        if (open_title == &blocks) {
            open_title = NULL;
        } else {
            start_line();
            fputc('}', shared.file);
        }
        if (blocks.depth < MAX_TIMED_DEPTH) {
            uint64_t microseconds = (shared.now() - blocks.started[blocks.depth]) / 1000;
            fprintf(shared.file, " (%" PRIu64 ".%03" PRIu64 " ms)", microseconds / 1000, microseconds % 1000);
        }
        fputc('\n', shared.file);
    }
    give_log();
    TW_ASSERT(in_block, "no block is open; each TW_LOG_END needs a TW_LOG_BEGIN");
}

void tw_warn(const char *format, ...) {
    char message[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "warning: %s\n", message);
    TW_LOG("warning: %s", message);
    if (shared.warning_listener != NULL) {
        shared.warning_listener(message);
    }
}

void tw_warn_of_call(const char *call, const char *format, ...) {
    char message[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tw_warn("%s: %s", call, message);
}

bool tw_is_first_warning(unsigned *site) {
    tw_spin_lock(&shared.lock);
    const bool first = *site != shared.warning_round;
    *site = shared.warning_round;
    tw_spin_unlock(&shared.lock);
    return first;
}

void tw_forget_warnings(void) {
    tw_spin_lock(&shared.lock);
    shared.warning_round++;
    tw_spin_unlock(&shared.lock);
}

void tw_log_forward_warnings(void (*listener)(const char *message)) {
    shared.warning_listener = listener;
}

int tw_log_depth(void) {
    return blocks.depth;
}

void tw_set_assert_handler(void (*handler)(const char *function, const char *message)) {
    shared.assert_handler = handler;
}

void tw_assert_failed(const char *function, const char *format, ...) {
    char message[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    TW_LOG("error: %s: %s", function, message);
    if (shared.assert_handler != NULL) {
        shared.assert_handler(function, message);
        return;
    }
    fprintf(stderr, "error: %s: %s\n", function, message);
    abort();
}
