/* The one door through which the app calls development tooling, so that a game which links none carries none
 * of its code. timeline/timeline.h fills a table, and another tool may wrap that one. */
#ifndef TW_APP_TOOLS_H
#define TW_APP_TOOLS_H

#include <tickwell/game.h>

#include "platform/platform.h"

typedef struct tw_app tw_app;

/* Every function is needed. Those that can fail report it with tw_app_check. */
typedef struct tw_tools {
    /* In place of tw_session_start, which it must call. There is no window yet. */
    void (*start)(tw_app *app);
    /* Sees each event first, with the pointer in the window's pixels. True keeps it from the app. */
    bool (*event)(tw_app *app, const tw_device_event *event);
    /* Once a frame, in place of running the `ticks` that are due. */
    void (*advance)(tw_app *app, int ticks);
    /* In place of drawing the frame and presenting it. It is not called while the window is hidden, or
     * headless. */
    void (*show)(tw_app *app);
    /* Before the app writes its results and closes the run. Only if `start` made the app a timeline. */
    void (*close)(tw_app *app);

    /* For a game that is not a part of the program. NULL is the usual: beside the program, the working
     * folder, tw_game_sources and tw_game_identity. */
    const char *assets_folder;
    const char *log_folder;
    const struct tw_source_file *sources;
    const struct tw_project_identity *identity;
} tw_tools;

/* What tw_run uses: NULL, unless tickwell_add_game has put the timeline in its place. */
extern const tw_tools *const tw_linked_tools;

/* tw_run with other tools, or with none. */
int tw_run_with_tools(const tw_game *game, int argc, char **argv, const tw_tools *tools);

#endif
