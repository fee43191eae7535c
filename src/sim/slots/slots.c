/* The list of slots, the words for a failure, and the hooks by which a tick reaches the rest. */
#include <limits.h>

#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/slots/parts.h"

bool tw_slot_exists(const tw_sim *sim, const char *name) {
    return name != NULL && tw_named_row(&sim->slots.list, sizeof(tw_listed_slot), name) != NULL;
}

const char *tw_slot_name(const tw_sim *sim, int index) {
    const tw_buffer *list = &sim->slots.list;
    return index >= 0 && (size_t)index < list->size / sizeof(tw_listed_slot)
               ? (const char *)list->bytes + (size_t)index * sizeof(tw_listed_slot)
               : NULL;
}

const char *tw_slot_error(const tw_sim *sim) {
    return tw_buffer_text(&sim->slots.loads);
}

void tw_slot_note_failure(tw_sim *sim, const char *name, const char *verb, const char *cause) {
    tw_error words = {""};
    tw_fail(&words, "\"%s\" was not %s: %s", tw_utf8_shown(name, (char[TW_SHOWN_TEXT]){0}), verb, cause);
    TW_ASSERT(sim->slots.loads.size >= sizeof words, "the call that failed made room for its words");
    memcpy(sim->slots.loads.bytes, &words, sizeof words);
}

bool tw_slot_begin_call(tw_sim *sim, const tw_field_table *fields, const char *name, const char *caller) {
    if (name == NULL || !(sim->is_ticking || sim->is_standalone)) {
        TW_MISUSE(caller, name == NULL ? "it needs a name" : "a running game may call it only in a tick");
        return false;
    }
    if (sim->game.internal.fields == NULL) {
        sim->game.internal.fields = fields;
    }
    tw_buffer *loads = &sim->slots.loads;
    if (loads->size == 0 && !tw_buffer_append(loads, &(tw_error){""}, sizeof(tw_error))) {
        TW_WARN_ONCE("there is not enough memory for slots");
        return false;
    }
    memset(loads->bytes, 0, sizeof(tw_error));
    return true;
}

bool tw_slot_check_name(const char *name, tw_error *error) {
    return tw_is_slot_name(name) || tw_fail(error, "a name is 1 to %d bytes of UTF-8", TW_MAX_SLOT_NAME);
}

bool tw_slot_type_at(const tw_sim *sim, tw_id site, uint32_t size, const tw_type **type, tw_error *error) {
    const tw_root *root = tw_fields_root(sim->game.internal.fields, site);
    *type = root != NULL ? root->type : NULL;
    return (*type != NULL && tw_type_fits(*type, size)) ||
           tw_fail(error, "the game's field table does not have the struct's type");
}

bool tw_slot_check_whole(const tw_sim *sim, tw_error *error) {
    if (sim->game.state_size > 0 && tw_fields_game(sim->game.internal.fields, &sim->game) == NULL) {
        return tw_fail(error, "the game's field table does not have the type of its state");
    }
    return !tw_library_is_used(sim) || sim->game.rebuild_libraries != NULL ||
           tw_fail(error, TW_SLOT_HAS_LIBRARIES);
}

bool tw_send_slot_list(tw_frame *frame, const tw_sim *sim, const tw_buffer *list) {
    return !tw_slot_lists_differ(list, tw_sim_table(sim, TW_TABLE_SLOTS)) ||
           tw_send(frame, TW_SLOT_LIST_MESSAGE, list->bytes, list->size);
}

bool tw_send_slot(tw_frame *frame, const tw_effect *read, bool found, tw_bytes body) {
    const tw_slot_answer answer = {tw_slot_name_from(read->name), found, read->is_whole};
    return tw_send_with_head(frame, TW_SLOT_MESSAGE, &answer, sizeof answer, body);
}

static void take_list(tw_sim *sim, tw_bytes list) {
    tw_buffer *own = &sim->slots.list;
    if (!tw_slot_lists_differ(own, list) || !tw_slot_list_is_valid(list)) {
        return;
    }
    tw_buffer_clear(own);
    if (!tw_buffer_append(own, list.bytes, list.size)) {
        TW_WARN_ONCE("there is not enough memory for the list of slots");
    }
}

static void begin_tick(tw_sim *sim) {
    sim->slots.saves.size = 0;
    /* A snapshot that was restored has brought back the list of its own time. */
    if (sim->is_standalone) {
        take_list(sim, (tw_bytes){sim->slots.shelf.list.bytes, sim->slots.shelf.list.size});
    }
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_SLOT_LIST_MESSAGE)) {
            take_list(sim, (tw_bytes){message->data, message->size});
        }
    }
    tw_slot_take_loads(sim);
}

static void end_tick(tw_sim *sim) {
    tw_slot_take_saves(sim, INT_MAX);
    tw_slot_send_loads(sim);
}

static void close_slots(tw_sim *sim) {
    tw_shelf_free(&sim->slots.shelf);
    tw_buffer_free(&sim->slots.saves);
}

const tw_slot_hooks tw_slot_hook_table = {begin_tick, tw_slot_take_saves,   tw_slot_doom_loads,
                                          end_tick,   tw_slot_repeat_loads, close_slots};
