/* An interface that belongs to one machine, such as an inventory that the other players of a match don't see.
 * It is a small simulation of its own, drawn over the game. It reads the game's state, and changes it only by
 * messages:
 *
 *     static void update_bag(tw_sim *local) {
 *         Bag *bag = tw_state(local);
 *         const State *state = tw_shared_state(local);
 *         tw_ui ui = tw_ui_begin(local, &bag->ui, NULL);
 *         if (tw_ui_button(ui, "Drink", NULL)) tw_tell_game(local, 0, "drink", NULL, 0);
 *     }
 *
 *     TW_GAME(State, .local_ui = TW_LOCAL_UI(Bag, .update = update_bag, .draw = draw_bag))
 *
 * It is never recorded, rewound or rolled back, and answers without a match's delay. Its players are those
 * who sit at this machine, counted from zero. It starts afresh with each match and each live edit. */
#ifndef TICKWELL_LOCAL_UI_H
#define TICKWELL_LOCAL_UI_H

#include <tickwell/internal/local_ui_entry.h>

TW_BEGIN_DECLS

typedef struct tw_local_ui {
    struct {
        const struct tw_local_ui_hooks *(*hooks)(void);
        uint32_t state_size;
    } internal;
    void (*update)(tw_sim *local); /**< Before each of the game's ticks, but for those of a modal scene. */
    void (*draw)(tw_gfx *gfx);     /**< Its tw_view and tw_sim_of are the local ones. */
} tw_local_ui;

/** For a game's `local_ui`: joins a struct, which starts zeroed, and those callbacks. */
#define TW_LOCAL_UI(Struct, ...) \
    { {tw_internal_local_ui_hooks, sizeof(Struct)}, __VA_ARGS__ }

/** The game's simulation and its struct, to read. In a match they are as predicted. */
const tw_sim *tw_shared_sim(const tw_sim *local);
const void *tw_shared_state(const tw_sim *local);
/** The game's number for one of this machine's players, or TW_ANY_PLAYER if they have no seat. */
int tw_shared_player(const tw_sim *local, int player);

/** Sends a copy to the game's `update` as a message from one of this machine's players; see tw_message_at. A
 * stranger may send anything, so check its size and its values there. */
void tw_tell_game(tw_sim *local, int player, const char *name, const void *data, uint32_t size);

typedef enum tw_withheld { TW_WITHHOLD_CLICKS = 1, TW_WITHHOLD_ALL = 2 } tw_withheld;

/** Keeps a player's input in this tick from the game, or everybody's for TW_ANY_PLAYER. tw_ui_begin calls it:
 * for all input, or with `pointer_only` for the clicks that it is using. In any other simulation it does
 * nothing. */
void tw_withhold_input(tw_sim *local, int player, tw_withheld what);

TW_END_DECLS

#endif
