/* What the live host's own files share. Each call that gives a bool gives false after a crash. */
#ifndef TW_LIVE_STATE_H
#define TW_LIVE_STATE_H

#include "common/build_feed.h"
#include "common/file_watcher.h"
#include "game_library.h"
#include "match_edits.h"
#include "player_window.h"
#include "timeline/timeline.h"

typedef struct tw_live_state {
    tw_app *app;
    FILE *feed;
    tw_buffer built;   /* The tw_feed_entry of each library. They are numbered from one. */
    uint32_t taken;    /* The last that was tried. */
    uint32_t noted;    /* The last that the room has been told of. */
    uint32_t deferred; /* The last that was said to wait. */
    tw_player_window window;
    tw_match_edits match_edits;
    bool replays; /* The match is to be run again by the swap that is under way. */
    char project_folder[TW_MAX_PATH];
    char assets_folder[TW_MAX_PATH];
    char log_folder[TW_MAX_PATH];
    bool assets_mounted;
    tw_file_watcher assets;
    int changed_assets; /* Those that are outdated, and yet to be reloaded. */
    char first_changed_asset[TW_MAX_PATH];
    tw_game_library library;
    tw_carry_report carried;  /* By the last reload. */
    tw_buffer messages;       /* Of the build that is under way. */
    bool awaits_after_reload; /* `before_reload` has had its turn. */
    bool quit, closed, ended_crashed, outdated;
} tw_live_state;

/* The hooks take no argument of ours. */
extern tw_live_state tw_live;

static inline uint32_t tw_live_count_libraries(void) {
    return (uint32_t)(tw_live.built.size / sizeof(tw_feed_entry));
}

static inline const tw_feed_entry *tw_live_library(uint32_t number) {
    return (const tw_feed_entry *)(const void *)tw_live.built.bytes + number - 1;
}

static inline bool tw_live_is_in_match(void) {
    return tw_live.app->session.local.seats.in_match;
}

/* In reload.c. */

/* In the terminal, and for a moment over the game. */
void tw_live_announce(const char *format, ...) TW_PRINTF(1, 2);
/* For whatever may run the game's code. */
bool tw_live_guarded(void (*run)(void *user), void *user);
bool tw_live_take_library(uint32_t number);
/* The game's `before_reload`, or its `after_reload`. */
bool tw_live_run_hook_if_due(bool is_after);
/* A file watcher's callback. */
void tw_live_outdate(void *unused, const char *path);
/* These two are for tw_live_guarded. */
void tw_live_take_assets(void *unused);
void tw_live_swap_for_itself(void *unused);

/* In edits.c. */

/* Once a frame, before its ticks. */
bool tw_live_take_edits(void);
/* Runs what has hung again, with the same code and more patience. */
void tw_live_try_again(void);

#endif
