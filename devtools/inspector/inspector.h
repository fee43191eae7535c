/* The inspector, as the timeline sees it: a panel with the state at the playhead, pinned fields, and plots
 * along the track. It does not exist until it is first opened. docs/inspector.md is the author's manual. */
#ifndef TW_INSPECTOR_INSPECTOR_H
#define TW_INSPECTOR_INSPECTOR_H

#include <tickwell/device.h>

typedef struct tw_timeline tw_timeline;
typedef struct tw_inspector tw_inspector;

/* The first opens or closes the panel. The second gives it the keys, and closes it only if it had them. */
void tw_inspector_toggle(tw_timeline *timeline);
void tw_inspector_toggle_keys(tw_timeline *timeline);
/* Opens it at the search box. */
void tw_inspector_begin_search(tw_timeline *timeline);

/* The rest accept NULL. It must be destroyed before the rewinder. */
void tw_inspector_destroy(tw_inspector *inspector);
bool tw_inspector_is_open(const tw_inspector *inspector);
bool tw_inspector_has_pins(const tw_inspector *inspector);
/* Gives the keys back to the game, and ends any typing or dragging. */
void tw_inspector_let_go(tw_inspector *inspector);

/* True if the event is the inspector's alone. The overlay has already noted where the pointer is. */
bool tw_inspector_take_event(tw_inspector *inspector, const tw_device_event *event);
/* Once a frame, after the ticks. `has_jumped` is whether there was a seek among them. */
void tw_inspector_work(tw_inspector *inspector, bool has_jumped);
/* After the bar. It takes what it covers out of the overlay's `room`. */
void tw_inspector_paint(tw_inspector *inspector);

#endif
