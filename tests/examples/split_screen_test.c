/* The race in examples/split_screen.c, played through the keyboard and two pads. */
#define TW_NO_MAIN
#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "platform/file.h"

#include "../../examples/split_screen.c" // NOLINT(bugprone-suspicious-include)

static const tw_flags flags = {.headless = true, .input = "input.txt"};
static tw_session session;

static const State *launch(const char *input) {
    assert_true(tw_file_write("input.txt", input, strlen(input), NULL));
    assert_true(tw_session_open(&session, tw_this_game(), &flags, NULL));
    return tw_state(session.run.sim);
}

static void wait_ticks(int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_session_tick(&session, NULL));
    }
}

/* Whose car the input must move, and which way. */
static const struct {
    const char *input;
    int player;
    float forward, clockwise;
} drives[] = {
    {"0 down w", 0, 1, 0},
    {"0 down s", 0, -1, 0},
    {"0 down w\n0 down a", 0, 1, -1},
    {"0 down w\n0 down d", 0, 1, 1},
    {"0 down up", 1, 1, 0},
    {"0 down down", 1, -1, 0},
    {"0 down up\n0 down left", 1, 1, -1},
    {"0 down up\n0 down right", 1, 1, 1},
    {"0 down w\n0 down left", 0, 1, 0},
    {"0 down up\n0 down a", 1, 1, 0},
    {"0 pad 0 down a\n0 pad 0 leftx -1", 0, 1, -1},
    {"0 pad 0 down b\n0 pad 1 leftx 1", 0, -1, 0},
    {"0 pad 1 righttrigger 1\n0 pad 1 down dpright", 1, 1, 1},
    {"0 pad 1 down a\n0 pad 0 leftx 1", 1, 1, 0},
    {"0 pad 1 lefttrigger 1", 1, -1, 0},
};

TEST(each_player_s_keys_and_pad_move_only_their_car) {
    for (int i = 0; i < TW_COUNT(drives); i++) {
        const State *state = launch(drives[i].input);
        const State before = *state;
        wait_ticks(COUNTDOWN + SECOND / 4);
        for (int player = 0; player < CARS; player++) {
            const Car *was = &before.cars[player];
            const Car *car = &state->cars[player];
            const tw_vec2 moved = tw_vec2_sub(car->position, was->position);
            const bool driven = player == drives[i].player;
            if (tw_sign(tw_vec2_dot(moved, tw_vec2_polar(was->heading, 1))) !=
                    (driven ? drives[i].forward : 0) ||
                tw_sign(car->heading - was->heading) != (driven ? drives[i].clockwise : 0)) {
                fail_msg("car %d went wrong after: %s", player, drives[i].input);
            }
        }
        tw_session_close(&session);
    }
}

TEST(half_a_trigger_gives_half_the_speed) {
    const State *state = launch("0 down w\n0 pad 1 righttrigger 0.525");
    wait_ticks(COUNTDOWN + SECOND / 4);
    assert_near(tw_vec2_length(state->cars[1].velocity) / tw_vec2_length(state->cars[0].velocity), 0.5, 0.01);
    tw_session_close(&session);
}

TEST(the_first_to_finish_three_laps_wins_and_start_races_again) {
    const State *state = launch("0 pad 1 down a");
    const Car *car = &state->cars[1];
    float turned = 0;
    for (int tick = 0; tick < 120 * SECOND && tw_scene_is(session.run.sim, "race"); tick++) {
        const float wanted = tw_vec2_angle(tw_vec2_sub(node_at(state, car->node + 5), car->position));
        const float bearing = tw_vec2_angle(car->position);
        tw_mapper_feed(
            &session.local.mapper,
            &(tw_device_event){TW_DEVICE_AXIS, .pad = 1, .x = 4 * tw_angle_between(car->heading, wanted)});
        wait_ticks(1);
        turned += tw_angle_between(bearing, tw_vec2_angle(car->position));
    }
    assert_true(tw_scene_is(session.run.sim, "result"));
    assert_int_equal(leader(state), 1);
    assert_near(turned / TW_TAU, 3, 0.03);
    tw_mapper_feed(&session.local.mapper,
                   &(tw_device_event){TW_DEVICE_BUTTON, TW_PAD_START, .pad = 1, .down = true});
    wait_ticks(1);
    assert_true(tw_scene_is(session.run.sim, "race") && state->clock < 0 && car->node < 0);
    tw_session_close(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_s_keys_and_pad_move_only_their_car),
        cmocka_unit_test(half_a_trigger_gives_half_the_speed),
        cmocka_unit_test(the_first_to_finish_three_laps_wins_and_start_races_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
