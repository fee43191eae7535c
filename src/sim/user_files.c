/* A tick's requests to read and write the player's files, and the messages that answer them. */
#include <tickwell/files.h>

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/attachment.h"

static bool add_write(tw_sim *sim, tw_effect write) {
    tw_bytes attachment = {0};
    const bool attached =
        write.data.size > TW_MAX_USER_FILE_SIZE || tw_attachment_make(sim, write.data, &attachment);
    if (write.data.size + attachment.size > TW_MAX_USER_FILE_SIZE) {
        tw_warn("%s: not written, since it is larger than the limit of %u bytes", write.name,
                TW_MAX_USER_FILE_SIZE);
        return false;
    }
    tw_buffer whole = {0};
    if (attachment.size > 0 && tw_buffer_append(&whole, write.data.bytes, write.data.size) &&
        tw_buffer_append(&whole, attachment.bytes, attachment.size)) {
        write.data = (tw_bytes){whole.bytes, whole.size};
    }
    const bool added = attached && !whole.failed && tw_sim_add_effect(sim, write);
    if (!added) {
        tw_warn("%s: not enough memory to write it", write.name);
    }
    tw_buffer_free(&whole);
    return added;
}

void tw_write_user_file(tw_sim *sim, const char *path, const void *bytes, size_t size) {
    if (path == NULL || (bytes == NULL && size > 0)) {
        TW_MISUSE(__func__, "it needs a path and bytes");
        return;
    }
    const tw_roles owner = tw_owner_of(sim, path);
    const bool is_plain =
        size > TW_MAX_USER_FILE_SIZE || tw_can_leave_state(sim, (tw_bytes){bytes, size}, path, __func__);
    if (!is_plain || !add_write(sim, (tw_effect){TW_EFFECT_WRITE_FILE, owner, path, {bytes, size}})) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_WRITE_FILE, owner, path, .refused = true});
    }
}

void tw_read_user_file(tw_sim *sim, const char *path) {
    if (path == NULL) {
        TW_MISUSE(__func__, "it needs a path");
    } else if (!tw_buffer_append(&sim->awaited_files, path, strlen(path) + 1) ||
               !tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_READ_FILE, TW_ROLE_HOST, path})) {
        tw_warn("%s: not enough memory to read it", path);
    }
}

static const uint32_t *answer_about(const tw_sim *sim, tw_id path) {
    return tw_index_next(&sim->user_file_answers, path, &(uint32_t){0});
}

/* Alone, an answer takes one tick. In a match a request stands until it has one, since the host may leave. */
void tw_user_files_begin_tick(tw_sim *sim) {
    tw_buffer *paths = &sim->awaited_files;
    size_t kept = 0;
    for (size_t at = 0; tw_is_online(sim) && at < paths->size;) {
        const char *path = (const char *)paths->bytes + at;
        const size_t size = strlen(path) + 1;
        if (answer_about(sim, tw_id_of(path)) == NULL) {
            memmove(paths->bytes + kept, path, size);
            kept += size;
        }
        at += size;
    }
    paths->size = kept;
}

void tw_user_file_receive(tw_sim *sim, const tw_message *message, int index) {
    const tw_user_file_head *head = message->data;
    if (message->size < sizeof *head || answer_about(sim, head->path) != NULL) {
        return;
    }
    if (tw_index_reserve(&sim->user_file_answers, sim->user_file_answers.count + 1)) {
        tw_index_add(&sim->user_file_answers, head->path, (uint32_t)index);
    } else {
        TW_WARN_ONCE("there is not enough memory for the user files that have arrived");
    }
}

bool tw_user_file_arrived(const tw_sim *sim, const char *path, tw_bytes *contents) {
    *contents = (tw_bytes){0};
    const uint32_t *answer = answer_about(sim, tw_id_of(path));
    if (answer == NULL) {
        return false;
    }
    const tw_message *message = tw_message_at(sim, (int)*answer);
    const tw_user_file_head *head = message->data;
    if (head->found) {
        const tw_bytes file = {(const uint8_t *)(head + 1), message->size - sizeof *head};
        *contents = (tw_bytes){file.bytes, tw_attachment_start(file)};
        tw_attachment_keep(sim, (tw_bytes){file.bytes + contents->size, file.size - contents->size});
    }
    return true;
}
