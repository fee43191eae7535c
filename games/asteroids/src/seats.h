/* Who plays: how the people at this machine, or in a match, come by a ship. */
#ifndef SEATS_H
#define SEATS_H

#include "state.h"

/** Starts a game. On one machine, whoever was there at the end of the last one flies again. */
void start_game(tw_sim *sim, World *world);
/** Gives a ship to each newcomer. Returns whether there was one, whose press of Start must not also pause. */
bool admit_players(tw_sim *sim, State *state);
/** On one machine, the pilot flies a ship whose pad is pulled out. In a match the engine sees to that. */
void cover_for_lost_pads(tw_sim *sim);

/** A row for the pause menu, with which the first player's pad becomes a newcomer's. */
void offer_pad(tw_sim *sim, tw_menu *menu);
void take_pad_back(tw_sim *sim);

#endif
