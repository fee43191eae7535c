#include "sim/sim.h"

#include <tickwell/bitmap.h>
#include <tickwell/debug.h>

#include "base/hash.h"

enum { MAX_TICK_RATE = 1000, MAX_BLOCK = 1 << 30, QUEUE_BYTES = 16384 };

static tw_game with_defaults(tw_game game) {
    game.title = game.title != NULL ? game.title : "Tickwell";
    game.width = game.width != 0 ? game.width : 960;
    game.height = game.height != 0 ? game.height : 540;
    game.tick_rate = game.tick_rate != 0 ? game.tick_rate : 60;
    game.scratch_size = game.scratch_size != 0 ? game.scratch_size : 1U << 20;
    game.dead_zone = game.dead_zone != 0 ? game.dead_zone : 0.2f;
    game.players = game.players != 0 ? game.players : 1;
    game.save_size = game.save_size != 0 ? game.save_size : 1U << 16;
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
    if (!(game->dead_zone > 0 && game->dead_zone < 1)) {
        return tw_fail(error, "the game's .dead_zone must be between 0 and 1");
    }
    if ((uint64_t)game->state_size + game->arena_size + game->save_size > MAX_BLOCK) {
        return tw_fail(error, "the game's state, .arena_size and .save_size come to more than 1 GiB");
    }
    return true;
}

static size_t aligned(size_t size) {
    return (size + 15) / 16 * 16;
}

static size_t block_size(const tw_sim *sim) {
    return sim->view.size + sim->options.capacity + sim->save.capacity;
}

static bool allocate(tw_sim *sim, tw_error *error) {
    sim->view.game_offset = aligned(sizeof(tw_engine_state));
    sim->view.size = sim->view.game_offset + aligned(sim->game.state_size) + aligned(sim->game.arena_size);
    sim->options.capacity = tw_options_capacity(sim);
    sim->save.capacity = sim->game.save_size;
    sim->block = tw_alloc(block_size(sim));
    sim->scratch = (tw_arena){tw_alloc(sim->game.scratch_size), sim->game.scratch_size};
    if (sim->block == NULL || sim->scratch.block == NULL || !tw_buffer_reserve(&sim->changes, QUEUE_BYTES) ||
        !tw_buffer_reserve(&sim->messages, QUEUE_BYTES) ||
        !tw_buffer_reserve(&sim->message_bytes, QUEUE_BYTES)) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    return true;
}

tw_sim *tw_sim_prepare(const tw_game *game, uint64_t seed, tw_error *error) {
    tw_sim *sim = tw_alloc(sizeof *sim);
    if (sim == NULL) {
        tw_fail(error, "not enough memory for the game's state");
        return NULL;
    }
    sim->game = with_defaults(*game);
    if (!check_game(&sim->game, error) || !tw_actions_gather(&sim->actions, game->actions, error) ||
        !tw_scenes_prepare(sim, error) || !tw_options_prepare(sim, error) || !allocate(sim, error)) {
        tw_sim_destroy(sim);
        return NULL;
    }
    sim->view.block = sim->view.previous = sim->block;
    sim->view.canvas = tw_v2((float)sim->game.width, (float)sim->game.height);
    sim->view.tick_seconds = 1.0 / sim->game.tick_rate;

    sim->engine = (tw_engine_state *)(void *)sim->block;
    sim->engine->used = (uint32_t)(sim->view.game_offset + aligned(sim->game.state_size));
    sim->engine->random = tw_random_seeded(seed);
    sim->engine->saved_version = sim->game.save_version;
    sim->options.bytes = sim->block + sim->view.size;
    sim->options.size = &sim->engine->options_size;
    sim->save.bytes = sim->options.bytes + sim->options.capacity;
    sim->save.size = &sim->engine->save_size;
    sim->engine->input.players[0].connected = 1;
    for (int bus = 0; bus < TW_BUS_COUNT; bus++) {
        sim->engine->bus_volumes[bus] = 1;
    }
    return sim;
}

static void begin_tick(tw_sim *sim) {
    sim->effect_count = 0;
    sim->quit = sim->options_changed = sim->save_changed = false;
    sim->scratch.used = 0;
    tw_history_begin_tick(sim);
    tw_input_begin_tick(sim);
    tw_messages_begin_tick(sim);
    tw_loading_begin_tick(sim);
}

static void end_tick(tw_sim *sim) {
    /* Before the scenes change, so that the press that left one does not also act in the next one's `enter`.
     */
    tw_input_end_tick(sim);
    tw_scenes_settle(sim);
    tw_loading_end_tick(sim);
    tw_messages_end_tick(sim);
    tw_history_end_tick(sim);
}

void tw_sim_start(tw_sim *sim) {
    begin_tick(sim);
    if (sim->game.scenes.count > 0) {
        tw_scene_push(sim, sim->game.scenes.rows[0].name);
    }
    if (sim->game.start != NULL) {
        sim->game.start(sim);
    }
    tw_snap_bytes(sim, sim->block, sim->engine->used);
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
    if (sim->game.update != NULL) {
        sim->game.update(sim);
    }
    tw_scenes_update(sim);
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
    tw_buffer_free(&sim->message_bytes);
    tw_buffer_free(&sim->messages);
    tw_buffer_free(&sim->changes);
    tw_free(sim->scratch.block, sim->scratch.size);
    tw_free(sim->block, block_size(sim));
    tw_options_free(sim);
    tw_free(sim->scene_ids, (size_t)sim->game.scenes.count * sizeof(tw_id));
    tw_free(sim, sizeof *sim);
}

uint64_t tw_sim_hash(const tw_sim *sim) {
    uint64_t hash = tw_hash(sim->block, sim->engine->used, 0);
    hash = tw_hash(sim->options.bytes, *sim->options.size, hash);
    return tw_hash(sim->save.bytes, *sim->save.size, hash);
}

void *tw_state(tw_sim *sim) {
    return sim->block + sim->view.game_offset;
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

tw_offset tw_state_take(tw_sim *sim, uint32_t size) {
    tw_arena arena = {sim->block, sim->view.size, sim->engine->used};
    /* The gap up to the next piece is hashed too, so it is zeroed with this one. */
    uint8_t *piece = size <= MAX_BLOCK ? tw_arena_take(&arena, aligned(size)) : NULL;
    if (piece == NULL) {
        return 0;
    }
    sim->engine->used = (uint32_t)arena.used;
    tw_snap_bytes(sim, piece, size);
    return (tw_offset)(piece - sim->block);
}

void *tw_state_at(tw_sim *sim, tw_offset offset) {
    TW_ASSERT(offset <= sim->engine->used, "offset %u was released, with the scene that took it", offset);
    return offset != 0 && offset <= sim->engine->used ? sim->block + offset : NULL;
}

void *tw_scratch(tw_sim *sim, size_t size) {
    return tw_arena_take(&sim->scratch, size);
}
