/* Puts new code in the place of the old in a match, which has no past for the timeline's rewinder to use. */
#ifndef TW_LIVE_MATCH_SWAP_H
#define TW_LIVE_MATCH_SWAP_H

#include "online/online.h"
#include "timeline/rewinder.h"

/* Whether the room that was made for the present game will do for that one. */
bool tw_match_suits(const tw_app *app, const tw_game *game);
/* As tw_timeline_swap, at a confirmed tick. With `replays`, or if state can't be carried, the next frames run
 * the room's log from its start. Only in the second case does the error say why. */
tw_swap tw_match_swap(tw_app *app, const tw_game *game, bool replays, tw_carry_report *report,
                      tw_error *error);

#endif
