/* Beetles and hedgehogs patrol, frogs leap at a fox that they can see, and wasps fly a figure of eight. */
#include "world.h"

void add_enemy(World *world, enum EnemyKind kind, tw_vec2 foot) {
    Enemy *enemy = tw_list_add(&world->enemies);
    if (enemy) {
        *enemy =
            (Enemy){.body = body_on(foot, RULES.enemies[kind].size), .facing = -1, .kind = (int32_t)kind};
        enemy->body.gravity = RULES.enemy_gravity;
        enemy->home = enemy->body.position;
    }
}

static bool has_ground_ahead(const tw_map *map, const Enemy *enemy, float distance) {
    const tw_vec2 from = {enemy->body.position.x + enemy->facing * distance, enemy->body.position.y};
    return tw_map_raycast(map, from, tw_v2(from.x, from.y + enemy->body.size.y + TILE - 4), NULL);
}

static void patrol(const tw_map *map, Enemy *enemy) {
    tw_mover *body = &enemy->body;
    if (body->hit_left || body->hit_right ||
        (body->on_ground && !has_ground_ahead(map, enemy, body->size.x / 2))) {
        enemy->facing = -enemy->facing;
    }
    body->velocity.x = enemy->facing * RULES.enemies[enemy->kind].speed;
}

static void lie_in_wait(const tw_map *map, Enemy *frog, tw_vec2 prey) {
    tw_mover *body = &frog->body;
    if (!body->on_ground) {
        return;
    }
    body->velocity.x = 0;
    if (frog->time < RULES.frog_rest || tw_vec2_distance(body->position, prey) > RULES.frog_sight ||
        tw_map_raycast(map, body->position, prey, NULL)) {
        return;
    }
    const float speed = RULES.enemies[FROG].speed;
    frog->time = 0;
    frog->facing = prey.x < body->position.x ? -1.0f : 1.0f;
    const bool can_land = has_ground_ahead(map, frog, speed * 2 * RULES.frog_leap / RULES.enemy_gravity);
    body->velocity = tw_v2(can_land ? frog->facing * speed : 0, -RULES.frog_leap);
}

static void hover(Enemy *wasp) {
    const float angle = (float)wasp->time / SECOND * RULES.enemies[WASP].speed / RULES.wasp_reach.x;
    wasp->facing = tw_cos(angle) < 0 ? -1.0f : 1.0f;
    wasp->body.position = tw_v2(wasp->home.x + RULES.wasp_reach.x * tw_sin(angle),
                                wasp->home.y + RULES.wasp_reach.y * tw_sin(2 * angle));
}

static void tumble(Enemy *enemy) {
    if (enemy->defeated < 2 * SECOND) {
        enemy->defeated++;
        enemy->body.velocity.y += RULES.enemy_gravity / SECOND;
        enemy->body.position.y += enemy->body.velocity.y / SECOND;
    }
}

void move_enemies(const tw_sim *sim, const tw_map *map, World *world) {
    const tw_vec2 fox = world->fox.body.position;
    TW_LIST_EACH (Enemy, enemy, &world->enemies) {
        if (enemy->defeated) {
            tumble(enemy);
            continue;
        }
        if (tw_abs(enemy->body.position.x - fox.x) > RULES.wake_distance) {
            continue;
        }
        enemy->time++;
        if (enemy->kind == WASP) {
            hover(enemy);
            continue;
        }
        if (enemy->kind == FROG) {
            lie_in_wait(map, enemy, fox);
        } else {
            patrol(map, enemy);
        }
        tw_move(sim, map, &enemy->body);
    }
}

void meet_enemies(World *world, float earlier_foot) {
    Fox *fox = &world->fox;
    TW_LIST_EACH (Enemy, enemy, &world->enemies) {
        if (enemy->defeated || !tw_rect_overlaps(box_of(&enemy->body), box_of(&fox->body))) {
            continue;
        }
        if (earlier_foot <= enemy->body.position.y && !RULES.enemies[enemy->kind].spiny) {
            enemy->defeated = 1;
            enemy->body.velocity = tw_v2(0, -RULES.stomp_speed / 3);
            throw_fox(fox, RULES.stomp_speed);
            fox->thrown = false; /* Holding the button makes the bounce a high one. */
            report(world, STOMPED, enemy->body.position);
        } else {
            hurt_fox(world, fox->body.position.x < enemy->body.position.x ? -1.0f : 1.0f);
        }
    }
}
