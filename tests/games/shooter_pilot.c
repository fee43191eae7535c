/* Lets the shooter's autopilot play on the keyboard, and prints its key presses as an --input script.
 *
 *     shooter_pilot SEED TICKS [GIVE_UP_TICK]
 *
 * From GIVE_UP_TICK it keeps its hands off until that game is over. Comments in the script tell how the
 * play went, which is also the way to judge a change to the rules. */
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEFT_KEY, RIGHT_KEY, UP_KEY, DOWN_KEY, FIRE_KEY, NOVA_KEY, KEY_COUNT };
enum { TITLE_WAIT = MILLISECONDS(2000) };

static const struct {
    const char *key, *action;
} KEYS[KEY_COUNT] = {{"left", "left"}, {"right", "right"}, {"up", "up"},
                     {"down", "down"}, {"z", "fire"},      {"x", "nova"}};

typedef struct {
    tw_sim *sim;
    const World *world;
    bool held[KEY_COUNT];
    int32_t stage, lives;
    unsigned long give_up_tick;
} Pilot;

static void press_keys(Pilot *pilot, Command command) {
    const bool wanted[KEY_COUNT] = {(command.move.x < 0), (command.move.x > 0), (command.move.y < 0),
                                    (command.move.y > 0), command.fire,         command.nova};
    for (int key = 0; key < KEY_COUNT; key++) {
        if (wanted[key] != pilot->held[key]) {
            pilot->held[key] = wanted[key];
            tw_sim_send_action(pilot->sim, 0, KEYS[key].action, wanted[key]);
            printf("%u %s %s\n", (unsigned)tw_tick(pilot->sim), wanted[key] ? "down" : "up", KEYS[key].key);
        }
    }
}

static Command decide(Pilot *pilot) {
    const bool has_given_up = pilot->give_up_tick > 0 && tw_tick(pilot->sim) >= pilot->give_up_tick;
    if (tw_scene_is(pilot->sim, "play")) {
        return has_given_up ? (Command){0} : autopilot(pilot->world, 0);
    }
    if (has_given_up) {
        pilot->give_up_tick = 0;
    }
    return (Command){.fire = tw_scene_ticks(pilot->sim) >= TITLE_WAIT};
}

static void comment_on_status(Pilot *pilot) {
    static const char *const STAGES[] = {"waves", "alarm", "boss", "victory", "warp"};
    const World *world = pilot->world;
    if (!world->is_demo && (world->stage != pilot->stage || world->ships[0].lives != pilot->lives)) {
        pilot->stage = world->stage;
        pilot->lives = world->ships[0].lives;
        printf("# tick %u: level %d, %s, score %d, lives %d\n", (unsigned)tw_tick(pilot->sim),
               (int)world->level, world->ships[0].lives > 0 ? STAGES[world->stage] : "game over",
               (int)world->score, (int)world->ships[0].lives);
    }
}

static bool read_number(const char *text, unsigned long *number) {
    char *end = NULL;
    *number = strtoul(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

int main(int argc, char **argv) {
    Pilot pilot = {0};
    unsigned long seed = 0;
    unsigned long ticks = 0;
    if (argc < 3 || argc > 4 || !read_number(argv[1], &seed) || !read_number(argv[2], &ticks) ||
        (argc == 4 && !read_number(argv[3], &pilot.give_up_tick))) {
        (void)fputs("usage: shooter_pilot SEED TICKS [GIVE_UP_TICK]\n", stderr);
        return 2;
    }
    tw_error error;
    pilot.sim = tw_sim_create(tw_this_game(), seed, &error);
    if (!pilot.sim) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const State *state = tw_state(pilot.sim);
    pilot.world = &state->world;
    printf("# Run with --seed %lu --ticks %lu\n", seed, ticks);
    printf("# Written by shooter_pilot %lu %lu %lu\n", seed, ticks, pilot.give_up_tick);
    while (tw_tick(pilot.sim) < ticks) {
        if (tw_tick(pilot.sim) % AUTOPILOT_REACTION == 0) {
            press_keys(&pilot, decide(&pilot));
        }
        tw_sim_step(pilot.sim);
        comment_on_status(&pilot);
    }
    tw_sim_destroy(pilot.sim);
    return 0;
}
