/* Decides how many ticks each frame runs, and when a frame must wait. It reads no clock of its own; times
 * are nanoseconds. */
#ifndef TW_APP_PACER_H
#define TW_APP_PACER_H

#include "platform/platform.h"

typedef struct tw_pacer {
    double tick;        /* How long one lasts. */
    double usual_frame; /* How long frames have lately taken. */
    double unspent;     /* Time that has passed, and is held back to even out the frames. */
    double since_tick;
    uint64_t last_frame;
    uint64_t next_frame;
    double period;    /* Of the display that the window was last on. */
    int hasty_frames; /* In a row, that came sooner than the display could have shown them. */
} tw_pacer;

/* Also after time that should not be caught up on. The first frame then runs one tick. */
void tw_pacer_start(tw_pacer *pacer, int tick_rate, uint64_t now);
/* At the start of a frame: how many ticks are due. */
int tw_pacer_ticks(tw_pacer *pacer, uint64_t now);
/* How far this frame is from the tick before last to the last, for smoothing. */
float tw_pacer_blend(const tw_pacer *pacer);
/* At the end of a frame: when the next should start, or zero if presenting did the waiting. */
uint64_t tw_pacer_deadline(tw_pacer *pacer, tw_window_info window, uint64_t now);

#endif
