/* A job is work on another thread, such as making a level. It is a process: it can be a step of a chain, and
 * tw_process_abort cancels it. What it reports reaches the game as recorded messages, so it may use anything,
 * the clock and files included, and a replay does not run it again.
 *
 * It works in steps, of a few milliseconds at most, since the web has no threads and runs them between
 * frames. So does --headless, at a fixed pace. A simulation from tw_sim_create runs no jobs. */
#ifndef TICKWELL_JOB_H
#define TICKWELL_JOB_H

#include <tickwell/process.h>

TW_BEGIN_DECLS

typedef struct tw_job tw_job;

/** A row of the game's `jobs` table. `data` is the process's own, and part of state; `memory` is the job's,
 * and is not. */
typedef struct tw_job_kind {
    const char *name;
    size_t memory_size; /**< Zeroed at the start. */
    /** On the game's thread: copies what the job needs out of state. */
    void (*prepare)(const tw_sim *sim, const void *state, const void *data, void *memory);
    /** On the job's thread, again and again while it returns TW_RUNNING, which may be for ever. */
    tw_status (*step)(tw_job *job, void *memory);
    /** After the last step, also of a cancelled job, on either thread: frees what `memory` points to. */
    void (*release)(void *memory);
    /** In `update`, once for each tw_job_send, whatever scene is on top. */
    void (*receive)(tw_sim *sim, void *data, const void *result, uint32_t size);
    /** In `update`, as for any process. */
    void (*end)(tw_sim *sim, void *data, tw_status status);
} tw_job_kind;

typedef struct tw_job_table {
    const tw_job_kind *rows;
    int count;
} tw_job_table;

/** Like tw_run_process. */
tw_process tw_run_job(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size);
#define tw_run_job(...) tw_typed_job(TW_SITE(#__VA_ARGS__), __VA_ARGS__)

/* For `step`. */

/** Sets what tw_process_progress gives, from 0 to 1. */
void tw_job_progress(tw_job *job, float progress);
/** Sends a copy of a result. False if memory is short. */
bool tw_job_send(tw_job *job, const void *result, uint32_t size);
/** Puts the next step off until the next tick, so that a long-lived job does not take a whole core. */
void tw_job_rest(tw_job *job);
/** For a long step to leave early; no further step is run. */
bool tw_job_cancelled(const tw_job *job);

TW_END_DECLS

#endif
