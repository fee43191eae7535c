/* Keeps in memory the assets that state needs: those of the scenes that it is in, and of the one that it has
 * asked to have loaded ahead. */
#ifndef TW_LOCAL_LOADING_H
#define TW_LOCAL_LOADING_H

#include "assets/store.h"
#include "local/seats.h"

/* Zeroed, it holds nothing. */
typedef struct tw_loading {
    const tw_scene *held[TW_MAX_SCENE_DEPTH];
    const tw_scene *preloading;
} tw_loading;

/* With `steady`, what is to be loaded ahead is loaded at once. */
void tw_loading_follow(tw_loading *loading, const tw_sim *sim, bool steady);
/* Once that has been loaded, and until state knows it, puts the message that says so in the inbox. */
void tw_loading_answer(const tw_loading *loading, tw_sim *sim, const tw_seats *seats);
/* For a live edit. What is held are rows of the old description, which must still be readable. */
void tw_loading_change_sim(tw_loading *loading, const tw_sim *old, const tw_sim *sim, bool steady);

#endif
