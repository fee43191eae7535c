/* When a run should take its next snapshot. One is worth taking once the ticks that it would save a seek cost
 * several times what it does, in time and in memory. Its user does the timing. */
#ifndef TW_RUN_SPACING_H
#define TW_RUN_SPACING_H

#include <tickwell/core.h>

/* Follows recent samples, and ignores a single slow one, which may be the system's doing. */
typedef struct tw_recent_time {
    float seconds;
    float last_sample;
} tw_recent_time;

/* Zeroed, it has measured nothing. */
typedef struct tw_spacing {
    tw_recent_time tick, snapshot;
    bool state_is_large;
} tw_spacing;

void tw_spacing_note_tick(tw_spacing *spacing, float seconds);
/* `added_bytes` is what it did not share with the others, and `state_bytes` all that it stands for. */
void tw_spacing_note_snapshot(tw_spacing *spacing, float seconds, float added_bytes, size_t state_bytes);
/* `gap` ticks after the last. A small state with quick ticks has one every `usual_gap`, whatever the clock
 * says. Dear ticks shorten that, and dear snapshots lengthen it, to at most eight times. */
bool tw_spacing_is_due(const tw_spacing *spacing, uint32_t gap, uint32_t usual_gap);

#endif
