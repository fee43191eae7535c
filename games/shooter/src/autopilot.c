/* A pilot that reads the world and answers with a player's commands. It tries each of the nine moves in
 * its head, and takes the one that gets nearest to its goal without passing close to anything deadly. */
#include "world.h"

#define DIAGONAL 0.70710678f
#define HOME_ROW 58.0f
#define SIGHT 75.0f
#define CLEARANCE 9.0f
#define COLLISION 1000.0f
#define ELBOW_ROOM 20.0f

static const tw_vec2 MOVES[] = {{0, 0},
                                {-1, 0},
                                {1, 0},
                                {0, -1},
                                {0, 1},
                                {-DIAGONAL, -DIAGONAL},
                                {DIAGONAL, -DIAGONAL},
                                {-DIAGONAL, DIAGONAL},
                                {DIAGONAL, DIAGONAL}};
enum { MOVE_COUNT = sizeof MOVES / sizeof *MOVES };

/* The moments that it looks ahead to, in seconds. It imagines moving for the first few, then standing. */
static const float MOMENTS[] = {0.05f, 0.1f, 0.18f, 0.28f, 0.4f, 0.55f};
enum { MOMENT_COUNT = sizeof MOMENTS / sizeof *MOMENTS };
#define LONGEST_DASH 0.28f

typedef struct {
    tw_vec2 from;
    tw_vec2 places[MOVE_COUNT][MOMENT_COUNT];
    float danger[MOVE_COUNT];
} Plans;

static Plans imagine_moves(tw_vec2 from) {
    Plans plans = {.from = from};
    const tw_vec2 limit = {HALF_WIDTH - RULES.ship.size.x / 2, HALF_HEIGHT - RULES.ship.size.y / 2};
    for (int move = 0; move < MOVE_COUNT; move++) {
        for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            const tw_vec2 to =
                advanced(from, MOVES[move], RULES.ship.speed * tw_min(MOMENTS[moment], LONGEST_DASH));
            plans.places[move][moment] =
                (tw_vec2){tw_clamp(to.x, -limit.x, limit.x), tw_clamp(to.y, -limit.y, limit.y)};
        }
    }
    return plans;
}

static void fear(Plans *plans, tw_vec2 position, tw_vec2 velocity, tw_vec2 size) {
    const tw_vec2 reach = tw_vec2_scale(tw_vec2_add(size, RULES.ship.size), RULES.hit_box / 2);
    if (tw_abs(position.x - plans->from.x) > SIGHT || tw_abs(position.y - plans->from.y) > SIGHT) {
        return;
    }
    for (int moment = 0; moment < MOMENT_COUNT; moment++) {
        const tw_vec2 threat = advanced(position, velocity, MOMENTS[moment]);
        for (int move = 0; move < MOVE_COUNT; move++) {
            const tw_vec2 apart = tw_vec2_sub(plans->places[move][moment], threat);
            const float gap = tw_max(tw_abs(apart.x) - reach.x, tw_abs(apart.y) - reach.y);
            const float nearness = tw_max(1 - gap / CLEARANCE, 0);
            const float alarm = gap < 1 ? COLLISION : 30 * nearness * nearness;
            plans->danger[move] += alarm / (float)(1 + moment);
        }
    }
}

/** Where to be so that a shot fired now meets the target. */
static tw_vec2 firing_place(tw_vec2 ship, tw_vec2 position, tw_vec2 velocity) {
    const float flight = (ship.y - position.y) / RULES.shot.speed;
    return (tw_vec2){position.x + velocity.x * flight * 0.7f, HOME_ROW};
}

/* It leaves to its partner what is nearer to them, and does not fly on top of them. */
static tw_vec2 choose_goal(const World *world, int player) {
    const Ship *own = &world->ships[player];
    const Ship *partner = &world->ships[partner_of(player)];
    const tw_vec2 ship = own->position;
    tw_vec2 goal = {RULES.ship.starts[player].x, HOME_ROW};
    float least_effort = CANVAS_WIDTH;
    TW_POOL_EACH (const Enemy, enemy, &world->enemies) {
        const float effort = tw_abs(enemy->position.x - ship.x) - enemy->position.y * 0.3f;
        if (effort < least_effort && enemy->position.y < ship.y - 16 && is_exposed(enemy)) {
            least_effort = effort;
            goal = firing_place(ship, enemy->position, enemy->velocity);
        }
    }
    if (world->stage == STAGE_BOSS) {
        goal = firing_place(ship, world->boss.position, world->boss.velocity);
    }
    if (is_ship_flying(partner) && tw_abs(goal.x - partner->position.x) < ELBOW_ROOM &&
        nearest_ship(world, goal) == partner) {
        goal.x = partner->position.x + (ship.x < partner->position.x ? -ELBOW_ROOM : ELBOW_ROOM);
    }
    TW_POOL_EACH (const Pickup, pickup, &world->pickups) {
        if (pickup->position.y > 0 && pickup->position.y < HALF_HEIGHT &&
            nearest_ship(world, pickup->position) != partner) {
            goal = pickup->position;
        }
    }
    return goal;
}

Command autopilot(const World *world, int player) {
    const Ship *ship = &world->ships[player];
    Plans plans = imagine_moves(ship->position);
    TW_POOL_EACH (const Bullet, bullet, &world->bullets) {
        fear(&plans, bullet->position, bullet->velocity, RULES.bullet.size);
    }
    TW_POOL_EACH (const Enemy, enemy, &world->enemies) {
        fear(&plans, enemy->position, enemy->velocity, RULES.enemies[enemy->kind].size);
    }
    if (world->stage == STAGE_BOSS) {
        fear(&plans, world->boss.position, world->boss.velocity, RULES.bosses[world->boss.kind].size);
    }

    const tw_vec2 goal = choose_goal(world, player);
    int best = 0;
    float least_cost = 0;
    for (int move = 0; move < MOVE_COUNT; move++) {
        const tw_vec2 miss = tw_vec2_sub(goal, plans.places[move][1]);
        const float cost =
            plans.danger[move] + tw_abs(miss.x) + tw_abs(miss.y) * 0.5f + (move > 0 ? 2.0f : 0);
        if (move == 0 || cost < least_cost) {
            best = move;
            least_cost = cost;
        }
    }
    const bool is_trapped = plans.danger[best] > COLLISION / 3 && ship->invulnerable == 0;
    return (Command){.move = MOVES[best], .fire = true, .nova = is_trapped};
}

/* With no ship it presses nothing, so it neither joins nor borrows a life. */
void fly_by_autopilot(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
    (void)sim;
    const World *world = &((const State *)state)->world;
    const Ship *ship = &world->ships[player];
    if (is_ship_flying(ship)) {
        const bool thinks = world->time % AUTOPILOT_REACTION == 0;
        const Command command = thinks ? autopilot(world, player) : (Command){.move = ship->move};
        *commands = (tw_commands){.stick = command.move, .held = {"fire", command.nova ? "nova" : NULL}};
    }
}
