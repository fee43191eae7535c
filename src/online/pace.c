#include "online/pace.h"

#include <math.h>

enum { LEAST_DELAY = 2, MOST_DELAY = 40 };

/* In ticks. A round trip of over a tenth of a second, kept within these, becomes delay. That leaves the rest
 * of the prediction for lost packets. */
static const double least_prediction = 6, most_prediction = 12;
/* A watcher stays this far behind what has arrived, and so is seldom rolled back. */
static const double watchers_margin = 3;
static const double most_lean = 0.02;
static const double widest_gap = 4;

/* It changes only when it is clearly wrong, since the player feels each change. */
static void choose_delay(tw_pace *pace, double round_trip, int tick_rate) {
    const double predicted = fmin(fmax(tick_rate / 10.0, least_prediction), most_prediction);
    const double wanted = fmin(fmax(round_trip - predicted, LEAST_DELAY), MOST_DELAY);
    if (fabs(wanted - pace->delay) > 0.75) {
        pace->delay = (int)(wanted + 0.5);
    }
}

uint32_t tw_pace_ticks(tw_pace *pace, const tw_client *client, int tick_rate, uint32_t tick, uint64_t now) {
    double arrival;
    const bool has_clock = tw_client_arrival_tick(client, tick_rate, now, &arrival);
    if (!has_clock || arrival >= UINT32_MAX / 2) {
        pace->is_in_step = false;
        return 0;
    }
    const double tick_time = (double)TW_SECOND / tick_rate;
    const double jitter = (double)client->link.timing.jitter / tick_time;
    const double round_trip = (double)client->link.timing.round_trip / tick_time + 2 * jitter;
    choose_delay(pace, round_trip, tick_rate);
    pace->first_open = (uint32_t)fmax(arrival - 1, 0);
    /* How many ticks should have run by now. A tick's input leaves as it ends, and half a frame late. */
    const double goal =
        client->seats != 0 ? arrival + jitter + 1.5 - pace->delay : arrival - round_trip - watchers_margin;

    if (pace->is_in_step) {
        const int due = tw_pacer_ticks(&pace->pacer, now);
        const double gap = goal - ((double)tick + due + (double)tw_pacer_blend(&pace->pacer));
        pace->pacer.tick = tick_time / (1 + fmin(fmax(gap, -1), 1) * most_lean);
        if (fabs(gap) <= fmax(widest_gap, tick_rate / 15.0)) {
            return (uint32_t)due;
        }
    }
    pace->is_in_step = goal >= tick + 1.0;
    if (!pace->is_in_step) {
        return 0;
    }
    tw_pacer_start(&pace->pacer, tick_rate, now);
    pace->pacer.since_tick = (goal - floor(goal)) * tick_time;
    return (uint32_t)goal - tick;
}

float tw_pace_blend(const tw_pace *pace) {
    return pace->is_in_step ? tw_min(tw_pacer_blend(&pace->pacer), 1) : 1;
}
