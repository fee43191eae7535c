/* The game as one machine runs it in a match, with no network: the test says who takes and leaves the seats.
 */
#ifndef MATCH_RIG_H
#define MATCH_RIG_H

#include <string.h>

#include "run/admission.h"
#include "sim/messages.h"

/** Every seat is empty. */
static inline tw_sim *start_match(uint64_t seed) {
    tw_sim *sim = tw_sim_prepare(tw_this_game(), seed, NULL);
    tw_frame frame = {0};
    tw_admit_start(&frame, &(tw_frame){0}, tw_this_game());
    tw_sim_start(sim, &frame);
    tw_frame_free(&frame);
    return sim;
}

/** On one machine, this is a player's getting or losing a device. */
static inline void set_seated(tw_sim *sim, int player, bool is_seated) {
    tw_frame_add_change(tw_sim_inbox(sim),
                        (tw_change){.kind = TW_CHANGE_CONNECTED, .player = player, .x = is_seated});
}

static inline void set_name(tw_sim *sim, int player, const char *name) {
    tw_frame_add_message(tw_sim_inbox(sim),
                         (tw_message){tw_id_of(TW_ROOM_MESSAGE), (uint32_t)strlen(name), name, player});
}

#endif
