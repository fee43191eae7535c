/* A second simulation that goes through the run's past, with no effect on the game, its sound or its files.
 * At each tick it holds what a seek to that tick shows. It survives a crash in the game, except on the web.
 */
#ifndef TW_QUERIES_SCOUT_H
#define TW_QUERIES_SCOUT_H

#include "timeline/rewinder.h"

/* Zeroed but for `rewinder`, it is nowhere. */
typedef struct tw_scout {
    tw_rewinder *rewinder;
    tw_game_run run; /* Its `sim` and `tick` are for reading. */
    bool is_placed;
    /* The game crashes in the tick that would lead to this one, so that is not run again. Zero if none does.
     */
    uint32_t crash_tick;
    /* Its last step ended at a snapshot from before a reload, and whether the present code led elsewhere. */
    bool met_snapshot, had_drifted;
    uint32_t swaps, revisions;
} tw_scout;

typedef enum tw_scouting {
    TW_SCOUT_THERE,
    TW_SCOUT_UNDER_WAY,
    TW_SCOUT_CRASHED, /* On the way to `crash_tick`. */
    TW_SCOUT_FAILED   /* Memory is short, or a snapshot no longer fits the game. */
} tw_scouting;

/* Before any other call, whenever the run may have changed. Returns the earliest tick that has been revised
 * since the last time, or UINT32_MAX. */
uint32_t tw_scout_catch_up(tw_scout *scout);
/* The last tick that it may go to. The run may have one more, in which it crashed. */
uint32_t tw_scout_reach(const tw_scout *scout);
/* Runs at least one tick if it must, and no more once tw_os_now has passed `deadline`. */
tw_scouting tw_scout_go_to(tw_scout *scout, uint32_t tick, uint64_t deadline);
/* To a simulation that has not started. False if memory is short. */
bool tw_scout_go_before_start(tw_scout *scout);
/* Runs the next tick, or after that call `start`, whatever the snapshots say. */
tw_scouting tw_scout_run_tick(tw_scout *scout);
/* Frees its simulation. It is then nowhere. */
void tw_scout_dismiss(tw_scout *scout);

bool tw_is_past(uint64_t deadline);

#endif
