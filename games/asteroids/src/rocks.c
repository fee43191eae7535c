/* Rocks: how a level is filled with them, how they split, and what they drop. */
#include "world.h"

static float pick(tw_sim *sim, Range range) {
    return tw_random_float(tw_rng(sim), range.low, range.high);
}

static float pace(const World *world) {
    return scale_at(RULES.level.pace, world->level - 1);
}

Rock *add_rock(tw_sim *sim, World *world, Body body) {
    Rock *rock = tw_pool_take(sim, &world->rocks);
    if (rock) {
        rock->body = body;
        rock->angle = tw_random_angle(tw_rng(sim));
        rock->spin = pick(sim, RULES.rock.spin);
        rock->spin *= tw_random_chance(tw_rng(sim), 0.5f) ? 1.0f : -1.0f;
        rock->look = tw_random_int(tw_rng(sim), 0, INT16_MAX);
    }
    return rock;
}

void scatter_rocks(tw_sim *sim, World *world) {
    const float company = 1 + RULES.team.more_rocks * (float)tw_max_int(count_ships(world) - 1, 0);
    const float wanted = scale_at(RULES.level.rocks, world->level - 1) * company;
    const int32_t count = tw_to_int(tw_min(wanted, RULES.level.rocks.limit));
    for (int32_t i = 0; i < count; i++) {
        const float radius = tw_round(pick(sim, RULES.rock.radius));
        const tw_vec2 place = place_away_from_ships(sim, world, radius, RULES.level.clearance);
        const float course = tw_random_angle(tw_rng(sim));
        const float speed = pick(sim, RULES.rock.speed) * pace(world);
        add_rock(sim, world, (Body){place, tw_vec2_polar(course, speed), radius});
    }
}

static void drop_power_up(tw_sim *sim, World *world, tw_vec2 place) {
    PowerUp *power_up = tw_pool_take(sim, &world->power_ups);
    if (power_up) {
        const float course = tw_random_angle(tw_rng(sim));
        power_up->body = (Body){place, tw_vec2_polar(course, RULES.power_up.speed), RULES.power_up.radius};
        power_up->kind = tw_random_int(tw_rng(sim), 0, POWER_UP_KINDS - 1);
    }
}

/* A piece for which the pool has no room is destroyed like one that is too small. */
static void break_off(tw_sim *sim, World *world, int player, Body whole, tw_vec2 way) {
    const float radius = tw_round(whole.radius * pick(sim, RULES.rock.piece));
    const float kick = pick(sim, RULES.rock.kick) * pace(world);
    const Body piece = {tw_vec2_add(whole.position, tw_vec2_scale(way, whole.radius - radius)),
                        tw_vec2_add(whole.velocity, tw_vec2_scale(way, kick)), radius};
    if (radius < RULES.rock.least_radius || !add_rock(sim, world, piece)) {
        award(world, player, tw_to_int(radius));
        announce(sim, ROCK_DESTROYED, piece);
    }
}

void split_rock(tw_sim *sim, World *world, Rock *rock, const Shot *shot) {
    const Body whole = rock->body;
    const tw_vec2 across = tw_vec2_normalize(tw_v2(-shot->body.velocity.y, shot->body.velocity.x));
    tw_pool_release(&world->rocks, rock);
    award(world, shot->player, RULES.rock.split_points);
    announce(sim, ROCK_SPLIT, whole);
    break_off(sim, world, shot->player, whole, across);
    break_off(sim, world, shot->player, whole, tw_vec2_scale(across, -1));
    if (tw_random_chance(tw_rng(sim), RULES.power_up.chance)) {
        drop_power_up(sim, world, whole.position);
    }
}
