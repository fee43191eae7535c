#include "sim/snapshot.h"

#include <string.h>

#include <tickwell/debug.h>

#include "sim/private.h"

bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes) {
    TW_ASSERT(!sim->is_ticking, "state is whole only between ticks");
    tw_bytes tables[TW_TABLE_COUNT];
    tw_table_directory directory = {.next_collection = sim->next_collection, .steps = sim->steps};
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

size_t tw_sim_saved_size(const tw_sim *sim) {
    size_t size = sim->engine->used + sizeof(tw_table_directory);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        size += tw_sim_table(sim, table).size;
    }
    return size;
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

static bool has_all(const tw_names *names, const tw_names *wanted) {
    for (int row = 0; row < wanted->count; row++) {
        if (tw_names_find(names, wanted->ids[row]) < 0) {
            return false;
        }
    }
    return true;
}

bool tw_sim_can_inherit(const tw_sim *heir, const tw_sim *old) {
    /* State has a bit for each action, by its number. */
    bool same = heir->game.state_size == old->game.state_size && heir->view.size >= old->view.size &&
                heir->game.tick_rate == old->game.tick_rate &&
                heir->game.save_version == old->game.save_version &&
                heir->actions.count == old->actions.count &&
                memcmp(heir->actions.ids, old->actions.ids, sizeof old->actions.ids) == 0 &&
                has_all(&heir->scene_names, &old->scene_names) &&
                has_all(&heir->listener_names, &old->listener_names) &&
                has_all(&heir->process_names, &old->process_names) &&
                has_all(&heir->job_names, &old->job_names) && has_all(&heir->bot_names, &old->bot_names);
    for (int row = 0; same && row < old->game.scenes.count; row++) {
        same = tw_sim_find_scene(heir, old->scene_names.ids[row])->state_size ==
               old->game.scenes.rows[row].state_size;
    }
    return same;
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

bool tw_sim_load(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error) {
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
    sim->steps = directory.steps;
    tw_sim_forget_tick(sim);
    tw_history_begin_tick(sim);
    tw_history_end_tick(sim);
    return true;
}
