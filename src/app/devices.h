/* Takes what a player does from the back end to the touch pad, the lobby or the game. */
#ifndef TW_APP_DEVICES_H
#define TW_APP_DEVICES_H

#include "app/text_entry.h"
#include "app/tools.h"
#include "app/touch_pad.h"

/* Zeroed, nothing has happened. */
typedef struct tw_devices {
    tw_touch_pad touch_pad;
    tw_told_entry told_entry;
    /* A finger that has just landed. The tools hear of it only as the pointer, in the events that follow. */
    bool has_landing;
    tw_device_event landing;
    tw_vec2 mouse;
    bool showed_lobby;
} tw_devices;

/* Once the screen is open. */
void tw_devices_open(tw_app *app);
/* An event that is for the game, with its place in the window's pixels. */
void tw_devices_play(tw_app *app, tw_device_event event);
/* One that the tools have taken. */
void tw_devices_pass_over(tw_app *app, const tw_device_event *event);
/* After a frame's last event. */
void tw_devices_end_events(tw_app *app);
/* Round a frame's drawing, presented or not. The first returns whether the touch pad looks different. */
bool tw_devices_begin_picture(tw_app *app);
void tw_devices_end_picture(tw_app *app);

#endif
