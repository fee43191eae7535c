#include "player_window.h"

#include <string.h>

#include <tickwell/sim.h>

#include "base/text.h"
#include "common/build_feed.h"
#include "sim/sim.h"

/* A back end's calls take no argument of ours. */
static struct {
    const tw_player_window *window;
    bool (*open_window)(tw_backend *backend, const tw_window_desc *desc, tw_error *error);
    char title[256];
} placed;

bool tw_player_window_read(tw_player_window *window, const char *argument) {
    const size_t length = strlen(TW_LIVE_PLAYER_FLAG);
    if (!tw_text_starts(argument, TW_LIVE_PLAYER_FLAG) || strlen(argument + length) != strlen("1/2")) {
        return false;
    }
    *window = (tw_player_window){argument[length] - '0', argument[length + 2] - '0'};
    snprintf(window->label, sizeof window->label, "Player %d: ", window->number);
    return true;
}

bool tw_player_window_suits(const tw_player_window *window, const tw_game *game, tw_error *error) {
    if (window->count == 0) {
        return true;
    }
    if (game->online.internal == NULL) {
        return tw_fail(error,
                       "--players is for an online game, and %s is not one; give its TW_GAME "
                       ".online = TW_ONLINE()",
                       game->name);
    }
    /* Its actions may raise the number that it gives. If its description is wrong, starting it will say so.
     */
    tw_sim *sim = tw_sim_prepare(game, 0, NULL);
    const int players = sim != NULL ? tw_game_of(sim)->players : window->count;
    tw_sim_destroy(sim);
    return players >= window->count ||
           tw_fail(error, "--players is %d, and %s has seats for %d; raise its TW_GAME's .players",
                   window->count, game->name, players);
}

void tw_player_window_separate(tw_player_window *window, const tw_game *game, tw_program *description,
                               tw_tools *tools) {
    if (window->number <= 1) {
        return;
    }
    snprintf(window->identity, sizeof window->identity, "%.200s-player-%d",
             tw_identity_of(game, description, game->name).text, window->number);
    description->identity = window->identity;
    description->identity_is_new = true;
    snprintf(window->log_folder, sizeof window->log_folder, "%s/player-%d", tools->log_folder,
             window->number);
    tw_os_make_folder(window->log_folder, NULL);
    tools->log_folder = window->log_folder;
}

static bool open_in_tile(tw_backend *backend, const tw_window_desc *usual, tw_error *error) {
    tw_window_desc desc = *usual;
    snprintf(placed.title, sizeof placed.title, "%s%s", placed.window->label,
             desc.title != NULL ? desc.title : "");
    desc.title = placed.title;
    desc.tile = placed.window->number - 1;
    desc.tiles = placed.window->count;
    desc.window_width = desc.window_height = 0;
    desc.fullscreen = false;
    return placed.open_window(backend, &desc, error);
}

void tw_player_window_place(const tw_player_window *window, tw_backend *backend) {
    if (window->count > 0) {
        placed.window = window;
        placed.open_window = backend->open_window;
        backend->open_window = open_in_tile;
    }
}
