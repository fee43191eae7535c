#include "run/spacing.h"

#include <tickwell/math.h>

#include "sim/snapshot.h"

/* Snapshots may slow a run by one part in this many. */
enum { PAYBACK = 8 };

/* A seek that is quicker than this shows within the frame. */
#define QUICK_SEEK_SECONDS 0.008f
/* What memory is taken to cost: the time to fill it. */
#define SECONDS_PER_BYTE 1e-10f

static void add_sample(tw_recent_time *time, float sample) {
    time->seconds += (tw_min(sample, time->last_sample) - time->seconds) / 2;
    time->last_sample = sample;
}

void tw_spacing_note_tick(tw_spacing *spacing, float seconds) {
    add_sample(&spacing->tick, seconds);
}

void tw_spacing_note_snapshot(tw_spacing *spacing, float seconds, float added_bytes, size_t state_bytes) {
    add_sample(&spacing->snapshot, seconds + added_bytes * SECONDS_PER_BYTE);
    spacing->state_is_large = state_bytes > TW_MOST_UNPAGED;
}

bool tw_spacing_is_due(const tw_spacing *spacing, uint32_t gap, uint32_t usual_gap) {
    const float saved = (float)gap * spacing->tick.seconds;
    const bool pays = saved >= PAYBACK * spacing->snapshot.seconds;
    if (gap >= usual_gap) {
        return pays || !spacing->state_is_large || gap / PAYBACK >= usual_gap;
    }
    return pays && saved >= QUICK_SEEK_SECONDS;
}
