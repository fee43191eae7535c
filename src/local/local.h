/* All that one machine adds to a run: its devices, its player's options and save, its jobs and its loading.
 * None of it is state. It is the run's source of frames, and it carries out the run's lasting effects. */
#ifndef TW_LOCAL_LOCAL_H
#define TW_LOCAL_LOCAL_H

#include "local/jobs.h"
#include "local/loading.h"
#include "local/local_ui.h"
#include "local/mapper.h"
#include "local/profile.h"
#include "local/script.h"
#include "local/seats.h"
#include "run/run.h"

typedef struct tw_local_desc {
    tw_driver driver;
    /* Jobs and loading keep time with the ticks, and not the clock, so that a seed and a script always give
     * the same run. */
    bool steady;
    const char *script;  /* A file of device events to play, or NULL. */
    const char *options; /* A file to use in place of the player's, or NULL. */
    uint64_t seed;       /* The run's. */
} tw_local_desc;

/* It must stay where it is. What it has for the next tick waits in the simulation's inbox. */
typedef struct tw_local {
    tw_local_desc desc;
    tw_sim *sim;
    tw_seats seats;

    tw_mapper mapper;
    tw_local_ui_side ui;
    tw_script script;
    tw_random monkey;
    tw_profile profile;
    tw_jobs jobs;
    /* While there are any, jobs report nothing: it would reach a state that may no longer be theirs. */
    int whole_slots_on_the_way;
    tw_loading loading;

    tw_game_run migration; /* Open only while migration.c runs it. */

    bool wants_lobby; /* The game has asked for it. The reader clears this. */
    bool has_copied;  /* Likewise: the next is for the clipboard. */
    tw_buffer copied;

    tw_frame frame; /* The last that it gave. */
    bool resting;   /* The run has been elsewhere in time since then. */
} tw_local;

/* `sim` is prepared, and has its assets. It must be closed, before those, even if this fails. */
bool tw_local_open(tw_local *local, tw_sim *sim, tw_local_desc desc, tw_error *error);
void tw_local_close(tw_local *local);

/* After its seats have changed: lets `draw` read this machine's options and save. */
void tw_local_show_values(tw_local *local);
/* For a machine that missed the ticks which asked: takes up the jobs and reads that state is waiting for. */
void tw_local_serve_requests(tw_local *local);
/* The frame for `start`, which has the options and the save. In a match it has only the room's keys, and
 * every machine starts with the maker's. NULL if memory is short. */
const tw_frame *tw_local_first_frame(tw_local *local);
/* Gathers the frame for a tick, which lasts until the next call. In a match it counts this machine's players
 * from zero. NULL if memory is short. */
const tw_frame *tw_local_gather(tw_local *local, uint32_t tick);
/* The same, as the source of a run that this machine plays alone. */
tw_source tw_local_source(tw_local *local);

/* Takes a lasting effect, but for a quit. */
void tw_local_carry_out(tw_local *local, const tw_effect *effect);
/* After `start`, each tick and each jump: loads what state needs, and writes the files that are due. */
void tw_local_follow(tw_local *local);
/* Sets an option from outside the game, as F11 does. */
void tw_local_set_option(tw_local *local, const char *name, const char *text);

typedef enum tw_migration {
    TW_MIGRATION_FAILED,
    TW_MIGRATION_CHANGED_NOTHING,
    TW_MIGRATION_CHANGED_SAVE
} tw_migration;

/* Just before a live edit's game takes over, whose .save_version may be another. It may run that game's
 * `start`, and if that crashes nothing has changed. */
tw_migration tw_local_migrate_save(tw_local *local, const tw_game *game, tw_error *error);
/* Then, with its simulation. The old one must still exist. */
void tw_local_change_sim(tw_local *local, tw_sim *sim);

#endif
