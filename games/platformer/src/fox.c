/* Running, jumping and getting hurt. */
#include "world.h"

static void count_down(int32_t *ticks) {
    *ticks -= *ticks > 0;
}

static void run(Fox *fox, float direction) {
    const float grip = fox->body.on_ground ? RULES.ground_grip : RULES.air_grip;
    fox->body.velocity.x = tw_approach(fox->body.velocity.x, direction * RULES.run_speed, grip / SECOND);
    if (direction != 0) {
        fox->facing = direction < 0 ? -1.0f : 1.0f;
    }
}

static bool can_drop(const tw_map *map, const Fox *fox) {
    tw_rect below = box_of(&fox->body);
    below.y += 1;
    return fox->body.on_ground && !tw_map_overlaps(map, below);
}

static void jump(const tw_map *map, World *world, Command command) {
    Fox *fox = &world->fox;
    if (fox->jump_buffer == 0 || fox->ledge_grace == 0) {
        return;
    }
    fox->jump_buffer = 0;
    fox->ledge_grace = 0;
    if (command.down && can_drop(map, fox)) {
        fox->dropping = RULES.drop_time;
    } else {
        fox->body.velocity.y = -RULES.jump_speed;
        report(world, JUMPED, foot_of(&fox->body));
    }
}

static void fall(Fox *fox, bool jump_held) {
    tw_mover *body = &fox->body;
    if (body->velocity.y >= 0) {
        fox->thrown = false;
        body->gravity = RULES.fall_gravity;
        body->velocity.y = tw_min(body->velocity.y, RULES.fastest_fall);
    } else {
        body->gravity = jump_held || fox->thrown ? RULES.held_gravity : RULES.released_gravity;
    }
}

/* A press and the ground each leave a moment behind them, and a jump needs only that the two moments meet. */
static void keep_time(Fox *fox, bool jump_pressed) {
    count_down(&fox->jump_buffer);
    count_down(&fox->ledge_grace);
    count_down(&fox->dropping);
    count_down(&fox->stunned);
    count_down(&fox->mercy);
    if (jump_pressed) {
        fox->jump_buffer = RULES.jump_buffer + 1;
    }
    if (fox->body.on_ground) {
        fox->ledge_grace = RULES.ledge_grace + 1;
    }
}

void move_fox(const tw_sim *sim, const tw_map *map, World *world, Command command) {
    Fox *fox = &world->fox;
    tw_mover *body = &fox->body;
    keep_time(fox, command.jump_pressed);
    if (!fox->stunned) {
        run(fox, command.run);
        jump(map, world, command);
    }
    fall(fox, command.jump_held);
    if (world->phase == FAINTED) {
        body->velocity.y += body->gravity / SECOND;
        body->position.y += body->velocity.y / SECOND;
        return;
    }
    const bool was_falling = body->velocity.y > RULES.fastest_fall / 2;
    body->drops = fox->dropping > 0;
    tw_move_among(sim, map, body, world->ferries.items, world->ferries.count);
    body->position.x = tw_clamp(body->position.x, body->size.x, map->bounds.width - body->size.x);
    if (was_falling && body->on_ground) {
        report(world, LANDED, foot_of(body));
    }
    if (body->crushed || box_of(body).y > map->bounds.height) {
        faint(world);
    }
}

void throw_fox(Fox *fox, float speed) {
    fox->body.velocity.y = -speed;
    fox->body.on_ground = false;
    fox->ledge_grace = 0;
    fox->thrown = true;
}

void hurt_fox(World *world, float away) {
    Fox *fox = &world->fox;
    if (fox->mercy > 0 || world->phase != PLAYING) {
        return;
    }
    if (--fox->hearts == 0) {
        faint(world);
        return;
    }
    fox->mercy = RULES.mercy_time;
    fox->stunned = RULES.stun_time;
    fox->body.velocity.x = away * RULES.knockback.x;
    throw_fox(fox, RULES.knockback.y);
    report(world, WAS_HURT, fox->body.position);
}

void heal_fox(World *world) {
    if (world->phase == PLAYING) {
        world->fox.hearts += world->fox.hearts < RULES.hearts;
        report(world, HEALED, world->fox.body.position);
    }
}

void faint(World *world) {
    if (world->phase != PLAYING) {
        return;
    }
    world->phase = FAINTED;
    world->phase_time = 0;
    world->falls++;
    world->fox.hearts = 0;
    throw_fox(&world->fox, RULES.jump_speed);
    report(world, FELL, world->fox.body.position);
}
