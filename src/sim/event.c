#include <string.h>

#include <tickwell/debug.h>

#include "sim/sim.h"

enum { ALIGNMENT = 16, MAX_NESTING = 32 };

/* Stands before each payload in the queue. */
typedef struct Queued {
    tw_id type;
    uint32_t tick, size, unused;
} Queued;

static size_t room_for(size_t size) {
    return sizeof(Queued) + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

bool tw_events_prepare(tw_sim *sim, tw_error *error) {
    tw_listener_table listeners = sim->game.listeners;
    if (!tw_names_gather(&sim->listener_names, &sim->game, listeners, error)) {
        return false;
    }
    sim->listener_keys = tw_alloc((size_t)listeners.count * sizeof *sim->listener_keys);
    if (sim->listener_keys == NULL || !tw_buffer_reserve(&sim->due_events, sim->game.event_size)) {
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
    tw_buffer_free(&sim->due_events);
    tw_free(sim->listener_keys, (size_t)sim->game.listeners.count * sizeof *sim->listener_keys);
    tw_names_free(&sim->listener_names);
}

/* State lists the listeners that are not as their rows have them. NULL if this one is not among them. */
static tw_id *find_switched(const tw_sim *sim, int row) {
    tw_values table = sim->tables[TW_TABLE_SWITCHED];
    tw_id *switched = (tw_id *)(void *)table.bytes;
    for (size_t i = 0; i < *table.size / sizeof(tw_id); i++) {
        if (switched[i] == sim->listener_names.ids[row]) {
            return &switched[i];
        }
    }
    return NULL;
}

static bool is_on(const tw_sim *sim, int row) {
    return sim->game.listeners.rows[row].off == (find_switched(sim, row) != NULL);
}

void tw_listen(tw_sim *sim, const char *listener, bool on) {
    int row = tw_names_require(&sim->listener_names, listener, __func__);
    if (row < 0 || is_on(sim, row) == on) {
        return;
    }
    tw_values table = sim->tables[TW_TABLE_SWITCHED];
    tw_id *end = (tw_id *)(void *)(table.bytes + *table.size);
    tw_id *found = find_switched(sim, row);
    if (found != NULL) {
        *found = end[-1];
        *table.size -= (uint32_t)sizeof(tw_id);
    } else {
        *end = sim->listener_names.ids[row];
        *table.size += (uint32_t)sizeof(tw_id);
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

bool tw_trigger_bytes(tw_sim *sim, const char *type, const void *payload, size_t size) {
    TW_ASSERT(sim->trigger_depth < MAX_NESTING, "listeners keep triggering \"%s\"; post it instead", type);
    if (sim->trigger_depth >= MAX_NESTING) {
        return false;
    }
    sim->trigger_depth++;
    size = payload != NULL ? size : 0;
    bool absorbed = dispatch(sim, &(tw_event){tw_id_of(type), sim->engine->tick, (uint32_t)size, payload});
    sim->trigger_depth--;
    return absorbed;
}

bool tw_post_bytes(tw_sim *sim, const char *type, const void *payload, size_t size) {
    tw_values queue = sim->tables[TW_TABLE_EVENTS];
    size = payload != NULL ? size : 0;
    if (size > queue.capacity || room_for(size) > queue.capacity - *queue.size) {
        return false;
    }
    Queued *queued = memset(queue.bytes + *queue.size, 0, room_for(size));
    *queued = (Queued){tw_id_of(type), sim->engine->tick, (uint32_t)size};
    if (size > 0) {
        memcpy(queued + 1, payload, size);
    }
    *queue.size += (uint32_t)room_for(size);
    return true;
}

const void *tw_payload_of_size(const tw_event *event, size_t size) {
    if (event->size != size) {
        TW_DEBUG_ONLY(tw_assert_failed("tw_payload", "the payload has %u bytes, and that type has %zu",
                                       event->size, size));
    }
    return event->payload;
}

static void trigger_input(tw_sim *sim) {
    const tw_change *changes = (const tw_change *)(const void *)sim->changes.bytes;
    tw_vec2 pointer = sim->input.pointer_before;
    for (size_t i = 0; i < sim->changes.size / sizeof *changes; i++) {
        tw_change change = changes[i];
        if (change.kind == TW_CHANGE_POINTER) {
            pointer = tw_v2((float)change.x / TW_POINTER_STEPS, (float)change.y / TW_POINTER_STEPS);
            tw_trigger(sim, TW_EVENT_POINTER, &(tw_input_event){.pointer = pointer});
        } else if (change.kind == TW_CHANGE_KEY) {
            tw_input_event event = {(tw_control)change.code, change.x != 0, .pointer = pointer};
            tw_trigger(sim, change.code >= TW_MOUSE_LEFT ? TW_EVENT_POINTER : TW_EVENT_KEY, &event);
        }
    }
}

void tw_events_deliver(tw_sim *sim) {
    tw_values queue = sim->tables[TW_TABLE_EVENTS];
    if (sim->game.listeners.count == 0) {
        *queue.size = 0;
        return;
    }
    /* The queue is emptied first, so what the listeners post waits for the next tick. */
    tw_buffer_clear(&sim->due_events);
    tw_buffer_append(&sim->due_events, queue.bytes, *queue.size);
    *queue.size = 0;
    for (size_t at = 0; at < sim->due_events.size;) {
        const Queued *queued = (const Queued *)(const void *)(sim->due_events.bytes + at);
        dispatch(sim, &(tw_event){queued->type, queued->tick, queued->size, queued + 1});
        at += room_for(queued->size);
    }
    trigger_input(sim);
}
