#include "sim/sim.h"

#include <tickwell/bitmap.h>
#include <tickwell/internal/physics_state.h>
#include <tickwell/internal/warnings.h>

#include "base/language_tag.h"
#include "sim/grid/hooks.h"
#include "sim/private.h"

enum { MAX_TICK_RATE = 1000, USUAL_BYTES = 16384, USUAL_WRITTEN_KEYS = 256, SCRATCH_LIMIT = 1 << 29 };

static const tw_frame no_frame = {0};

const tw_heap_hooks *tw_linked_heap;
bool (*tw_linked_physics_check)(const tw_sim *sim, const struct tw_physics *physics);

static tw_game with_defaults(tw_game game) {
    game.title = game.title != NULL ? game.title : "Tickwell";
    game.width = game.width != 0 ? game.width : 960;
    game.height = game.height != 0 ? game.height : 540;
    game.tick_rate = game.tick_rate != 0 ? game.tick_rate : 60;
    game.scratch_size = game.scratch_size != 0 ? game.scratch_size : 1U << 20;
    game.dead_zone = game.dead_zone != 0 ? game.dead_zone : 0.2f;
    game.players = game.players != 0 ? game.players : 1;
    game.save_size = game.save_size != 0 ? game.save_size : 1U << 16;
    game.event_size = game.event_size != 0 ? game.event_size : 1U << 14;
    game.max_processes = game.max_processes != 0 ? game.max_processes : 1 << 20;
    game.background.a = 255;
    return game;
}

static bool check_game(const tw_game *game, tw_error *error) {
    if (game->width < 1 || game->height < 1 || game->width > TW_MAX_BITMAP_SIDE ||
        game->height > TW_MAX_BITMAP_SIDE) {
        return tw_fail(error, "the game's canvas is %dx%d; .width and .height must be from 1 to %d",
                       game->width, game->height, TW_MAX_BITMAP_SIDE);
    }
    if (game->tick_rate < 1 || game->tick_rate > MAX_TICK_RATE) {
        return tw_fail(error, "the game's .tick_rate is %d; it must be from 1 to %d", game->tick_rate,
                       MAX_TICK_RATE);
    }
    if (game->players < 1 || game->players > TW_MAX_PLAYERS) {
        return tw_fail(error, "the game's .players is %d; it must be from 1 to %d", game->players,
                       TW_MAX_PLAYERS);
    }
    if (!(game->dead_zone > 0 && game->dead_zone < 1)) {
        return tw_fail(error, "the game's .dead_zone must be between 0 and 1");
    }
    if (game->language != NULL &&
        !tw_language_tag_parse(tw_chars_of(game->language), &(tw_language_tag){""})) {
        return tw_fail(error, "the game's .language is \"%s\"; it must be a tag, such as \"ja\" or \"pt-BR\"",
                       game->language);
    }
    return true;
}

static bool read_tables(tw_sim *sim, tw_error *error) {
    const tw_game *game = &sim->game;
    if (!tw_actions_gather(&sim->actions, game->actions, game->players, error)) {
        return false;
    }
    sim->game.players = sim->actions.players;
    return tw_names_gather(&sim->scene_names, game, scenes, error) &&
           tw_names_gather(&sim->process_names, game, processes, error) &&
           tw_names_gather(&sim->job_names, game, jobs, error) &&
           tw_names_gather(&sim->bot_names, game, bots, error) && tw_bots_prepare(sim, error) &&
           tw_events_prepare(sim, error) && tw_options_prepare(sim, error) &&
           tw_touch_table_check(sim, error);
}

static bool allocate_queues(tw_sim *sim, tw_error *error) {
    sim->scratch.limit = sim->game.scratch_size > SCRATCH_LIMIT ? sim->game.scratch_size : SCRATCH_LIMIT;
    return (tw_region_reserve_all(&sim->scratch, sim->game.scratch_size) && tw_frame_reserve(&sim->inbox) &&
            tw_phrases_open(&sim->phrases) &&
            tw_buffer_reserve(&sim->effects.bytes, 2 * (size_t)USUAL_BYTES) &&
            tw_buffer_reserve(&sim->typed[0], USUAL_BYTES) &&
            tw_buffer_reserve(&sim->edit_steps[0], USUAL_BYTES) &&
            tw_buffer_reserve(&sim->written_values, USUAL_BYTES) &&
            tw_values_reserve(&sim->written_keys, USUAL_BYTES, USUAL_WRITTEN_KEYS)) ||
           tw_fail(error, "not enough memory for the game's state");
}

