#include <string.h>

#include "sim/sim.h"

enum { ALIGNMENT = 16 };

static size_t room_for(uint32_t size) {
    /* With at least one zero after the data, so that text can be read as a string. */
    return ((size_t)size / ALIGNMENT + 1) * ALIGNMENT;
}

static int message_count(const tw_sim *sim) {
    return (int)(sim->messages.size / sizeof(tw_message));
}

bool tw_sim_queue_message(tw_sim *sim, tw_message message) {
    static const uint8_t zeroes[ALIGNMENT] = {0};
    size_t room = room_for(message.size);
    size_t capacity = sim->message_bytes.capacity;
    if (!tw_buffer_reserve(&sim->messages, sizeof message) || !tw_buffer_reserve(&sim->message_bytes, room)) {
        return false;
    }
    tw_buffer_append(&sim->messages, &message, sizeof message);
    tw_buffer_append(&sim->message_bytes, message.data, message.size);
    tw_buffer_append(&sim->message_bytes, zeroes, room - message.size);

    /* If the bytes have moved, the earlier ones must follow. */
    bool moved = sim->message_bytes.capacity != capacity;
    tw_message *messages = (tw_message *)(void *)sim->messages.bytes;
    const uint8_t *data = sim->message_bytes.bytes + (moved ? 0 : sim->message_bytes.size - room);
    for (int i = moved ? 0 : message_count(sim) - 1; i < message_count(sim); i++) {
        messages[i].data = data;
        data += room_for(messages[i].size);
    }
    return true;
}

bool tw_sim_send_message(tw_sim *sim, const char *name, const void *data, uint32_t size) {
    return tw_sim_queue_message(sim, (tw_message){tw_id_of(name), size, data});
}

static void receive(tw_sim *sim, const tw_message *message) {
    if (message->name == tw_id_of(TW_SAVE_MESSAGE)) {
        tw_save_receive(sim, message);
    } else if (message->name == tw_id_of(TW_OPTION_MESSAGE) && strlen(message->data) < message->size) {
        tw_options_receive(sim, message->data, (const char *)message->data + strlen(message->data) + 1);
    }
}

void tw_messages_begin_tick(tw_sim *sim) {
    for (int i = 0; i < message_count(sim); i++) {
        receive(sim, tw_message_at(sim, i));
    }
}

void tw_messages_end_tick(tw_sim *sim) {
    if (message_count(sim) > 0) {
        tw_buffer_clear(&sim->messages);
        tw_buffer_clear(&sim->message_bytes);
        tw_buffer_clear(&sim->user_file_answers);
    }
}

const tw_message *tw_message_at(const tw_sim *sim, int index) {
    return index >= 0 && index < message_count(sim)
               ? (const tw_message *)(const void *)sim->messages.bytes + index
               : NULL;
}
