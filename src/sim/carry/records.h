/* The engine's own state, as an image has it. Each record has a type that names its members, so one may gain,
 * lose or move members, but a name must keep its meaning. */
#ifndef TW_SIM_CARRY_RECORDS_H
#define TW_SIM_CARRY_RECORDS_H

#include "sim/carry/carrier.h"
#include "sim/state.h"

/* Slots store these numbers. Each names an array of the records below. */
typedef enum tw_records_key {
    TW_RECORDS_ENGINE = 0,
    TW_RECORDS_SCENES = 1,
    TW_RECORDS_LOOPS = 2,
    TW_RECORDS_BOTS = 3,
    TW_RECORDS_HELD = 4,
    TW_RECORDS_LISTENERS = 5,
    TW_RECORDS_PROCESSES = 6,
    TW_RECORDS_EVENTS = 7,
    TW_RECORDS_CURSORS = 8,
    TW_RECORDS_COUNT
} tw_records_key;

typedef struct tw_engine_record {
    uint32_t tick, tick_rate, last_process;
    uint32_t random[2];
    float bus_volumes[TW_BUS_MASTER + 1];
    tw_id preload;
    uint32_t device_players[1 + TW_MAX_PADS];
    uint32_t capturing;
} tw_engine_record;

typedef struct tw_scene_record {
    tw_id name;
    uint32_t ticks;
} tw_scene_record;

typedef struct tw_loop_record {
    uint32_t slot;
    uint32_t path[3]; /* A tw_kept. */
    int32_t instance;
    uint32_t scene_depth, start_tick;
    float volume, pan, pitch, fade;
} tw_loop_record;

typedef struct tw_bot_record {
    uint32_t player;
    tw_id name;
    uint32_t connected;
    int32_t axes[TW_AXIS_COUNT];
} tw_bot_record;

/* An action that a bot holds down. */
typedef struct tw_held_record {
    uint32_t player;
    tw_id action;
} tw_held_record;

/* One that is not as its row has it. */
typedef struct tw_listener_record {
    tw_id name;
    uint32_t is_on;
} tw_listener_record;

/* Oldest first, which gives the order of those that wait for one process too. */
typedef struct tw_process_record {
    uint32_t id, after;
    tw_id kind; /* For a fade, its sound. */
    uint32_t family, phase, depth, job_status, due;
    int32_t ticks, length;
    float progress;
    uint32_t target, floats, easing;
    float from[2], to[2];
} tw_process_record;

typedef struct tw_event_record {
    tw_id type;
    uint32_t tick;
} tw_event_record;

typedef struct tw_cursor_record {
    uint32_t player;
    uint32_t path[3]; /* A tw_kept. */
    int32_t frame;
    float hot_spot[2], scale;
    uint32_t shape, is_captured;
} tw_cursor_record;

/* An open array of them. Its name is how a path starts, such as `@scenes`. */
const tw_type *tw_records_type(tw_records_key key);

/* Adds them all. */
void tw_export_records(tw_carrier *carrier, tw_image *image, const tw_sim *sim);

#endif
