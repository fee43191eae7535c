#include "sim/snapshot.h"

#include <string.h>

bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes) {
    tw_bytes tables[TW_TABLE_COUNT];
    tw_table_directory directory = {.next_collection = sim->next_collection};
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        tables[table] = tw_sim_table(sim, table);
        directory.sizes[table] = (uint32_t)tables[table].size;
    }
    bool saved = tw_buffer_append(bytes, sim->block, sim->engine->used) &&
                 tw_buffer_append(bytes, &directory, sizeof directory);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        saved = saved && tw_buffer_append(bytes, tables[table].bytes, tables[table].size);
    }
    return saved;
}

size_t tw_sim_usual_snapshot_size(const tw_sim *sim) {
    return sim->view.size + sizeof(tw_table_directory) + sim->options.entries.capacity +
           sim->save.entries.capacity + sim->events.capacity + sim->processes.records.newest.capacity +
           sim->keeper.entries.newest.capacity;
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

void tw_sim_drop_queued(tw_sim *sim) {
    tw_buffer_clear(&sim->changes);
    tw_messages_end_tick(sim);
}

static void forget_last_tick(tw_sim *sim) {
    tw_sim_drop_queued(sim);
    memset(&sim->input, 0, sizeof sim->input);
    tw_buffer_clear(&sim->typed);
    memset(sim->bot_changes, 0, sizeof sim->bot_changes);
    sim->trigger_depth = sim->requests.count = sim->effect_count = 0;
    sim->caller = (tw_caller){0};
    sim->quit = sim->options_changed = sim->save_changed = false;
    sim->user_files.size = 0;
}

bool tw_snapshot_split(tw_bytes snapshot, tw_engine_state *engine, tw_table_directory *directory) {
    if (snapshot.size < sizeof *engine) {
        return false;
    }
    memcpy(engine, snapshot.bytes, sizeof *engine);
    uint64_t whole = (uint64_t)engine->used + sizeof *directory;
    if (snapshot.size < whole) {
        return false;
    }
    memcpy(directory, snapshot.bytes + engine->used, sizeof *directory);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        whole += directory->sizes[table];
    }
    return whole == snapshot.size;
}

bool tw_sim_restore(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_engine_state engine;
    tw_table_directory directory;
    if (!tw_snapshot_split((tw_bytes){bytes, size}, &engine, &directory)) {
        return tw_fail(error, "the snapshot is cut short");
    }
    if (!check_fit(sim, &engine, error)) {
        return false;
    }
    tw_bytes tables[TW_TABLE_COUNT];
    const uint8_t *next = bytes + engine.used + sizeof directory;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        tables[table] = (tw_bytes){next, directory.sizes[table]};
        next += directory.sizes[table];
    }
    if (!tw_tables_load(sim, tables)) {
        return tw_fail(error, "not enough memory for the game's state");
    }
    memcpy(sim->block, bytes, engine.used);
    sim->next_collection = directory.next_collection;
    forget_last_tick(sim);
    tw_history_begin_tick(sim);
    tw_history_end_tick(sim);
    return true;
}
