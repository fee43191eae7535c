#include "sim/snapshot.h"

#include <string.h>

bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes) {
    bool saved = tw_buffer_append(bytes, sim->block, sim->engine->used);
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        saved = saved && tw_buffer_append(bytes, sim->tables[table].bytes, *sim->tables[table].size);
    }
    return saved;
}

static bool check_fit(const tw_sim *sim, const tw_engine_state *engine, size_t size, tw_error *error) {
    uint64_t whole = engine->used;
    bool fits = engine->used >= sim->view.game_offset + sim->game.state_size &&
                engine->used <= sim->view.size && engine->scene_depth >= 0 &&
                engine->scene_depth <= TW_MAX_SCENE_DEPTH;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        fits = fits && engine->table_sizes[table] <= sim->tables[table].capacity;
        whole += engine->table_sizes[table];
    }
    if (!fits || whole != size) {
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

bool tw_sim_restore(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_engine_state engine;
    if (size < sizeof engine) {
        return tw_fail(error, "the snapshot is cut short");
    }
    memcpy(&engine, bytes, sizeof engine);
    if (!check_fit(sim, &engine, size, error)) {
        return false;
    }
    memcpy(sim->block, bytes, engine.used);
    bytes += engine.used;
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        memcpy(sim->tables[table].bytes, bytes, engine.table_sizes[table]);
        bytes += engine.table_sizes[table];
    }
    forget_last_tick(sim);
    tw_history_begin_tick(sim);
    tw_history_end_tick(sim);
    return true;
}
