/* Sees each instruction of one thread that writes to some pages of memory. They are made read-only, and an
 * instruction that faults on them is run by itself. Unlike a debug register, that needs no privilege. A
 * system call can't write to them meanwhile, so they should hold nothing but what is watched. */
#ifndef TW_PLATFORM_WATCHPOINT_H
#define TW_PLATFORM_WATCHPOINT_H

#include "platform/os.h"

/* Both run on the watched thread, which stands still in the middle of whatever it was doing. */
typedef struct tw_watcher {
    void (*before_write)(void *user);
    void (*after_write)(void *user, uintptr_t address);
    void *user;
} tw_watcher;

/* The error says why not. */
bool tw_watch_is_available(tw_error *error);
/* One at a time, on the calling thread. Any other fault goes on to whoever was handling them. */
void tw_watch_begin(tw_watcher watcher);
/* Also after a jump out of the watched code. */
void tw_watch_end(void);

/* The rest may also be called by the watcher. The pages must be writable to begin with. False if there are
 * too many stretches of them. */
bool tw_watch_add(const void *start, size_t size);
bool tw_watch_covers(const void *start, size_t size);
void tw_watch_remove_all(void);
/* In `after_write`: addresses inside the instruction and inside each call that led to it, innermost first. */
int tw_watch_trace(const char **trace, int capacity);

/* The file of the program or library that has that code, and the address that its debug information uses. */
bool tw_code_locate(const void *code, char module[TW_MAX_PATH], uint64_t *in_file);

/* Only on Linux and Windows. */
bool tw_debugger_is_attached(void);

#endif
