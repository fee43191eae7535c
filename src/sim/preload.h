/* The scene whose assets a simulation wants loaded ahead, and the message that answers it. */
#ifndef TW_SIM_PRELOAD_H
#define TW_SIM_PRELOAD_H

#include "sim/sim.h"

/* The scene whose assets state wants in memory, or NULL. */
const tw_scene *tw_sim_preload(const tw_sim *sim);
/* Queues the message that they are. */
bool tw_sim_send_preloaded(tw_sim *sim);

#endif
