/* A load's progress, from the call to the tick that its answer arrives in. It is kept in a table, so a
 * snapshot from between the two finishes it. */
#include <tickwell/internal/warnings.h>

#include "sim/slots/parts.h"

enum { ASKED, SENT, LOADED, FAILED };

typedef struct tw_slot_request {
    tw_slot_name_text name;
    uint32_t phase;
    /* The rest is zero for all of state. */
    tw_id site;
    tw_offset place; /* Zero once it has been released. */
    uint32_t size;
    uint32_t layout; /* Of the game that asked. A live edit may move the place. */
} tw_slot_request;

static size_t request_count(const tw_sim *sim) {
    const size_t size = sim->slots.loads.size;
    return size > 0 ? (size - sizeof(tw_error)) / sizeof(tw_slot_request) : 0;
}

static tw_slot_request *request_at(const tw_sim *sim, size_t index) {
    return (tw_slot_request *)(void *)(sim->slots.loads.bytes + sizeof(tw_error)) + index;
}

static bool is_whole(const tw_slot_request *request) {
    return request->site == 0;
}

static uint32_t layout_of(const tw_field_table *fields) {
    uint64_t hash = 0;
    for (uint32_t i = 0; fields != NULL && i < fields->type_count; i++) {
        const tw_type *type = &fields->types[i];
        hash = tw_hash(&type->size, sizeof type->size, hash);
        for (uint32_t row = 0; type->members != NULL && row < type->count; row++) {
            const tw_member *member = &type->members[row];
            hash = tw_hash(member->name, strlen(member->name), hash + member->offset);
        }
    }
    return (uint32_t)hash;
}

/* Asking */

static bool is_repeat(const tw_slot_request *request, const tw_slot_request *earlier) {
    return earlier->phase <= SENT && earlier->site == request->site && earlier->place == request->place &&
           strcmp(earlier->name.text, request->name.text) == 0;
}

static void ask(tw_sim *sim, const char *name, tw_slot_request request) {
    /* A bad name can't be sent. It is no slot's, and so fails in the next tick as an empty one. */
    request.name = tw_slot_name_from(tw_is_slot_name(name) ? name : "");
    request.phase = sim->is_ticking ? ASKED : SENT;
    for (size_t i = 0; i < request_count(sim); i++) {
        if (is_repeat(&request, request_at(sim, i))) {
            return;
        }
    }
    const bool has_room = request_count(sim) < (size_t)2 * TW_MAX_SLOTS;
    if (!has_room || !tw_buffer_append(&sim->slots.loads, &request, sizeof request)) {
        tw_slot_note_failure(sim, name, "loaded",
                             has_room ? TW_SLOT_NEEDS_MEMORY : "too many loads are waiting");
        TW_WARN_ONCE("the slot %s", tw_slot_error(sim));
    }
}

void tw_typed_slot_load(const tw_field_table *fields, tw_sim *sim, const char *name) {
    if (tw_slot_begin_call(sim, fields, name, "tw_slot_load")) {
        ask(sim, name, (tw_slot_request){0});
    }
}

/* Zero if it is not in the block or the annex. */
static tw_offset place_of(const tw_sim *sim, const void *value, size_t size) {
    const uintptr_t offset = (uintptr_t)value - (uintptr_t)sim->block;
    uint32_t in_annex;
    if (offset >= sim->view.game_offset && offset <= sim->engine->used &&
        size <= sim->engine->used - offset) {
        return (tw_offset)offset;
    }
    return tw_region_find(&sim->annex, value, size, &in_annex) ? TW_ANNEX + in_annex : 0;
}

void tw_typed_slot_load_struct(const char *site, const tw_field_table *fields, tw_sim *sim, const char *name,
                               void *value, size_t size) {
    const tw_offset place = place_of(sim, value, size);
    if (place == 0) {
        TW_MISUSE("tw_slot_load_struct",
                  "the struct must be in the game's struct, a scene's state or the arena");
    } else if (tw_slot_begin_call(sim, fields, name, "tw_slot_load_struct")) {
        ask(sim, name,
            (tw_slot_request){.site = tw_site_id(site),
                              .place = place,
                              .size = (uint32_t)size,
                              .layout = layout_of(sim->game.internal.fields)});
    }
}

void tw_slot_doom_loads(tw_sim *sim, const tw_scene_entry *scene) {
    const tw_scene_entry arena = {.arena_mark = (uint32_t)sim->view.game_offset + sim->game.state_size};
    for (size_t i = 0; i < request_count(sim); i++) {
        if (tw_goes_with_scene(scene != NULL ? scene : &arena, request_at(sim, i)->place)) {
            request_at(sim, i)->place = 0;
        }
    }
}

static tw_effect read_for(const tw_slot_request *request) {
    return (tw_effect){TW_EFFECT_READ_SLOT, TW_ROLE_HOST, request->name.text, .is_whole = is_whole(request)};
}

