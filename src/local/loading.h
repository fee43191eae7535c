/* Answers what a simulation asks to have loaded or written. The answers are messages, so they are recorded.
 */
#ifndef TW_LOCAL_LOADING_H
#define TW_LOCAL_LOADING_H

#include "assets/store.h"
#include "local/profile.h"

typedef enum tw_serving {
    TW_SERVE_ALL,
    TW_SERVE_AGAIN,  /* The tick was served before, or replayed, and its answers are lost: only read. */
    TW_SERVE_NOTHING /* The answers are in a recording. Loading still follows state. */
} tw_serving;

/* After `start` and after each tick. `*preloading` is the scene that the store was last told to load. The
 * profile hears of user files that are lost. */
void tw_serve_loading(tw_sim *sim, const tw_flags *flags, tw_serving serving, const tw_scene **preloading,
                      tw_profile *profile);

#endif
