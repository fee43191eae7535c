/* A simulation's state as bytes, taken and put back between ticks. They hold no address, so another process
 * can load them, as can other code whose state has the same layout. */
#ifndef TW_SIM_SNAPSHOT_H
#define TW_SIM_SNAPSHOT_H

#include "sim/sim.h"
#include "sim/state.h"

/* Appends the used part of the block, a tw_table_directory, and each table. False if memory is short. */
bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes);
/* Needs only a prepared simulation, and also mends one whose tick was cut short. Nothing is
 * smoothed across it. If the bytes don't fit this game, nothing changes. */
bool tw_sim_load(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error);
/* Whether every state of `old` would mean the same to `heir`, given that the game's own types do. */
bool tw_sim_can_inherit(const tw_sim *heir, const tw_sim *old);

/* How many bytes tw_sim_save appends now, and at most for as long as no table has grown. */
size_t tw_sim_saved_size(const tw_sim *sim);
size_t tw_sim_usual_snapshot_size(const tw_sim *sim);
/* Reads what says where a snapshot's parts are. False if those don't add up to its size. */
bool tw_snapshot_split(tw_bytes snapshot, tw_engine_state *engine, tw_table_directory *directory);
/* tw_sim_hash, and the copy of the options and the save too: for runs that began with the same ones. */
uint64_t tw_sim_hash_with_values(const tw_sim *sim);

#endif
