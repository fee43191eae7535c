#include <string.h>

#include <tickwell/internal/menu_workings.h>
#include <tickwell/internal/warnings.h>

#include "sim/private.h"

enum { MAX_NESTING = 256, QUEUE_LIMIT = 1 << 26 };

static size_t room_for(size_t size) {
    return sizeof(tw_queued_event) + (size_t)tw_piece_size(size);
}

bool tw_events_prepare(tw_sim *sim, tw_error *error) {
    tw_listener_table listeners = sim->game.listeners;
    if (!tw_names_gather(&sim->listener_names, &sim->game, listeners, error)) {
        return false;
    }
    sim->listener_keys = tw_alloc((size_t)listeners.count * sizeof *sim->listener_keys);
    if (sim->listener_keys == NULL) {
        return tw_fail(error, "not enough memory for the game's events");
    }
    for (int row = 0; row < listeners.count; row++) {
        const tw_listener *listener = &listeners.rows[row];
        sim->listener_keys[row] = (tw_listener_key){tw_id_of(listener->type), tw_id_of(listener->scene)};
        if (listener->type == NULL || listener->handle == NULL) {
            return tw_fail(error, "the listener \"%s\" needs a .type and a .handle", listener->name);
        }
        if (listener->scene != NULL && tw_names_find(&sim->scene_names, tw_id_of(listener->scene)) < 0) {
            return tw_fail(
                error, "the listener \"%s\" is for the scene \"%s\", which the game's .scenes does not have",
                listener->name, listener->scene);
        }
    }
    return true;
}

void tw_events_free(tw_sim *sim) {
    tw_free(sim->listener_keys, (size_t)sim->game.listeners.count * sizeof *sim->listener_keys);
    tw_names_free(&sim->listener_names);
}

/* NULL if the listener is as its row has it. */
static tw_id *find_switched(const tw_sim *sim, int row) {
    tw_id *switched = (tw_id *)(void *)sim->switched.bytes;
    for (size_t i = 0; i < sim->switched.size / sizeof(tw_id); i++) {
        if (switched[i] == sim->listener_names.ids[row]) {
            return &switched[i];
        }
    }
    return NULL;
}

static bool is_on(const tw_sim *sim, int row) {
    return sim->game.listeners.rows[row].off == (find_switched(sim, row) != NULL);
}

bool tw_sim_listens_to(const tw_sim *sim, const char *type) {
    bool listens = false;
    for (int row = 0; row < sim->game.listeners.count && !listens; row++) {
        const tw_listener_key key = sim->listener_keys[row];
        bool is_there = key.scene == 0;
        for (int level = 0; level < sim->engine->scene_depth; level++) {
            is_there = is_there || sim->engine->scenes[level].name == key.scene;
        }
        listens = key.type == tw_id_of(type) && is_there && is_on(sim, row);
    }
    return listens;
}

void tw_listen(tw_sim *sim, const char *listener, bool on) {
    int row = tw_names_require(&sim->listener_names, listener, __func__);
    if (row < 0 || is_on(sim, row) == on) {
        return;
    }
    tw_id *found = find_switched(sim, row);
    if (found != NULL) {
        sim->switched.size -= sizeof(tw_id);
        memmove(found, sim->switched.bytes + sim->switched.size, sizeof(tw_id));
    } else {
        tw_buffer_append(&sim->switched, &sim->listener_names.ids[row], sizeof(tw_id));
    }
}

static bool offer(tw_sim *sim, const tw_event *event, tw_id scene) {
    for (int row = 0; row < sim->game.listeners.count; row++) {
        tw_listener_key key = sim->listener_keys[row];
        if (key.type == event->type && key.scene == scene && is_on(sim, row)) {
            tw_input_note_event(sim, event);
            if (sim->game.listeners.rows[row].handle(sim, event)) {
                return true;
            }
        }
    }
    return false;
}

static bool stands_higher(const tw_engine_state *engine, int level) {
    for (int above = level + 1; above < engine->scene_depth; above++) {
        if (engine->scenes[above].name == engine->scenes[level].name) {
            return true;
        }
    }
    return false;
}

/* A release goes through a modal scene, so that what was held when it opened does not stick. */
static bool stops_at(const tw_scene *scene, const tw_event *event) {
    const tw_input_event *input = event->payload;
    return scene->modal && event->size == sizeof *input &&
           (event->type == tw_id_of(TW_EVENT_KEY) || event->type == tw_id_of(TW_EVENT_POINTER)) &&
           (input->down || input->control == TW_CONTROL_NONE);
}

