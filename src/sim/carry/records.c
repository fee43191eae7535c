#include "sim/carry/records.h"

#include <string.h>

#include "sim/private.h"

static const tw_type word = {"uint32_t", TW_TYPE_UNSIGNED, .size = 4};
static const tw_type whole = {"int32_t", TW_TYPE_SIGNED, .size = 4};
static const tw_type real = {"float", TW_TYPE_FLOAT, .size = 4};

#define ONE(Record, member, type) \
    { #member, &(type), offsetof(Record, member) }
#define MANY(Record, member, type)                                                             \
    {                                                                                          \
#member, &(const tw_type){"", TW_TYPE_ARRAY, .size = sizeof((Record *)0)->member,      \
                                                     .count = sizeof((Record *)0)->member / 4, \
                                                     .item = &(type) },                        \
                                                     offsetof(Record, member)                  \
    }

static const tw_member engine_members[] = {ONE(tw_engine_record, tick, word),
                                           ONE(tw_engine_record, tick_rate, word),
                                           ONE(tw_engine_record, last_process, word),
                                           MANY(tw_engine_record, random, word),
                                           MANY(tw_engine_record, bus_volumes, real),
                                           ONE(tw_engine_record, preload, word),
                                           MANY(tw_engine_record, device_players, word),
                                           ONE(tw_engine_record, capturing, word)};
static const tw_member scene_members[] = {ONE(tw_scene_record, name, word),
                                          ONE(tw_scene_record, ticks, word)};
static const tw_member loop_members[] = {
    ONE(tw_loop_record, slot, word),       MANY(tw_loop_record, path, word),
    ONE(tw_loop_record, instance, whole),  ONE(tw_loop_record, scene_depth, word),
    ONE(tw_loop_record, start_tick, word), ONE(tw_loop_record, volume, real),
    ONE(tw_loop_record, pan, real),        ONE(tw_loop_record, pitch, real),
    ONE(tw_loop_record, fade, real)};
static const tw_member bot_members[] = {ONE(tw_bot_record, player, word), ONE(tw_bot_record, name, word),
                                        ONE(tw_bot_record, connected, word),
                                        MANY(tw_bot_record, axes, whole)};
static const tw_member held_members[] = {ONE(tw_held_record, player, word),
                                         ONE(tw_held_record, action, word)};
static const tw_member listener_members[] = {ONE(tw_listener_record, name, word),
                                             ONE(tw_listener_record, is_on, word)};
static const tw_member process_members[] = {
    ONE(tw_process_record, id, word),         ONE(tw_process_record, after, word),
    ONE(tw_process_record, kind, word),       ONE(tw_process_record, family, word),
    ONE(tw_process_record, phase, word),      ONE(tw_process_record, depth, word),
    ONE(tw_process_record, job_status, word), ONE(tw_process_record, due, word),
    ONE(tw_process_record, ticks, whole),     ONE(tw_process_record, length, whole),
    ONE(tw_process_record, progress, real),   ONE(tw_process_record, target, word),
    ONE(tw_process_record, floats, word),     ONE(tw_process_record, easing, word),
    MANY(tw_process_record, from, real),      MANY(tw_process_record, to, real)};
static const tw_member event_members[] = {ONE(tw_event_record, type, word), ONE(tw_event_record, tick, word)};
static const tw_member cursor_members[] = {
    ONE(tw_cursor_record, player, word),     MANY(tw_cursor_record, path, word),
    ONE(tw_cursor_record, frame, whole),     MANY(tw_cursor_record, hot_spot, real),
    ONE(tw_cursor_record, scale, real),      ONE(tw_cursor_record, shape, word),
    ONE(tw_cursor_record, is_captured, word)};

#define RECORDS(path, Record, rows)                                                                     \
    {                                                                                                   \
        (path), TW_TYPE_ARRAY, .item = &(const tw_type) {                                               \
#Record, TW_TYPE_STRUCT, .size = sizeof(Record), .count = TW_COUNT(rows), .members = (rows) \
        }                                                                                               \
    }

static const tw_type types[TW_RECORDS_COUNT] = {
    [TW_RECORDS_ENGINE] = RECORDS("@engine", tw_engine_record, engine_members),
    [TW_RECORDS_SCENES] = RECORDS("@scenes", tw_scene_record, scene_members),
    [TW_RECORDS_LOOPS] = RECORDS("@loops", tw_loop_record, loop_members),
    [TW_RECORDS_BOTS] = RECORDS("@bots", tw_bot_record, bot_members),
    [TW_RECORDS_HELD] = RECORDS("@held", tw_held_record, held_members),
    [TW_RECORDS_LISTENERS] = RECORDS("@listeners", tw_listener_record, listener_members),
    [TW_RECORDS_PROCESSES] = RECORDS("@processes", tw_process_record, process_members),
    [TW_RECORDS_EVENTS] = RECORDS("@events", tw_event_record, event_members),
    [TW_RECORDS_CURSORS] = RECORDS("@cursors", tw_cursor_record, cursor_members)};

const tw_type *tw_records_type(tw_records_key key) {
    return &types[key];
}

#define ADD(records, ...) tw_buffer_append((records), &(__VA_ARGS__), sizeof(__VA_ARGS__))

static void list_engine(const tw_sim *sim, tw_buffer *records) {
    const tw_engine_state *engine = sim->engine;
    tw_engine_record record = {engine->tick, (uint32_t)sim->game.tick_rate, engine->last_process,
                               .preload = engine->requests.preload, .capturing = engine->requests.capturing};
    memcpy(record.random, &engine->random, sizeof record.random);
    memcpy(record.bus_volumes, engine->bus_volumes, sizeof record.bus_volumes);
    for (int i = 0; i < TW_COUNT(record.device_players); i++) {
        record.device_players[i] = engine->requests.device_players[i];
    }
    ADD(records, record);
}

