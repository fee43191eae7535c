/* One of the windows of `tickwell run --players`. Each has a title, a part of the screen, logs and, but for
 * the first, a user folder of its own. */
#ifndef TW_LIVE_PLAYER_WINDOW_H
#define TW_LIVE_PLAYER_WINDOW_H

#include "app/tools.h"
#include "local/identity.h"
#include "platform/os.h"

/* Zeroed, it is the only one. */
typedef struct tw_player_window {
    int number, count; /* From one. */
    char label[24];    /* Goes before what it says in the terminal. */
    char identity[TW_MAX_IDENTITY + 24];
    char log_folder[TW_MAX_PATH + 24];
} tw_player_window;

/* False, with no change, unless the argument is TW_LIVE_PLAYER_FLAG's. */
bool tw_player_window_read(tw_player_window *window, const char *argument);
/* False if the game can't be played by so many. */
bool tw_player_window_suits(const tw_player_window *window, const tw_game *game, tw_error *error);
/* Points the two at its own folders. It must outlive them. */
void tw_player_window_separate(tw_player_window *window, const tw_game *game, tw_program *description,
                               tw_tools *tools);
/* Before the back end opens its window. It must outlive that. */
void tw_player_window_place(const tw_player_window *window, tw_backend *backend);

#endif
