/* The boss that ends every third level. Each third of its health is a phase with its own guns. */
#include "world.h"

#define ENTRY (-HALF_HEIGHT - 45)
enum { LAST_BLAST = MILLISECONDS(1500), BLAST_EVERY = 6 };

int32_t bosses_beaten(const World *world) {
    return (world->level - 1) / RULES.level.boss_every;
}

void summon_boss(tw_sim *sim, World *world) {
    const int32_t kind = bosses_beaten(world) % BOSS_KINDS;
    const int32_t returns = bosses_beaten(world) / BOSS_KINDS;
    const float toughness = 1 + RULES.boss.health_growth * (float)returns;
    const float company = count_ships(world) > 1 ? RULES.pair.boss_health : 1;
    const int32_t health = (int32_t)((float)RULES.bosses[kind].health * toughness * company);
    world->boss = (Boss){.position = {0, ENTRY},
                         .kind = kind,
                         .health = health,
                         .full_health = health,
                         .phase_age = -RULES.boss.entrance};
    tw_snap(sim, &world->boss);
    enter_stage(world, STAGE_BOSS);
}

static void move_boss(Boss *boss, int32_t age) {
    const float to_come = 1 - tw_min((float)age / (float)RULES.boss.entrance, 1);
    boss->sway += (1 - to_come) * (0.5f + 0.12f * (float)boss->phase) * TICK;
    const tw_vec2 to = {RULES.boss.sway * tw_sin(boss->sway),
                        tw_lerp(RULES.boss.station + 6 * tw_sin(boss->sway * 3), ENTRY, to_come * to_come)};
    boss->velocity = tw_vec2_scale(tw_vec2_sub(to, boss->position), TICKS_PER_SECOND);
    boss->position = to;
}

static tw_vec2 random_point_on_boss(tw_sim *sim, const Boss *boss) {
    const tw_vec2 hull = tw_vec2_scale(RULES.bosses[boss->kind].size, RULES.hit_box);
    return tw_random_point(tw_rng(sim), tw_rect_around(boss->position, hull));
}

void run_boss(tw_sim *sim, World *world) {
    Boss *boss = &world->boss;
    move_boss(boss, world->stage_age);
    count_down(&boss->flash);
    boss->phase_age++;
    for (int32_t index = 0; index < GUNS_PER_PHASE && boss->phase_age >= 0; index++) {
        const Gun *gun = &RULES.bosses[boss->kind].guns[boss->phase][index];
        if (gun->count > 0 && boss->phase_age % gun->interval == 0) {
            fire_gun(sim, world, gun, boss->position, boss->phase_age / gun->interval);
        }
    }
    if (boss->phase == BOSS_PHASES - 1 && world->stage_age % (BLAST_EVERY * 4) == 0) {
        show_blast(sim, world, random_point_on_boss(sim, boss), BLAST_SMALL);
    }
}

static void begin_phase(tw_sim *sim, World *world, int32_t phase) {
    Boss *boss = &world->boss;
    boss->phase = phase;
    boss->phase_age = -RULES.boss.rest;
    clear_bullets(sim, world);
    explode(sim, world, random_point_on_boss(sim, boss), BLAST_LARGE);
    drop_gift(sim, world, boss->position);
}

void damage_boss(tw_sim *sim, World *world, int32_t damage) {
    Boss *boss = &world->boss;
    if (world->stage != STAGE_BOSS || world->stage_age < RULES.boss.entrance) {
        return;
    }
    boss->health -= at_most(damage, boss->health);
    const int32_t phase = (boss->full_health - boss->health) * BOSS_PHASES / boss->full_health;
    if (boss->health == 0) {
        enter_stage(world, STAGE_VICTORY);
        clear_bullets(sim, world);
        play_sound(sim, world, SOUND_EXPLODE_BOSS, boss->position.x);
    } else if (phase > boss->phase) {
        begin_phase(sim, world, phase);
    } else if (boss->flash == 0) {
        /* Under steady fire it would never stop flashing, so each flash is followed by as long a gap. */
        boss->flash = RULES.flash * 2;
        play_sound(sim, world, SOUND_HIT, boss->position.x);
    }
}

bool is_boss_visible(const World *world) {
    return world->stage == STAGE_BOSS || (world->stage == STAGE_VICTORY && world->stage_age < LAST_BLAST);
}

void break_up_boss(tw_sim *sim, World *world) {
    Boss *boss = &world->boss;
    boss->position.y += 8 * TICK;
    if (world->stage_age < LAST_BLAST && world->stage_age % BLAST_EVERY == 1) {
        show_blast(sim, world, random_point_on_boss(sim, boss), BLAST_MEDIUM);
        jolt(sim, world, TW_ANY_PLAYER, 0.5f);
    } else if (world->stage_age == LAST_BLAST) {
        for (int32_t blast = 0; blast < 6; blast++) {
            show_blast(sim, world, random_point_on_boss(sim, boss), BLAST_LARGE);
        }
        explode(sim, world, boss->position, BLAST_LARGE);
        jolt(sim, world, TW_ANY_PLAYER, 1);
        world->effects.glare = 1;
        world->kills++;
        award_points(world, boss->position, RULES.bosses[boss->kind].points);
        drop_prize(sim, world, boss->position, PICKUP_LIFE);
    }
}
