/* What one machine may put into the frames of a match. Every machine applies this to what any has sent, its
 * own included, so a stranger's program can do no more than a player could. */
#ifndef TW_RUN_ADMISSION_H
#define TW_RUN_ADMISSION_H

#include "sim/sim.h"

/* Of each machine, in one tick. */
enum { TW_MAX_SENT_CHANGES = 1024, TW_MAX_SENT_MESSAGES = 1024 };

/* Appends what a machine has `sent`, which counts its players from zero, with the numbers of its `seats`.
 * Whatever is not its to say is left out. Both return false if memory is short. */
bool tw_admit(tw_frame *frame, const tw_frame *sent, tw_roles seats, bool is_host);
/* The same for what the maker has sent for `start`. */
bool tw_admit_start(tw_frame *frame, const tw_frame *sent, const tw_game *game);

#endif
