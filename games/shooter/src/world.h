/* The rules of play, file by file. `step_world` runs them in order for one tick. */
#ifndef SHOOTER_WORLD_H
#define SHOOTER_WORLD_H

#include "assets.h"
#include "state.h"

/* world.c */
/** It starts with no ships. */
void start_world(tw_sim *sim, World *world, bool is_demo);
void step_world(tw_sim *sim, World *world, const Command commands[MAX_SHIPS]);
void raise_level(World *world);
void award_points(World *world, tw_vec2 at, int32_t points);
void award_kill(World *world, tw_vec2 at, int32_t points);
int32_t chain_multiplier(const World *world);
bool is_game_over(const World *world);

/* team.c */
void add_ship(tw_sim *sim, World *world, int player);
/** How many have joined, with or without lives. */
int count_ships(const World *world);
bool has_lives(const World *world);
/** The nearest ship that is flying, or NULL. */
const Ship *nearest_ship(const World *world, tw_vec2 to);
bool is_ship_out(const Ship *ship);
bool can_borrow_life(const World *world, int player);
void borrow_life(tw_sim *sim, World *world, int player);
void rescue_ships(tw_sim *sim, World *world);

/* ship.c */
void launch_ship(tw_sim *sim, World *world, int player);
void steer_ship(tw_sim *sim, World *world, int player, Command command);
void crash_ship(tw_sim *sim, World *world, int player);
bool is_ship_flying(const Ship *ship);

/* weapons.c */
void fire_weapons(tw_sim *sim, World *world, int player, Command command);
void move_shots(tw_sim *sim, World *world);
void spread_nova(tw_sim *sim, World *world, int player);

/* enemies.c */
/** Returns NULL when the sky is full. */
Enemy *add_enemy(tw_sim *sim, World *world, int32_t kind, tw_vec2 position);
void send_lone_enemies(tw_sim *sim, World *world);
void move_enemies(tw_sim *sim, World *world);
/** Returns true if that destroyed it. */
bool damage_enemy(tw_sim *sim, World *world, Enemy *enemy, int32_t damage);

/* bullets.c */
void fire_gun(tw_sim *sim, World *world, const Gun *gun, tw_vec2 from, int32_t volley);
void move_bullets(World *world);
void clear_bullets(tw_sim *sim, World *world);

/* formations.c */
void send_formation(tw_sim *sim, World *world, int32_t path);
void send_formations(tw_sim *sim, World *world);
tw_vec2 place_in_formation(const Enemy *enemy);
void leave_formation(tw_sim *sim, World *world, const Enemy *enemy, bool was_destroyed);

/* boss.c */
int32_t bosses_beaten(const World *world);
void summon_boss(tw_sim *sim, World *world);
void run_boss(tw_sim *sim, World *world);
void damage_boss(tw_sim *sim, World *world, int32_t damage);
void break_up_boss(tw_sim *sim, World *world);
bool is_boss_visible(const World *world);

/* pickups.c */
void drop_pickup(tw_sim *sim, World *world, tw_vec2 at, int32_t kind);
/** Drops one for each ship. */
void drop_prize(tw_sim *sim, World *world, tw_vec2 at, int32_t kind);
void drop_gift(tw_sim *sim, World *world, tw_vec2 at);
void move_pickups(tw_sim *sim, World *world);

/* effects.c */
void play_sound(tw_sim *sim, const World *world, enum Sound sound, float x);
/** Shakes the picture, and the pad of `player`, which may be TW_ANY_PLAYER for all who are flying. */
void jolt(tw_sim *sim, World *world, int player, float strength);
extern const tw_emitter_desc SPARKS[BLAST_KINDS];
void show_blast(tw_sim *sim, World *world, tw_vec2 at, int32_t kind);
void show_points(World *world, tw_vec2 at, int32_t points);
void explode(tw_sim *sim, World *world, tw_vec2 at, int32_t kind);
void fade_effects(tw_sim *sim, World *world);

/* autopilot.c */
/** The autopilot makes up its mind this often, in ticks, which is about as often as a player can. */
enum { AUTOPILOT_REACTION = 6 };
/** Asks only for what a keyboard can give: one of eight directions at full speed, or none. */
Command autopilot(const World *world, int player);
/** The same as a bot, for the title screen and for a ship whose player has left a match. */
void fly_by_autopilot(const tw_sim *sim, const void *state, int player, tw_commands *commands);

static inline tw_collider hit_box(tw_vec2 at, tw_vec2 sprite_size) {
    return tw_box(at, tw_vec2_scale(sprite_size, RULES.hit_box));
}

/** Whether the hit boxes of two sprites overlap. */
static inline bool touches(tw_vec2 a, tw_vec2 a_size, tw_vec2 b, tw_vec2 b_size) {
    return tw_overlaps(hit_box(a, a_size), hit_box(b, b_size), NULL);
}

static inline bool is_on_canvas(tw_vec2 at, float margin) {
    return tw_abs(at.x) < HALF_WIDTH + margin && tw_abs(at.y) < HALF_HEIGHT + margin;
}

/** Nothing is shot before the player has had a look at it. */
static inline bool is_exposed(const Enemy *enemy) {
    return enemy->position.y > 8 - HALF_HEIGHT;
}

static inline float distance_squared(tw_vec2 a, tw_vec2 b) {
    const tw_vec2 between = tw_vec2_sub(a, b);
    return tw_vec2_dot(between, between);
}

static inline int partner_of(int player) {
    return 1 - player;
}

static inline tw_vec2 advanced(tw_vec2 position, tw_vec2 velocity, float seconds) {
    return tw_vec2_add(position, tw_vec2_scale(velocity, seconds));
}

static inline void count_down(int32_t *timer) {
    *timer -= *timer > 0;
}

static inline int32_t at_most(int32_t value, int32_t limit) {
    return value < limit ? value : limit;
}

static inline void enter_stage(World *world, enum Stage stage) {
    world->stage = (int32_t)stage;
    world->stage_age = 0;
}

#endif
