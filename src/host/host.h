/* The host joins a run of a game to a back end: it feeds it devices' events, ticks it in real time, and
 * shows and plays what comes out. */
#ifndef TW_HOST_HOST_H
#define TW_HOST_HOST_H

#include "host/pacer.h"
#include "host/recent_runs.h"
#include "host/run.h"
#include "host/screen.h"
#include "host/speaker.h"
#include "host/stillness.h"
#include "host/tools.h"

struct tw_host {
    tw_flags flags;
    char recent_run[TW_MAX_PATH]; /* Where it records, unasked, on a desktop. */
    bool records_unasked;
    tw_backend *backend;
    tw_game_run run;
    tw_screen screen;
    tw_stillness stillness;
    bool left_out; /* The tools found this frame still, and presented nothing. */
    tw_speaker speaker;
    tw_speaker tape; /* For --audio-out. */
    tw_pacer pacer;
    struct tw_timeline *timeline; /* If the tools have made one. */
    bool opened;
    bool hidden;
    bool resting; /* Nobody is playing: it is hidden, or has stood still in a modal scene that is still open.
                   */
    bool fullscreen;        /* As the window last was. */
    bool fullscreen_option; /* As the back end was last told. */
    tw_cursor_shape cursor; /* As the window has it. */
    bool closed;
    bool failed;
    tw_error error; /* The first. */
};

/* The host must stay where it is, and be closed even if this fails. The back end stays the caller's. */
bool tw_host_open(tw_host *host, const tw_game *game, const tw_flags *flags, tw_backend *backend);
/* Returns false when the run is over, or has failed. */
bool tw_host_frame(tw_host *host);
/* Writes what the flags ask for, and releases everything. False if anything failed, now or before. */
bool tw_host_close(tw_host *host);

/* The rest is for tools. Where to put an error: only the first is kept, since the rest may follow from it. */
tw_error *tw_host_error(tw_host *host);
/* Ends the run with that error unless `succeeded`, which it returns. */
bool tw_host_check(tw_host *host, bool succeeded);
bool tw_host_going(const tw_host *host);
/* After a tick that is to be heard and felt. */
void tw_host_carry_out_effects(tw_host *host);

#endif
