#include "sim/frame.h"

#include <tickwell/debug.h>
#include <tickwell/input.h>

enum { ALIGNMENT = 16, USUAL_BYTES = 16384 };

bool tw_frame_reserve(tw_frame *frame) {
    return tw_buffer_reserve(&frame->changes, USUAL_BYTES) &&
           tw_buffer_reserve(&frame->messages, USUAL_BYTES) &&
           tw_buffer_reserve(&frame->message_bytes, USUAL_BYTES);
}

bool tw_frame_add_change(tw_frame *frame, tw_change change) {
    TW_ASSERT(change.player >= 0 && change.player < TW_MAX_PLAYERS, "a change belongs to one player");
    return tw_buffer_append(&frame->changes, &change, sizeof change);
}

static size_t room_for(uint32_t size) {
    return ((size_t)size / ALIGNMENT + 1) * ALIGNMENT;
}

bool tw_frame_add_message(tw_frame *frame, tw_message message) {
    static const uint8_t zeroes[ALIGNMENT] = {0};
    TW_ASSERT(message.player >= TW_ANY_PLAYER && message.player < TW_MAX_PLAYERS, "there is no player %d",
              message.player);
    const size_t room = room_for(message.size);
    const size_t capacity = frame->message_bytes.capacity;
    if (!tw_buffer_reserve(&frame->messages, sizeof message) ||
        !tw_buffer_reserve(&frame->message_bytes, room)) {
        return false;
    }
    tw_buffer_append(&frame->messages, &message, sizeof message);
    tw_buffer_append(&frame->message_bytes, message.data, message.size);
    tw_buffer_append(&frame->message_bytes, zeroes, room - message.size);

    /* If the bytes have moved, the earlier messages must follow. */
    const bool moved = frame->message_bytes.capacity != capacity;
    const size_t count = frame->messages.size / sizeof message;
    tw_message *messages = (tw_message *)(void *)frame->messages.bytes;
    const uint8_t *data = frame->message_bytes.bytes + (moved ? 0 : frame->message_bytes.size - room);
    for (size_t i = moved ? 0 : count - 1; i < count; i++) {
        messages[i].data = data;
        data += room_for(messages[i].size);
    }
    return true;
}

bool tw_frame_append(tw_frame *frame, const tw_frame *other) {
    TW_ASSERT(frame != other, "a frame can't be appended to itself");
    bool appended = other->changes.size == 0 ||
                    tw_buffer_append(&frame->changes, other->changes.bytes, other->changes.size);
    const tw_message *message;
    for (size_t i = 0; appended && (message = tw_frame_message(other, i)) != NULL; i++) {
        appended = tw_frame_add_message(frame, *message);
    }
    return appended;
}

void tw_frame_clear(tw_frame *frame) {
    if (!tw_frame_is_empty(frame)) {
        tw_buffer_clear(&frame->changes);
        tw_buffer_clear(&frame->messages);
        tw_buffer_clear(&frame->message_bytes);
    }
}

void tw_frame_free(tw_frame *frame) {
    tw_buffer_free(&frame->message_bytes);
    tw_buffer_free(&frame->messages);
    tw_buffer_free(&frame->changes);
}
