#include "sim/messages.h"

#include <stdio.h>
#include <string.h>

#include "sim/edit.h"
#include "sim/options.h"

bool tw_may_send(const tw_message *message, bool is_host) {
    if (message->name == tw_id_of(TW_OPTION_MESSAGE)) {
        char own_bindings[TW_MAX_OPTION_TEXT];
        tw_name_bindings(own_bindings, message->player, "");
        return message->size > strlen(own_bindings) &&
               memcmp(message->data, own_bindings, strlen(own_bindings)) == 0;
    }
    if (message->name == tw_id_of(TW_JOB_MESSAGE) || message->name == tw_id_of(TW_USER_FILE_MESSAGE) ||
        message->name == tw_id_of(TW_SLOT_MESSAGE)) {
        return is_host;
    }
    if (message->name == tw_id_of(TW_CAPTURE_MESSAGE)) {
        return message->player == 0;
    }
    return message->name != tw_id_of(TW_SAVE_MESSAGE) && message->name != tw_id_of(TW_SLOT_LIST_MESSAGE) &&
           message->name != tw_id_of(TW_EDIT_MESSAGE) && message->name != tw_id_of(TW_ROOM_MESSAGE);
}

bool tw_send(tw_frame *frame, const char *name, const void *data, size_t size) {
    return tw_frame_add_message(frame, (tw_message){tw_id_of(name), (uint32_t)size, data, TW_ANY_PLAYER});
}

bool tw_send_option(tw_frame *frame, int player, const char *name, const char *text) {
    char data[2 * TW_MAX_OPTION_TEXT];
    const int size = snprintf(data, sizeof data, "%.255s%c%.255s", name, '\0', text);
    return tw_frame_add_message(frame,
                                (tw_message){tw_id_of(TW_OPTION_MESSAGE), (uint32_t)size, data, player});
}

bool tw_send_with_head(tw_frame *frame, const char *name, const void *head, size_t head_size, tw_bytes body) {
    tw_buffer data = {0};
    const bool sent = tw_buffer_append(&data, head, head_size) &&
                      tw_buffer_append(&data, body.bytes, body.size) &&
                      tw_send(frame, name, data.bytes, data.size);
    tw_buffer_free(&data);
    return sent;
}

bool tw_send_save(tw_frame *frame, uint32_t version, tw_bytes values) {
    return tw_send_with_head(frame, TW_SAVE_MESSAGE, &version, sizeof version, values);
}

bool tw_send_user_file(tw_frame *frame, const char *path, tw_bytes contents) {
    const tw_user_file_head head = {tw_id_of(path), contents.bytes != NULL};
    return tw_send_with_head(frame, TW_USER_FILE_MESSAGE, &head, sizeof head, contents);
}
