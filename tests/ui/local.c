/* Interfaces that differ between machines: by language, and by being local. */
#include "bench.h"

#include <string.h>

#include "net/machines.h"
#include "run/rollback.h"

static Party party;

static void start_pair(const tw_game *game) {
    party_open(&party, 1);
    for (int i = 0; i < 2; i++) {
        party_add(&party, (MachineDesc){game, i > 0 ? code_of(&party.machines[0]) : NULL, 1, 2,
                                        .weather = {50, 5, 0.05f}});
        party_run(&party, 1.5);
    }
}

static void click_on(Machine *machine, float x, float y) {
    tw_mapper_feed(&machine->session.local.mapper, &(tw_device_event){TW_DEVICE_POINTER, .x = x, .y = y});
    for (int down = 1; down >= 0; down--) {
        machine_feed(machine, TW_MOUSE_LEFT, down);
        party_run(&party, 0.05);
    }
    party_run(&party, 1);
}

static void assert_both_have(int32_t chosen, int32_t by, int32_t times) {
    for (int i = 0; i < 2; i++) {
        const State *own = tw_state(sim_of(&party.machines[i]));
        assert_string_equal(party.machines[i].visit.client.words.message, "");
        assert_int_equal(own->chosen, chosen);
        assert_true(own->by == by && own->times == times);
    }
    const tw_game_run *runs[] = {&party.machines[0].session.run, &party.machines[1].session.run};
    const uint32_t at =
        (runs[0]->confirmed < runs[1]->confirmed ? runs[0] : runs[1])->confirmed % TW_REMEMBERED_TICKS;
    assert_int_equal(runs[0]->rollback->hashes[at], runs[1]->rollback->hashes[at]);
}

static void list_question(tw_ui ui, State *own) {
    (void)own;
    tw_ui_row(ui, &TW_WIDGET(.across = TW_PLACE_START));
    button(ui, "Yes", 1);
    button(ui, "No", 2);
}

TEST(two_players_each_click_what_they_see_in_their_own_language_and_stay_in_step) {
    use_listing(list_question);
    start_pair(&bench_game);
    tw_local_set_option(&party.machines[1].session.local, "language", "ar");
    party_run(&party, 0.5);
    click_on(&party.machines[1], 40, 90);
    assert_both_have(0, 0, 0);
    click_on(&party.machines[1], 200, 90);
    assert_both_have(1, 1, 1);
    click_on(&party.machines[0], 40, 90);
    assert_both_have(2, 0, 2);
    party_close(&party);
}

typedef struct Bag {
    tw_ui_state ui, display;
    int32_t typed;
    bool is_open, unused[3];
} Bag;

static void update_bag(tw_sim *local) {
    Bag *bag = tw_state(local);
    const State *shared = tw_shared_state(local);
    const tw_ui display = tw_ui_begin(local, &bag->display, &TW_UI(.pointer_only = true));
    const bool is_called =
        tw_ui_button(display, "Bag", &TW_WIDGET(.across = TW_PLACE_START, .down = TW_PLACE_START));
    bag->typed += (int32_t)strlen(tw_typed(local));
    bag->is_open = bag->is_open != (is_called || tw_pressed(local, 0, "y"));
    if (bag->is_open && tw_ui_button(tw_ui_begin(local, &bag->ui, NULL), "Use", NULL)) {
        const int32_t item = 10 * shared->times + 5 + tw_shared_player(local, 0);
        tw_tell_game(local, 0, "use", &item, sizeof item);
    }
}

static void update_world(tw_sim *sim) {
    State *own = tw_state(sim);
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of("use") && message->size == sizeof own->chosen) {
            own->chosen = *(const int32_t *)message->data;
            own->by = message->player;
            own->times++;
        }
    }
    own->count += tw_pressed(sim, TW_ANY_PLAYER, "a") + tw_pressed(sim, TW_ANY_PLAYER, "y") +
                  tw_key_pressed(sim, TW_MOUSE_LEFT);
    own->flag = tw_down(sim, 0, "right") || tw_focus_lost(sim);
    own->value = tw_pad_axis(sim, 0, TW_AXIS_RIGHT_X);
}

static const tw_game bag_game = {.width = 320,
                                 .height = 180,
                                 .update = update_world,
                                 .players = 2,
                                 .local_ui = TW_LOCAL_UI(Bag, .update = update_bag),
                                 .state_size = sizeof(State)};

