/* The numbers that decide how the game plays. rules.c holds their values, in one table. Times are in
 * ticks, speeds in pixels a second, and sizes are those of the sprite without its outline. */
#ifndef SHOOTER_RULES_H
#define SHOOTER_RULES_H

#include <tickwell/tickwell.h>

enum { CANVAS_WIDTH = 320, CANVAS_HEIGHT = 180, TICKS_PER_SECOND = 60 };
enum { MAX_SHIPS = 2, MAX_POWER = 3, BOSS_PHASES = 3, GUNS_PER_PHASE = 2 };

/* The world's origin is the middle of the canvas. */
#define HALF_WIDTH (CANVAS_WIDTH / 2.0f)
#define HALF_HEIGHT (CANVAS_HEIGHT / 2.0f)
#define TICK (1.0f / TICKS_PER_SECOND)
#define MILLISECONDS(count) ((int32_t)(TICKS_PER_SECOND * (count) / 1000))
#define UP (-TW_PI / 2)
#define DOWN (TW_PI / 2)

enum EnemyKind { DRONE, CRAB, CRUISER, DART, SPINNER, ENEMY_KINDS };
enum WeaponKind { SPREAD, LANCE, SEEKER, WEAPON_KINDS };
/* The first pick-ups are the weapons. */
enum PickupKind { PICKUP_NOVA = WEAPON_KINDS, PICKUP_LIFE };
enum BossKind { DREADNOUGHT, LEVIATHAN, HALO, BOSS_KINDS };
enum BlastKind { BLAST_IMPACT, BLAST_SMALL, BLAST_MEDIUM, BLAST_LARGE, BLAST_KINDS };
enum Path { PATH_DESCENT, PATH_WEDGE, PATH_SNAKE, PATH_SWOOP, PATH_WHEEL, PATHS };

/** A fan of `count` bullets, `spread` radians apart. It is aimed at the nearest ship, or has a `spin`. */
typedef struct {
    int32_t interval;
    int32_t count;
    float spread;
    float spin;     /* Radians added with each volley. */
    tw_vec2 muzzle; /* A gun that is off the middle has a twin on the other side. */
} Gun;

typedef struct {
    tw_vec2 size;
    int32_t health;
    int32_t points;
    float speed;
    float per_second; /* Lone arrivals on level 1. */
    int32_t blast;
    int32_t spiteful_from; /* From this level on it also fires as it dies. */
    Gun gun;
} EnemyRules;

typedef struct {
    int32_t enemy;
    int32_t count;
    int32_t first_level;
} FormationRules;

typedef struct {
    int32_t reload;
    int32_t damage;
    int32_t shots[MAX_POWER + 1]; /* By power. */
    float gap;                    /* Pixels between neighbouring shots. */
    float spread;                 /* Radians between them. */
    float turn;                   /* Radians a second towards the nearest enemy. */
    bool pierces;                 /* Flies on through what it destroys. */
} WeaponRules;

typedef struct {
    tw_vec2 size;
    int32_t health;
    int32_t points;
    Gun guns[BOSS_PHASES][GUNS_PER_PHASE];
} BossRules;

typedef struct {
    float hit_box; /* As a share of the sprite. */
    struct {
        tw_vec2 size, starts[MAX_SHIPS];
        float speed;
        int32_t lives, max_lives, gone, invulnerable;
    } ship;
    struct {
        tw_vec2 size;
        float speed;
    } shot, bullet, pickup;
    struct {
        int32_t stock, max_stock, damage, shelter;
        float speed;
    } nova;
    struct {
        int32_t first_threshold, warp, boss_every;
        float pace_growth, max_pace, bullet_growth, max_bullet_speed;
    } level;
    struct {
        int32_t window, kills_per_step, max_multiplier;
    } chain;
    struct {
        int32_t first, interval, bonus;
    } formation;
    struct {
        int32_t alarm, entrance, rest, death;
        float station, sway, health_growth;
    } boss;
    struct {
        int32_t spare_points, kind_lasts;
    } gift;
    struct {
        float arrivals, boss_health; /* Factors. */
        float gift_gap;              /* Between the twins that each pick-up comes as. */
        int32_t rescue_lives;        /* What a warp gives to a ship that has none. */
    } pair;                          /* What changes when two ships play. */
    float entry_speed;               /* A slower enemy hurries until all of it is in view. */
    float point_blank;               /* No enemy fires from nearer than this, nor from below its target. */
    int32_t flash;
    EnemyRules enemies[ENEMY_KINDS];
    FormationRules formations[PATHS];
    WeaponRules weapons[WEAPON_KINDS];
    BossRules bosses[BOSS_KINDS];
} Rules;

extern const Rules RULES;

#endif
