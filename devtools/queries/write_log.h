/* Runs one tick again, and logs each instruction after which a field has another value. */
#ifndef TW_QUERIES_WRITE_LOG_H
#define TW_QUERIES_WRITE_LOG_H

#include "timeline/rewinder.h"

enum { TW_LOGGED_WRITES = 1024, TW_LOGGED_CALLS = 48, TW_LOGGED_TEXT = 216 };

typedef struct tw_logged_value {
    uint64_t hash; /* Zero while there is no such field. */
    char text[TW_LOGGED_TEXT];
} tw_logged_value;

typedef struct tw_logged_write {
    tw_logged_value before, after;
    uintptr_t address;
    const char *trace[TW_LOGGED_CALLS]; /* See tw_watch_trace. It is empty if the write was not seen. */
    int depth;
    bool is_edit;
} tw_logged_write;

typedef struct tw_write_log {
    tw_logged_write writes[TW_LOGGED_WRITES]; /* A ring, which keeps the last. */
    uint32_t count;
    bool has_parts; /* The field is no single number, so one assignment may take several instructions. */
    bool has_existed;
} tw_write_log;

/* Of the tick that led to `tick`, or for zero of `start`. */
bool tw_log_writes(tw_rewinder *rewinder, const char *path, uint32_t tick, tw_write_log *log,
                   tw_error *error);

#endif
