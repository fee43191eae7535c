/* Which of a match's players sit at this machine, and what else it is to the match. Its devices and bindings
 * count its players from zero as they always do. seating.h changes all this. */
#ifndef TW_LOCAL_SEATS_H
#define TW_LOCAL_SEATS_H

#include "local/input_filter.h"
#include "sim/slots/hooks.h"

/* A tick that is later than any other. */
#define TW_EVER_SINCE UINT32_MAX

enum { TW_MAX_MISSED_FILES = 32 };

/* Zeroed, the machine plays alone. */
typedef struct tw_seats {
    bool in_match;
    int count;                   /* None for a machine that only watches. */
    int players[TW_MAX_PLAYERS]; /* The match's number for each of this machine's. */
    uint32_t first_tick;         /* Before this, the seats were empty or somebody else's. */
    bool is_maker;               /* It gave the room's keys, and keeps them. */
    bool is_host;                /* It runs the jobs, and answers reads. */
    bool wants_to_leave; /* A pad or a script has asked to close, which is no business of the others. */

    /* Moves to `frame` what the match may know of the simulation's inbox. False if memory is short. A
     * pointer, so that a game which plays alone does not link it. */
    bool (*sift)(struct tw_seats *seats, tw_sim *sim, tw_frame *frame);
    size_t held_back; /* How many changes that left at the head of the inbox. */
    tw_input_filter filter;
    /* Files and slots that another host could not find while the maker was away. Past the limit, all are. */
    tw_id missed[TW_MAX_MISSED_FILES];
    int missed_count;
    tw_shelf own_slots; /* The player's, put aside while the profile holds the match's. */
} tw_seats;

/* That of one of this machine's players, or none if they have no seat. */
tw_roles tw_seat_role(const tw_seats *seats, int own_player);
/* All of this machine's, for an effect of that tick. */
tw_roles tw_seats_roles(const tw_seats *seats, uint32_t tick);
/* Whether the run may read and write the player's own slot or user file of that name. */
bool tw_seats_reach(const tw_seats *seats, const tw_game *game, const char *name);
/* The match has gone on as if the maker had no such file, so what it writes must not replace theirs. */
void tw_seats_note_miss(tw_seats *seats, tw_id name);
bool tw_seats_withhold(const tw_seats *seats, const tw_game *game, const char *name);

#endif
