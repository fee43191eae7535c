#include "sim/drops.h"

#include <tickwell/debug.h>

#include "base/text.h"
#include "sim/private.h"

/* The message may be a stranger's, or from a damaged recording. */
static bool read_drop(const tw_sim *sim, const tw_message *message, tw_dropped_file *file) {
    if (message->name != tw_id_of(TW_DROP_MESSAGE) || message->size <= sizeof(tw_drop_head) ||
        message->player == TW_ANY_PLAYER) {
        return false;
    }
    const tw_drop_head *head = message->data;
    const char *name = (const char *)(head + 1);
    const size_t before_body = sizeof *head + strlen(name) + 1; /* A zero follows every message. */
    const bool is_private = tw_is_online(sim) && !sim->game.drops.shares_online;
    if (before_body > message->size || head->problem > TW_DROP_NOT_SHARED || !tw_utf8_is_valid(name) ||
        strpbrk(name, "/\\") != NULL || (is_private && head->problem != TW_DROP_NOT_SHARED)) {
        return false;
    }
    const uint8_t *body = (const uint8_t *)message->data + before_body;
    *file = (tw_dropped_file){name, tw_pointer_place(head->x, head->y), message->player,
                              .problem = (tw_drop_problem)head->problem};
    if (file->problem == TW_DROP_FINE) {
        file->contents = (tw_bytes){body, message->size - before_body};
    } else {
        file->error = (const char *)body;
    }
    return true;
}

bool tw_dropped_file_at(const tw_sim *sim, int index, tw_dropped_file *file) {
    TW_ASSERT(sim->game.drops.internal != NULL, "the game takes no files; give it .drops = TW_DROPS()");
    const tw_message *message;
    for (int i = 0; index >= 0 && (message = tw_message_at(sim, i)) != NULL; i++) {
        if (read_drop(sim, message, file) && index-- == 0) {
            return true;
        }
    }
    *file = (tw_dropped_file){.name = ""};
    return false;
}
