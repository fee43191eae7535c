/* The state block: the engine's state, the game's struct and the arena. It never moves, so an arena that
 * outgrows it goes on in the annex. Only what the arena has handed out counts as state. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "sim/private.h"
#include "sim/snapshot.h"

/* The arena has room for the lowest scenes' own state, besides what the game asked for. */
static uint64_t room_for_scenes(const tw_game *game) {
    uint32_t largest = 0;
    for (int row = 0; row < game->scenes.count; row++) {
        largest = game->scenes.rows[row].state_size > largest ? game->scenes.rows[row].state_size : largest;
    }
    return TW_SCENES_IN_BLOCK * tw_piece_size(largest);
}

static size_t arena_end(const tw_sim *sim) {
    uint64_t end = sim->view.size - room_for_scenes(&sim->game);
    for (int level = 0; level < sim->engine->scene_depth && level < TW_SCENES_IN_BLOCK; level++) {
        end += tw_piece_size(tw_sim_scene(sim, level)->state_size);
    }
    return (size_t)end;
}

bool tw_block_allocate(tw_sim *sim, tw_error *error) {
    const tw_game *game = &sim->game;
    uint64_t game_offset = tw_piece_size(sizeof(tw_engine_state));
    uint64_t arena_offset = game_offset + tw_piece_size(game->state_size);
    uint64_t size = arena_offset + tw_piece_size(game->arena_size) + room_for_scenes(game);
    if (size >= TW_ANNEX) {
        return tw_fail(error,
                       "the game's state, with its .arena_size and its scenes' state, is more than 1 GiB");
    }
    sim->block = tw_alloc((size_t)size);
    if (sim->block == NULL) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    sim->view.block = sim->view.previous = sim->block;
    sim->view.game_offset = (size_t)game_offset;
    sim->view.size = (size_t)size;
    sim->engine = (tw_engine_state *)(void *)sim->block;
    sim->engine->used = (uint32_t)arena_offset;
    return true;
}

static void set_block(tw_sim *sim, uint8_t *block) {
    sim->view.previous = sim->view.previous == sim->block ? block : sim->view.previous;
    sim->view.block = sim->block = block;
    sim->engine = (tw_engine_state *)(void *)block;
}

void tw_sim_take_block(tw_sim *heir, tw_sim *old) {
    if (heir->view.size == old->view.size) {
        uint8_t *const spare = heir->block;
        set_block(heir, memcpy(old->block, spare, heir->engine->used));
        set_block(old, spare);
    }
}

void *tw_state(tw_sim *sim) {
    return sim->block + sim->view.game_offset;
}

tw_offset tw_annex_take(tw_sim *sim, uint32_t size) {
    const uint32_t start = sim->annex.size;
    if (!tw_region_fits(&sim->annex, size)) {
        TW_WARN_ONCE(
            "%u bytes of state were refused: the arena grows by at most %u MiB beyond the game's .arena_size",
            size, sim->annex.limit >> 20);
        return 0;
    }
    void *piece = tw_region_take(&sim->annex, size);
    if (piece == NULL) {
        return 0;
    }
    tw_snap_bytes(sim, piece, size);
    return TW_ANNEX + start;
}

tw_offset tw_block_take(tw_sim *sim, uint32_t size) {
    tw_arena arena = {sim->block, arena_end(sim), sim->engine->used};
    /* The gap up to the next piece is hashed too, so it is zeroed with this one. */
    uint8_t *piece = size < TW_ANNEX ? tw_arena_take(&arena, (size_t)tw_piece_size(size)) : NULL;
    if (piece == NULL) {
        return tw_annex_take(sim, size);
    }
    sim->engine->used = (uint32_t)arena.used;
    tw_snap_bytes(sim, piece, size);
    return (tw_offset)(piece - sim->block);
}

tw_id tw_site_id(const char *site) {
    return site != NULL ? (tw_id)tw_hash(site, strlen(site), 0) | 1U : 0;
}

tw_offset tw_typed_take(const char *site, tw_sim *sim, uint32_t size) {
    const tw_offset offset =
        tw_buffer_reserve(&sim->pieces, sizeof(tw_arena_piece)) ? tw_block_take(sim, size) : 0;
    if (offset != 0 && size > 0) {
        tw_buffer_append(&sim->pieces, &(tw_arena_piece){offset, size, tw_site_id(site)},
                         sizeof(tw_arena_piece));
    }
    return offset;
}

tw_offset(tw_state_take)(tw_sim *sim, uint32_t size) {
    return tw_typed_take(NULL, sim, size);
}

void tw_block_release(tw_sim *sim, const tw_scene_entry *scene) {
    const tw_arena_piece *pieces = (const tw_arena_piece *)(const void *)sim->pieces.bytes;
    size_t count = sim->pieces.size / sizeof *pieces;
    while (count > 0 && tw_goes_with_scene(scene, pieces[count - 1].offset)) {
        count--;
    }
    sim->pieces.size = count * sizeof *pieces;
    sim->engine->used = scene->arena_mark;
    tw_region_cut(&sim->annex, scene->annex_mark);
}

void *tw_state_at(tw_sim *sim, tw_offset offset) {
    if (offset >= TW_ANNEX ? offset - TW_ANNEX > sim->annex.size : offset > sim->engine->used) {
        TW_MISUSE(__func__, "offset %u was released, with the scene that took it", offset);
        return NULL;
    }
    if (offset >= TW_ANNEX) {
        return tw_region_at(&sim->annex, offset - TW_ANNEX);
    }
    return offset != 0 ? sim->block + offset : NULL;
}
