/* Lets the asteroids' bot play with the mouse and keys, and prints what it does as an --input script.
 *
 *     asteroids_pilot SEED TICKS [GIVE_UP_TICK]
 *
 * From GIVE_UP_TICK it holds its fire and rams, until that game is over. Comments in the script tell how the
 * play went, which is also the way to judge a change to the rules. Its last hash goes to standard error. */
#include "state.h"

#include "sim/sim.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REACTION = 6, MENU_WAIT = 240, POINTER_REACH = 220 };

static const struct {
    tw_control key;
    const char *actions[2];
} KEYS[] = {{TW_KEY_W, {"thrust", "up"}}, {TW_KEY_LEFT_SHIFT, {"boost"}}, {TW_KEY_SPACE, {"fire", "a"}}};

typedef struct {
    tw_sim *sim;
    const State *state;
    bool held[TW_COUNT(KEYS)];
    char status[64];
    unsigned long give_up_tick;
} Player;

static bool wants(const tw_commands *commands, const char *action) {
    for (int i = 0; i < TW_COUNT(commands->held); i++) {
        if (commands->held[i] && strcmp(commands->held[i], action) == 0) {
            return true;
        }
    }
    return false;
}

static void press_keys(Player *player, const tw_commands *commands) {
    for (int i = 0; i < TW_COUNT(KEYS); i++) {
        const bool down = wants(commands, KEYS[i].actions[0]);
        if (down == player->held[i]) {
            continue;
        }
        player->held[i] = down;
        tw_frame_add_change(tw_sim_inbox(player->sim),
                            (tw_change){.kind = TW_CHANGE_KEY, .code = (int)KEYS[i].key, .x = down});
        for (int j = 0; j < TW_COUNT(KEYS[i].actions) && KEYS[i].actions[j]; j++) {
            tw_sim_send_action(player->sim, 0, KEYS[i].actions[j], down);
        }
        printf("%u %s %s\n", (unsigned)tw_tick(player->sim), down ? "down" : "up",
               tw_control_name(KEYS[i].key));
    }
}

static void point(Player *player, tw_vec2 way) {
    const tw_vec2 target =
        tw_vec2_add(player->state->world.ships[0].body.position, tw_vec2_scale(way, POINTER_REACH));
    const tw_vec2 at = tw_world_to_screen(player->sim, &player->state->rigs[0].camera, target);
    const int32_t x = tw_to_int(at.x);
    const int32_t y = tw_to_int(at.y);
    tw_frame_add_change(
        tw_sim_inbox(player->sim),
        (tw_change){.kind = TW_CHANGE_POINTER, .x = x * TW_POINTER_STEPS, .y = y * TW_POINTER_STEPS});
    printf("%u pointer %d %d\n", (unsigned)tw_tick(player->sim), (int)x, (int)y);
}

static void act(Player *player) {
    const bool has_given_up = player->give_up_tick > 0 && tw_tick(player->sim) >= player->give_up_tick;
    tw_commands commands = {0};
    if (tw_scene_is(player->sim, "play") || tw_scene_is(player->sim, "countdown")) {
        commands = pilot(&player->state->world, 0);
    } else {
        commands.held[0] = tw_scene_ticks(player->sim) >= MENU_WAIT ? "fire" : NULL;
        player->give_up_tick = has_given_up ? 0 : player->give_up_tick;
    }
    if (tw_vec2_length(commands.stick) > 0) {
        point(player, commands.stick);
    }
    press_keys(player, has_given_up ? &(tw_commands){.held = {"thrust"}} : &commands);
}

static void comment_on_status(Player *player) {
    const World *world = &player->state->world;
    char status[sizeof player->status];
    (void)snprintf(status, sizeof status, "level %d, %s, saucers %d", (int)world->level,
                   tw_sim_scene(player->sim, 0)->name, (int)tw_pool_count(&world->saucers));
    if (!tw_scene_is(player->sim, "menu") && strcmp(status, player->status) != 0) {
        memcpy(player->status, status, sizeof status);
        printf("# tick %u: %s, score %d, shield %d\n", (unsigned)tw_tick(player->sim), status,
               (int)world->score, (int)tw_to_int(world->ships[0].shield));
    }
}

static bool read_number(const char *text, unsigned long *number) {
    char *end = NULL;
    *number = strtoul(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

int main(int argc, char **argv) {
    Player player = {0};
    unsigned long seed = 0;
    unsigned long ticks = 0;
    if (argc < 3 || argc > 4 || !read_number(argv[1], &seed) || !read_number(argv[2], &ticks) ||
        (argc == 4 && !read_number(argv[3], &player.give_up_tick))) {
        (void)fputs("usage: asteroids_pilot SEED TICKS [GIVE_UP_TICK]\n", stderr);
        return 2;
    }
    tw_error error;
    player.sim = tw_sim_create(tw_this_game(), seed, &error);
    if (!player.sim) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    player.state = tw_state(player.sim);
    printf("# Run with --seed %lu --ticks %lu\n", seed, ticks);
    printf("# Written by asteroids_pilot %lu %lu %lu\n", seed, ticks, player.give_up_tick);
    while (tw_tick(player.sim) < ticks) {
        if (tw_tick(player.sim) % REACTION == 0) {
            act(&player);
        }
        tw_sim_step(player.sim);
        comment_on_status(&player);
    }
    (void)fprintf(stderr, "tick %lu hash %016" PRIx64 "\n", ticks, tw_sim_hash(player.sim));
    tw_sim_destroy(player.sim);
    return 0;
}
