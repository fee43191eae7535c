/* Processes as state holds them: packed, oldest first. */
#ifndef TW_SIM_PROCESS_H
#define TW_SIM_PROCESS_H

#include <tickwell/job.h>
#include <tickwell/sim.h>

#include "base/buffer.h"
#include "base/index.h"
#include "base/region.h"

typedef enum tw_process_family {
    TW_PROCESS_OWN,
    TW_PROCESS_JOB,
    TW_PROCESS_DELAY,
    TW_PROCESS_TWEEN,
    TW_PROCESS_FADE
} tw_process_family;

typedef enum tw_process_phase {
    TW_PHASE_WAITING,
    TW_PHASE_READY,
    TW_PHASE_STARTED,
    TW_PHASE_ENDED
} tw_process_phase;

typedef struct tw_process_state {
    uint8_t data[TW_LEAST_PROCESS_DATA]; /* First, so that it is aligned for any type. */
    uint32_t large_at, large_size;       /* Of data that does not fit there. */
    tw_process id;
    tw_process after;                                       /* While it waits. */
    tw_process first_child, next_sibling, previous_sibling; /* Those that wait for one process form a list. */
    tw_id kind;
    int32_t ticks, length; /* Of a timed one. */
    float progress;
    uint8_t family, phase;
    uint8_t depth;      /* Of the scene stack while it runs; zero for any. */
    uint8_t job_status; /* As the job last reported it. */
    bool due;           /* In the last pass. */
    uint8_t unused[15];
} tw_process_state;

_Static_assert(sizeof(tw_process_state) == TW_LEAST_PROCESS_DATA + 64,
               "it is hashed, so it may have no padding");

/* The data of the timed processes. */

typedef struct tw_tween_data {
    tw_offset offset;
    uint32_t count;
    uint32_t easing;
    float from[2], to[2];
} tw_tween_data;

typedef struct tw_fade_data {
    tw_id path;
    float from, to;
} tw_fade_data;

typedef struct tw_processes {
    tw_region records; /* Of tw_process_state. */
    tw_region large_data;
    tw_buffer sites; /* A tw_process_site for each record. */
    tw_index by_id;
} tw_processes;

/* With those that have ended in this tick. */
int tw_process_count(const tw_sim *sim);
tw_process_state *tw_process_at(const tw_sim *sim, int index);
struct tw_process_site *tw_process_site_at(const tw_sim *sim, int index);
/* NULL if it has ended. */
tw_process_state *tw_process_find(const tw_sim *sim, tw_process process);
void *tw_process_data(const tw_sim *sim, tw_process_state *process);
/* A zeroed process with only an id and data, or NULL after a warning. */
tw_process_state *tw_process_append(tw_sim *sim, const void *data, size_t size);
/* After the records have moved. */
void tw_processes_index(tw_sim *sim);

/* NULL if there is no room, or `after` has ended. */
tw_process_state *tw_process_add(tw_sim *sim, tw_process after, tw_process_family family, const void *data,
                                 size_t size);

void tw_processes_update(tw_sim *sim);
/* Aborts those of the scene that is leaving, and any tween of the memory that goes with it. */
void tw_processes_leave(tw_sim *sim);
/* Closes the gaps of those that ended, once no callback can be holding one's data. */
void tw_processes_end_tick(tw_sim *sim);

/* Where a tween's field is; none for any other process. */
tw_offset tw_tween_offset(const tw_process_state *process);
/* One tick of a delay, a tween or a fade. */
tw_status tw_timed_process_update(tw_sim *sim, tw_process_state *process);

#endif
