/* A ship's three weapons, and the nova: a shock wave that sweeps the sky. */
#include "world.h"

enum { SEEK_EVERY = 3 };
#define NOSE 8.0f
#define NOVA_REACH 370.0f /* The canvas's diagonal. */

static void fire_volley(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    const WeaponRules *weapon = &RULES.weapons[ship->weapon];
    const int32_t count = weapon->shots[ship->power];
    for (int32_t index = 0; index < count; index++) {
        const float side = (float)index - (float)(count - 1) / 2;
        Shot *shot = tw_pool_take(sim, &world->shots);
        if (shot) {
            shot->position = (tw_vec2){ship->position.x + side * weapon->gap, ship->position.y - NOSE};
            shot->velocity = tw_vec2_polar(UP + side * weapon->spread, RULES.shot.speed);
            shot->weapon = (int16_t)ship->weapon;
            shot->player = (int16_t)player;
        }
    }
    ship->reload = weapon->reload;
    play_sound(sim, world, weapon->pierces ? SOUND_SHOT_HEAVY : SOUND_SHOT, ship->position.x);
}

static void release_nova(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    ship->novas--;
    if (ship->invulnerable < RULES.nova.shelter) {
        ship->invulnerable = RULES.nova.shelter;
    }
    ship->nova = (Nova){.center = ship->position, .radius = 1};
    tw_snap(sim, &ship->nova);
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        enemy->scorched &= (uint8_t) ~(1U << player);
    }
    damage_boss(sim, world, RULES.nova.damage);
    world->effects.glare = 0.6f;
    play_sound(sim, world, SOUND_EXPLODE_LARGE, ship->position.x);
    jolt(sim, world, player, 0.8f);
}

void fire_weapons(tw_sim *sim, World *world, int player, Command command) {
    Ship *ship = &world->ships[player];
    count_down(&ship->reload);
    if (!is_ship_flying(ship) || world->stage == STAGE_WARP) {
        return;
    }
    if (command.fire && ship->reload == 0) {
        fire_volley(sim, world, player);
    }
    if (command.nova && ship->novas > 0 && ship->nova.radius <= 0) {
        release_nova(sim, world, player);
    }
}

/** The enemies that can be hit in this tick. Their ids in the space are their places in the list. */
typedef struct {
    Enemy *enemies[MAX_ENEMIES]; /* NULL once destroyed. */
    int count;
    tw_space *space;
} Targets;

static void find_targets(tw_sim *sim, World *world, Targets *targets) {
    targets->space = tw_space_create(sim, tw_pool_count(&world->enemies));
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if (is_exposed(enemy)) {
            const tw_collider box = hit_box(enemy->position, RULES.enemies[enemy->kind].size);
            tw_space_add(targets->space, &(tw_body){.shape = box, .id = targets->count});
            targets->enemies[targets->count++] = enemy;
        }
    }
}

/* Seekers look only up the screen, so that they can't circle for ever. */
static void seek(const World *world, const Targets *targets, Shot *shot, float turn) {
    tw_vec2 goal = {shot->position.x, -CANVAS_WIDTH};
    if (world->stage == STAGE_BOSS && world->boss.position.y < shot->position.y) {
        goal = world->boss.position;
    }
    float nearest = distance_squared(goal, shot->position);
    for (int index = 0; index < targets->count; index++) {
        if (targets->enemies[index] == NULL) {
            continue;
        }
        const tw_vec2 at = targets->enemies[index]->position;
        const float distance = distance_squared(at, shot->position);
        if (distance < nearest && at.y < shot->position.y) {
            nearest = distance;
            goal = at;
        }
    }
    const tw_vec2 wanted = tw_vec2_normalize(tw_vec2_sub(goal, shot->position));
    const tw_vec2 bent = advanced(shot->velocity, wanted, RULES.shot.speed * turn * SEEK_EVERY * TICK);
    shot->velocity = tw_vec2_scale(tw_vec2_normalize(bent), RULES.shot.speed);
}

/** Returns true if the shot is spent. */
static bool strike(tw_sim *sim, World *world, Targets *targets, const Shot *shot) {
    const WeaponRules *weapon = &RULES.weapons[shot->weapon];
    const tw_vec2 at = shot->position;
    tw_hit hits[MAX_ENEMIES];
    const int count = tw_space_query(targets->space, &(tw_body){.shape = hit_box(at, RULES.shot.size)}, 0,
                                     hits, MAX_ENEMIES);
    for (int index = 0; index < count; index++) {
        Enemy **enemy = &targets->enemies[hits[index].b];
        if (*enemy != NULL) {
            if (!damage_enemy(sim, world, *enemy, weapon->damage)) {
                return true;
            }
            *enemy = NULL;
            world->ships[shot->player].kills++;
            return !weapon->pierces;
        }
    }
    const Boss *boss = &world->boss;
    if (world->stage == STAGE_BOSS &&
        touches(at, RULES.shot.size, boss->position, RULES.bosses[boss->kind].size)) {
        damage_boss(sim, world, weapon->damage);
        return true;
    }
    return false;
}

void move_shots(tw_sim *sim, World *world) {
    Targets targets = {0};
    find_targets(sim, world, &targets);
    TW_POOL_EACH (Shot, shot, &world->shots) {
        const float turn = RULES.weapons[shot->weapon].turn;
        if (world->time % SEEK_EVERY == 0 && turn > 0) {
            seek(world, &targets, shot, turn);
        }
        shot->position = advanced(shot->position, shot->velocity, TICK);
        if (!is_on_canvas(shot->position, 0)) {
            tw_pool_release(&world->shots, shot);
        } else if (strike(sim, world, &targets, shot)) {
            show_blast(sim, world, (tw_vec2){shot->position.x, shot->position.y - 4}, BLAST_IMPACT);
            tw_pool_release(&world->shots, shot);
        }
    }
}

void spread_nova(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    Nova *nova = &ship->nova;
    const uint8_t mark = (uint8_t)(1U << player);
    if (nova->radius <= 0) {
        return;
    }
    nova->radius += RULES.nova.speed * TICK;
    const float reach = nova->radius * nova->radius;
    TW_POOL_EACH (Bullet, bullet, &world->bullets) {
        if (distance_squared(bullet->position, nova->center) < reach) {
            show_blast(sim, world, bullet->position, BLAST_IMPACT);
            tw_pool_release(&world->bullets, bullet);
        }
    }
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if ((enemy->scorched & mark) == 0 && is_exposed(enemy) &&
            distance_squared(enemy->position, nova->center) < reach) {
            enemy->scorched |= mark;
            ship->kills += damage_enemy(sim, world, enemy, RULES.nova.damage);
        }
    }
    if (nova->radius > NOVA_REACH) {
        nova->radius = 0;
    }
}
