/* Tells when the window already shows a frame, so that a paused game draws nothing and can sleep. */
#ifndef TW_APP_IDLE_DETECTOR_H
#define TW_APP_IDLE_DETECTOR_H

#include "draw/list.h"
#include "platform/platform.h"

/* So many frames must be alike before any is left out, so that slow movement keeps the display's rhythm. */
enum { TW_FRAMES_TO_SETTLE = 30 };

/* Zeroed, it knows of no frame. */
typedef struct tw_idle_detector {
    uint64_t hash;
    int alike;   /* How many frames in a row have had that hash, up to TW_FRAMES_TO_SETTLE. */
    int resting; /* Frames before it looks again. */
} tw_idle_detector;

/* For every frame. If it returns false, the frame must be shown. */
bool tw_frame_is_idle(tw_idle_detector *idle_detector, const tw_draw_list *list, tw_window_info window);

#endif
