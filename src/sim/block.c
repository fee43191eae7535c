/* The state block: the engine's state, the game's struct, the arena, and then the tables. Only the used part
 * of the arena and of each table counts as state. */
#include <tickwell/debug.h>

#include "base/hash.h"
#include "sim/sim.h"

enum { MAX_BLOCK = 1 << 30 };

static uint64_t aligned(uint64_t size) {
    return (size + 15) / 16 * 16;
}

/* The arena has room for a full stack of the largest scene, besides what the game asked for. */
static uint64_t room_for_scenes(const tw_game *game) {
    uint32_t largest = 0;
    for (int row = 0; row < game->scenes.count; row++) {
        largest = game->scenes.rows[row].state_size > largest ? game->scenes.rows[row].state_size : largest;
    }
    return TW_MAX_SCENE_DEPTH * aligned(largest);
}

static size_t arena_end(const tw_sim *sim) {
    uint64_t end = sim->view.size - room_for_scenes(&sim->game);
    for (int level = 0; level < sim->engine->scene_depth; level++) {
        end += aligned(tw_sim_scene(sim, level)->state_size);
    }
    return (size_t)end;
}

bool tw_block_allocate(tw_sim *sim, tw_error *error) {
    const tw_game *game = &sim->game;
    const uint64_t capacities[TW_TABLE_COUNT] = {
        [TW_TABLE_OPTIONS] = tw_options_capacity(sim),
        [TW_TABLE_SAVE] = game->save_size,
        [TW_TABLE_EVENTS] = game->event_size,
        [TW_TABLE_SWITCHED] = (uint64_t)game->listeners.count * sizeof(tw_id),
        [TW_TABLE_PROCESSES] = (uint64_t)(uint32_t)game->max_processes * sizeof(tw_process_state),
    };
    uint64_t game_offset = aligned(sizeof(tw_engine_state));
    uint64_t arena_offset = game_offset + aligned(game->state_size);
    uint64_t tables_offset = arena_offset + aligned(game->arena_size) + room_for_scenes(game);
    uint64_t size = tables_offset;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        size += aligned(capacities[table]);
    }
    if (size > MAX_BLOCK) {
        return tw_fail(error,
                       "the game's state, with its arena, save, events and processes, is more than 1 GiB");
    }
    sim->block_size = (size_t)size;
    sim->block = tw_alloc(sim->block_size);
    if (sim->block == NULL) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    sim->view.block = sim->view.previous = sim->block;
    sim->view.game_offset = (size_t)game_offset;
    sim->view.size = (size_t)tables_offset;
    sim->engine = (tw_engine_state *)(void *)sim->block;
    sim->engine->used = (uint32_t)arena_offset;
    uint8_t *next = sim->block + tables_offset;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        sim->tables[table] = (tw_values){next, &sim->engine->table_sizes[table], (uint32_t)capacities[table]};
        next += aligned(capacities[table]);
    }
    return true;
}

uint64_t tw_sim_hash(const tw_sim *sim) {
    uint64_t hash = tw_hash(sim->block + TW_FIRST_HASHED_BYTE, sim->engine->used - TW_FIRST_HASHED_BYTE, 0);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        hash = tw_hash(sim->tables[table].bytes, *sim->tables[table].size, hash);
    }
    return hash;
}

void *tw_state(tw_sim *sim) {
    return sim->block + sim->view.game_offset;
}

tw_offset tw_state_take(tw_sim *sim, uint32_t size) {
    tw_arena arena = {sim->block, arena_end(sim), sim->engine->used};
    /* The gap up to the next piece is hashed too, so it is zeroed with this one. */
    uint8_t *piece = size <= MAX_BLOCK ? tw_arena_take(&arena, (size_t)aligned(size)) : NULL;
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
