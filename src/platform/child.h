/* Other programs, for the command line and live editing. No shell is involved, so an argument is only ever
 * text. A child does not outlive this process, even if that is killed. The web has none of this. */
#ifndef TW_PLATFORM_CHILD_H
#define TW_PLATFORM_CHILD_H

#include "base/buffer.h"
#include "platform/machine.h"

typedef struct tw_child tw_child;

typedef struct tw_child_desc {
    /* Ends with NULL. The first is the program: a path from our own working folder, or a name on PATH. */
    const char *const *arguments;
    const char *folder; /* Its working folder; ours if NULL. */
    bool capture;       /* Its output and errors come to tw_child_wait, in order, and it gets no input. */
    bool group; /* Stopping it stops what it started too. Ctrl+C in the terminal then may not reach it. */
} tw_child_desc;

typedef struct tw_child_end {
    int status;    /* Its exit status, or -1 if it was killed or crashed. */
    int signal;    /* What did that: a signal's number, or on Windows an exception's code. Otherwise zero. */
    bool trapped;  /* It met an instruction that is illegal, as a compiler's trap is. */
    char text[64]; /* "exit status 2", "signal 11 (Segmentation fault)". */
} tw_child_end;

#define TW_FOREVER (-1)

/* NULL if the program can't be found or started. */
tw_child *tw_child_start(const tw_child_desc *desc, tw_error *error);
/* Returns true, having filled `end`, once it has ended, and false if `milliseconds` pass first; zero only
 * polls. Appends what was captured meanwhile to `output`. Either pointer may be NULL. */
bool tw_child_wait(tw_child *child, int milliseconds, tw_buffer *output, tw_child_end *end);
/* Asks it to end, with SIGTERM, or with `force` kills it. Windows always kills. */
void tw_child_stop(tw_child *child, bool force);
/* Kills it if it still runs. NULL is ignored. */
void tw_child_free(tw_child *child);

/* Starts a program and waits for its end. False only if it could not be started. */
bool tw_child_run(const tw_child_desc *desc, tw_buffer *output, tw_child_end *end, tw_error *error);

/* For each system's tw_child_start: finds the program, and checks the working folder. */
bool tw_child_check(const tw_child_desc *desc, char program[TW_MAX_PATH], tw_error *error);

#endif
