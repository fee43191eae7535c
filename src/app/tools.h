/* The one door through which the app calls development tooling, so that a game which links none carries none
 * of its code. timeline/timeline.h fills a table, and another tool may wrap that one. */
#ifndef TW_APP_TOOLS_H
#define TW_APP_TOOLS_H

#include <stdio.h>

#include <tickwell/game.h>

#include "platform/platform.h"

typedef struct tw_app tw_app;

/* Every function is needed. Those that can fail report it with tw_app_check. */
typedef struct tw_tools {
    /* In place of tw_session_start, which it must call. There is no window yet. */
    void (*start)(tw_app *app);
    /* Sees each event first, with the pointer in the window's pixels. True keeps it from the app. */
    bool (*event)(tw_app *app, const tw_device_event *event);
    /* Once a frame, in place of running the `ticks` that are due. It must first offer the frame to
     * tw_app_advance_online. */
    void (*advance)(tw_app *app, int ticks);
    /* In place of drawing the frame and presenting it. It is not called while the window is hidden, or
     * headless. */
    void (*show)(tw_app *app);
    /* Before the app writes its results and closes the run. Only if `start` made the app a timeline. */
    void (*close)(tw_app *app);
    /* The same. The first comes before the session's run is renewed, and nothing of the old one may be kept.
     * The second is in place of tw_session_start, unless the new run is a match. */
    void (*stand_aside)(tw_app *app);
    void (*start_again)(tw_app *app);
    /* For --print-state. It needs none of the above to have run. */
    bool (*print_state)(const tw_sim *sim, FILE *file, tw_error *error);

    /* Becomes tw_edit_by_path, also in a run that has no other use for these tools. */
    bool (*set_field)(tw_sim *sim, const char *path, const char *value, tw_error *error);

    /* For a game that is not a part of the program. NULL is the usual: beside the program, and the working
     * folder. */
    const char *assets_folder;
    const char *log_folder;
    bool reloads_code; /* New code then replays the past, so even a headless run needs these tools. */
    bool shares_edits; /* With the other machines of its room, which are the same author's. */
} tw_tools;

#endif
