/* A simulation's state as bytes, taken and put back between ticks. They hold no address, so another process
 * can restore them, as can other code whose state has the same layout. */
#ifndef TW_SIM_SNAPSHOT_H
#define TW_SIM_SNAPSHOT_H

#include "sim/sim.h"

/* Appends the block up to `engine->used`, a tw_table_directory, and each table. False if memory is short. */
bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes);
/* The most that it appends for as long as no table has grown. */
size_t tw_sim_usual_snapshot_size(const tw_sim *sim);
/* Reads what says where a snapshot's parts are. False if those don't add up to its size. */
bool tw_snapshot_split(tw_bytes snapshot, tw_engine_state *engine, tw_table_directory *directory);

/* Needs only a prepared simulation, and also mends one whose tick was cut short. Whatever was queued is
 * dropped, and nothing is smoothed across it. If the bytes don't fit this game, nothing changes. */
bool tw_sim_restore(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error);

/* Forgets the changes and messages that are queued for the next tick. */
void tw_sim_drop_queued(tw_sim *sim);

#endif
