/* The bot that plays behind the menu, and flies a ship whose player has left. It goes for what is nearest,
 * and coasts to a stop in range of it. */
#include "world.h"

#define STAND_OFF 230.0f
#define FIRING_RANGE 480.0f
#define WORTH_A_BOOST 900.0f
#define SAUCER_URGENCY 0.4f
#define POWER_UP_URGENCY 1.3f

typedef struct {
    const Body *body;
    float cost;
    bool is_prize;
} Target;

static void consider(Target *best, const Ship *ship, const Body *body, float weight, bool is_prize) {
    const float cost = (tw_vec2_distance(body->position, ship->body.position) - body->radius) * weight;
    if (!best->body || cost < best->cost) {
        *best = (Target){body, cost, is_prize};
    }
}

static Target choose_target(const World *world, const Ship *ship) {
    Target best = {0};
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        consider(&best, ship, &rock->body, 1, false);
    }
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        consider(&best, ship, &saucer->body, SAUCER_URGENCY, false);
    }
    TW_POOL_EACH (const PowerUp, power_up, &world->power_ups) {
        if (nearest_ship(world, power_up->body.position) == ship) {
            consider(&best, ship, &power_up->body, POWER_UP_URGENCY, true);
        }
    }
    return best;
}

tw_commands pilot(const World *world, int player) {
    const Ship *ship = &world->ships[player];
    const Target target = is_flying(ship) ? choose_target(world, ship) : (Target){0};
    if (!target.body) {
        return (tw_commands){0};
    }
    const tw_vec2 offset = tw_vec2_sub(target.body->position, ship->body.position);
    const tw_vec2 closing = tw_vec2_sub(target.body->velocity, ship->body.velocity);
    const float distance = tw_vec2_length(offset);
    const tw_vec2 lead = target.is_prize ? tw_vec2_scale(closing, tw_min(distance / 600, 0.6f))
                                         : tw_vec2_scale(target.body->velocity, distance / RULES.shot.speed);
    const tw_vec2 way = tw_vec2_normalize(tw_vec2_add(offset, lead));
    const float error = tw_abs(tw_angle_between(ship->heading, tw_vec2_angle(way)));
    const float to_go = distance - target.body->radius + tw_vec2_dot(closing, way) / RULES.ship.friction;

    tw_commands commands = {.stick = way};
    if (error < 0.5f && (target.is_prize || to_go > STAND_OFF)) {
        commands.held[0] = to_go > (ship->boosting ? STAND_OFF : WORTH_A_BOOST) ? "boost" : "thrust";
    }
    if (!target.is_prize && distance < FIRING_RANGE && error * distance < 2 * target.body->radius) {
        commands.held[1] = "fire";
    }
    return commands;
}
