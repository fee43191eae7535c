/* A game of the shooter that has just begun, under an empty sky, and ways to put things into it. */
#ifndef SHOOTER_RIG_H
#define SHOOTER_RIG_H

#include "world.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define RULE(test) cmocka_unit_test_setup_teardown(test, begin_game, end_game)

enum { SECOND = 60 };

typedef struct {
    tw_sim *sim;
    State *state;
    World *world;
    Ship *ship;
} Rig;

/** In play, nothing arrives but what the test sends. */
static inline void run(Rig *rig, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        if (!rig->world->is_demo) {
            memset(rig->world->due, 0, sizeof rig->world->due);
            rig->world->formation_timer = SECOND;
        }
        tw_sim_step(rig->sim);
    }
}

static inline void hold(Rig *rig, const char *action, bool down) {
    tw_sim_send_action(rig->sim, 0, action, down);
}

static inline void tap_as(Rig *rig, int player, const char *action) {
    tw_sim_send_action(rig->sim, player, action, true);
    tw_sim_send_action(rig->sim, player, action, false);
    run(rig, 1);
}

static inline void tap(Rig *rig, const char *action) {
    tap_as(rig, 0, action);
}

static inline void add_bullet(Rig *rig, tw_vec2 at) {
    Bullet *bullet = tw_pool_take(rig->sim, &rig->world->bullets);
    bullet->position = at;
}

static inline void hit_ship(Rig *rig) {
    add_bullet(rig, rig->ship->position);
    run(rig, 1);
}

static inline void shoot_at(Rig *rig, tw_vec2 at) {
    Shot *shot = tw_pool_take(rig->sim, &rig->world->shots);
    shot->position = at;
    run(rig, 1);
}

static inline void give(Rig *rig, int32_t pickup) {
    drop_pickup(rig->sim, rig->world, rig->ship->position, pickup);
    run(rig, 1);
}

static inline Rig rig_of(tw_sim *sim) {
    State *state = tw_state(sim);
    return (Rig){sim, state, &state->world, &state->world.ships[0]};
}

static inline int begin_game(void **state) {
    Rig *rig = test_calloc(1, sizeof *rig);
    *state = rig;
    *rig = rig_of(tw_sim_create(tw_this_game(), 1, NULL));
    tap(rig, "fire");
    return tw_scene_is(rig->sim, "play") ? 0 : -1;
}

static inline int end_game(void **state) {
    Rig *rig = *state;
    tw_sim_destroy(rig->sim);
    test_free(rig);
    return 0;
}

#endif
