#include "online/evidence.h"

#include <string.h>

#include "base/hash.h"
#include "run/past.h"

bool tw_evidence_make(tw_game_run *run, const tw_source_file *sources, uint32_t desync_tick, tw_buffer *file,
                      tw_error *error) {
    const tw_stored_snapshot *snapshot = tw_snapshots_find(run->snapshots, desync_tick);
    snapshot = snapshot != NULL ? snapshot : run->snapshots->items;
    const tw_game *game = tw_game_of(run->sim);
    tw_evidence_head head = {
        "",        TW_STATE_VERSION,      game->state_size,           desync_tick, snapshot->tick,
        run->seed, tw_id_of(game->title), tw_hash_of_sources(sources)};
    memcpy(head.mark, TW_EVIDENCE_MARK, sizeof head.mark);
    tw_sim *sim = tw_sim_prepare(game, run->seed, error);
    const bool made = sim != NULL && tw_run_load_snapshot(run, snapshot, sim, error) &&
                      ((tw_buffer_append(file, &head, sizeof head) && tw_sim_save(sim, file)) ||
                       tw_fail(error, "not enough memory for the state"));
    tw_sim_destroy(sim);
    if (made) {
        head.checksum = tw_hash(file->bytes + sizeof head, file->size - sizeof head, 0);
        memcpy(file->bytes, &head, sizeof head);
    }
    return made;
}
