/* The game's side of `tickwell check`, and the files that the two exchange. Only a check build's
 * description names the probe, so no other build links it.
 *
 *     game --probe NAME PROGRAM FLAG...
 *
 * reads NAME.task, plays as the flags say, and writes NAME.hashes as it goes, eight bytes for tick zero and
 * for each tick after it, and NAME.state when it stops. So that the size of NAME.hashes tells where a crash
 * or a hang was, it is always flushed, and has only half of a tick's hash while that tick is drawn.
 *
 * Every target is little-endian, and these structs are the same on all. */
#ifndef TW_PROBE_PROBE_H
#define TW_PROBE_PROBE_H

#include <tickwell/internal/description.h>
#include <tickwell/scene.h>

enum { TW_PROBE_NAME = 64, TW_PROBE_STRETCHES = 8 };

/* The exit status when it could not play, as opposed to whatever the game may exit with. */
enum { TW_PROBE_FAILED = 86 };

/* Its watches follow it in the file. */
typedef struct tw_probe_task {
    uint32_t leads;      /* It draws, and keeps states in NAME.TICK.state. */
    uint32_t inspects;   /* It draws, under memcheck. Unwritten bits in state make NAME.clear and NAME.set. */
    uint32_t compares;   /* With the hashes in its recording. */
    uint32_t first_tick; /* Unless zero, it starts from the state that the leader kept then. */
    uint32_t rewinds;    /* It runs each stretch of ticks once ahead of its time, and goes back. */
    uint32_t witnesses;  /* Unless zero, it is the witness that plays; see witness.h. */
    char leader[TW_PROBE_NAME]; /* Unless empty, it stops at the first hash that is not that run's. */
} tw_probe_task;

typedef enum tw_probe_watch_kind { TW_WATCH_FLOAT, TW_WATCH_DOUBLE, TW_WATCH_CHAR } tw_probe_watch_kind;

/* A field that must never hold NaN, or for a char anything but text. */
typedef struct tw_probe_watch {
    uint32_t
        scene_size; /* It is in the own state of scenes of this size, or with zero in the game's struct. */
    uint32_t offset;
    uint16_t kind;
    uint16_t only_if_unique; /* Leave it if several scenes have that size, since their types may differ. */
} tw_probe_watch;

typedef enum tw_probe_stop {
    TW_PROBE_ENDED,
    TW_PROBE_DIVERGED,     /* From the leader. */
    TW_PROBE_OUTDATED,     /* It ended, but not as recorded, since the game has changed. */
    TW_PROBE_CONTRADICTED, /* It went other than recorded, though the game has not changed. */
    TW_PROBE_DRAW_CHANGED, /* The state before `draw` is in NAME.before. */
} tw_probe_stop;

typedef struct tw_probe_scene {
    char name[TW_PROBE_NAME];
    uint32_t state_size;
} tw_probe_scene;

/* The bytes of tw_sim_save follow it in the file. */
typedef struct tw_probe_state {
    uint32_t stop;
    uint32_t tick;
    uint32_t game_offset, state_size;
    tw_probe_scene scenes[TW_MAX_SCENE_DEPTH];
    uint32_t has_library_heap; /* Its addresses mean nothing to another process. */
    tw_error change;           /* What has outdated the recording. */
} tw_probe_state;

/* A watch that fired. NAME.sightings holds the first for each watch, in order. */
typedef struct tw_probe_sighting {
    uint32_t watch;
    uint32_t tick;
    int32_t value; /* Of a char. */
} tw_probe_sighting;

/* Whether a leader that plays `length` ticks keeps its state at this one: at both ends, between its
 * stretches, and after the first tick, when most faults show. */
static inline bool tw_probe_keeps(uint32_t tick, uint32_t length) {
    return tick <= 1 || tick == length || tick % (length / TW_PROBE_STRETCHES + 1) == 0;
}

/* Called before a game starts. Given --probe it plays, and ends the process; otherwise it does nothing. */
void tw_probe_take_over(const tw_program *description, const tw_game *game, int argc, char **argv);

#endif
