/* The inside of a simulation, for this layer and the host. Only `block` and the tables outlast a tick; all
 * else is either fixed by the game's description or rebuilt from what arrives. */
#ifndef TW_SIM_SIM_H
#define TW_SIM_SIM_H

#include <tickwell/game.h>
#include <tickwell/memory.h>
#include <tickwell/sim.h>

#include "base/buffer.h"
#include "base/region.h"
#include "base/values.h"
#include "data/kept.h"
#include "data/view.h"
#include "sim/actions.h"
#include "sim/change.h"
#include "sim/effect.h"
#include "sim/input_reads.h"
#include "sim/names.h"
#include "sim/options.h"
#include "sim/process.h"
#include "sim/state.h"

enum { TW_MAX_EFFECTS = 1 << 16, TW_MAX_SCENE_REQUESTS = 1024 };

/* What happened since the last tick, as opposed to how things stand. */
typedef struct tw_tick_input {
    uint8_t action_transitions[TW_MAX_PLAYERS][TW_MAX_ACTIONS];
    uint8_t key_transitions[TW_KEY_COUNT];
    tw_vec2 wheel;
    tw_vec2 pointer_before, pointer_motion;
    bool focus_lost, close;
} tw_tick_input;

typedef enum tw_scene_verb { TW_SCENE_CHANGE, TW_SCENE_PUSH, TW_SCENE_POP, TW_SCENE_RESET } tw_scene_verb;

typedef struct tw_scene_requests {
    struct {
        tw_scene_verb verb;
        tw_id name;
    } items[TW_MAX_SCENE_REQUESTS];
    int count;
    int depth_after; /* The stack's depth once all are carried out; meaningful while there are any. */
} tw_scene_requests;

typedef struct tw_history_part {
    tw_array previous;
    tw_array snapped; /* A bit for each four bytes. */
} tw_history_part;

/* Keeps the block and the annex of a tick ago for tw_smooth. It has no memory until something is to be drawn.
 */
typedef struct tw_history {
    tw_history_part block, annex;
    bool is_kept;
    bool suspended;
} tw_history;

/* Whom the running callback works for. Zeroed, that is the scene on top. */
typedef struct tw_caller {
    int scenes_above;
    bool detached; /* The processes that it makes are the whole game's. */
} tw_caller;

typedef struct tw_listener_key {
    tw_id type, scene;
} tw_listener_key;

struct tw_sim {
    tw_sim_view view;
    tw_game game; /* With its defaults filled in. */
    tw_actions actions;
    tw_names scene_names, listener_names, process_names, job_names, bot_names;
    tw_listener_key *listener_keys;
    tw_option_slots option_slots;

    uint8_t *block;
    tw_engine_state *engine; /* The start of the block. */

    /* The tables. */
    tw_values options, save;
    tw_buffer events;   /* Posted for the next tick. */
    tw_buffer switched; /* The ids of the listeners that are not as their rows have them. */
    tw_processes processes;
    tw_region annex;
    tw_keeper keeper;
    uint32_t next_collection; /* When the keeper holds more bytes than this. */

    tw_history history;
    tw_region scratch;
    tw_buffer attachment; /* The last that was made; see attachment.h. */

    /* Queued for the next tick, and kept through it. */
    tw_buffer changes;       /* Of tw_change. */
    tw_buffer messages;      /* Of tw_message. */
    tw_buffer message_bytes; /* Their data, each at a multiple of 16. */
    tw_tick_input input;
    tw_buffer typed;                                         /* This tick's text. */
    tw_input_reads *reads;                                   /* The recorder's, or NULL. */
    uint8_t bot_changes[TW_MAX_PLAYERS][TW_MAX_ACTIONS / 8]; /* A bit for each action. */
    tw_buffer due_events;
    int trigger_depth;
    bool triggers_are_posted; /* From when they nest too deep until the outermost returns. */

    tw_scene_requests requests;
    tw_caller caller;

    /* From the last tick. */
    tw_effect *effects;
    int effect_count, effect_capacity;
    bool quit;
    bool options_changed, save_changed;

    bool save_is_full;           /* It has refused a value at some time in this run. */
    tw_buffer user_files;        /* See user_files.h. */
    tw_buffer user_file_answers; /* This tick's, sorted by path. */

    void (*destroy_store)(struct tw_store *store); /* If the view's store is this simulation's own. */
};

