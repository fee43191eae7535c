/* One line takes a game for several players online, with rollback:
 *
 *     TW_GAME(State, .players = 2, .online = TW_ONLINE())
 *
 * Players meet in a *room* on a *relay*, a small server that `tickwell relay` runs, and play a *match*: one
 * run, from `start`, that all their machines share. Each of the game's `players` is a seat in it. The
 * engine's *lobby* makes and joins rooms, and is the pause menu during a match. docs/online.md has the rest.
 */
#ifndef TICKWELL_ONLINE_H
#define TICKWELL_ONLINE_H

#include <tickwell/core.h>
#include <tickwell/internal/online_entry.h>

TW_BEGIN_DECLS

/** With its terminator. */
#define TW_MAX_PLAYER_NAME 32

struct tw_menu_style_desc;

/** Every field is optional. */
typedef struct tw_online {
    const struct tw_online_hooks *(*internal)(void);
    /** As each relay prints its own, with bars between them. `tickwell ship --relay` and the flag --relay
     * take their place. */
    const char *relays;
    const struct tw_menu_style_desc *style; /**< Of the lobby; NULL is the pause menu's. */
    const char *bot;                        /**< Takes each empty seat; NULL is the first of the game's. */
    const char *page; /**< Where the web build is published, so that a desktop can show a link to its room. */
    bool without_bots; /**< Empty seats stay empty. */
    bool without_hint; /**< The game's own menu calls tw_open_lobby, so no hint at launch says where it is. */
} tw_online;

/** For a game's `online`: `TW_ONLINE(.style = &STYLE)`. Only a game that has it links any networking. */
#define TW_ONLINE(...) \
    { tw_internal_online_hooks, __VA_ARGS__ }

/** Whether this run is a match, or the replay of one. */
bool tw_is_online(const tw_sim *sim);

/** Whether a person has taken that seat since the last update. In the first update, that is everybody. On one
 * machine, a player joins by getting a device; see tw_connected. */
bool tw_player_joined(const tw_sim *sim, int player);
/** Whether they have left it, or been dropped. They may well come back. */
bool tw_player_left(const tw_sim *sim, int player);
/** What the last person in that seat called themselves, or else "Player 1" and so on. It is UTF-8 that a
 * stranger chose, so draw it through "%s". It lasts until the next tick. */
const char *tw_player_name(const tw_sim *sim, int player);

/** Whether that player sits at this machine, for `draw` to choose its cameras and its display. Alone and in a
 * replay everybody does, and for a watcher nobody. `update` can't know, since it is the same everywhere. */
bool tw_is_local(const tw_gfx *gfx, int player);

/** An effect: opens the lobby on that player's machine. In a match, TW_ANY_PLAYER means those who pressed
 * something in this tick. */
void tw_open_lobby(tw_sim *sim, int player);

TW_END_DECLS

#endif
