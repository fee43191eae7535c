/* Squadrons that fly a set path. Destroying all of one earns a bonus and a pick-up. */
#include "world.h"

#define ENTRY (-HALF_HEIGHT - 12)
#define WIDEST_LANE 90.0f
#define SPACING 19.0f

/* A dive down one side that bends into a run across the canvas. */
static tw_vec2 swoop(float lane, float flown) {
    const float side = lane < 0 ? -1.0f : 1.0f;
    const float radius = 100;
    const float bend = tw_clamp(flown / radius, 0, TW_PI / 2);
    const tw_vec2 along = tw_vec2_polar(bend, 1);
    const float straight = flown - bend * radius;
    return (tw_vec2){side * (30 + along.x * radius - along.y * straight),
                     ENTRY + along.y * radius + along.x * straight};
}

tw_vec2 place_in_formation(const Enemy *enemy) {
    const float flown = (float)enemy->age * TICK * RULES.enemies[enemy->kind].speed;
    const float place = enemy->place;
    const float count = (float)RULES.formations[enemy->path].count;
    switch (enemy->path) {
    case PATH_WEDGE: {
        const float side = place - (count - 1) / 2;
        return (tw_vec2){enemy->lane + side * SPACING, ENTRY + flown * 0.7f - tw_abs(side) * 11};
    }
    case PATH_SNAKE: {
        const float depth = flown - place * 12;
        return (tw_vec2){enemy->lane + 45 * tw_sin(depth / 24), ENTRY + depth};
    }
    case PATH_SWOOP:
        return swoop(enemy->lane, flown * 1.4f - place * SPACING);
    default: {
        const tw_vec2 hub = {enemy->lane, ENTRY - 28 + flown * 0.8f};
        return tw_vec2_add(hub, tw_vec2_polar(flown / 20 + place * TW_TAU / count, 28));
    }
    }
}

static void fill_formation(tw_sim *sim, World *world, uint8_t slot, int32_t path) {
    const FormationRules *rules = &RULES.formations[path];
    const float lane = tw_random_float(tw_rng(sim), -WIDEST_LANE, WIDEST_LANE);
    Formation *formation = &world->formations[slot];
    for (int32_t place = 0; place < rules->count; place++) {
        Enemy *enemy = add_enemy(sim, world, rules->enemy, (tw_vec2){0, 0});
        if (enemy) {
            enemy->path = (uint8_t)path;
            enemy->lane = lane;
            enemy->formation = slot;
            enemy->place = (uint8_t)place;
            enemy->position = place_in_formation(enemy);
            formation->flying++;
        }
    }
    formation->to_down = formation->flying;
}

void send_formation(tw_sim *sim, World *world, int32_t path) {
    for (int slot = 0; slot < MAX_FORMATIONS; slot++) {
        if (world->formations[slot].flying == 0) {
            fill_formation(sim, world, (uint8_t)slot, path);
            return;
        }
    }
}

void send_formations(tw_sim *sim, World *world) {
    if (--world->formation_timer > 0) {
        return;
    }
    world->formation_timer = (int32_t)((float)RULES.formation.interval / tw_sqrt(world->pace));
    int32_t last = PATHS - 1;
    while (RULES.formations[last].first_level > world->level) {
        last--;
    }
    send_formation(sim, world, tw_random_int(tw_rng(sim), PATH_WEDGE, last));
}

void leave_formation(tw_sim *sim, World *world, const Enemy *enemy, bool was_destroyed) {
    if (enemy->path == PATH_DESCENT) {
        return;
    }
    Formation *formation = &world->formations[enemy->formation];
    formation->flying--;
    if (was_destroyed && --formation->to_down == 0) {
        const tw_vec2 above = {enemy->position.x, enemy->position.y - 10};
        award_points(world, above, RULES.formation.bonus * chain_multiplier(world));
        drop_gift(sim, world, enemy->position);
    }
}