tw_sim *tw_sim_prepare(const tw_game *game, uint64_t seed, tw_error *error) {
    tw_sim *sim = tw_alloc(sizeof *sim);
    if (sim == NULL) {
        tw_fail(error, "not enough memory for the game's state");
        return NULL;
    }
    sim->game = with_defaults(*game);
    if (!check_game(&sim->game, error) || !read_tables(sim, error) || !tw_block_allocate(sim, error) ||
        !tw_tables_open(sim, error) || !allocate_queues(sim, error)) {
        tw_sim_destroy(sim);
        return NULL;
    }
    sim->view.canvas = tw_v2((float)sim->game.width, (float)sim->game.height);
    sim->view.phrases = &sim->phrases;
    sim->view.font = sim->game.font;
    sim->view.text = &sim->view.own_text;
    sim->view.tick_seconds = 1.0 / sim->game.tick_rate;
    sim->engine->random = tw_random_seeded(seed);
    sim->engine->received.saved_version = sim->game.save_version;
    sim->engine->received.input.players[0].controller.connected = 1;
    sim->frame = &no_frame;
    for (int bus = 0; bus < TW_BUS_COUNT; bus++) {
        sim->engine->bus_volumes[bus] = 1;
    }
    return sim;
}

tw_sim_view *tw_sim_edit_view(tw_sim *sim) {
    return &sim->view;
}

static void receive_messages(tw_sim *sim) {
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_SAVE_MESSAGE)) {
            tw_save_receive(sim, message);
        } else if (message->name == tw_id_of(TW_OPTION_MESSAGE)) {
            tw_options_receive(sim, message);
        } else if (message->name == tw_id_of(TW_PRELOADED_MESSAGE)) {
            tw_preload_receive(sim, message);
        } else if (message->name == tw_id_of(TW_USER_FILE_MESSAGE)) {
            tw_user_file_receive(sim, message, i);
        } else if (message->name == tw_id_of(TW_CAPTURE_MESSAGE)) {
            sim->engine->requests.capturing = false;
        } else if (message->name == tw_id_of(TW_ROOM_MESSAGE)) {
            tw_online_receive(sim, message);
        }
    }
}

static void begin_tick(tw_sim *sim, const tw_frame *frame) {
    TW_ASSERT(!sim->is_ticking, "a simulation can't be stepped from its own callbacks");
    sim->is_ticking = true;
    sim->frame = frame;
    tw_effects_begin_tick(sim);
    tw_region_load(&sim->scratch, NULL, 0);
    tw_phrases_begin(&sim->phrases);
    if (tw_linked_heap != NULL) {
        tw_linked_heap->begin_tick(sim);
    }
    tw_grids_begin_tick(sim);
    tw_tables_collect(sim);
    TW_SLOT_HOOK(begin_tick, sim);
    tw_history_begin_tick(sim);
    tw_input_begin_tick(sim);
    receive_messages(sim);
    tw_user_files_begin_tick(sim);
    tw_preload_begin_tick(sim);
    tw_library_enter(sim);
    /* At the start, and when a live edit has given a running game its first scenes. */
    if (sim->game.scenes.count > 0 && sim->engine->scene_depth == 0) {
        tw_scene_push(sim, sim->game.scenes.rows[0].name);
    }
}

static void put_frame_away(tw_sim *sim) {
    sim->frame = &no_frame;
    tw_index_clear(&sim->user_file_answers);
    sim->is_ticking = sim->is_starting = false;
    tw_library_leave(sim);
}

static void end_tick(tw_sim *sim) {
    /* Before the scenes change, so that the press that left one does not also act in the next one's `enter`.
     */
    tw_input_end_tick(sim);
    tw_bots_end_tick(sim);
    tw_scenes_settle(sim);
    tw_processes_end_tick(sim);
    tw_keeper_settle(&sim->keeper);
    tw_preload_end_tick(sim);
    tw_save_end_tick(sim);
    if (tw_linked_heap != NULL) {
        tw_linked_heap->end_tick(sim);
    }
    tw_grids_end_tick(sim);
    TW_SLOT_HOOK(end_tick, sim);
    tw_history_end_tick(sim);
    put_frame_away(sim);
}

void tw_sim_forget_tick(tw_sim *sim) {
    tw_input_end_tick(sim);
    tw_bots_end_tick(sim);
    tw_effects_begin_tick(sim);
    tw_values_clear(&sim->written_keys);
    sim->trigger_depth = sim->requests.count = 0;
    sim->caller = (tw_caller){0};
    put_frame_away(sim);
}

