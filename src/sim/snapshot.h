/* A simulation's state as bytes, taken and put back between ticks. They hold no address, so another process
 * can restore them, as can other code whose state has the same layout. */
#ifndef TW_SIM_SNAPSHOT_H
#define TW_SIM_SNAPSHOT_H

#include "sim/sim.h"

/* Appends the input and all that tw_sim_hash covers: the block up to `engine->used`, then each table. False
 * if memory is short. */
bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes);

/* Needs only a prepared simulation, and also mends one whose tick was cut short. Whatever was queued is
 * dropped, and nothing is smoothed across it. If the bytes don't fit this game, nothing changes. */
bool tw_sim_restore(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error);

/* Forgets the changes and messages that are queued for the next tick. */
void tw_sim_drop_queued(tw_sim *sim);

#endif
