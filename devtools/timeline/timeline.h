/* The timeline: it pauses, steps, slows, seeks and loops an app's run, and is how new code gets in. A tool
 * that reloads code copies tw_timeline_tools, wraps `start`, `advance` and `show` to catch a crash in the
 * game, and passes its copy to tw_program_run. docs/timeline.md is the author's manual. */
#ifndef TW_TIMELINE_TIMELINE_H
#define TW_TIMELINE_TIMELINE_H

#include "app/app.h"
#include "timeline/rewinder.h"

extern const tw_tools tw_timeline_tools;

/* Between frames, or in `advance` before the timeline's own. It may run the new `start`, which may crash.
 * The old description and its strings must stay readable. Paused in the past, the run then loops from there.
 * After a restart the next frames run the recorded input up to the tick that was showing. */
tw_swap tw_timeline_swap(tw_app *app, const tw_game *game, tw_carry_report *report, tw_error *error);
/* After jumping out of the game's code, from any function here. The run goes back to the last tick that ran
 * and drew, and waits for a swap. Returns that tick. A match goes back to its last confirmed tick, or after a
 * crash in `draw` goes on unseen. */
uint32_t tw_timeline_crashed(tw_app *app);
/* Until then, or until the author plays on. */
bool tw_timeline_is_crashed(const tw_app *app);
/* Whether that has stopped a match. */
bool tw_timeline_is_halted(const tw_app *app);
/* For a match, whose swaps are not the timeline's. */
void tw_timeline_forget_crash(tw_app *app);

/* Shows many lines over the game until the next call; a NULL title hides them. Both are copied. */
void tw_timeline_notice(tw_app *app, const char *title, const char *text);
/* The same for news that is no fault. It stays until the next call, or until Escape is pressed. */
void tw_timeline_report(tw_app *app, const char *title, const char *text);
/* Shows a line for a few seconds. */
void tw_timeline_toast(tw_app *app, const char *format, ...) TW_PRINTF(2, 3);

/* What the overlay's controls do. A seek pauses, and a long one goes on over the next frames. */
void tw_timeline_pause(tw_app *app, bool paused);
void tw_timeline_seek(tw_app *app, int64_t tick);
/* Unlike a seek, a step forward plays the tick, so it can go past the recording's end. */
void tw_timeline_step(tw_app *app);
/* Two to this power, within the limits in state.h. */
void tw_timeline_set_speed(tw_app *app, int power);
/* Plays from `start` whenever it reaches `end`. An empty stretch ends the loop. */
void tw_timeline_loop(tw_app *app, uint32_t start, uint32_t end);
void tw_timeline_take_over(tw_app *app);

#endif
