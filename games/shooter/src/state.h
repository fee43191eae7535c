/* Everything that the game remembers. Every field is four bytes wide or a multiple of that, or sits in a
 * run of four bytes, so there is no padding to upset the replay hash. Timers count ticks down to zero. */
#ifndef SHOOTER_STATE_H
#define SHOOTER_STATE_H

#include "rules.h"

enum { MAX_ENEMIES = 48, MAX_FORMATIONS = 4, MAX_SPARKS = 640, MAX_SHOTS = 48 * MAX_SHIPS };
enum { BLAST_SLOTS = 20, IMPACT_SLOTS = 24, POPUP_SLOTS = 8 };

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

enum Stage { STAGE_WAVES, STAGE_ALARM, STAGE_BOSS, STAGE_VICTORY, STAGE_WARP };

/** What a player, or the autopilot, asks of a ship in one tick. */
typedef struct {
    tw_vec2 move;
    bool fire, nova, borrow;
    uint8_t unused;
} Command;

typedef struct {
    tw_vec2 center;
    float radius; /* Zero when none is under way. */
} Nova;

/** Its place in the world's `ships` is its player's number. */
typedef struct {
    tw_vec2 position;
    tw_vec2 move; /* As last commanded. */
    float bank;   /* -1 is hard left. */
    int32_t lives, novas, kills;
    int32_t weapon, power;
    int32_t reload, gone, invulnerable;
    Nova nova;
    bool has_joined; /* It stays true for the rest of the game. */
    uint8_t unused[3];
} Ship;

typedef struct {
    tw_vec2 position, velocity;
    int16_t weapon, player;
} Shot;

typedef struct {
    tw_vec2 position, velocity;
} Bullet;

typedef struct {
    tw_vec2 position, velocity;
    float lane; /* The x about which its path winds. */
    int16_t age, health, reload;
    uint8_t kind, path, flash;
    uint8_t formation, place; /* These two mean nothing on PATH_DESCENT. */
    uint8_t scorched;         /* A bit for each player whose latest nova has hit it. */
} Enemy;

typedef struct {
    int32_t flying;  /* Zero leaves the slot free. */
    int32_t to_down; /* Reaches zero only if none escapes. */
} Formation;

typedef struct {
    tw_vec2 position;
    int32_t kind, age;
} Pickup;

typedef struct {
    tw_vec2 position, velocity;
    int32_t kind, health, full_health;
    int32_t phase, phase_age; /* The age is negative while it holds its fire. */
    int32_t flash;
    float sway;
} Boss;

/** An explosion or a floating score. It never changes: `draw` works out the rest from its age. */
typedef struct {
    int16_t x, y;
    int32_t born; /* Zero for a slot that was never used. */
    int32_t value;
} Mark;

typedef struct {
    Mark blasts[BLAST_SLOTS], impacts[IMPACT_SLOTS], popups[POPUP_SLOTS], collected[MAX_SHIPS];
    uint32_t blast_count, impact_count, popup_count;
    int32_t sky;
    TW_PARTICLES(MAX_SPARKS) sparks;
    tw_shake shake;
    float glare;        /* It fades from at most 1. */
    float scroll, rush; /* How far the sky has moved, and how far into a warp its speed is. */
} Effects;

/** One game, from the first life to the last. */
typedef struct {
    int32_t time;
    int32_t score, kills, chain, chain_timer, longest_chain;
    int32_t level, threshold;
    float pace;
    int32_t stage, stage_age;
    float due[ENEMY_KINDS]; /* An enemy arrives when its kind's share passes 1. */
    int32_t formation_timer, gifts;
    bool is_demo; /* It makes no sound and no rumble. */
    uint8_t unused[3];
    Ship ships[MAX_SHIPS];
    Boss boss;
    Formation formations[MAX_FORMATIONS];
    TW_POOL(Shot, MAX_SHOTS) shots;
    TW_POOL(Bullet, 96) bullets;
    TW_POOL(Enemy, MAX_ENEMIES) enemies;
    TW_POOL(Pickup, 8 * MAX_SHIPS) pickups;
    Effects effects;
} World;

typedef struct {
    World world;
    int32_t best_score, best_before;
    int32_t stage_heard; /* The stage for which the music was last chosen. */
    bool is_pad_lent;    /* The first pad has been given to the second player. */
    bool is_pad_new;     /* That was in the last tick. */
    uint8_t unused[2];
} State;

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif
