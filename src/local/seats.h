/* Which of a match's players sit at this machine. Its devices and bindings count its players from zero as
 * they always do, and are translated on their way into the match. */
#ifndef TW_LOCAL_SEATS_H
#define TW_LOCAL_SEATS_H

#include "local/input_filter.h"

/* Zeroed, the machine plays alone. */
typedef struct tw_seats {
    bool in_match;
    int count;                   /* None for a machine that only watches. */
    int players[TW_MAX_PLAYERS]; /* The match's number for each of this machine's. */
    bool is_maker;               /* It gives the room's keys and keeps them, and runs the jobs. */
    bool wants_to_leave;         /* Its window was asked to close, which is no business of the others. */
    tw_input_filter filter;
} tw_seats;

/* That of one of this machine's players, or none if they have no seat. */
tw_roles tw_seat_role(const tw_seats *seats, int own_player);
/* All of this machine's. */
tw_roles tw_seats_roles(const tw_seats *seats);
/* Adds the simulation's inbox to `seated`, with the match's numbers and less what is only this machine's
 * business. Both return false if memory is short. */
bool tw_seats_translate(tw_seats *seats, tw_sim *sim, tw_frame *seated);
/* Tells the match of the bindings that tw_amount needs: those in which sticks or triggers have been changed.
 */
bool tw_seats_send_bindings(const tw_seats *seats, tw_sim *sim);

#endif