static bool dispatch(tw_sim *sim, const tw_event *event) {
    const tw_engine_state *engine = sim->engine;
    for (int level = engine->scene_depth - 1; level >= 0; level--) {
        tw_caller before = tw_sim_act_for(sim, level + 1);
        bool absorbed = !stands_higher(engine, level) && offer(sim, event, engine->scenes[level].name);
        sim->caller = before;
        if (absorbed) {
            return true;
        }
        if (stops_at(tw_sim_scene(sim, level), event)) {
            break;
        }
    }
    return offer(sim, event, 0);
}

bool tw_typed_trigger(const char *site, tw_sim *sim, const char *type, const void *payload, size_t size) {
    /* Every later one is posted too, or listeners that each trigger two would never return. */
    sim->triggers_are_posted = sim->trigger_depth >= (sim->triggers_are_posted ? 1 : MAX_NESTING);
    if (sim->triggers_are_posted) {
        TW_WARN_ONCE(
            "listeners have triggered \"%s\" %d deep, so the rest of that chain is posted for the next tick",
            type, MAX_NESTING);
        tw_typed_post(site, sim, type, payload, size);
        return false;
    }
    sim->trigger_depth++;
    size = payload != NULL ? size : 0;
    bool absorbed = dispatch(sim, &(tw_event){tw_id_of(type), sim->engine->tick, (uint32_t)size, payload});
    sim->trigger_depth--;
    return absorbed;
}

bool tw_typed_post(const char *site, tw_sim *sim, const char *type, const void *payload, size_t size) {
    tw_buffer *queue = &sim->events;
    const uint32_t limit = sim->game.event_size > QUEUE_LIMIT ? sim->game.event_size : QUEUE_LIMIT;
    size = payload != NULL ? size : 0;
    if (size > limit || queue->size + sizeof(tw_queued_event) + tw_piece_size(size) > limit) {
        TW_WARN_ONCE("the event \"%s\" was dropped: one tick may post %u MiB of events", type, limit >> 20);
        return false;
    }
    const tw_id id = tw_site_id(site);
    if (!tw_buffer_reserve(queue, room_for(size)) || !tw_buffer_append(&sim->event_sites, &id, sizeof id)) {
        return false;
    }
    tw_queued_event *queued = memset(queue->bytes + queue->size, 0, room_for(size));
    *queued = (tw_queued_event){tw_id_of(type), sim->engine->tick, (uint32_t)size};
    if (size > 0) {
        memcpy(queued + 1, payload, size);
    }
    queue->size += room_for(size);
    return true;
}

bool(tw_trigger_bytes)(tw_sim *sim, const char *type, const void *payload, size_t size) {
    return tw_typed_trigger(NULL, sim, type, payload, size);
}

bool(tw_post_bytes)(tw_sim *sim, const char *type, const void *payload, size_t size) {
    return tw_typed_post(NULL, sim, type, payload, size);
}

const void *tw_payload_of_size(const tw_event *event, size_t size) {
    if (event->size != size) {
        TW_MISUSE("tw_payload", "the payload has %u bytes, and that type has %zu", event->size, size);
    }
    return event->payload;
}

/* These events name no player, so they are player 0's. */
static void trigger_input(tw_sim *sim) {
    tw_vec2 pointer = sim->inputs[0].pointer_before;
    const tw_change *next;
    for (size_t i = 0; (next = tw_frame_change(sim->frame, i)) != NULL; i++) {
        const tw_change change = *next;
        if (change.player != 0 || change.earlier) {
            continue;
        }
        if (change.kind == TW_CHANGE_POINTER) {
            pointer = tw_pointer_place(change.x, change.y);
            tw_trigger(sim, TW_EVENT_POINTER, &(tw_input_event){.pointer = pointer});
        } else if (change.kind == TW_CHANGE_KEY && !tw_is_menu_key(change.code)) {
            tw_input_event event = {(tw_control)change.code, change.x != 0, .pointer = pointer};
            tw_trigger(sim, change.code >= TW_MOUSE_LEFT ? TW_EVENT_POINTER : TW_EVENT_KEY, &event);
        }
    }
}

void tw_events_deliver(tw_sim *sim) {
    /* The two change places, so what the listeners post waits for the next tick, and moves no payload. */
    const tw_buffer due = sim->events;
    sim->events = sim->due_events;
    sim->due_events = due;
    tw_buffer_clear(&sim->events);
    tw_buffer_clear(&sim->event_sites);
    if (sim->game.listeners.count == 0) {
        return;
    }
    for (size_t at = 0; at < sim->due_events.size;) {
        const tw_queued_event *queued = (const tw_queued_event *)(const void *)(sim->due_events.bytes + at);
        dispatch(sim, &(tw_event){queued->type, queued->tick, queued->size, queued + 1});
        at += room_for(queued->size);
    }
    trigger_input(sim);
}
