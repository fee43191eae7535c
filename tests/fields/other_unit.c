/* A library of the game's own, with a definition that only it is compiled with. */
#include "other_unit.h"

/* The test has another type of this name. */
typedef struct {
    double weights[WEIGHT_COUNT];
} Local;

void use_in_library(tw_sim *sim, Shared *shared) {
    tw_state_take(sim, sizeof(Local) * 1U);
    tw_post(sim, "shared", shared);
    shared->mood = AFRAID;
    shared->secret = 40;
    tw_vec2 *trail = tw_state_at(sim, shared->trail);
    trail[0].x = 0;
}

size_t size_of_library_local(void) {
    return sizeof(Local);
}
