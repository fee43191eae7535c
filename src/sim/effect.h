/* An effect is something that a tick asks of the world outside it. The simulation only lists them; run/run.h
 * decides when each is carried out. */
#ifndef TW_SIM_EFFECT_H
#define TW_SIM_EFFECT_H

#include <tickwell/asset.h>
#include <tickwell/input.h>
#include <tickwell/process.h>

#include "base/buffer.h"

typedef enum tw_effect_kind {
    /* Fleeting: a player must have these at once, and they can be taken back. */
    TW_EFFECT_SOUND, /* `name` is its path. */
    TW_EFFECT_RUMBLE,
    /* Lasting: these can't be undone, so they wait until their tick is confirmed. */
    TW_EFFECT_SAVE,      /* All the keys that the tick wrote; see tw_save_unpack. */
    TW_EFFECT_SAVE_FULL, /* The save refused a value. */
    TW_EFFECT_OPTION,    /* The option `name` now has the text in `data`. */
    TW_EFFECT_WRITE_FILE,
    TW_EFFECT_READ_FILE,
    TW_EFFECT_WRITE_SLOT, /* `data` is its file, or nothing to remove it, or why it was `refused`. */
    TW_EFFECT_READ_SLOT,
    TW_EFFECT_SLOT_ANSWERED, /* The answer to a read that `is_whole` has arrived. */
    TW_EFFECT_START_JOB,
    TW_EFFECT_END_JOB,
    TW_EFFECT_END_ALL_JOBS, /* A slot has replaced the state that they were for. */
    TW_EFFECT_CAPTURE,
    TW_EFFECT_ASSIGN_DEVICE,
    TW_EFFECT_OPEN_LOBBY,
    TW_EFFECT_COPY_TEXT, /* `data` goes to the clipboard. */
    TW_EFFECT_OPEN_LINK, /* `name` is from tw_link_encode. */
    TW_EFFECT_QUIT
} tw_effect_kind;

/* Which machines an effect is for, as bits: those of some players, and four more. A machine that plays alone
 * has every one. */
typedef uint32_t tw_roles;
enum {
    TW_ROLE_ANY_PLAYER = (1 << TW_MAX_PLAYERS) - 1,
    TW_ROLE_MAKER = 1 << TW_MAX_PLAYERS, /* It made the match, and gave it the room's keys. */
    TW_ROLE_HOST = TW_ROLE_MAKER << 1, /* It runs the jobs and answers reads: the maker, until that leaves. */
    TW_ROLE_PRESENT = TW_ROLE_HOST << 1, /* Every machine has this one, even a watcher's. */
    TW_ROLE_ALONE = TW_ROLE_PRESENT << 1,
    TW_ALL_ROLES = (TW_ROLE_ALONE << 1) - 1
};

static inline tw_roles tw_role_of_player(int player) {
    return player == TW_ANY_PLAYER ? TW_ROLE_ANY_PLAYER : 1U << player;
}

/* The machine where a player sits. TW_ANY_PLAYER is whoever pressed something for this tick. */
tw_roles tw_machine_of(const tw_sim *sim, int player);

typedef struct tw_effect {
    tw_effect_kind kind;
    tw_roles roles;
    const char *name; /* Empty if its kind has none. */
    tw_bytes data;    /* A zero follows it. */
    union {
        struct {
            float volume, pan, pitch, fade;
            int32_t priority;
        } sound;
        struct {
            float heavy, light, seconds;
        } rumble;
        struct {
            int device, player;
        } assign;
        tw_process job;
        bool capture;
        bool refused;  /* The file or the slot to write was not taken, and there has been a warning. */
        bool is_whole; /* The slot is to replace all of state. */
    };

    /* Its identity, which is the same each time that its tick is run with the same outcome. */
    uint32_t tick;
    uint32_t id; /* A hash of what it asks for. */
} tw_effect;

static inline bool tw_effect_is_fleeting(const tw_effect *effect) {
    return effect->kind <= TW_EFFECT_RUMBLE;
}

/* Its identity as one number, which is not zero. */
static inline uint64_t tw_effect_tag(const tw_effect *effect) {
    return (uint64_t)(effect->tick + 1) << 32 | effect->id;
}

/* Effects in a row, with copies of their names and data. Zeroed, it is empty. */
typedef struct tw_effects {
    tw_buffer bytes;
} tw_effects;

/* Gives it its id. False if memory is short. */
bool tw_effects_add(tw_effects *effects, tw_effect effect);
/* Walks them in order, from a `cursor` of zero. What `effect` points to lasts until the list changes. */
bool tw_effects_next(const tw_effects *effects, size_t *cursor, tw_effect *effect);

/* Where effects go to be carried out. */
typedef struct tw_outlet {
    void (*carry_out)(void *user, const tw_effect *effect);
    /* Undoes a fleeting one as far as can be. It has the identity that it was carried out with, but no name.
     */
    void (*take_back)(void *user, const tw_effect *effect);
    void *user;
} tw_outlet;

#endif
