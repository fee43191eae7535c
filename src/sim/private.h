/* The inside of a simulation. Only `block` and the tables outlast a tick; all else is either fixed by the
 * game's description or rebuilt from what arrives. */
#ifndef TW_SIM_PRIVATE_H
#define TW_SIM_PRIVATE_H

#include "base/region.h"
#include "data/kept.h"
#include "data/phrases.h"
#include "sim/containers/hooks.h"
#include "sim/corrections.h"
#include "sim/fingers.h"
#include "sim/history.h"
#include "sim/library/heap.h"
#include "sim/messages.h"
#include "sim/names.h"
#include "sim/process.h"
#include "sim/sim.h"
#include "sim/slots/hooks.h"
#include "sim/state.h"

/* In one tick. The first is of each kind. */
enum { TW_MAX_FLEETING_EFFECTS = 1 << 15, TW_MAX_SCENE_REQUESTS = 1024 };

/* What a player did since the last tick, as opposed to how things stand. */
typedef struct tw_tick_input {
    uint8_t action_transitions[TW_MAX_ACTIONS];
    uint8_t key_transitions[TW_KEY_COUNT];
    tw_vec2 wheel;
    tw_vec2 pointer_before, pointer_motion;
    tw_tick_fingers fingers;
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
    int seat_bot; /* The row of the one that takes an empty seat online, or minus one. */
    tw_listener_key *listener_keys;
    tw_option_slots option_slots;

    uint8_t *block;
    tw_engine_state *engine; /* The start of the block. */

    /* The tables. */
    tw_values options, save;
    tw_buffer awaited_files; /* Paths, each with its terminator. */
    tw_buffer events;        /* Posted for the next tick. */
    tw_buffer switched;      /* The ids of the listeners that are not as their rows have them. */
    tw_processes processes;
    tw_region annex;
    tw_region heap;
    tw_buffer pieces, event_sites, heap_sites;
    tw_library_heap library;
    tw_sim_slots slots;
    tw_keeper keeper;
    uint32_t next_collection; /* When the keeper holds more bytes than this. */

    uint32_t steps;

    tw_history history;
    tw_corrections *corrections; /* NULL unless it is rolled back, and drawn. */
    tw_region scratch;
    tw_phrases phrases;
    tw_buffer workspace;  /* See internal/workspace.h. */
    tw_buffer attachment; /* The last that was made; see attachment.h. */

    tw_frame inbox;
    tw_local_values local;
    bool is_standalone;                            /* Its program steps it, and no run does. */
    void (*destroy_store)(struct tw_store *store); /* If the view's store is this simulation's own. */

    /* Of the tick that is running. */
    bool is_ticking;       /* It stays set after a crash, until a snapshot is loaded. */
    bool is_starting;      /* It is `start`, which is not counted. */
    const tw_frame *frame; /* An empty one between ticks. */
    bool has_input;        /* The next three are not all empty. */
    tw_tick_input inputs[TW_MAX_PLAYERS];
    tw_buffer typed[TW_MAX_PLAYERS];
    tw_buffer edit_steps[TW_MAX_PLAYERS];                    /* Of tw_edit_step. */
    tw_input_reads *reads;                                   /* The recorder's, or NULL. */
    uint64_t *uses;                                          /* Or NULL. */
    uint8_t bot_changes[TW_MAX_PLAYERS][TW_MAX_ACTIONS / 8]; /* A bit for each action. */
    tw_buffer due_events;
    tw_heap_loops loops;
    int trigger_depth;
    bool triggers_are_posted; /* From when they nest too deep until the outermost returns. */

    tw_scene_requests requests;
    tw_caller caller;

    tw_index user_file_answers; /* The number of the first message about each path, by the path's id. */
    tw_values written_keys;     /* Of the save, each with the tw_roles that it is for. */
    tw_buffer written_values;   /* Room to pack them in. */

    /* Of that tick, or else the last. */
    tw_effects effects;
    int fleeting_counts[TW_EFFECT_RUMBLE + 1];
};

/* A table's bytes, which last until state next changes. */
tw_bytes tw_sim_table(const tw_sim *sim, int table);

/* Makes the scene at `depth` of the stack the current one, or with zero the game itself. Returns the `caller`
 * to put back afterwards. */
tw_caller tw_sim_act_for(tw_sim *sim, int depth);

