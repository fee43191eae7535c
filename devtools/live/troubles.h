/* Tells the author what is wrong, in the terminal and over the game, until it is put right. */
#ifndef TW_LIVE_TROUBLES_H
#define TW_LIVE_TROUBLES_H

#include "app/app.h"
#include "crash.h"

/* The first that has any text is shown. */
typedef enum tw_trouble {
    TW_TROUBLE_BUILD,
    TW_TROUBLE_LOADING,
    TW_TROUBLE_CRASH,
    TW_TROUBLE_LOOP,
    TW_TROUBLE_ASSETS,
    TW_TROUBLE_COUNT
} tw_trouble;

/* `label` goes before each in the terminal, and must last. */
void tw_troubles_open(tw_app *app, const char *label);
void tw_troubles_close(void);
/* Empty text ends it. */
void tw_trouble_set(tw_trouble trouble, const char *text);
const char *tw_trouble_text(tw_trouble trouble);

/* Stops the timeline at its last good tick, and explains as tw_crash_explain does. With no window it ends the
 * run. */
void tw_troubles_stop_at(const tw_crash *crash, const tw_shared_library *game, const char *folder);
/* Whether the game has crashed or hung. */
bool tw_troubles_await_fix(void);
void tw_troubles_forget_crash(void);
/* After a frame that was drawn. Forgets a crash if play has gone on, as after a value was mended by hand. */
void tw_troubles_follow_run(void);

/* The first on any thread, and the second in each frame. */
void tw_troubles_hear_warning(const char *message);
void tw_troubles_show_warning(void);

#endif
