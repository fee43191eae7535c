/* One level in play. It makes no sound and no sparks: it lists its incidents, and effects.c answers them. So
 * a copy of a World can be stepped on its own, which is how the tests' pilot looks ahead. */
#ifndef FOXFIRE_WORLD_H
#define FOXFIRE_WORLD_H

#include "rules.h"

enum { MAX_ENEMIES = 24, MAX_FERRIES = 8, MAX_FIXTURES = 16, MAX_INCIDENTS = 16 };
enum Phase { PLAYING, FAINTED, FINISHED };
enum FixtureKind { SPRING, LANTERN, BEACON, FIXTURE_KINDS };
enum IncidentKind {
    JUMPED,
    LANDED,
    TOOK_COIN,
    TOOK_GEM,
    HEALED,
    STOMPED,
    BUMPED,
    SMASHED,
    OPENED,
    SPRANG,
    WAS_HURT,
    FELL,
    LIT_LANTERN,
    LIT_BEACON,
    RETURNED,
    INCIDENT_KINDS
};

typedef struct {
    float run; /* From -1 to 1. */
    bool jump_pressed, jump_held, down;
} Command;

typedef struct {
    tw_mover body;
    float facing;
    int32_t hearts;
    int32_t jump_buffer, ledge_grace, dropping, stunned, mercy; /* Each counts down. */
    int32_t
        thrown; /* It is rising from a spring or a blow, which letting go of the button does not cut short. */
} Fox;

typedef struct {
    tw_mover body;
    tw_vec2 home;
    float facing;
    int32_t kind;
    int32_t time;     /* Since it woke, or since a frog last leapt. */
    int32_t defeated; /* Ticks since then. */
} Enemy;

typedef struct {
    tw_vec2 foot;
    int32_t kind;
    int32_t used; /* Ticks since it was lit or sprung; zero if never. */
} Fixture;

typedef struct {
    tw_vec2 from, to;
} Route;

typedef struct {
    int32_t kind;
    tw_vec2 position;
} Incident;

typedef struct {
    int32_t level, phase, phase_time, time;
    int32_t coins, gems, falls;
    tw_vec2 checkpoint;
    Fox fox;
    TW_LIST(Enemy, MAX_ENEMIES) enemies; /* None is ever removed, so they can be smoothed. */
    TW_LIST(Fixture, MAX_FIXTURES) fixtures;
    TW_LIST(tw_platform, MAX_FERRIES) ferries;
    Route routes[MAX_FERRIES];
    TW_LIST(Incident, MAX_INCIDENTS) incidents; /* Of the last tick. */
    tw_tile_changes changes;
} World;

/* world.c */
tw_map map_of(const tw_sim *sim, const World *world);
void start_world(const tw_sim *sim, World *world, int level);
void step_world(const tw_sim *sim, World *world, Command command);
void report(World *world, enum IncidentKind kind, tw_vec2 position);
tw_rect box_of(const tw_mover *body);
tw_vec2 foot_of(const tw_mover *body);
tw_mover body_on(tw_vec2 foot, tw_vec2 size);

/* fox.c */
void move_fox(const tw_sim *sim, const tw_map *map, World *world, Command command);
void throw_fox(Fox *fox, float speed);
/* `away` is the side that it is knocked to: -1 or 1. */
void hurt_fox(World *world, float away);
void heal_fox(World *world);
void faint(World *world);

/* tiles.c */
void strike_blocks(const tw_map *map, World *world);
void touch_tiles(const tw_map *map, World *world);

/* enemies.c */
void add_enemy(World *world, enum EnemyKind kind, tw_vec2 foot);
void move_enemies(const tw_sim *sim, const tw_map *map, World *world);
/* `earlier_foot` is the height of the fox's feet before it moved. */
void meet_enemies(World *world, float earlier_foot);

#endif
