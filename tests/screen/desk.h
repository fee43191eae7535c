/* A stand-in for a system with a window: a headless back end that gives the events it is handed, and notes
 * what it is asked. */
#ifndef TEST_SCREEN_DESK_H
#define TEST_SCREEN_DESK_H

#include "assets/scratch.h"

#include "platform/events.h"

extern struct desk {
    tw_event_queue events;
    tw_window_desc opened;
    tw_window_info window; /* With no width, the headless one's. */
    int frames_shown;

    tw_cursor_shape shape;
    bool has_picture, is_captured;
    int pictures, picture_side, hot_x, hot_y;
    tw_color picture[64 * 64];

    int links;
    char link[256], copied[64], selection[64];
    bool has_entry;
    tw_area caret;
} desk;

/* Also starts `desk` afresh. */
tw_backend *open_desk(void);
void give(tw_device_event event);
void press(tw_control control);

int run_drop_tests(void);
int run_game_tests(void);
int run_host_tests(void);

#endif
