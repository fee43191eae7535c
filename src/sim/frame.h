/* A frame is all that enters a simulation in one tick: changes of input, and messages. Each belongs to a
 * player, so the frames of several players join into one by appending. An empty frame means that all goes on
 * as it was, which makes it the prediction for a player whose input has not arrived. */
#ifndef TW_SIM_FRAME_H
#define TW_SIM_FRAME_H

#include <tickwell/sim.h>

#include "base/buffer.h"
#include "sim/change.h"

/* Zeroed, it is empty. */
typedef struct tw_frame {
    tw_buffer changes;       /* Of tw_change, in the order in which they happened. */
    tw_buffer messages;      /* Of tw_message. */
    tw_buffer message_bytes; /* Their data, each at a multiple of 16 and followed by a zero. */
} tw_frame;

/* All four return false if memory is short. The first takes room for any ordinary tick. */
bool tw_frame_reserve(tw_frame *frame);
/* The change must be within its kind's ranges. */
bool tw_frame_add_change(tw_frame *frame, tw_change change);
/* The message's data is copied. */
bool tw_frame_add_message(tw_frame *frame, tw_message message);
bool tw_frame_append(tw_frame *frame, const tw_frame *other);

void tw_frame_clear(tw_frame *frame);
void tw_frame_free(tw_frame *frame);

static inline bool tw_frame_is_empty(const tw_frame *frame) {
    return frame->changes.size == 0 && frame->messages.size == 0;
}

/* Both give NULL after the last. */
static inline const tw_change *tw_frame_change(const tw_frame *frame, size_t index) {
    const tw_change *changes = (const tw_change *)(const void *)frame->changes.bytes;
    return index < frame->changes.size / sizeof *changes ? &changes[index] : NULL;
}

static inline const tw_message *tw_frame_message(const tw_frame *frame, size_t index) {
    const tw_message *messages = (const tw_message *)(const void *)frame->messages.bytes;
    return index < frame->messages.size / sizeof *messages ? &messages[index] : NULL;
}

#endif
