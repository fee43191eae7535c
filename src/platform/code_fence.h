/* Stops a thread only while it runs certain code. That code's pages are made unfit to run for a moment, so a
 * thread that is in it, or next returns to it, faults just there, and guard.h asks what to do. A thread in
 * the C library or the engine, where it may hold a lock, is never disturbed. */
#ifndef TW_PLATFORM_CODE_FENCE_H
#define TW_PLATFORM_CODE_FENCE_H

#include <tickwell/core.h>

/* Whole pages. */
typedef struct tw_code_range {
    char *start;
    size_t size;
} tw_code_range;

/* Visits the code of the program and of each library that is loaded. */
void tw_list_loaded_code(void (*visit)(void *user, tw_code_range range), void *user);
void tw_fence_code(tw_code_range range, bool fenced);

typedef struct tw_thread_clock {
    intptr_t handle;
} tw_thread_clock;

/* Of the calling thread, for any thread to read. */
bool tw_thread_clock_open(tw_thread_clock *clock);
void tw_thread_clock_close(tw_thread_clock clock);
/* The nanoseconds for which that thread has had a processor. */
uint64_t tw_thread_clock_read(tw_thread_clock clock);

#endif
