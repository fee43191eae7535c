/* A simulation, as the rest of the engine sees it: a frame goes in, state moves on by a tick, and effects
 * come out. Its fields are in private.h, which only this folder includes. */
#ifndef TW_SIM_SIM_H
#define TW_SIM_SIM_H

#include <tickwell/game.h>
#include <tickwell/memory.h>
#include <tickwell/sim.h>
#include <tickwell/sound.h>

#include "base/values.h"
#include "data/view.h"
#include "sim/actions.h"
#include "sim/effect.h"
#include "sim/frame.h"
#include "sim/input_reads.h"
#include "sim/options.h"

enum { TW_BUS_COUNT = TW_BUS_MASTER + 1 };

/* A simulation that has not started. Give it its assets through tw_sim_edit_view first. */
tw_sim *tw_sim_prepare(const tw_game *game, uint64_t seed, tw_error *error);
tw_sim_view *tw_sim_edit_view(tw_sim *sim);
/* Runs `start`, and each tick. The frame is only read. */
void tw_sim_start(tw_sim *sim, const tw_frame *frame);
void tw_sim_tick(tw_sim *sim, const tw_frame *frame);
/* Starts one that its program steps by itself. `destroy_store`, unless NULL, frees its assets with it. */
void tw_sim_start_standalone(tw_sim *sim, void (*destroy_store)(struct tw_store *store));

/* How many ticks it has run. That is tw_tick until a slot is loaded, which brings its own. */
uint32_t tw_sim_steps(const tw_sim *sim);
bool tw_sim_is_ticking(const tw_sim *sim);

/* Input */

/* What tw_sim_send_message and tw_sim_send_action have queued. Whoever makes the next frame empties it. */
tw_frame *tw_sim_inbox(tw_sim *sim);
const tw_actions *tw_sim_actions(const tw_sim *sim);
/* How each player's input stands, after the last tick. */
const tw_input_state *tw_sim_input(const tw_sim *sim);
/* Makes it stand as it does in `model`, without any press or motion. */
void tw_sim_follow_input(tw_sim *sim, const tw_input_state *model);
/* These two are recorded as the public calls are. The first is what tw_mapper_set_language was given at the
 * player's machine, or zero until it is told. A stranger may send any number. */
uint32_t tw_sim_player_language(const tw_sim *sim, int player);
bool tw_sim_mouse_is_captured(const tw_sim *sim, int player);
/* Whether a listener for that type of event is switched on, and its scene is on the stack. */
bool tw_sim_listens_to(const tw_sim *sim, const char *type);
/* From now on, notes in `reads` which input the game asks for. NULL ends that. */
void tw_sim_watch_reads(tw_sim *sim, tw_input_reads *reads);
/* Likewise, sets a bit of `uses` for each action or TW_USE_... that it asks for of a person. */
void tw_sim_watch_uses(tw_sim *sim, uint64_t *uses);
/* Whether the `scenes` of a control on screen, which are not NULL, name that one. */
bool tw_touch_shows_in(const tw_touch_control *row, const char *scene);

/* Effects, and what state asks of its machine for as long as it lasts */

/* Those of the last tick. */
const tw_effects *tw_sim_effects(const tw_sim *sim);
/* For a machine that missed the ticks which asked: gives the outlet, as effects, the assignment of every
 * device (to player -1 if it has none), the capturing, the files that are awaited and the jobs that are
 * running. */
void tw_sim_repeat_requests(const tw_sim *sim, tw_outlet outlet);
/* The scene whose assets state wants in memory, or NULL. */
const tw_scene *tw_sim_preload(const tw_sim *sim);
/* Which players' machines have said that they are. */
tw_roles tw_sim_preloaded_by(const tw_sim *sim);

typedef struct tw_sim_loop {
    tw_sound_desc sound; /* No path if it is off, and no volume while a modal scene covers it. */
    uint32_t start_tick;
} tw_sim_loop;

/* Slot zero is the music. */
tw_sim_loop tw_sim_loop_at(const tw_sim *sim, int slot);

/* NULL if that process is not a job that is alive. */
const tw_job_kind *tw_sim_job_kind(const tw_sim *sim, tw_process job);
/* Calls its `prepare`, which sees the options and the save as `update` does. */
void tw_sim_prepare_job(tw_sim *sim, tw_process job, void *memory);

/* Options and the save. State holds a copy of what `update` has been told or has written, which is not
 * hashed; the machine's own are in local/profile.h. */

typedef struct tw_local_values {
    const tw_values *options, *save;
    bool in_match;
} tw_local_values;

/* What `draw`, and all else that runs between ticks, reads in place of that copy. Alone, that is only the
 * options. Both tables must outlive the simulation. */
void tw_sim_show_local_values(tw_sim *sim, tw_local_values values);
const tw_option_slots *tw_sim_option_slots(const tw_sim *sim);
/* The copy's. */
const char *tw_sim_option_text(const tw_sim *sim, const tw_option_slot *slot);
/* Between ticks: the machine's bindings for one of its own players, and the copy's for any. */
tw_bindings tw_sim_own_bindings(const tw_sim *sim, int own_player, int action);
tw_bindings tw_sim_shared_bindings(const tw_sim *sim, int player, int action);
/* The most bytes that the save may hold. */
uint32_t tw_save_limit(const tw_game *game);
/* Replaces `entries` with those of the effect's keys that are for these roles, as base/values.h packs them.
 * False if memory is short. */
bool tw_save_unpack(const tw_effect *save, tw_roles roles, tw_buffer *entries);
/* Whether the game's .room_keys names this key, option or user file. */
bool tw_is_room_key(const tw_game *game, const char *name);
/* Adds the room's keys of `save` to `room`. False if memory is short. */
bool tw_save_take_room_keys(const tw_game *game, tw_values *save, tw_values *room);

/* Drawing */

/* From now on, keeps what tw_smooth needs. That costs a copy of state each tick. */
bool tw_sim_keep_history(tw_sim *sim, tw_error *error);
bool tw_sim_keeps_history(const tw_sim *sim);
/* Saves that copy over ticks that are not shown. Nothing is smoothed across the last of them. */
void tw_history_suspend(tw_sim *sim, bool suspended);
/* The same, for a caller that runs a tick after the last of them before anything is drawn. */
void tw_history_skip(tw_sim *sim, bool skips);
/* tw_sim_hash, when a tick follows at once. Of a large state it also copies the pages that have changed, and
 * the tick then copies nothing. */
uint64_t tw_sim_hash_before_tick(tw_sim *sim);

int tw_sim_scene_depth(const tw_sim *sim);
/* The scene at `level` of the stack, from zero at the bottom; NULL if there is none. */
const tw_scene *tw_sim_scene(const tw_sim *sim, int level);
/* NULL if that scene has no state of its own. */
void *tw_sim_scene_state(const tw_sim *sim, int level);
/* Makes that scene the one that tw_scene_state and its kin mean, while it is drawn. */
void tw_sim_draw_for(tw_sim *sim, int level);

#endif
