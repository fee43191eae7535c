#include "sim/sim.h"

#include <tickwell/bitmap.h>
#include <tickwell/internal/warnings.h>

enum { MAX_TICK_RATE = 1000, QUEUE_BYTES = 16384, USUAL_EFFECTS = 256, SCRATCH_LIMIT = 1 << 29 };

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
           tw_names_gather(&sim->bot_names, game, bots, error) && tw_events_prepare(sim, error) &&
           tw_options_prepare(sim, error);
}

static bool allocate_queues(tw_sim *sim, tw_error *error) {
    sim->scratch.limit = sim->game.scratch_size > SCRATCH_LIMIT ? sim->game.scratch_size : SCRATCH_LIMIT;
    sim->effect_capacity = USUAL_EFFECTS;
    sim->effects = tw_alloc(USUAL_EFFECTS * sizeof(tw_effect));
    return (sim->effects != NULL && tw_region_reserve_all(&sim->scratch, sim->game.scratch_size) &&
            tw_buffer_reserve(&sim->changes, QUEUE_BYTES) && tw_buffer_reserve(&sim->typed, QUEUE_BYTES) &&
            tw_buffer_reserve(&sim->messages, QUEUE_BYTES) &&
            tw_buffer_reserve(&sim->message_bytes, QUEUE_BYTES)) ||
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
    sim->view.tick_seconds = 1.0 / sim->game.tick_rate;
    sim->engine->random = tw_random_seeded(seed);
    sim->engine->saved_version = sim->game.save_version;
    sim->engine->input.players[0].connected = 1;
    for (int bus = 0; bus < TW_BUS_COUNT; bus++) {
        sim->engine->bus_volumes[bus] = 1;
    }
    return sim;
}

static void begin_tick(tw_sim *sim) {
    sim->effect_count = 0;
    sim->quit = sim->options_changed = sim->save_changed = false;
    tw_region_load(&sim->scratch, NULL, 0);
    tw_tables_collect(sim);
    sim->user_files.size = 0;
    tw_history_begin_tick(sim);
    tw_input_begin_tick(sim);
    tw_messages_begin_tick(sim);
    tw_user_files_begin_tick(sim);
    tw_sim_preload_begin_tick(sim);
    /* At the start, and when a live edit has given a running game its first scenes. */
    if (sim->game.scenes.count > 0 && sim->engine->scene_depth == 0) {
        tw_scene_push(sim, sim->game.scenes.rows[0].name);
    }
}

static void end_tick(tw_sim *sim) {
    /* Before the scenes change, so that the press that left one does not also act in the next one's `enter`.
     */
    tw_input_end_tick(sim);
    tw_bots_end_tick(sim);
    tw_scenes_settle(sim);
    tw_processes_end_tick(sim);
    tw_sim_preload_end_tick(sim);
    tw_messages_end_tick(sim);
    tw_history_end_tick(sim);
}

void tw_sim_start(tw_sim *sim) {
    begin_tick(sim);
    if (sim->game.start != NULL) {
        sim->game.start(sim);
    }
    tw_history_snap_all(sim);
    end_tick(sim);
}

tw_sim *tw_sim_create(const tw_game *game, uint64_t seed, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, seed, error);
    if (sim != NULL) {
        tw_sim_start(sim);
    }
    return sim;
}

void tw_sim_step(tw_sim *sim) {
    begin_tick(sim);
    sim->quit = sim->input.close && !sim->game.confirms_close;
    tw_bots_think(sim);
    tw_events_deliver(sim);
    if (sim->game.update != NULL) {
        sim->game.update(sim);
    }
    tw_scenes_update(sim);
    tw_processes_update(sim);
    end_tick(sim);
    sim->engine->tick++;
}

void tw_sim_destroy(tw_sim *sim) {
    if (sim == NULL) {
        return;
    }
    if (sim->destroy_store != NULL) {
        sim->destroy_store(sim->view.store);
    }
    tw_history_free(sim);
    tw_buffer_free(&sim->user_files);
    tw_buffer_free(&sim->user_file_answers);
    tw_buffer_free(&sim->message_bytes);
    tw_buffer_free(&sim->messages);
    tw_buffer_free(&sim->changes);
    tw_buffer_free(&sim->typed);
    tw_free(sim->effects, (size_t)sim->effect_capacity * sizeof(tw_effect));
    tw_buffer_free(&sim->attachment);
    tw_region_free(&sim->scratch);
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