TEST(a_local_interface_takes_the_input_while_it_is_open_and_tells_the_game_by_message) {
    show_in(&bag_game, NULL);
    feed((tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_RIGHT_X, .x = 1});
    set(TW_KEY_RIGHT, true);
    tap("space ");
    assert_true(state->count == 1 && state->flag && state->value == 1);
    tap("v space space ");
    assert_true(state->count == 1 && !state->flag && state->value == 0);
    assert_true(state->chosen == 15 && state->by == 0);
    tap("v ");
    assert_true(state->count == 1 && state->flag && state->value == 1);
    click(tw_v2(200, 20));
    assert_int_equal(state->count, 2);
    finger(true, tw_v2(5, 5));
    finger(false, tw_v2(5, 5));
    tap("space ");
    assert_true(state->count == 2 && state->times == 3);
}

TEST(online_it_opens_on_one_machine_and_its_message_reaches_both) {
    start_pair(&bag_game);
    click_on(&party.machines[1], 5, 5);
    click_on(&party.machines[0], 160, 90);
    assert_both_have(0, 0, 0);
    click_on(&party.machines[1], 160, 90);
    assert_both_have(6, 1, 1);
    party_close(&party);
}

TEST(a_long_paste_reaches_it_once_though_a_match_is_sent_it_in_parts) {
    start_pair(&bag_game);
    tw_local *local = &party.machines[1].session.local;
    for (int i = 0; i < 1000; i++) {
        tw_mapper_feed(&local->mapper, &(tw_device_event){TW_DEVICE_TEXT, .codepoint = 'x'});
    }
    party_run(&party, 0.2);
    assert_int_equal(((const Bag *)tw_state(local->ui.sim))->typed, 1000);
    party_close(&party);
}

TEST(a_stick_that_was_pushed_in_the_past_is_let_go_when_play_resumes_there_under_it) {
    show_in(&bag_game, NULL);
    feed((tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_RIGHT_X, .x = 1});
    wait_ticks(1);
    const tw_input_state past = *tw_sim_input(session.run.sim);
    feed((tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_RIGHT_X});
    tap("v ");
    tw_sim_follow_input(session.run.sim, &past);
    session.local.resting = true;
    wait_ticks(1);
    tap("v ");
    assert_true(state->value == 0);
}

TEST(a_withheld_finger_that_is_lifted_while_the_run_rests_hides_no_later_one) {
    show_in(&bag_game, NULL);
    tap("v ");
    finger(true, tw_v2(300, 20));
    session.local.resting = true;
    finger(false, tw_v2(300, 20));
    tap("v ");
    finger(true, tw_v2(300, 20));
    assert_true(tw_finger_is_down(&tw_sim_input(session.run.sim)->players[0], 0));
}

TEST(closing_the_window_is_not_its_quitting) {
    show_in(&bag_game, NULL);
    feed((tw_device_event){TW_DEVICE_CLOSE});
    wait_ticks(1);
    assert_true(tw_session_over(&session));
    assert_int_equal(tw_sim_effects(session.local.ui.sim)->bytes.size, 0);
}

static void update_own_bag(tw_sim *local) {
    tw_ui_begin(local, tw_state(local), &TW_UI(.player = 1));
}

TEST(a_click_or_one_player_s_interface_takes_no_other_input_from_the_game) {
    static tw_game game;
    game = bag_game;
    game.local_ui = (tw_local_ui)TW_LOCAL_UI(Bag, .update = update_own_bag);
    show_in(&game, NULL);
    tap("space ");
    assert_int_equal(state->count, 1);
    show_in(&bag_game, NULL);
    point(tw_v2(5, 5));
    feed((tw_device_event){TW_DEVICE_BUTTON, TW_MOUSE_LEFT, .down = true});
    set(TW_KEY_RIGHT, true);
    assert_true(state->count == 0 && state->flag);
}

int run_local_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(two_players_each_click_what_they_see_in_their_own_language_and_stay_in_step),
        UI_TEST(a_local_interface_takes_the_input_while_it_is_open_and_tells_the_game_by_message),
        UI_TEST(online_it_opens_on_one_machine_and_its_message_reaches_both),
        UI_TEST(a_long_paste_reaches_it_once_though_a_match_is_sent_it_in_parts),
        UI_TEST(a_stick_that_was_pushed_in_the_past_is_let_go_when_play_resumes_there_under_it),
        UI_TEST(a_withheld_finger_that_is_lifted_while_the_run_rests_hides_no_later_one),
        UI_TEST(closing_the_window_is_not_its_quitting),
        UI_TEST(a_click_or_one_player_s_interface_takes_no_other_input_from_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
