/* The engine's part of the state block, which stands before the game's struct and the arena. It is hashed
 * byte for byte, but for its first member, so it has no padding and nothing whose size differs between
 * targets. */
#ifndef TW_SIM_STATE_H
#define TW_SIM_STATE_H

#include <tickwell/internal/kept.h>
#include <tickwell/online.h>
#include <tickwell/random.h>
#include <tickwell/scene.h>
#include <tickwell/sound.h>

#include "sim/input_state.h"

/* Goes up whenever a change here, or in what the engine writes here, outdates recorded hashes. */
#define TW_STATE_VERSION 5

/* What grows lies outside the block. */
enum {
    TW_TABLE_EVENTS,
    TW_TABLE_SWITCHED,
    TW_TABLE_PROCESSES,
    TW_TABLE_PROCESS_DATA,
    TW_TABLE_ANNEX,
    TW_TABLE_HEAP, /* What the containers hold. */
    /* These two are a copy of what is local to a machine, so they are not hashed. */
    TW_TABLE_OPTIONS,
    TW_TABLE_SAVE,
    /* Nor are these: the paths of files that are yet to arrive, and bytes that state names by their hash. */
    TW_TABLE_AWAITED_FILES,
    /* Nor a copy of the list of the machine's slots, and the loads that wait for it. */
    TW_TABLE_SLOTS,
    TW_TABLE_SLOT_LOADS,
    /* Nor the sites that give each piece of the arena, process and posted event its type. A site names a
     * line of source, and moving one must not outdate a recording. */
    TW_TABLE_PIECES,
    TW_TABLE_PROCESS_SITES,
    TW_TABLE_EVENT_SITES,
    TW_TABLE_HEAP_SITES,
    TW_TABLE_LIBRARY, /* Nor the library heap, which holds addresses. */
    TW_TABLE_KEPT,
    TW_TABLE_COUNT,
    TW_HASHED_TABLES = TW_TABLE_OPTIONS
};

/* The own state of any higher scene is in the annex. */
enum { TW_SCENES_IN_BLOCK = 8 };

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

/* What frames have brought. It differs between machines and between a run and its recording, which holds only
 * the input that was read, so it is not hashed. It reaches the hash only through a game that acts on it. */
typedef struct tw_received_state {
    tw_input_state input;
    uint32_t saved_version;
    uint32_t preloaded_by; /* The tw_roles of those who have the wanted scene's assets in memory. */
    uint8_t is_online;
    uint8_t were_present; /* A bit for each player who was connected in the last update. */
    uint8_t unused[6];
    char names[TW_MAX_PLAYERS][TW_MAX_PLAYER_NAME];
} tw_received_state;

/* A player's. */
typedef struct tw_cursor_state {
    tw_kept path; /* Of its picture, if it has one. */
    int32_t frame;
    tw_vec2 hot_spot;
    float scale;
    uint8_t shape; /* One more than it, or zero until the game sets one. */
    uint8_t is_captured;
    uint8_t unused[2];
} tw_cursor_state;

/* What the game has asked of its machine, until it asks otherwise. */
typedef struct tw_request_state {
    tw_id preload; /* The scene whose assets are wanted, or zero. */
    /* One more than each assigned device's; the keyboard is first. */
    uint8_t device_players[1 + TW_MAX_PADS];
    uint8_t capturing;
    uint8_t unused;
    tw_cursor_state cursors[TW_MAX_PLAYERS];
} tw_request_state;

typedef struct tw_scene_entry {
    tw_id name;
    uint32_t ticks;
    uint32_t arena_mark, annex_mark; /* How much of each was in use before it was entered. */
} tw_scene_entry;

typedef struct tw_loop_state {
    /* The path itself and not its id, so that a restored state alone says what to play. Empty when off. */
    tw_kept path;
    int32_t instance;
    int32_t scene_depth; /* When it was last asked for: a modal scene above that silences it. */
    uint32_t start_tick;
    float volume, pan, pitch, fade;
} tw_loop_state;

typedef struct tw_engine_state {
    tw_received_state received;
    uint32_t tick;
    uint32_t used; /* Bytes of the block up to the end of the arena's last piece. */
    tw_random random;
    int32_t scene_depth;
    tw_scene_entry scenes[TW_MAX_SCENE_DEPTH];
    tw_loop_state loops[TW_MAX_LOOPS]; /* The first is the music. */
    float bus_volumes[TW_BUS_MASTER + 1];
    tw_id bots[TW_MAX_PLAYERS];
    tw_controller bot_controllers[TW_MAX_PLAYERS]; /* Connected while a bot drives. */
    uint32_t last_process;
    int32_t processes_alive;
    tw_request_state requests;
} tw_engine_state;

/* A row of TW_TABLE_PIECES, which lists what tw_state_take has handed out, oldest first. */
typedef struct tw_arena_piece {
    uint32_t offset, size;
    tw_id site;
} tw_arena_piece;

/* A row of TW_TABLE_PROCESS_SITES, which has one for each process. */
typedef struct tw_process_site {
    tw_id site;
    uint32_t size; /* Of the data that it was given. */
} tw_process_site;

/* Stands before each payload in TW_TABLE_EVENTS. TW_TABLE_EVENT_SITES has a tw_id for each. */
typedef struct tw_queued_event {
    tw_id type;
    uint32_t tick, size, unused;
} tw_queued_event;

/* Stands between the block and the tables in a snapshot. */
typedef struct tw_table_directory {
    uint32_t sizes[TW_TABLE_COUNT];
    uint32_t next_collection;
    uint32_t steps;
} tw_table_directory;

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

enum { TW_FIRST_HASHED_BYTE = sizeof(tw_received_state) };

#endif
