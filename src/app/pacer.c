#include "app/pacer.h"

#include <tickwell/math.h>

static const double second = 1e9;

/* A frame within this part of the usual length was shown on time, and only measured off. */
static const double jitter = 0.3;

/* A frame makes up for this much time, or for a slow tick rate this many ticks. The rest of a stall is
 * dropped. */
static const double longest_catch_up = 1e9 / 12;
enum { LEAST_CATCH_UP = 5 };

/* Drivers queue a few frames without waiting, so only a long run shows that vsync is not working. */
enum { HASTY_LIMIT = 20 };

void tw_pacer_start(tw_pacer *pacer, int tick_rate, uint64_t now) {
    double tick = second / tick_rate;
    /* Half a tick over, so that a display at the tick rate is not on the brink between none and two. */
    *pacer = (tw_pacer){
        .tick = tick, .usual_frame = tick, .since_tick = 1.5 * tick, .last_frame = now, .next_frame = now};
}

/* The display shows frames at even intervals however unevenly the program wakes, so the clock's jitter is
 * held back and let out slowly. No time is lost. */
static double even_out(tw_pacer *pacer, double elapsed) {
    double usual = pacer->usual_frame;
    bool on_time = elapsed > usual * (1 - jitter) && elapsed < usual * (1 + jitter);
    pacer->unspent += elapsed;
    double spent = on_time ? usual + (pacer->unspent - usual) / 16 : pacer->unspent;
    spent = spent > 0 ? spent : 0;
    pacer->unspent -= spent;
    pacer->usual_frame += ((elapsed < 2 * usual ? elapsed : 2 * usual) - usual) / 32;
    return spent;
}

int tw_pacer_ticks(tw_pacer *pacer, uint64_t now) {
    pacer->since_tick += even_out(pacer, (double)(now - pacer->last_frame));
    pacer->last_frame = now;
    uint64_t due = (uint64_t)(pacer->since_tick / pacer->tick);
    pacer->since_tick -= (double)due * pacer->tick;
    const int most = tw_max_int((int)(longest_catch_up / pacer->tick), LEAST_CATCH_UP);
    return due < (uint64_t)most ? (int)due : most;
}

float tw_pacer_blend(const tw_pacer *pacer) {
    return (float)(pacer->since_tick / pacer->tick);
}

uint64_t tw_pacer_deadline(tw_pacer *pacer, tw_window_info window, uint64_t now) {
    bool rate_known = window.refresh_rate > 0;
    double period = second / (rate_known ? window.refresh_rate : 60);
    /* How long frames took on another display says nothing of this one's vsync. */
    if (pacer->period > 0 && pacer->period != period) {
        pacer->usual_frame = period;
        pacer->hasty_frames = 0;
    }
    pacer->period = period;
    if (pacer->hasty_frames < HASTY_LIMIT) {
        double shortest = rate_known ? period * (1 - jitter) : second / 1000;
        pacer->hasty_frames = pacer->usual_frame < shortest ? pacer->hasty_frames + 1 : 0;
    }
    if (window.paced && pacer->hasty_frames < HASTY_LIMIT) {
        return 0;
    }
    /* From the last deadline and not from now, so that waking late does not add up. */
    pacer->next_frame += (uint64_t)period;
    pacer->next_frame = pacer->next_frame > now ? pacer->next_frame : now;
    return pacer->next_frame;
}
