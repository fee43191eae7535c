#include "sim/rig.h"

#include "sim/private.h"
#include "support/effects.h"

typedef struct State {
    char trace[TRACE_SIZE];
    int32_t sum;
    uint32_t tick_of_last;
    tw_vec2 click;
} State;

static bool add(tw_sim *own, const tw_event *event) {
    State *state = tw_state(own);
    note(own, "add");
    state->sum += *tw_payload(event, int32_t);
    state->tick_of_last = event->tick;
    return false;
}

static bool echo(tw_sim *own, const tw_event *event) {
    note(own, "echo");
    tw_post(own, "ping", tw_payload(event, int32_t));
    return false;
}

static bool recurse(tw_sim *own, const tw_event *event) {
    (void)event;
    return tw_trigger_bytes(own, "again", NULL, 0);
}

static bool world_key(tw_sim *own, const tw_event *event) {
    note(own, tw_payload(event, tw_input_event)->down ? "world-down" : "world-up");
    return false;
}

static bool dialog_key(tw_sim *own, const tw_event *event) {
    note(own, "dialog");
    return tw_payload(event, tw_input_event)->control == TW_KEY_ESCAPE;
}

static bool click(tw_sim *own, const tw_event *event) {
    const tw_input_event *input = tw_payload(event, tw_input_event);
    if (input->down) {
        ((State *)tw_state(own))->click = input->pointer;
    }
    return false;
}

static void pilot(const tw_sim *own, const void *state, int player, tw_commands *commands) {
    (void)own;
    (void)player;
    commands->stick = tw_v2(-3, 0);
    commands->held[2] = ((const State *)state)->sum > 0 ? "a" : NULL;
}

static void update(tw_sim *own) {
    if (tw_pressed(own, 0, "a")) {
        note(own, "fired");
    }
    if (tw_pressed(own, TW_ANY_PLAYER, "a")) {
        note(own, "chose");
    }
}

static const tw_game *game_under_test(void) {
    static const tw_scene scenes[] = {{"world"}, {"dialog"}};
    static const tw_bot bots[] = {{"pilot", pilot}};
    static const tw_listener listeners[] = {
        {"add", "ping", add},
        {"echo", "ping", echo, .off = true},
        {"recurse", "again", recurse},
        {"world key", TW_EVENT_KEY, world_key, "world"},
        {"dialog key", TW_EVENT_KEY, dialog_key, "dialog"},
        {"click", TW_EVENT_POINTER, click},
    };
    static const tw_game game = {.update = update,
                                 .scenes = TW_TABLE(scenes),
                                 .listeners = TW_TABLE(listeners),
                                 .bots = TW_TABLE(bots),
                                 .event_size = 64,
                                 .state_size = sizeof(State)};
    return &game;
}

TEST(a_trigger_is_heard_at_once_and_a_post_in_the_next_tick) {
    const State *state = tw_state(sim);
    tw_sim_step(sim);
    assert_false(tw_trigger(sim, "ping", &(int32_t){1}));
    uint64_t before = tw_sim_hash(sim);
    assert_true(tw_post(sim, "ping", &(int32_t){10}) && tw_post(sim, "ping", &(int32_t){100}));
    assert_true(state->sum == 1 && tw_sim_hash(sim) != before);
    step_and_expect("add add ");
    assert_true(state->sum == 111 && state->tick_of_last == 1);
    step_and_expect("");
}

TEST(a_listener_that_posts_runs_once_a_tick_until_it_is_switched_off) {
    tw_listen(sim, "echo", true);
    tw_post(sim, "ping", &(int32_t){1});
    step_and_expect("add echo ");
    tw_listen(sim, "add", false);
    step_and_expect("echo ");
    tw_listen(sim, "echo", false);
    tw_listen(sim, "add", true);
    step_and_expect("add ");
    step_and_expect("");
}

TEST(endless_triggering_and_a_wrong_payload_are_named) {
    assert_warns_once(tw_trigger_bytes(sim, "again", NULL, 0), "triggered \"again\" 256 deep");
    assert_misuse(tw_trigger(sim, "ping", &(int64_t){0}), "the payload has 8 bytes, and that type has 4");
}

TEST(keys_go_to_the_topmost_scene_first_which_can_absorb_them) {
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_KEY, .code = TW_KEY_A, .x = 1});
    tw_scene_push(sim, "dialog");
    step_and_expect("world-down ");
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_KEY, .code = TW_KEY_ESCAPE, .x = 1});
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_KEY, .code = TW_KEY_A});
    step_and_expect("dialog dialog world-up ");
}

TEST(a_click_is_where_the_pointer_was_at_the_time) {
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_POINTER, .x = 80, .y = 160});
    tw_sim_step(sim);
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_KEY, .code = TW_MOUSE_LEFT, .x = 1});
    tw_frame_add_change(tw_sim_inbox(sim), (tw_change){TW_CHANGE_POINTER, .x = 800, .y = 800});
    tw_sim_step(sim);
    const State *state = tw_state(sim);
    assert_true(state->click.x == 10 && state->click.y == 20);
}

TEST(a_bot_drives_its_player_while_the_person_works_the_menu) {
    tw_set_bot(sim, 0, "pilot");
    tw_sim_send_action(sim, 0, "a", true);
    tw_sim_send_action(sim, 0, "right", true);
    step_and_expect("chose ");
    assert_true(tw_is_bot(sim, 0) && tw_stick(sim, 0).x == -1 && tw_down(sim, 0, "left"));
    assert_true(tw_stick(sim, TW_ANY_PLAYER).x == 1);
    ((State *)tw_state(sim))->sum = 1;
    step_and_expect("fired ");
    step_and_expect("");
    tw_set_bot(sim, 0, NULL);
    tw_sim_step(sim);
    assert_true(!tw_is_bot(sim, 0) && tw_stick(sim, 0).x == 1);
}

TEST(a_null_payload_is_an_empty_one) {
    const int32_t *none = NULL;
    assert_true(tw_post(sim, "unheard", none));
    assert_int_equal(sim->events.size, 16);
}

TEST(an_input_event_has_no_padding_to_bring_into_state) {
    tw_input_event event;
    assert_int_equal(sizeof event.control + sizeof event.down + sizeof event.unused + sizeof event.pointer,
                     sizeof event);
}

TEST(a_bot_s_game_does_not_shake_the_person_s_pad) {
    tw_set_bot(sim, 0, "pilot");
    tw_sim_step(sim);
    tw_rumble(sim, 0, 1, 1, 1);
    assert_int_equal(effect_count(sim), 0);
    tw_rumble(sim, 1, 1, 1, 1);
    assert_int_equal(effect_count(sim), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_trigger_is_heard_at_once_and_a_post_in_the_next_tick, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_listener_that_posts_runs_once_a_tick_until_it_is_switched_off,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(endless_triggering_and_a_wrong_payload_are_named, create, destroy),
        cmocka_unit_test_setup_teardown(keys_go_to_the_topmost_scene_first_which_can_absorb_them, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_click_is_where_the_pointer_was_at_the_time, create, destroy),
        cmocka_unit_test_setup_teardown(a_bot_drives_its_player_while_the_person_works_the_menu, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_null_payload_is_an_empty_one, create, destroy),
        cmocka_unit_test_setup_teardown(an_input_event_has_no_padding_to_bring_into_state, create, destroy),
        cmocka_unit_test_setup_teardown(a_bot_s_game_does_not_shake_the_person_s_pad, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