static void list_scenes(const tw_sim *sim, tw_buffer *records) {
    for (int level = 0; level < sim->engine->scene_depth; level++) {
        ADD(records, (tw_scene_record){sim->engine->scenes[level].name, sim->engine->scenes[level].ticks});
    }
}

static void list_loops(const tw_sim *sim, tw_buffer *records) {
    for (uint32_t slot = 0; slot < TW_MAX_LOOPS; slot++) {
        const tw_loop_state *loop = &sim->engine->loops[slot];
        if (!tw_kept_is_empty(loop->path) || loop->fade != 0) {
            ADD(records, (tw_loop_record){slot,
                                          {loop->path.mark, loop->path.hash[0], loop->path.hash[1]},
                                          loop->instance,
                                          (uint32_t)loop->scene_depth,
                                          loop->start_tick,
                                          loop->volume,
                                          loop->pan,
                                          loop->pitch,
                                          loop->fade});
        }
    }
}

static void list_bots(const tw_sim *sim, tw_buffer *records) {
    for (uint32_t player = 0; player < TW_MAX_PLAYERS; player++) {
        const tw_controller *controller = &sim->engine->bot_controllers[player];
        tw_bot_record record = {player, sim->engine->bots[player], controller->connected};
        for (int axis = 0; axis < TW_AXIS_COUNT; axis++) {
            record.axes[axis] = (int32_t)controller->axes[axis];
        }
        if (record.name != 0 || record.connected != 0) {
            ADD(records, record);
        }
    }
}

static void list_held(const tw_sim *sim, tw_buffer *records) {
    for (uint32_t player = 0; player < TW_MAX_PLAYERS; player++) {
        for (int action = 0; action < sim->actions.count; action++) {
            if (tw_bit_at(sim->engine->bot_controllers[player].actions, action)) {
                ADD(records, (tw_held_record){player, sim->actions.ids[action]});
            }
        }
    }
}

static void list_listeners(const tw_sim *sim, tw_buffer *records) {
    const tw_id *names = (const tw_id *)(const void *)sim->switched.bytes;
    for (size_t i = 0; i < sim->switched.size / sizeof *names; i++) {
        const int row = tw_names_find(&sim->listener_names, names[i]);
        if (row >= 0) {
            ADD(records, (tw_listener_record){names[i], sim->game.listeners.rows[row].off});
        }
    }
}

static void list_processes(const tw_sim *sim, tw_buffer *records) {
    for (int i = 0; i < tw_process_count(sim); i++) {
        const tw_process_state *process = tw_process_at(sim, i);
        tw_process_record record = {process->id,    process->after,  process->kind,       process->family,
                                    process->phase, process->depth,  process->job_status, process->due,
                                    process->ticks, process->length, process->progress};
        if (process->family == TW_PROCESS_TWEEN) {
            tw_tween_data tween;
            memcpy(&tween, process->data, sizeof tween);
            record.target = tween.offset;
            record.floats = tween.count;
            record.easing = tween.easing;
            memcpy(record.from, tween.from, sizeof record.from);
            memcpy(record.to, tween.to, sizeof record.to);
        } else if (process->family == TW_PROCESS_FADE) {
            tw_fade_data fade;
            memcpy(&fade, process->data, sizeof fade);
            record.kind = fade.path;
            record.from[0] = fade.from;
            record.to[0] = fade.to;
        }
        if (process->phase != TW_PHASE_ENDED) {
            ADD(records, record);
        }
    }
}

static void list_events(const tw_sim *sim, tw_buffer *records) {
    for (size_t at = 0; at < sim->events.size;) {
        const tw_queued_event *event = (const tw_queued_event *)(const void *)(sim->events.bytes + at);
        ADD(records, (tw_event_record){event->type, event->tick});
        at += sizeof *event + (size_t)tw_piece_size(event->size);
    }
}

static void list_cursors(const tw_sim *sim, tw_buffer *records) {
    for (uint32_t player = 0; player < TW_MAX_PLAYERS; player++) {
        const tw_cursor_state *cursor = &sim->engine->requests.cursors[player];
        if (!tw_kept_is_empty(cursor->path) || cursor->shape != 0 || cursor->is_captured != 0) {
            ADD(records, (tw_cursor_record){player,
                                            {cursor->path.mark, cursor->path.hash[0], cursor->path.hash[1]},
                                            cursor->frame,
                                            {cursor->hot_spot.x, cursor->hot_spot.y},
                                            cursor->scale,
                                            cursor->shape,
                                            cursor->is_captured});
        }
    }
}

void tw_export_records(tw_carrier *carrier, tw_image *image, const tw_sim *sim) {
    static void (*const listers[TW_RECORDS_COUNT])(const tw_sim *, tw_buffer *) = {
        list_engine,    list_scenes,    list_loops,  list_bots,   list_held,
        list_listeners, list_processes, list_events, list_cursors};
    tw_buffer records = {0};
    for (uint32_t key = 0; key < TW_RECORDS_COUNT; key++) {
        tw_buffer_clear(&records);
        listers[key](sim, &records);
        uint8_t *bytes = records.size > 0 ? tw_image_allocate(image, records.size) : NULL;
        if (bytes != NULL) {
            memcpy(bytes, records.bytes, records.size);
        }
        const tw_state_part part = {TW_PART_RECORDS, (uint32_t)records.size, key, .type = &types[key],
                                    .bytes = bytes};
        if (records.failed || (records.size > 0 && (bytes == NULL || !tw_image_add(image, part)))) {
            tw_carrier_lacks_memory(carrier);
            break;
        }
    }
    tw_buffer_free(&records);
}
