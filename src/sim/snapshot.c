#include "sim/snapshot.h"

#include <string.h>

#include <tickwell/debug.h>

#include "sim/private.h"

static tw_table_directory list_tables(const tw_sim *sim, tw_bytes tables[TW_TABLE_COUNT]) {
    TW_ASSERT(!sim->is_ticking, "state is whole only between ticks");
    tw_table_directory directory = {.next_collection = sim->next_collection, .steps = sim->steps};
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        tables[table] = tw_sim_table(sim, table);
        directory.sizes[table] = (uint32_t)tables[table].size;
    }
    return directory;
}

void tw_sim_sections(const tw_sim *sim, tw_table_directory *directory, tw_bytes sections[TW_SECTION_COUNT]) {
    *directory = list_tables(sim, &sections[TW_SECTION_TABLES]);
    sections[TW_SECTION_RECEIVED] = (tw_bytes){sim->block, TW_FIRST_HASHED_BYTE};
    sections[TW_SECTION_BLOCK] =
        (tw_bytes){sim->block + TW_FIRST_HASHED_BYTE, sim->engine->used - TW_FIRST_HASHED_BYTE};
    sections[TW_SECTION_DIRECTORY] = (tw_bytes){(const uint8_t *)directory, sizeof *directory};
}

bool tw_sim_save_plain(const tw_sim *sim, tw_buffer *bytes) {
    tw_table_directory directory;
    tw_bytes sections[TW_SECTION_COUNT];
    tw_sim_sections(sim, &directory, sections);
    bool saved = true;
    for (int section = 0; section < TW_SECTION_COUNT; section++) {
        saved = saved && tw_buffer_append(bytes, sections[section].bytes, sections[section].size);
    }
    return saved;
}

size_t tw_sim_plain_size(const tw_sim *sim) {
    size_t size = sim->engine->used + sizeof(tw_table_directory);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        size += tw_sim_table(sim, table).size;
    }
    return size;
}

size_t tw_sim_saved_size(const tw_sim *sim) {
    return tw_sim_plain_size(sim) + (tw_grid_hooks_of(sim) != NULL ? tw_grid_hooks_of(sim)->bytes(sim) : 0);
}

size_t tw_sim_usual_snapshot_size(const tw_sim *sim) {
    return sim->view.size + sizeof(tw_table_directory) + sim->options.entries.capacity +
           sim->save.entries.capacity + sim->events.capacity + sim->processes.records.newest.capacity +
           sim->keeper.entries.newest.capacity + sim->pieces.capacity + sim->event_sites.capacity +
           sim->processes.sites.capacity;
}

static bool check_fit(const tw_sim *sim, const tw_engine_state *engine, tw_error *error) {
    if (engine->used < sim->view.game_offset + sim->game.state_size || engine->used > sim->view.size ||
        engine->scene_depth < 0 || engine->scene_depth > TW_MAX_SCENE_DEPTH) {
        return tw_fail(error, "the snapshot does not fit this game's state");
    }
    for (int level = 0; level < engine->scene_depth; level++) {
        if (tw_sim_find_scene(sim, engine->scenes[level].name) == NULL) {
            return tw_fail(error, "the snapshot is in a scene that this game does not have");
        }
    }
    return true;
}

size_t tw_snapshot_split(tw_bytes snapshot, tw_engine_state *engine, tw_table_directory *directory) {
    if (snapshot.size < sizeof *engine) {
        return 0;
    }
    memcpy(engine, snapshot.bytes, sizeof *engine);
    uint64_t plain = (uint64_t)engine->used + sizeof *directory;
    if (snapshot.size < plain) {
        return 0;
    }
    memcpy(directory, snapshot.bytes + engine->used, sizeof *directory);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        plain += directory->sizes[table];
    }
    return plain <= snapshot.size ? (size_t)plain : 0;
}

typedef struct State {
    tw_engine_state engine;
    const uint8_t *block;
    tw_table_directory directory;
    tw_bytes tables[TW_TABLE_COUNT];
    const tw_saved_grids *grids;
} State;

static bool replace_state(tw_sim *sim, const State *state, tw_error *error) {
    const tw_grid_hooks *hooks = state->grids != NULL ? state->grids->hooks : tw_grid_hooks_of(sim);
    if (!check_fit(sim, &state->engine, error)) {
        return false;
    }
    if ((hooks != NULL && !hooks->prepare_load(sim, state->grids)) || !tw_tables_load(sim, state->tables)) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    if (hooks != NULL) {
        hooks->load(sim, state->grids);
    }
    memcpy(sim->block, state->block, state->engine.used);
    sim->next_collection = state->directory.next_collection;
    sim->steps = state->directory.steps;
    return true;
}

bool tw_sim_load_with_grids(tw_sim *sim, tw_bytes plain, const tw_saved_grids *grids, tw_error *error) {
    State state = {.block = plain.bytes, .grids = grids};
    if (plain.size == 0 || tw_snapshot_split(plain, &state.engine, &state.directory) != plain.size) {
        return tw_fail(error, "the snapshot is cut short");
    }
    const uint8_t *next = plain.bytes + state.engine.used + sizeof state.directory;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        state.tables[table] = (tw_bytes){next, state.directory.sizes[table]};
        next += state.directory.sizes[table];
    }
    if (!replace_state(sim, &state, error)) {
        return false;
    }
    tw_sim_forget_tick(sim);
    tw_history_forget(sim);
    return true;
}

bool tw_sim_copy(tw_sim *to, const tw_sim *from, tw_error *error) {
    TW_ASSERT(to != from, "a simulation can't be copied onto itself");
    tw_saved_grids *grids;
    if (!tw_grids_save(from, &grids)) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    State state = {*from->engine, from->block, .grids = grids};
    state.directory = list_tables(from, state.tables);
    const bool copied = replace_state(to, &state, error);
    tw_saved_grids_release(grids);
    if (copied && to->is_ticking) {
        tw_history_snap_all(to);
    } else if (copied) {
        tw_sim_forget_tick(to);
        tw_history_forget(to);
    }
    return copied;
}
