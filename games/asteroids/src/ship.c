/* A ship: its controls, its gun, its shield, and what power-ups do for it. */
#include "state.h"

/* A tap shorter than a tick counts too. */
static bool holds(const tw_sim *sim, int player, const char *action) {
    return tw_down(sim, player, action) || tw_pressed(sim, player, action);
}

/* Keys and stick come first. The mouse has the ship from when it moves until either is used, and a
 * finger for as long as it is down. */
static float wanted_turn(tw_sim *sim, int player, Ship *ship) {
    const tw_vec2 pointer = tw_player_pointer(sim, player).at;
    const bool is_lifted =
        tw_pointer_is_finger(sim, player) && !tw_player_key(sim, player, TW_MOUSE_LEFT).down;
    const bool moved = tw_vec2_distance(pointer, ship->last_pointer) > 0;
    const int keys = (int)holds(sim, player, "turn_right") - (int)holds(sim, player, "turn_left");
    ship->last_pointer = pointer;
    ship->follows_pointer = (ship->follows_pointer || moved) && !is_lifted && keys == 0 &&
                            !tw_analog(sim, player) && !tw_is_bot(sim, player);
    if (ship->follows_pointer) {
        const State *state = tw_state(sim);
        const tw_vec2 target = tw_screen_to_world(sim, &state->rigs[player].camera, pointer);
        return tw_angle_between(ship->heading, tw_vec2_angle(tw_vec2_sub(target, ship->body.position)));
    }
    if (tw_analog(sim, player)) {
        return tw_angle_between(ship->heading, tw_vec2_angle(tw_stick(sim, player)));
    }
    return (float)keys * TW_PI;
}

static void turn(tw_sim *sim, int player, Ship *ship) {
    const float most = RULES.ship.turn_rate * tw_dt(sim);
    ship->heading =
        tw_wrap(ship->heading + tw_clamp(wanted_turn(sim, player, ship), -most, most), -TW_PI, TW_PI);
}

static void run_engines(const tw_sim *sim, int player, Ship *ship) {
    const bool has_power = ship->boosting ? ship->power > 0 : ship->power >= RULES.boost.least_to_start;
    ship->boosting = holds(sim, player, "boost") && has_power;
    ship->thrusting = holds(sim, player, "thrust") || holds(sim, player, "boost");
    const float flow = ship->boosting ? -RULES.boost.drain : RULES.boost.recovery;
    ship->power = tw_clamp(ship->power + flow * tw_dt(sim), 0, RULES.boost.power);

    float thrust = ship->thrusting ? scale_at(RULES.ship.thrust, ship->upgrades[BLUE]) : 0;
    if (ship->boosting) {
        thrust *= scale_at(RULES.boost.factor, ship->upgrades[BLUE]);
    }
    push(sim, &ship->body, tw_vec2_polar(ship->heading, thrust), RULES.ship.friction);
}

/* A shot goes where the nose points. It gains only the ship's forward speed, so that it can't be outrun. */
static void fire(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    Shot *shot = tw_pool_take(sim, &world->shots);
    if (!shot) {
        return;
    }
    const tw_vec2 ahead = tw_vec2_polar(ship->heading, 1);
    const float speed = RULES.shot.speed + tw_max(tw_vec2_dot(ship->body.velocity, ahead), 0);
    shot->body = (Body){tw_vec2_add(ship->body.position, tw_vec2_scale(ahead, ship->body.radius)),
                        tw_vec2_scale(ahead, speed), RULES.shot.radius};
    shot->player = player;
    shot->ticks_left = tw_ticks_in(sim, RULES.shot.life);
    ship->reloading = tw_ticks_in(sim, scale_at(RULES.shot.reload, ship->upgrades[RED]));
    announce(sim, SHIP_FIRED, (Body){shot->body.position, ship->body.velocity, RULES.shot.radius});
}

static void give_shield(Ship *ship, float amount) {
    ship->shield = tw_min(ship->shield + amount, RULES.shield.strength);
}

void fly_ship(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    if (!is_flying(ship)) {
        return;
    }
    turn(sim, player, ship);
    run_engines(sim, player, ship);
    ship->sheltered -= ship->sheltered > 0;
    ship->reloading -= ship->reloading > 0;
    if (ship->reloading == 0 && holds(sim, player, "fire")) {
        fire(sim, world, player);
    }
    give_shield(ship, scale_at(RULES.shield.recovery, ship->upgrades[YELLOW]) * tw_dt(sim));
    ship->flare = tw_approach(ship->flare, 0, tw_dt(sim) / RULES.shield.flare_time);
}

void hurt_ship(tw_sim *sim, Ship *ship, float damage, tw_vec2 from) {
    if (ship->flare > 0 || ship->sheltered > 0) {
        return;
    }
    ship->shield -= damage;
    ship->flare = 1;
    ship->flare_angle = tw_vec2_angle(tw_vec2_sub(from, ship->body.position));
    ship->destroyed = ship->shield < 0;
    announce(sim, ship->destroyed ? SHIP_DESTROYED : SHIP_STRUCK, ship->body);
    if (ship->destroyed) {
        ship->thrusting = ship->boosting = false;
        ship->body.velocity = tw_v2(0, 0);
        ship->flare = 0;
        ship->absent = tw_ticks_in(sim, scale_at(RULES.team.absence, ship->losses++));
    }
}

void take_power_up(tw_sim *sim, World *world, Ship *ship, PowerUp *power_up) {
    ship->upgrades[power_up->kind]++;
    if (power_up->kind == YELLOW) {
        give_shield(ship, RULES.power_up.refill * RULES.shield.strength);
    } else if (power_up->kind == BLUE) {
        ship->power = tw_min(ship->power + RULES.power_up.refill * RULES.boost.power, RULES.boost.power);
    }
    announce(sim, POWER_UP_TAKEN, power_up->body);
    tw_pool_release(&world->power_ups, power_up);
}
