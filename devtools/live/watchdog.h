/* Ends a tick or a `draw` that does not end by itself, as a crash of the kind TW_FAULT_STOPPED would: at the
 * innermost tw_guard_call. It counts only the processor time of one such call, so neither a long seek, a
 * suspended process nor a busy machine alarms it, and it stands back while a debugger is attached. */
#ifndef TW_LIVE_WATCHDOG_H
#define TW_LIVE_WATCHDOG_H

#include "platform/shared_library.h"

/* Milliseconds. `first` is for `start` and the tick after it, where games make their worlds. */
typedef struct tw_patience {
    uint32_t first, usual;
} tw_patience;

/* Watches the calling thread, which must have called tw_guard_install. False if it can't. */
bool tw_watchdog_start(tw_patience patience);
void tw_watchdog_stop(void);
/* Gives the kind of call that was last stopped four times as long. */
void tw_watchdog_extend_patience(void);
/* Goes back to the patience that it started with, or to twice the longest call that has ended by itself. */
void tw_watchdog_reset_patience(void);
/* The milliseconds that the last call to be stopped was allowed. */
uint32_t tw_watchdog_last_patience(void);

/* tw_shared_library_load, for a game. A thread is stopped only in code that was loaded by this: the game's,
 * and that of the libraries which it brought with it. */
bool tw_watchdog_load(tw_shared_library *library, const char *path, tw_error *error);

#endif