void tw_slot_send_loads(tw_sim *sim) {
    for (size_t i = 0; i < request_count(sim); i++) {
        tw_slot_request *request = request_at(sim, i);
        if (request->phase == ASKED && tw_sim_add_effect(sim, read_for(request))) {
            request->phase = SENT;
        }
    }
}

void tw_slot_repeat_loads(const tw_sim *sim, tw_outlet outlet) {
    for (size_t i = 0; i < request_count(sim); i++) {
        if (request_at(sim, i)->phase == SENT) {
            const tw_effect read = read_for(request_at(sim, i));
            outlet.carry_out(outlet.user, &read);
        }
    }
}

/* Answers */

static bool open_for(tw_sim *sim, const tw_slot_request *request, tw_bytes file, tw_error *error) {
    if (is_whole(request)) {
        return tw_slot_check_whole(sim, error) && tw_slot_open(sim, file, NULL, 0, NULL, error);
    }
    if (request->place == 0) {
        return tw_fail(error, "the memory that it was to go in has been released");
    }
    if (request->layout != layout_of(sim->game.internal.fields)) {
        return tw_fail(error, "the game's structs changed while it was being read");
    }
    const tw_type *type;
    return tw_slot_type_at(sim, request->site, request->size, &type, error) &&
           tw_slot_open(sim, file, tw_state_at(sim, request->place), request->size, type, error);
}

static void finish(tw_sim *sim, size_t index, bool found, tw_bytes body) {
    /* The game's hooks may ask for more, which moves the table. */
    const tw_slot_request request = *request_at(sim, index);
    tw_error error = {""};
    if (!found) {
        tw_fail(&error, "%.*s", (int)(body.size < sizeof error ? body.size : sizeof error), body.bytes);
    }
    const bool loaded =
        tw_slot_check_name(request.name.text, &error) && found && open_for(sim, &request, body, &error);
    request_at(sim, index)->phase = loaded ? LOADED : FAILED;
    if (!loaded) {
        tw_slot_note_failure(sim, request.name.text, "loaded", error.message);
    }
    /* Asking for a slot that may not be there is ordinary. */
    if (!loaded && strcmp(error.message, TW_SLOT_IS_MISSING) != 0) {
        TW_WARN_ONCE("the slot %s", tw_slot_error(sim));
    }
}

static void take_answer(tw_sim *sim, const tw_message *message) {
    const tw_slot_answer *answer = message->data;
    if (message->size < sizeof *answer || answer->name.text[TW_MAX_SLOT_NAME] != '\0') {
        return;
    }
    for (size_t i = 0; i < request_count(sim); i++) {
        const tw_slot_request *request = request_at(sim, i);
        if (request->phase == SENT && is_whole(request) == (answer->is_whole != 0) &&
            strcmp(request->name.text, answer->name.text) == 0) {
            finish(sim, i, answer->found != 0,
                   (tw_bytes){(const uint8_t *)(answer + 1), message->size - sizeof *answer});
            break;
        }
    }
    if (answer->is_whole != 0) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_SLOT_ANSWERED, TW_ROLE_HOST});
    }
}

static void answer_from_shelf(tw_sim *sim, size_t index) {
    const tw_held_slot *held =
        tw_named_row(&sim->slots.shelf.held, sizeof *held, request_at(sim, index)->name.text);
    finish(sim, index, held != NULL,
           held != NULL ? (tw_bytes){held->file.bytes, held->file.size}
                        : (tw_bytes){(const uint8_t *)TW_SLOT_IS_MISSING, strlen(TW_SLOT_IS_MISSING)});
}

void tw_slot_take_loads(tw_sim *sim) {
    size_t kept = 0;
    const size_t count = request_count(sim);
    for (size_t i = 0; i < count; i++) {
        if (request_at(sim, i)->phase <= SENT) {
            *request_at(sim, kept++) = *request_at(sim, i);
        }
    }
    sim->slots.loads.size -= (count - kept) * sizeof(tw_slot_request);
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_SLOT_MESSAGE)) {
            take_answer(sim, message);
        }
    }
    for (size_t i = 0; sim->is_standalone && i < kept; i++) {
        if (request_at(sim, i)->phase == SENT) {
            answer_from_shelf(sim, i);
        }
    }
}

static bool has_ended_as(const tw_sim *sim, const char *name, uint32_t phase) {
    /* A load that had a bad name was kept under the empty one. */
    name = name == NULL || tw_is_slot_name(name) ? name : "";
    for (size_t i = 0; i < request_count(sim); i++) {
        const tw_slot_request *request = request_at(sim, i);
        if (request->phase == phase && (name == NULL || strcmp(request->name.text, name) == 0)) {
            return true;
        }
    }
    return false;
}

bool tw_slot_loaded(const tw_sim *sim, const char *name) {
    return has_ended_as(sim, name, LOADED);
}

bool tw_slot_failed(const tw_sim *sim, const char *name) {
    return has_ended_as(sim, name, FAILED);
}
