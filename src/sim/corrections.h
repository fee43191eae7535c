/* Hides rollbacks from the eye. It follows the fields that `draw` smooths. When a rollback moves one,
 * tw_smooth goes on from where the field was shown, and closes the gap within a tenth of a second or so.
 *
 * A field that was snapped in the ticks that were run again is left to jump, since it may now be another
 * thing's. So is a grid's cell. */
#ifndef TW_SIM_CORRECTIONS_H
#define TW_SIM_CORRECTIONS_H

#include "base/buffer.h"
#include "base/index.h"

/* The simulation calls the first two through pointers, so that a game which plays alone does not link them.
 */
typedef struct tw_corrections {
    void (*end_tick)(tw_sim *sim); /* While its history still says what was snapped. */
    void (*destroy)(struct tw_corrections *corrections);
    uint32_t moved_from, moved_to; /* The bytes of the heap that have moved in this tick. */

    tw_buffer fields;
    tw_index by_place;
} tw_corrections;

/* For a simulation that keeps its history. Without this, or if memory is short, the rest do nothing. */
void tw_corrections_start(tw_sim *sim);
/* Just before a rollback to `tick`, and again once the present has been reached. */
void tw_corrections_doubt(tw_sim *sim);
void tw_corrections_settle(tw_sim *sim, uint32_t tick);
/* Before each picture, with the time since the last. */
void tw_corrections_fade(tw_sim *sim, float seconds);

#endif