void tw_sim_start(tw_sim *sim, const tw_frame *frame) {
    sim->is_starting = true;
    begin_tick(sim, frame);
    if (sim->game.start != NULL) {
        sim->game.start(sim);
    }
    tw_history_snap_all(sim);
    end_tick(sim);
}

void tw_sim_tick(tw_sim *sim, const tw_frame *frame) {
    begin_tick(sim, frame);
    if (tw_close_requested(sim) && !sim->game.confirms_close) {
        tw_quit(sim);
    }
    tw_bots_think(sim);
    tw_events_deliver(sim);
    if (sim->game.update != NULL) {
        sim->game.update(sim);
    }
    tw_scenes_update(sim);
    tw_processes_update(sim);
    tw_online_end_update(sim);
    end_tick(sim);
    sim->engine->tick++;
    sim->steps++;
}

void tw_sim_start_standalone(tw_sim *sim, void (*destroy_store)(struct tw_store *store)) {
    sim->is_standalone = true;
    sim->destroy_store = destroy_store;
    tw_sim_start(sim, &no_frame);
}

tw_sim *tw_sim_create(const tw_game *game, uint64_t seed, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, seed, error);
    if (sim != NULL) {
        tw_sim_start_standalone(sim, NULL);
    }
    return sim;
}

void tw_sim_step(tw_sim *sim) {
    tw_sim_tick(sim, &sim->inbox);
    tw_frame_clear(&sim->inbox);
}

tw_frame *tw_sim_inbox(tw_sim *sim) {
    return &sim->inbox;
}

bool tw_sim_send_message(tw_sim *sim, const char *name, const void *data, uint32_t size) {
    return tw_send(&sim->inbox, name, data, size);
}

const tw_message *tw_message_at(const tw_sim *sim, int index) {
    return index >= 0 ? tw_frame_message(sim->frame, (size_t)index) : NULL;
}

void tw_sim_show_local_values(tw_sim *sim, tw_local_values values) {
    sim->local = values;
}

bool tw_reads_local_value(const tw_sim *sim, const char *name) {
    return !sim->is_ticking && sim->local.options != NULL &&
           !(sim->local.in_match && tw_is_room_key(&sim->game, name));
}

void tw_sim_destroy(tw_sim *sim) {
    if (sim == NULL) {
        return;
    }
    if (sim->destroy_store != NULL) {
        sim->destroy_store(sim->view.store);
    }
    if (sim->corrections != NULL) {
        sim->corrections->destroy(sim->corrections);
    }
    tw_text_slot_free(&sim->view.own_text);
    tw_grids_close(sim);
    tw_history_free(sim);
    tw_index_free(&sim->user_file_answers);
    tw_buffer_free(&sim->written_values);
    tw_values_free(&sim->written_keys);
    tw_frame_free(&sim->inbox);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_buffer_free(&sim->typed[player]);
        tw_buffer_free(&sim->edit_steps[player]);
    }
    tw_buffer_free(&sim->effects.bytes);
    tw_buffer_free(&sim->attachment);
    tw_region_free(&sim->scratch);
    tw_phrases_close(&sim->phrases);
    tw_buffer_free(&sim->workspace);
    tw_tables_close(sim);
    tw_free(sim->block, sim->view.size);
    tw_options_free(sim);
    tw_events_free(sim);
    tw_names_free(&sim->bot_names);
    tw_names_free(&sim->job_names);
    tw_names_free(&sim->process_names);
    tw_names_free(&sim->scene_names);

    tw_free(sim, sizeof *sim);
}

const tw_game *tw_game_of(const tw_sim *sim) {
    return &sim->game;
}

uint32_t tw_tick(const tw_sim *sim) {
    return sim->engine->tick;
}

uint32_t tw_sim_steps(const tw_sim *sim) {
    return sim->steps;
}

bool tw_sim_is_ticking(const tw_sim *sim) {
    return sim->is_ticking;
}

float tw_dt(const tw_sim *sim) {
    return (float)sim->view.tick_seconds;
}

int32_t tw_ticks_in(const tw_sim *sim, float seconds) {
    return tw_to_int(tw_round(seconds * (float)sim->game.tick_rate));
}

tw_vec2 tw_canvas_size(const tw_sim *sim) {
    return sim->view.canvas;
}

tw_random *tw_rng(tw_sim *sim) {
    return &sim->engine->random;
}

void *tw_scratch(tw_sim *sim, size_t size) {
    if (!tw_region_fits(&sim->scratch, size)) {
        TW_WARN_ONCE("%zu bytes of scratch memory were refused: a tick may take %u MiB, with its collision "
                     "spaces and hits",
                     size, sim->scratch.limit >> 20);
    }
    return tw_region_take(&sim->scratch, size);
}