/* False, after a warning, if this tick has too many. */
bool tw_sim_add_effect(tw_sim *sim, tw_effect effect);
/* The machine that keeps a key, an option or a user file. */
tw_roles tw_owner_of(const tw_sim *sim, const char *name);
/* Whether a read of one of those should go to the machine's own, and not to the copy. */
bool tw_reads_local_value(const tw_sim *sim, const char *name);

/* Before a game is given its answer. */
void tw_sim_note_read(const tw_sim *sim, int channel);
static inline void tw_sim_note_use(const tw_sim *sim, int use) {
    if (sim->uses != NULL) {
        *sim->uses |= UINT64_C(1) << use;
    }
}
/* Before a listener is given an event, which may be one of input. */
void tw_input_note_event(const tw_sim *sim, const tw_event *event);

/* What state keeps of a call's site. Zero for NULL. */
tw_id tw_site_id(const char *site);

/* A key or an action in this tick. */
typedef struct tw_button {
    bool down;
    int transitions;
} tw_button;

static inline bool tw_was_pressed(tw_button button) {
    return button.transitions > (button.down ? 0 : 1);
}

static inline bool tw_was_released(tw_button button) {
    return button.transitions > (button.down ? 1 : 0);
}

/* Minus one, after an assertion that names the caller, if the player or the action does not exist. */
int tw_sim_find_action(const tw_sim *sim, int player, const char *name, const char *caller);

/* False, after an assertion that names the caller, if there is no such player. */
bool tw_is_player(int player, const char *caller);

void tw_online_receive(tw_sim *sim, const tw_message *message);
void tw_save_receive(tw_sim *sim, const tw_message *message);
void tw_options_receive(tw_sim *sim, const tw_message *message);
void tw_preload_receive(tw_sim *sim, const tw_message *message);
void tw_user_file_receive(tw_sim *sim, const tw_message *message, int index);

/* NULL if the game has none by that name. */
const tw_scene *tw_sim_find_scene(const tw_sim *sim, tw_id name);

/* The parts of making and destroying a simulation. */
bool tw_block_allocate(tw_sim *sim, tw_error *error);
bool tw_tables_open(tw_sim *sim, tw_error *error);
void tw_tables_close(tw_sim *sim);
bool tw_options_prepare(tw_sim *sim, tw_error *error);
void tw_options_free(tw_sim *sim);
bool tw_touch_table_check(const tw_sim *sim, tw_error *error);
bool tw_bots_prepare(tw_sim *sim, tw_error *error);
bool tw_events_prepare(tw_sim *sim, tw_error *error);
void tw_events_free(tw_sim *sim);

/* Replaces every table, or if memory is short none. */
bool tw_tables_load(tw_sim *sim, const tw_bytes tables[TW_TABLE_COUNT]);
/* tw_state_take, for a scene's own state, which is not listed among the pieces. */
tw_offset tw_block_take(tw_sim *sim, uint32_t size);
/* Whether that place in the arena was taken since the scene was entered. */
static inline bool tw_goes_with_scene(const tw_scene_entry *scene, tw_offset place) {
    return place >= TW_ANNEX ? place - TW_ANNEX >= scene->annex_mark : place >= scene->arena_mark;
}
/* Releases all that was taken since that scene was entered. */
void tw_block_release(tw_sim *sim, const tw_scene_entry *scene);
/* As tw_block_take, but never in the block. */
tw_offset tw_annex_take(tw_sim *sim, uint32_t size);

/* Leaves nothing of a tick that was cut short, or of the last one's effects. */
void tw_sim_forget_tick(tw_sim *sim);

/* The parts of a tick. */
void tw_tables_collect(tw_sim *sim);
void tw_input_begin_tick(tw_sim *sim);
void tw_input_end_tick(tw_sim *sim);
void tw_effects_begin_tick(tw_sim *sim);
void tw_user_files_begin_tick(tw_sim *sim);
void tw_online_end_update(tw_sim *sim);
void tw_save_end_tick(tw_sim *sim);
void tw_preload_begin_tick(tw_sim *sim);
void tw_preload_end_tick(tw_sim *sim);
void tw_bots_think(tw_sim *sim);
void tw_bots_end_tick(tw_sim *sim);
void tw_events_deliver(tw_sim *sim);
void tw_scenes_update(tw_sim *sim);
void tw_scenes_settle(tw_sim *sim);

/* After a scene has left: the loops that it asked for pass to the one below. */
void tw_loops_leave(tw_sim *sim);

#endif
