/* Runs a game's jobs. What they report goes to the simulation's inbox, as messages. Zeroed, it has none. */
#ifndef TW_LOCAL_JOBS_H
#define TW_LOCAL_JOBS_H

#include "sim/sim.h"

typedef struct tw_jobs {
    tw_buffer all;       /* Of pointers to tw_job, oldest first. */
    tw_index by_process; /* Their places in it. */
} tw_jobs;

/* Does nothing if that process has its job already. The first step is taken when they are next served. */
void tw_jobs_start(tw_jobs *jobs, tw_sim *sim, tw_process process);
void tw_jobs_cancel(tw_jobs *jobs, tw_process process);
void tw_jobs_cancel_all(tw_jobs *jobs);
/* After ticks whose effects did not arrive: cancels those that state no longer has. */
void tw_jobs_cancel_strays(tw_jobs *jobs, const tw_sim *sim);
/* Before each tick. With `steady`, jobs run on this thread at a fixed pace, so that a run can be repeated. */
void tw_jobs_serve(tw_jobs *jobs, tw_sim *sim, bool steady);
/* Cancels them all, and waits for their steps to end. */
void tw_jobs_close(tw_jobs *jobs);

#endif
