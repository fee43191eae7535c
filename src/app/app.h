/* The app joins a session to a back end: it feeds it devices' events, ticks it in real time, and
 * shows and plays what comes out. */
#ifndef TW_APP_APP_H
#define TW_APP_APP_H

#include "app/devices.h"
#include "app/idle_detector.h"
#include "app/link_guard.h"
#include "app/pacer.h"
#include "app/screen.h"
#include "app/session.h"
#include "app/speaker.h"
#include "app/system_cursor.h"
#include "app/tools.h"
#include "local/recent_runs.h"

struct tw_app {
    tw_flags flags;
    char recent_run[TW_MAX_PATH]; /* Where it records, unasked, on a desktop. */
    bool records_unasked;
    tw_backend *backend;
    tw_session session;
    tw_screen screen;
    tw_devices devices;
    tw_idle_detector idle_detector;
    bool left_out;                      /* The tools found this frame still, and presented nothing. */
    bool is_muted;                      /* The tick that is running is not to be heard or felt. */
    uint64_t last_rumbles[TW_MAX_PADS]; /* The tag of each pad's. */
    tw_sound_batch sounds;              /* For both of these. */
    tw_speaker speaker;
    tw_speaker wav_output; /* For --audio-out. */
    tw_pacer pacer;
    struct tw_timeline *timeline; /* If the tools have made one. */
    const tw_online_hooks *online_hooks;
    tw_online_side *online; /* NULL unless this run may go online. */
    tw_online_frame online_frame;
    bool opened;
    bool hidden;
    bool resting; /* Nobody is playing: it is hidden, or has stood still in a modal scene that is still open.
                   */
    bool fullscreen;        /* As the window last was. */
    bool fullscreen_option; /* As the back end was last told. */
    tw_system_cursor cursor;
    bool tools_need_mouse; /* So it is not captured. */
    tw_link_guard links;
    tw_id page_language; /* As the back end was last told. */
    bool is_page_translated;
    bool closed;
    bool failed;
    tw_error error; /* The first. */
};

/* The app must stay where it is, and be closed even if this fails. The back end stays the caller's. */
bool tw_app_open(tw_app *app, const tw_game *game, const tw_flags *flags, tw_backend *backend);
/* Returns false when the run is over, or has failed. */
bool tw_app_frame(tw_app *app);
/* Writes what the flags ask for, and releases everything. False if anything failed, now or before. */
bool tw_app_close(tw_app *app);

/* Has the page round the game, if there is one, follow its language. */
void tw_app_translate_page(tw_app *app);

/* The rest is for tools. Where to put an error: only the first is kept, since the rest may follow from it. */
tw_error *tw_app_error(tw_app *app);
/* Ends the run with that error unless `succeeded`, which it returns. */
bool tw_app_check(tw_app *app, bool succeeded);
bool tw_app_going(const tw_app *app);
/* As tw_safe_area would give it now. */
tw_rect tw_app_safe_area(const tw_app *app);
/* Gives the frame to a match or the lobby, if there is one. If not, the caller runs the ticks that are due.
 */
bool tw_app_advance_online(tw_app *app);
/* Once the recording has been ended: begins another for a run of `sim`, where a launch would. */
void tw_app_record_anew(tw_app *app, const tw_sim *sim);
/* After a tick that is to be heard: plays its sounds, and matches the loops and the window to state. */
void tw_app_follow_tick(tw_app *app);
/* After a jump in time: silence, until the next tick starts the loops from where state has them. */
void tw_app_break_sound(tw_app *app, bool without_loops);

static inline tw_sim *tw_app_sim(const tw_app *app) {
    return app->session.run.sim;
}

/* How far this frame is from the tick before last to the last. */
static inline float tw_app_blend(const tw_app *app) {
    return app->online_frame.is_taken ? app->online_frame.blend : tw_pacer_blend(&app->pacer);
}

static inline const tw_game *tw_app_game(const tw_app *app) {
    return tw_game_of(tw_app_sim(app));
}

#endif
