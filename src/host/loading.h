/* Answers what a simulation asks to have loaded or written. The answers are messages, so they are recorded.
 */
#ifndef TW_HOST_LOADING_H
#define TW_HOST_LOADING_H

#include "assets/store.h"
#include "host/flags.h"
#include "sim/sim.h"

/* After `start` and after each tick. `*preloading` is the scene that the store was last told to load. */
void tw_serve_loading(tw_sim *sim, const tw_flags *flags, const tw_scene **preloading);

#endif