/* tw_sim_create in two halves, so that `start` can be given messages. */
tw_sim *tw_sim_prepare(const tw_game *game, uint64_t seed, tw_error *error);
void tw_sim_start(tw_sim *sim);

/* Both return false if memory is short. The change must be within its kind's ranges. */
bool tw_sim_queue_change(tw_sim *sim, tw_change change);
bool tw_sim_queue_message(tw_sim *sim, tw_message message);

/* From now on, keeps what tw_smooth needs. That costs a copy of state each tick. */
bool tw_sim_keep_history(tw_sim *sim, tw_error *error);
/* Saves that copy over ticks that are not shown. Nothing is smoothed across the last of them. */
void tw_history_suspend(tw_sim *sim, bool suspended);

/* A table's bytes, which last until state next changes. */
tw_bytes tw_sim_table(const tw_sim *sim, int table);

/* The scene at `level` of the stack, from zero at the bottom; NULL if there is none. */
const tw_scene *tw_sim_scene(const tw_sim *sim, int level);

/* NULL if that scene has no state of its own. */
void *tw_sim_scene_state(const tw_sim *sim, int level);

/* Makes the scene at `depth` of the stack the current one, or with zero the game itself. Returns the `caller`
 * to put back afterwards. */
tw_caller tw_sim_act_for(tw_sim *sim, int depth);

static inline tw_cursor_shape tw_sim_cursor(const tw_sim *sim) {
    const int chosen = sim->engine->input.cursor;
    return chosen != 0             ? (tw_cursor_shape)(chosen - 1)
           : sim->game.hide_cursor ? TW_CURSOR_HIDDEN
                                   : TW_CURSOR_ARROW;
}

/* A zeroed effect to fill, or NULL, after a warning, if this tick has too many. */
tw_effect *tw_sim_add_effect(tw_sim *sim, tw_effect_kind kind);

/* Minus one, after an assertion that names the caller, if the player or the action does not exist. */
int tw_sim_find_action(const tw_sim *sim, int player, const char *name, const char *caller);

/* A message of this name holds the version of the game that wrote a save, as four bytes, then its values. */
#define TW_SAVE_MESSAGE "tickwell.save"
void tw_save_receive(tw_sim *sim, const tw_message *message);
/* The most bytes that the save may hold. */
uint32_t tw_save_limit(const tw_sim *sim);

/* NULL if the game has none by that name. */
const tw_scene *tw_sim_find_scene(const tw_sim *sim, tw_id name);

/* The parts of making and destroying a simulation. */
bool tw_block_allocate(tw_sim *sim, tw_error *error);
bool tw_tables_open(tw_sim *sim, tw_error *error);
void tw_tables_close(tw_sim *sim);
bool tw_events_prepare(tw_sim *sim, tw_error *error);
void tw_events_free(tw_sim *sim);

/* Replaces every table, or if memory is short none. */
bool tw_tables_load(tw_sim *sim, const tw_bytes tables[TW_TABLE_COUNT]);
/* As tw_state_take, but never in the block. */
tw_offset tw_annex_take(tw_sim *sim, uint32_t size);
/* Makes room to smooth an annex of that size. */
bool tw_history_reserve_annex(tw_sim *sim, size_t size);
/* Nothing at all is smoothed across this tick. */
void tw_history_snap_all(tw_sim *sim);

/* The parts of a tick. */
void tw_tables_collect(tw_sim *sim);
void tw_input_begin_tick(tw_sim *sim);
void tw_input_end_tick(tw_sim *sim);
void tw_messages_begin_tick(tw_sim *sim);
void tw_user_files_begin_tick(tw_sim *sim);
void tw_messages_end_tick(tw_sim *sim);
void tw_sim_preload_begin_tick(tw_sim *sim);
void tw_sim_preload_end_tick(tw_sim *sim);
void tw_history_begin_tick(tw_sim *sim);
void tw_history_end_tick(tw_sim *sim);
void tw_history_free(tw_sim *sim);
void tw_bots_think(tw_sim *sim);
void tw_bots_end_tick(tw_sim *sim);
void tw_events_deliver(tw_sim *sim);
void tw_scenes_update(tw_sim *sim);
void tw_scenes_settle(tw_sim *sim);

/* After a scene has left: the loops that it asked for pass to the one below. */
void tw_loops_leave(tw_sim *sim);
/* Zero while a modal scene covers it. */
float tw_loop_heard_volume(const tw_sim *sim, int slot);

#endif
