/* Moves a run and its recording over to another description of the game. */
#ifndef TW_TIMELINE_TRANSPLANT_H
#define TW_TIMELINE_TRANSPLANT_H

#include "app/session.h"

/* A simulation of `game`, not yet started, with the old one's name, assets and smoothing. */
tw_sim *tw_sim_prepare_successor(const tw_sim *old, const tw_game *game, uint64_t seed, tw_error *error);
/* Whether every state of `old` would mean the same to `heir`, given that the game's own types do. */
bool tw_sim_can_inherit(const tw_sim *heir, const tw_sim *old);
/* Makes `sim` the run's simulation, and destroys the old one with its jobs. */
void tw_session_transplant(tw_session *run, tw_sim *sim);

/* Rewrites the recording with this simulation's header and numbers for actions, and with no end mark, and
 * puts the reader at its start. An empty playback gets just the header. `end` is for writing on. */
bool tw_playback_transplant(tw_playback *playback, const tw_sim *sim, uint64_t seed, tw_journal_context *end);

#endif
