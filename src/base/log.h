/* The files behind debug mode. Until they are opened, and in a release build, nothing is written. */
#ifndef TW_BASE_LOG_H
#define TW_BASE_LOG_H

#include <stdio.h>

#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

/* `now` gives nanoseconds. The caller keeps the file, and closes it after tw_log_stop. */
void tw_log_start(FILE *file, uint64_t (*now)(void));
void tw_log_stop(void);

/* Hears of the calling thread's blocks, with a log file or without: a title as one begins, and NULL as one
 * ends. `format` is what the title was made from. */
typedef void tw_log_watcher(void *user, const char *format, const char *title);
void tw_log_watch(tw_log_watcher *watcher, void *user);

/* How many of the calling thread's blocks are open. */
int tw_log_depth(void);
/* `listener` also gets each warning, on the thread that gave it. Set it before there are other threads. */
void tw_log_forward_warnings(void (*listener)(const char *message));

void tw_memory_log_start(FILE *file);
/* Reports each block taken since the start and not released, and the peak. Returns how many errors, leaks
 * among them, the log holds. */
int tw_memory_log_stop(void);

#endif
