/* Who plays: how the people at this machine, or in a match, come by a ship and command it. */
#ifndef SHOOTER_SEATS_H
#define SHOOTER_SEATS_H

#include "state.h"

/** Starts a game. On one machine, whoever flew in the last one flies again. */
void start_game(tw_sim *sim, World *world);
/** Gives a ship to each newcomer. Returns whether there was one, whose press of Start must not also pause. */
bool admit_players(tw_sim *sim, State *state);
Command read_controls(const tw_sim *sim, int player);

/** A row for the pause menu, with which the only pad becomes the second player's. */
void offer_pad(tw_sim *sim, tw_menu *menu);
void take_pad_back(tw_sim *sim);

#endif
