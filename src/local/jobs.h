/* Runs the jobs that state says are running, and cancels those that it no longer has. What they report is
 * queued as messages. Zeroed, it has none. */
#ifndef TW_LOCAL_JOBS_H
#define TW_LOCAL_JOBS_H

#include "sim/sim.h"

typedef struct tw_jobs {
    tw_job *first;
    int count;
    tw_index running; /* Their processes. */
} tw_jobs;

/* Before each tick. With `steady`, jobs run on this thread at a fixed pace, so that a run can be repeated. */
void tw_jobs_serve(tw_jobs *jobs, tw_sim *sim, bool steady);
/* Cancels them all, and waits for their steps to end. */
void tw_jobs_close(tw_jobs *jobs);

#endif
