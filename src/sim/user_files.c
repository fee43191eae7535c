#include "sim/user_files.h"

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/id_index.h"
#include "sim/attachment.h"

#define USER_FILE "tickwell.user_file"

/* In `user_files`, each is followed by its path with a terminator, and then its contents. */
typedef struct request_head {
    size_t size;
    bool write, refused;
} request_head;

/* The caller adds the contents, for which there is then room. */
static bool add_request(tw_sim *sim, const char *path, request_head head) {
    const size_t path_size = strlen(path) + 1;
    return tw_buffer_reserve(&sim->user_files, sizeof head + path_size + head.size) &&
           tw_buffer_append(&sim->user_files, &head, sizeof head) &&
           tw_buffer_append(&sim->user_files, path, path_size);
}

static bool add_write(tw_sim *sim, const char *path, tw_bytes contents) {
    tw_bytes attachment = {0};
    const bool attached =
        contents.size > TW_MAX_USER_FILE_SIZE || tw_attachment_make(sim, contents, &attachment);
    const size_t size = contents.size + attachment.size;
    if (size > TW_MAX_USER_FILE_SIZE) {
        tw_warn("%s: not written, since it is larger than the limit of %u bytes", path,
                TW_MAX_USER_FILE_SIZE);
        return false;
    }
    if (!attached || !add_request(sim, path, (request_head){size, true})) {
        tw_warn("%s: not enough memory to write it", path);
        return false;
    }
    return tw_buffer_append(&sim->user_files, contents.bytes, contents.size) &&
           tw_buffer_append(&sim->user_files, attachment.bytes, attachment.size);
}

void tw_write_user_file(tw_sim *sim, const char *path, const void *bytes, size_t size) {
    if (path == NULL || (bytes == NULL && size > 0)) {
        TW_MISUSE(__func__, "it needs a path and bytes");
    } else if (!add_write(sim, path, (tw_bytes){bytes, size})) {
        add_request(sim, path, (request_head){0, true, true});
    }
}

void tw_read_user_file(tw_sim *sim, const char *path) {
    if (path == NULL) {
        TW_MISUSE(__func__, "it needs a path");
    } else if (!add_request(sim, path, (request_head){0, false})) {
        tw_warn("%s: not enough memory to read it", path);
    }
}

bool tw_sim_next_user_file(const tw_sim *sim, size_t *cursor, tw_user_file_request *request) {
    if (*cursor >= sim->user_files.size) {
        return false;
    }
    request_head head;
    memcpy(&head, sim->user_files.bytes + *cursor, sizeof head);
    request->path = (const char *)sim->user_files.bytes + *cursor + sizeof head;
    *cursor += sizeof head + strlen(request->path) + 1;
    request->write = head.write;
    request->refused = head.refused;
    request->contents = (tw_bytes){sim->user_files.bytes + *cursor, head.size};
    *cursor += head.size;
    return true;
}

/* Comes before the contents in a message, and leaves them aligned. */
typedef struct answer_head {
    tw_id path;
    uint32_t found;
    uint32_t unused[2];
} answer_head;

bool tw_sim_send_user_file(tw_sim *sim, const char *path, tw_bytes contents) {
    answer_head head = {tw_id_of(path), contents.bytes != NULL};
    tw_buffer answer = {0};
    bool sent = tw_buffer_append(&answer, &head, sizeof head) &&
                tw_buffer_append(&answer, contents.bytes, contents.size) &&
                tw_sim_send_message(sim, USER_FILE, answer.bytes, (uint32_t)answer.size);
    tw_buffer_free(&answer);
    return sent;
}

/* Each answer's message number, by the id of its path. */
void tw_user_files_begin_tick(tw_sim *sim) {
    tw_buffer *answers = &sim->user_file_answers;
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(USER_FILE) && message->size >= sizeof(answer_head)) {
            if (!tw_id_index_add(answers, ((const answer_head *)message->data)->path, (uint64_t)i)) {
                TW_WARN_ONCE("there is not enough memory for the user files that have arrived");
            }
        }
    }
    tw_id_index_sort(answers);
}

bool tw_user_file_arrived(const tw_sim *sim, const char *path, tw_bytes *contents) {
    *contents = (tw_bytes){0};
    const tw_id_row *first;
    if (tw_id_index_find(&sim->user_file_answers, tw_id_of(path), &first) == 0) {
        return false;
    }
    const tw_message *message = tw_message_at(sim, (int)first->value);
    const answer_head *head = message->data;
    if (head->found) {
        const tw_bytes file = {(const uint8_t *)(head + 1), message->size - sizeof *head};
        *contents = (tw_bytes){file.bytes, tw_attachment_start(file)};
        tw_attachment_keep(sim, (tw_bytes){file.bytes + contents->size, file.size - contents->size});
    }
    return true;
}
