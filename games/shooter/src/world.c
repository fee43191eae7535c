/* The order of a tick, the score, and the way from one level to the next. */
#include "world.h"

#include <string.h>

enum { MAX_SCORE = 999999 };

void start_world(tw_sim *sim, World *world, bool is_demo) {
    memset(world, 0, sizeof *world);
    tw_snap(sim, world);
    world->is_demo = is_demo;
    world->level = 1;
    world->threshold = RULES.level.first_threshold;
    world->pace = 1;
    world->formation_timer = RULES.formation.first;
    world->due[DRONE] = 1;
}

bool is_game_over(const World *world) {
    int out = 0;
    for (int player = 0; player < MAX_SHIPS; player++) {
        out += is_ship_out(&world->ships[player]);
    }
    return out > 0 && out == count_ships(world);
}

int32_t chain_multiplier(const World *world) {
    return at_most(1 + world->chain / RULES.chain.kills_per_step, RULES.chain.max_multiplier);
}

void award_points(World *world, tw_vec2 at, int32_t points) {
    if (!has_lives(world)) {
        return;
    }
    world->score = at_most(world->score + points, MAX_SCORE);
    if (points > 1) {
        show_points(world, at, points);
    }
}

void award_kill(World *world, tw_vec2 at, int32_t points) {
    award_points(world, at, points * chain_multiplier(world));
    world->kills++;
    world->chain++;
    world->chain_timer = RULES.chain.window;
    if (world->chain > world->longest_chain) {
        world->longest_chain = world->chain;
    }
}

/* A chain waits through the stages in which there is nothing to shoot. */
static void let_chain_lapse(World *world) {
    if (world->stage == STAGE_WAVES) {
        count_down(&world->chain_timer);
    }
    if (world->chain_timer == 0) {
        world->chain = 0;
    }
}

void raise_level(World *world) {
    world->level++;
    world->threshold = at_most(world->threshold * 2, MAX_SCORE + 1);
    world->pace = tw_min(world->pace * RULES.level.pace_growth, RULES.level.max_pace);
}

static void begin_warp(tw_sim *sim, World *world) {
    enter_stage(world, STAGE_WARP);
    raise_level(world);
    world->formation_timer = RULES.formation.first;
    clear_bullets(sim, world);
    rescue_ships(sim, world);
    play_sound(sim, world, SOUND_WARP, 0);
}

static void run_waves(tw_sim *sim, World *world) {
    if (world->score < world->threshold || !has_lives(world)) {
        send_lone_enemies(sim, world);
        send_formations(sim, world);
    } else if (world->level % RULES.level.boss_every == 0) {
        enter_stage(world, STAGE_ALARM);
        play_sound(sim, world, SOUND_BOSS_ALARM, 0);
    } else {
        begin_warp(sim, world);
    }
}

static void run_stage(tw_sim *sim, World *world) {
    world->stage_age++;
    switch (world->stage) {
    case STAGE_WAVES:
        run_waves(sim, world);
        break;
    case STAGE_ALARM:
        if (world->stage_age == RULES.boss.alarm) {
            summon_boss(sim, world);
        }
        break;
    case STAGE_BOSS:
        run_boss(sim, world);
        break;
    case STAGE_VICTORY:
        break_up_boss(sim, world);
        if (world->stage_age >= RULES.boss.death && has_lives(world)) {
            begin_warp(sim, world);
        }
        break;
    default:
        if (world->stage_age == RULES.level.warp) {
            enter_stage(world, STAGE_WAVES);
        }
    }
}

void step_world(tw_sim *sim, World *world, const Command commands[MAX_SHIPS]) {
    world->time++;
    tw_particles_update(sim, &world->effects.sparks);
    run_stage(sim, world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (commands[player].borrow && can_borrow_life(world, player)) {
            borrow_life(sim, world, player);
        }
        steer_ship(sim, world, player, commands[player]);
        fire_weapons(sim, world, player, commands[player]);
    }
    move_enemies(sim, world);
    move_bullets(world);
    move_shots(sim, world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        spread_nova(sim, world, player);
    }
    move_pickups(sim, world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        crash_ship(sim, world, player);
    }
    let_chain_lapse(world);
    fade_effects(sim, world);
}
