/* The engine's part of the state block, which stands before the game's struct and the arena. It is hashed
 * byte for byte, so it has no padding and nothing whose size differs between targets. */
#ifndef TW_SIM_STATE_H
#define TW_SIM_STATE_H

#include <tickwell/input.h>
#include <tickwell/internal/kept.h>
#include <tickwell/random.h>
#include <tickwell/scene.h>
#include <tickwell/sound.h>

/* Goes up whenever a change here, or in what the engine writes here, outdates recorded hashes. */
#define TW_STATE_VERSION 2

enum { TW_AXIS_COUNT = 6, TW_AXIS_MAX = 127, TW_KEY_COUNT = TW_MOUSE_FORWARD + 1, TW_BUS_COUNT = 3 };

/* What grows lies outside the block. */
enum {
    TW_TABLE_OPTIONS,
    TW_TABLE_SAVE,
    TW_TABLE_EVENTS,
    TW_TABLE_SWITCHED,
    TW_TABLE_PROCESSES,
    TW_TABLE_PROCESS_DATA,
    TW_TABLE_ANNEX,
    TW_TABLE_KEPT, /* The last, and the only one that is not hashed. */
    TW_TABLE_COUNT
};

/* The own state of any higher scene is in the annex. */
enum { TW_SCENES_IN_BLOCK = 8 };

/* The pointer and the wheel move in steps of one part in this many. */
enum { TW_POINTER_STEPS = 8, TW_WHEEL_STEPS = 120 };

enum { TW_NOT_CROSSED, TW_CROSSED_IN, TW_CROSSED_OUT };

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

typedef struct tw_player_state {
    uint8_t actions[TW_MAX_ACTIONS / 8]; /* A bit for each that is down. */
    int8_t axes[TW_AXIS_COUNT];
    uint8_t connected;
    uint8_t has_pad;
    uint8_t unused[2];
} tw_player_state;

typedef struct tw_input_state {
    tw_player_state players[TW_MAX_PLAYERS];
    int32_t pointer_x, pointer_y;
    uint8_t keys[(TW_KEY_COUNT + 7) / 8];
    uint8_t crossing; /* The pointer's last, over the window's edge. */
    uint8_t unfocused;
    uint8_t cursor; /* One more than the shape, or zero until the game sets one. */
} tw_input_state;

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
    tw_input_state input;
    uint32_t tick;
    uint32_t used; /* Bytes of the block up to the end of the arena's last piece. */
    tw_random random;
    int32_t scene_depth;
    tw_scene_entry scenes[TW_MAX_SCENE_DEPTH];
    tw_loop_state loops[TW_MAX_LOOPS]; /* The first is the music. */
    float bus_volumes[TW_BUS_COUNT];
    tw_id bots[TW_MAX_PLAYERS];
    tw_player_state bot_controllers[TW_MAX_PLAYERS]; /* Connected while a bot drives. */
    uint32_t last_process;
    int32_t processes_alive;
    uint32_t saved_version;
    tw_id preload;      /* The scene whose assets are wanted, or zero. */
    uint32_t preloaded; /* Whether the message has come that they are in memory. */
} tw_engine_state;

/* Stands between the block and the tables in a snapshot. */
typedef struct tw_table_directory {
    uint32_t sizes[TW_TABLE_COUNT];
    uint32_t next_collection;
} tw_table_directory;

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/* What devices did is not hashed, since a recording holds only the part of it that the game read. */
enum { TW_FIRST_HASHED_BYTE = offsetof(tw_engine_state, input.unfocused) };

/* Halves round away from zero, so that left and right are mirror images. */
static inline int32_t tw_quantise(float value, float steps) {
    return tw_to_int(value * steps + (value < 0 ? -0.5f : 0.5f));
}

/* Its first move shows that it is there, and needs no crossing. */
static inline bool tw_pointer_in_window(const tw_input_state *input) {
    return input->crossing == TW_NOT_CROSSED ? (input->pointer_x | input->pointer_y) != 0
                                             : input->crossing == TW_CROSSED_IN;
}

static inline bool tw_bit_at(const uint8_t *bits, int index) {
    return ((bits[index / 8] >> (index % 8)) & 1) != 0;
}

/* Returns whether that changed it. */
static inline bool tw_bit_set(uint8_t *bits, int index, bool value) {
    bool differs = tw_bit_at(bits, index) != value;
    bits[index / 8] ^= (uint8_t)((unsigned)differs << (index % 8));
    return differs;
}

#endif
