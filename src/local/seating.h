/* Takes a machine into a match, and out of it. */
#ifndef TW_LOCAL_SEATING_H
#define TW_LOCAL_SEATING_H

#include "local/local.h"

/* Before the match's `start`. `players` has a bit for each of this machine's seats. The effects for those are
 * not carried out until `seats.first_tick` is set. */
bool tw_local_take_seats(tw_local *local, tw_roles players, bool is_maker, tw_error *error);
/* When the match has put this machine's input at rest, or is about to: queues how it really stands. */
void tw_local_sit_down(tw_local *local);
/* Ends its jobs. A host then takes up those that state is waiting for, and the reads. */
void tw_local_set_host(tw_local *local, bool is_host);
/* Queues those of its bindings that tw_amount needs, and the match lacks: where sticks or triggers differ. */
void tw_local_send_bindings(tw_local *local);
/* Before the simulation is changed for another. */
void tw_local_leave_seats(tw_local *local);
/* The part of that which must come before the machine is closed. */
void tw_local_put_slots_back(tw_local *local);

/* What a room that this machine makes starts with, whatever it is playing now. It lasts until the next frame
 * is gathered. */
const tw_frame *tw_local_room_frame(tw_local *local, tw_error *error);

#endif
