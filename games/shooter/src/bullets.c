/* What enemies and bosses fire. */
#include "world.h"

static void fire_fan(tw_sim *sim, World *world, const Gun *gun, tw_vec2 from, int32_t volley) {
    const Ship *target = nearest_ship(world, from);
    const float faster = RULES.level.bullet_growth * (float)(world->level - 1);
    const float speed = tw_min(RULES.bullet.speed + faster, RULES.level.max_bullet_speed);
    const float heading = tw_abs(gun->spin) > 0 ? DOWN + gun->spin * (float)volley
                                                : tw_vec2_angle(tw_vec2_sub(target->position, from));
    for (int32_t index = 0; index < gun->count; index++) {
        const float side = (float)index - (float)(gun->count - 1) / 2;
        Bullet *bullet = tw_pool_take(sim, &world->bullets);
        if (bullet) {
            bullet->position = from;
            bullet->velocity = tw_vec2_polar(heading + side * gun->spread, speed);
        }
    }
}

void fire_gun(tw_sim *sim, World *world, const Gun *gun, tw_vec2 from, int32_t volley) {
    if (!nearest_ship(world, from)) {
        return;
    }
    fire_fan(sim, world, gun, tw_vec2_add(from, gun->muzzle), volley);
    if (gun->muzzle.x > 0) {
        fire_fan(sim, world, gun, (tw_vec2){from.x - gun->muzzle.x, from.y + gun->muzzle.y}, volley);
    }
    play_sound(sim, world, SOUND_ENEMY_SHOT, from.x);
}

void move_bullets(World *world) {
    TW_POOL_EACH (Bullet, bullet, &world->bullets) {
        bullet->position = advanced(bullet->position, bullet->velocity, TICK);
        if (!is_on_canvas(bullet->position, RULES.bullet.size.x)) {
            tw_pool_release(&world->bullets, bullet);
        }
    }
}

void clear_bullets(tw_sim *sim, World *world) {
    TW_POOL_EACH (Bullet, bullet, &world->bullets) {
        show_blast(sim, world, bullet->position, BLAST_IMPACT);
        tw_pool_release(&world->bullets, bullet);
    }
}
