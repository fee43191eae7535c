/* The snapshots that programs hold. They stay in memory, since state is full of offsets that nothing checks.
 */
#include <tickwell/snapshot.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "sim/private.h"
#include "sim/snapshot.h"

struct tw_snapshot {
    uint64_t shape;
    tw_buffer state;
    tw_saved_grids *grids;
};

static uint64_t add_names(uint64_t hash, const tw_names *names) {
    return tw_hash(names->ids, (size_t)names->count * sizeof(tw_id), hash);
}

/* What a description says of the meaning of state's bytes. */
static uint64_t shape_of(const tw_sim *sim) {
    const uint64_t sizes[] = {sim->game.state_size, sim->view.size, (uint64_t)sim->game.tick_rate};
    uint64_t hash = tw_hash(sim->actions.ids, sizeof sim->actions.ids, tw_hash(sizes, sizeof sizes, 0));
    const tw_names *const tables[] = {&sim->scene_names, &sim->listener_names, &sim->process_names,
                                      &sim->job_names, &sim->bot_names};
    for (int i = 0; i < TW_COUNT(tables); i++) {
        hash = add_names(hash, tables[i]);
    }
    for (int row = 0; row < sim->game.scenes.count; row++) {
        hash = tw_hash(&sim->game.scenes.rows[row].state_size, sizeof(uint32_t), hash);
    }
    return hash;
}

bool tw_snapshot_update(tw_snapshot *snapshot, const tw_sim *sim) {
    if (sim->is_ticking) {
        TW_MISUSE(__func__, "a snapshot can't be taken in the middle of a tick");
        return false;
    }
    const size_t size = tw_sim_plain_size(sim);
    tw_saved_grids *grids;
    if ((size > snapshot->state.size && !tw_buffer_reserve(&snapshot->state, size - snapshot->state.size)) ||
        !tw_grids_save(sim, &grids)) {
        return false;
    }
    tw_saved_grids_release(snapshot->grids);
    snapshot->grids = grids;
    snapshot->shape = shape_of(sim);
    tw_buffer_clear(&snapshot->state);
    return tw_sim_save_plain(sim, &snapshot->state);
}

tw_snapshot *tw_snapshot_create(const tw_sim *sim) {
    tw_snapshot *snapshot = tw_alloc(sizeof *snapshot);
    if (snapshot != NULL && !tw_snapshot_update(snapshot, sim)) {
        tw_snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

void tw_snapshot_destroy(tw_snapshot *snapshot) {
    if (snapshot != NULL) {
        tw_saved_grids_release(snapshot->grids);
        tw_buffer_free(&snapshot->state);
        tw_free(snapshot, sizeof *snapshot);
    }
}

bool tw_sim_restore(tw_sim *sim, const tw_snapshot *snapshot, tw_error *error) {
    if (snapshot == NULL) {
        return tw_fail(error, "there is no snapshot to restore");
    }
    if (sim->is_ticking) {
        return tw_fail(error, "a snapshot can't be restored in the middle of a tick");
    }
    if (!sim->is_standalone) {
        return tw_fail(error,
                       "a running game can't be restored, since its recording could not follow; restore a "
                       "simulation from tw_sim_create");
    }
    if (snapshot->shape != shape_of(sim)) {
        return tw_fail(error, "the snapshot is of another game than \"%s\"", sim->game.title);
    }
    if (!tw_sim_load_with_grids(sim, (tw_bytes){snapshot->state.bytes, snapshot->state.size}, snapshot->grids,
                                error)) {
        return false;
    }
    tw_frame_clear(&sim->inbox);
    return true;
}
