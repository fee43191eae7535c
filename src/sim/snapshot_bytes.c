/* All of state as flat bytes. It is a file of its own, since it needs grids whether or not the game has any.
 */
#include "sim/grid/bytes.h"
#include "sim/snapshot.h"

bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes) {
    return tw_sim_save_plain(sim, bytes) && tw_grids_write(sim, bytes);
}

bool tw_sim_load(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_engine_state engine;
    tw_table_directory directory;
    const size_t plain = tw_snapshot_split((tw_bytes){bytes, size}, &engine, &directory);
    if (plain == 0) {
        return tw_fail(error, "the snapshot is cut short");
    }
    tw_saved_grids *grids;
    const bool loaded = tw_grids_parse((tw_bytes){bytes + plain, size - plain}, &grids, error) &&
                        tw_sim_load_with_grids(sim, (tw_bytes){bytes, plain}, grids, error);
    tw_saved_grids_release(grids);
    return loaded;
}
