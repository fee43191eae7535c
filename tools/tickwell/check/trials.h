/* A trial is one process of a check build, playing under the probe. Several run at once. */
#ifndef TW_TOOLS_CHECK_TRIALS_H
#define TW_TOOLS_CHECK_TRIALS_H

#include "builds.h"
#include "probe/probe.h"

/* What all trials of one game share. */
typedef struct tw_trial_setup {
    tw_heap *heap; /* Emptied between one batch of plays and the next. */
    const tw_project *project;
    const char *game;
    const char *folder; /* For the probe's files. */
    int patience;       /* Seconds without a tick that make a hang. */
    int trials_begun;
} tw_trial_setup;

#define TW_MEMCHECK_MARK "complaint"
#define TW_WARNING_MARK "warning: "

typedef enum tw_trial_end {
    TW_TRIAL_STOPPED, /* As the probe chose to; `state` says why. */
    TW_TRIAL_CRASHED,
    TW_TRIAL_HUNG,
    TW_TRIAL_MISUSED_MEMORY, /* Memcheck's first error follows TW_MEMCHECK_MARK in the file "memcheck". */
    TW_TRIAL_FAILED          /* It could not play. */
} tw_trial_end;

typedef struct tw_trial {
    const tw_check_build *build;
    tw_probe_task task;
    const char *flags[8]; /* The game's, up to a NULL. */
    bool traces;          /* Memcheck tells where a value that was never written came from. */

    /* Set by running it. */
    const char *name;
    tw_trial_end end;
    tw_probe_state state;
    uint32_t tick;                    /* In which it crashed or hung. */
    bool drawing;                     /* It was then. */
    bool trapped;                     /* At an instruction that a compiler put there to stop it. */
    const char *status;               /* As in "signal 11 (Segmentation fault)". */
    const char *last_words;           /* Whole lines from the end of its output, or why it could not play. */
    TW_GROWING(const char *) remarks; /* The first few warnings, and errors of tw_alloc's guards. */
} tw_trial;

/* `doing` is shown as progress, unless it is NULL. */
void tw_trials_run(tw_trial_setup *setup, tw_trial *trials, int count, const char *doing);
/* One of the files that a trial wrote. */
const char *tw_trial_file(const tw_trial_setup *setup, const tw_trial *trial, const char *ending);
/* As it is, since the paths in it may be any bytes. */
void tw_append_memcheck_log(const tw_trial_setup *setup, const tw_trial *trial, tw_buffer *text);
/* Makes the setup's folder, or empties it. */
bool tw_trial_setup_clear(const tw_trial_setup *setup, tw_error *error);

#endif
