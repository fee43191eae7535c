/* A player is driven by a person or by a bot. A bot reads state and gives the commands that a controller
 * would, so the game's rules can't tell them apart: tw_stick, tw_down and the rest answer for either.
 *
 *     static void pilot(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
 *         commands->stick = toward_target(state);
 *         commands->held[0] = "fire";
 *     }
 *
 * TW_ANY_PLAYER always means the people, so they can work a menu while a bot plays behind it. */
#ifndef TICKWELL_BOT_H
#define TICKWELL_BOT_H

#include <tickwell/math.h>

TW_BEGIN_DECLS

/** Zeroed before each tick. */
typedef struct tw_commands {
    tw_vec2 stick; /**< Past halfway, it also holds the direction actions. */
    tw_vec2 aim;
    const char *held[8]; /**< The actions that are down, in any places. */
} tw_commands;

/** A row of the game's `bots` table. It thinks before each `update`, and must keep the same rules. */
typedef struct tw_bot {
    const char *name;
    void (*think)(const tw_sim *sim, const void *state, int player, tw_commands *commands);
} tw_bot;

typedef struct tw_bot_table {
    const tw_bot *rows;
    int count;
} tw_bot_table;

/** From the next tick on. NULL gives the player back to the person. */
void tw_set_bot(tw_sim *sim, int player, const char *bot);
bool tw_is_bot(const tw_sim *sim, int player);

TW_END_DECLS

#endif
