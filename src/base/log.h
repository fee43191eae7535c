/* The files behind debug mode. Until they are opened, and in a release build, nothing is written. */
#ifndef TW_BASE_LOG_H
#define TW_BASE_LOG_H

#include <stdio.h>

#include <tickwell/debug.h>

/* `now` gives nanoseconds. The caller keeps the file, and closes it after tw_log_stop. */
void tw_log_start(FILE *file, uint64_t (*now)(void));
void tw_log_stop(void);

void tw_memory_log_start(FILE *file);
/* Reports each block taken since the start and not released, and the peak. Returns how many errors, leaks
 * among them, the log holds. */
int tw_memory_log_stop(void);

#endif
