/* Every number that play depends on. Lengths are pixels, speeds are per second, and times are ticks. */
#ifndef FOXFIRE_RULES_H
#define FOXFIRE_RULES_H

#include <tickwell/tickwell.h>

enum { CANVAS_WIDTH = 384, CANVAS_HEIGHT = 216, BAR_HEIGHT = 16, TILE = 16, SECOND = 60 };
enum { LEVEL_COUNT = 4, GEMS_PER_LEVEL = 3 };
enum EnemyKind { BEETLE, HEDGEHOG, FROG, WASP, ENEMY_KINDS };

typedef struct {
    const char *class_name; /* Of its objects in Tiled. */
    tw_vec2 size;
    float speed;
    bool spiny; /* It hurts even from above. */
} EnemyRules;

typedef struct {
    tw_vec2 fox_size;
    float run_speed, ground_grip, air_grip;
    float jump_speed;
    float held_gravity;     /* On the way up, while the button is held. */
    float released_gravity; /* On the way up after it is let go, which makes a low jump. */
    float fall_gravity, fastest_fall;
    int32_t jump_buffer; /* How long a press waits for the ground. */
    int32_t ledge_grace; /* How long after leaving the ground a jump still works. */
    int32_t drop_time;
    float stomp_speed, spring_speed;

    int32_t hearts, coins_per_heart, casket_coins;
    tw_vec2 knockback;
    int32_t stun_time, mercy_time, faint_time, cheer_time;
    float hazard_depth; /* How far down its cell a hazard starts. */

    tw_vec2 spring_size, lantern_size, beacon_size, ferry_size;
    float ferry_speed;

    EnemyRules enemies[ENEMY_KINDS];
    float wake_distance, enemy_gravity;
    float frog_sight, frog_leap;
    int32_t frog_rest;
    tw_vec2 wasp_reach;
} Rules;

extern const Rules RULES;

#endif
