/* The world and its rules. They know nothing of sound or pictures: they only announce what happens. */
#ifndef WORLD_H
#define WORLD_H

#include "rules.h"

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

enum PowerUpKind { RED, YELLOW, BLUE, POWER_UP_KINDS };

typedef struct {
    tw_vec2 position, velocity;
    float radius;
} Body;

/** Its place in the world's `ships` is its player's number. */
typedef struct {
    Body body;
    float heading;
    float shield, power;
    float flare, flare_angle;             /* From 1 at a blow down to 0; and where the blow came from. */
    int32_t reloading, sheltered, absent; /* In ticks still to go. */
    int32_t points, losses;
    int32_t upgrades[POWER_UP_KINDS];
    tw_vec2 last_pointer;
    bool follows_pointer, thrusting, boosting, destroyed;
    bool has_joined; /* It stays true for the rest of the game. */
    uint8_t unused[3];
} Ship;

typedef struct {
    Body body; /* Its radius is a whole number. */
    float angle, spin;
    int32_t look;
} Rock;

/** The ships' shots, and the saucers' bolts. */
typedef struct {
    Body body;
    int32_t ticks_left;
    int32_t player; /* Who fired a shot. */
} Shot;

typedef struct {
    Body body;
    int32_t health, reloading;
} Saucer;

typedef struct {
    Body body;
    int32_t kind;
} PowerUp;

typedef struct {
    Ship ships[MAX_SHIPS];
    TW_POOL(Rock, MAX_ROCKS) rocks;
    TW_POOL(Shot, MAX_SHOTS) shots;
    TW_POOL(Saucer, MAX_SAUCERS) saucers;
    TW_POOL(Shot, MAX_BOLTS) bolts;
    TW_POOL(PowerUp, MAX_POWER_UPS) power_ups;
    int32_t level, score, ticks_to_saucer;
} World;

enum HappeningKind {
    LEVEL_BEGAN,
    SHIP_ARRIVED,
    SHIP_FIRED,
    SHIP_STRUCK,
    SHIP_DESTROYED,
    ROCK_SPLIT,
    ROCK_DESTROYED,
    SAUCER_ARRIVED,
    SAUCER_FIRED,
    SAUCER_STRUCK,
    SAUCER_DESTROYED,
    POWER_UP_TAKEN,
    WALL_STRUCK,
    HAPPENING_KINDS
};

/** The payload of the event HAPPENING. */
typedef struct {
    int32_t kind;
    int32_t player; /* Whose ship has arrived; otherwise TW_ANY_PLAYER. */
    Body body;
} Happening;

#define HAPPENING "happening"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/* world.c */
/** It starts with no ships. */
void start_world(World *world);
void start_next_level(tw_sim *sim, World *world);
void step_world(tw_sim *sim, World *world);
bool is_cleared(const World *world);
void announce(tw_sim *sim, enum HappeningKind kind, Body body);
/** Moves it by a tick, and returns whether it bounced off a wall. */
bool drift(const tw_sim *sim, Body *body, float bounciness);
/** A tick of thrust and friction. */
void push(const tw_sim *sim, Body *body, tw_vec2 thrust, float friction);
/** A place inside the walls, at least `distance` from every ship if they leave room for that. */
tw_vec2 place_away_from_ships(tw_sim *sim, const World *world, float radius, float distance);

/* team.c */
/** It appears when the next level starts. */
void enlist_ship(const tw_sim *sim, World *world, int player);
/** It appears at once. */
void drop_in_ship(tw_sim *sim, World *world, int player);
void line_up_ships(tw_sim *sim, World *world);
void bring_back_ships(tw_sim *sim, World *world);
/** How many have joined, destroyed or not. */
int count_ships(const World *world);
/** The nearest that is flying, or NULL. */
const Ship *nearest_ship(const World *world, tw_vec2 to);
bool is_any_flying(const World *world);
bool is_game_over(const World *world);
void award(World *world, int player, int32_t points);

static inline bool is_flying(const Ship *ship) {
    return ship->has_joined && !ship->destroyed;
}

/* ship.c */
void fly_ship(tw_sim *sim, World *world, int player);
void hurt_ship(tw_sim *sim, Ship *ship, float damage, tw_vec2 from);
void take_power_up(tw_sim *sim, World *world, Ship *ship, PowerUp *power_up);

/* rocks.c */
Rock *add_rock(tw_sim *sim, World *world, Body body);
void scatter_rocks(tw_sim *sim, World *world);
void split_rock(tw_sim *sim, World *world, Rock *rock, const Shot *shot);

/* saucers.c */
void hunt_with_saucers(tw_sim *sim, World *world);
void hurt_saucer(tw_sim *sim, World *world, Saucer *saucer, const Shot *shot);

/* collisions.c */
void collide(tw_sim *sim, World *world);

/* pilot.c */
tw_commands pilot(const World *world, int player);

#endif
