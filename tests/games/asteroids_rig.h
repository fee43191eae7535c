/* A game of asteroids that has just begun, with one rock parked in a corner, and ways to put things into it.
 * The tests state the numbers of docs/asteroids.md, and do not read them from the table of rules. */
#ifndef ASTEROIDS_RIG_H
#define ASTEROIDS_RIG_H

#include "support/support.h"

#include <string.h>

#include "looks.h"
#include "match_rig.h"

#define RULE(test) cmocka_unit_test_setup_teardown(test, begin_game, end_game)
#define RIG Rig *rig = *cmocka_state

enum { SECOND = 60 };

typedef struct {
    tw_sim *sim;
    State *state;
    World *world;
    Ship *ship;
} Rig;

static inline void run(Rig *rig, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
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

static inline Rock *put_rock(Rig *rig, tw_vec2 at, float radius) {
    return add_rock(rig->sim, rig->world, (Body){.position = at, .radius = radius});
}

static inline void clear_field(Rig *rig) {
    tw_pool_clear(&rig->world->rocks);
    tw_pool_clear(&rig->world->power_ups);
    put_rock(rig, tw_v2(-1800, 600), 30);
}

static inline Shot *put_shot(Rig *rig, tw_vec2 at) {
    Shot *shot = tw_pool_take(rig->sim, &rig->world->shots);
    *shot = (Shot){{at, {900, 0}, 5}, SECOND, 0};
    return shot;
}

static inline PowerUp *put_power_up(Rig *rig, tw_vec2 at, int32_t kind) {
    PowerUp *power_up = tw_pool_take(rig->sim, &rig->world->power_ups);
    *power_up = (PowerUp){{at, {0, 0}, 22}, kind};
    return power_up;
}

/** Hits the ship from the right, and takes the rock away again. */
static inline void ram(Rig *rig, float radius) {
    Rock *rock = put_rock(rig, tw_vec2_add(rig->ship->body.position, tw_v2(radius + 20, 0)), radius);
    run(rig, 1);
    tw_pool_release(&rig->world->rocks, rock);
}

static inline bool is_looping(const Rig *rig, const char *path) {
    for (int i = 0; i < TW_MAX_LOOPS; i++) {
        const char *playing = tw_sim_loop_at(rig->sim, i).sound.path;
        if (playing != NULL && strcmp(playing, path) == 0) {
            return true;
        }
    }
    return false;
}

static inline Rig rig_of(tw_sim *sim) {
    State *state = tw_state(sim);
    return (Rig){sim, state, &state->world, &state->world.ships[0]};
}

static inline Rig open_game(uint64_t seed) {
    Rig rig = rig_of(tw_sim_create(tw_this_game(), seed, NULL));
    run(&rig, 2);
    return rig;
}

static inline int begin_game(void **state) {
    Rig *rig = test_malloc(sizeof *rig);
    *state = rig;
    *rig = open_game(1);
    tap(rig, "start");
    clear_field(rig);
    rig->ship->heading = 0;
    return tw_scene_is(rig->sim, "play") ? 0 : -1;
}

static inline int end_game(void **state) {
    Rig *rig = *state;
    tw_sim_destroy(rig->sim);
    test_free(rig);
    return 0;
}

#endif
