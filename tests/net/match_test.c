/* What players and authors see of a match, played over a simulated network. */
#include "support/support.h"

#include "language/language.h"
#include "net/machines.h"
#include "net/tally_game.h"
#include "run/rollback.h"

static Party party;
static const Weather far = {50, 5, 0.05f, 0.02f};

static int open_party(void **state) {
    (void)state;
    party_open(&party, 1);
    return 0;
}

static int close_party(void **state) {
    (void)state;
    party_close(&party);
    return tw_memory_used().bytes != 0;
}

static const Tally *tally_of(const Machine *machine) {
    return tw_state(sim_of(machine));
}

static Machine *enter(MachineDesc desc) {
    desc.game = desc.game != NULL ? desc.game : &tally_game;
    desc.weather = desc.weather.delay > 0 ? desc.weather : far;
    desc.code = party.count > 0 ? code_of(&party.machines[0]) : NULL;
    Machine *machine = party_add(&party, desc);
    party_run(&party, 1.5);
    return machine;
}

static Machine *ann, *bo;

static void start_pair(void) {
    ann = enter((MachineDesc){.seats = 1, .wait_for = 2, .name = "Ann"});
    assert_false(ann->visit.is_playing);
    bo = enter((MachineDesc){.seats = 1, .name = "Bo"});
    assert_true(ann->visit.is_playing && bo->visit.is_playing);
}

static void tap(Machine *machine, tw_control key) {
    machine_feed(machine, key, true);
    party_run(&party, 0.05);
    machine_feed(machine, key, false);
    party_run(&party, 0.05);
}

static void assert_in_step(const Machine *a, const Machine *b) {
    const tw_game_run *runs[] = {&a->session.run, &b->session.run};
    const uint32_t tick = runs[0]->confirmed < runs[1]->confirmed ? runs[0]->confirmed : runs[1]->confirmed;
    assert_string_equal(a->visit.client.words.message, "");
    assert_string_equal(b->visit.client.words.message, "");
    assert_in_range(runs[0]->confirmed + runs[1]->confirmed - 2 * tick, 0, TW_MAX_PREDICTED_TICKS);
    assert_int_equal(runs[0]->rollback->hashes[tick % TW_REMEMBERED_TICKS],
                     runs[1]->rollback->hashes[tick % TW_REMEMBERED_TICKS]);
}

static void count_sound(void *count, const tw_effect *effect) {
    *(int *)count += effect->kind == TW_EFFECT_SOUND;
}

TEST(each_press_arrives_once_and_is_heard_once) {
    start_pair();
    int heard[2] = {0};
    ann->session.senses = (tw_outlet){count_sound, NULL, &heard[0]};
    bo->session.senses = (tw_outlet){count_sound, NULL, &heard[1]};
    for (int i = 0; i < 100; i++) {
        tap(i % 4 == 0 ? ann : bo, TW_KEY_Z);
    }
    party_run(&party, 1);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(tally_of(&party.machines[i])->seats[0].presses, 25);
        assert_int_equal(tally_of(&party.machines[i])->seats[1].presses, 75);
        assert_int_equal(heard[i], 100);
    }
    assert_true(ann->session.run.rollback->ticks_run_again > 75);
    assert_in_step(ann, bo);
}

TEST(own_press_shows_within_three_ticks_and_nobody_stalls) {
    start_pair();
    for (int presses = 1; presses <= 300; presses++) {
        const uint32_t tick = ann->session.run.tick;
        machine_feed(ann, TW_KEY_Z, true);
        while (tally_of(ann)->seats[0].presses < presses) {
            party_step(&party);
        }
        assert_in_range(ann->session.run.tick - tick, 1, 3);
        machine_feed(ann, TW_KEY_Z, false);
        tap(bo, TW_KEY_Z);
    }
    assert_int_equal(ann->visit.counts.stalls + bo->visit.counts.stalls, 0);
}

TEST(a_tick_comes_in_one_packet) {
    start_pair();
    Machine *monkeys = enter((MachineDesc){.seats = 2, .has_monkey = true});
    const uint64_t before = monkeys->visit.client.packets_received;
    for (int i = 0; i < 100; i++) {
        tap(i % 2 == 0 ? ann : bo, TW_KEY_Z);
    }
    assert_in_range(monkeys->visit.client.packets_received - before, 550, 660);
}

TEST(a_clock_that_drifts_is_followed_without_a_jump) {
    ann = enter((MachineDesc){.seats = 1, .wait_for = 1, .drift = 0.01});
    bo = enter((MachineDesc){.seats = 1, .drift = -0.01});
    for (int step = 0; step < 15000; step++) {
        const uint32_t before[] = {ann->session.run.tick, bo->session.run.tick};
        party_step(&party);
        assert_in_range(ann->session.run.tick - before[0], 0, 2);
        assert_in_range(bo->session.run.tick - before[1], 0, 2);
    }
    assert_in_range(ann->session.run.tick - bo->session.run.tick + 3, 0, 6);
    assert_int_equal(ann->visit.counts.stalls + bo->visit.counts.stalls, 0);
}

TEST(other_tick_rates_and_far_relays_keep_time) {
    /* A tick rate, and a delay each way. */
    static const int cases[][2] = {{2, 50}, {30, 150}, {60, 700}, {240, 50}, {1000, 50}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_game game = tally_game;
        game.tick_rate = cases[i][0];
        const Weather weather = {cases[i][1], 3, 0.02f};
        close_party(NULL);
        open_party(NULL);
        ann = enter((MachineDesc){&game, .seats = 1, .wait_for = 1, .weather = weather});
        party_run(&party, 2);
        bo = enter((MachineDesc){&game, .seats = 1, .weather = weather, .has_monkey = true});
        party_run(&party, 8);
        const uint32_t tick = ann->session.run.tick;
        for (int presses = 0; presses < 2; presses++) {
            tap(ann, TW_KEY_Z);
            party_run(&party, 2.9);
        }
        assert_near(ann->session.run.tick - tick, 6 * game.tick_rate, 1 + game.tick_rate / 20.0);
        assert_int_equal(tally_of(bo)->seats[0].presses, 2);
    }
}

TEST(seats_are_named_and_bots_take_the_empty_ones) {
    start_pair();
    Machine *sofa = enter((MachineDesc){.seats = 2, .name = "Cy"});
    tap(sofa, TW_KEY_M);
    party_run(&party, 1);
    assert_string_equal(tw_player_name(sim_of(bo), 0), "Ann");
    assert_string_equal(tw_player_name(sim_of(ann), 2), "Cy");
    assert_string_equal(tw_player_name(sim_of(ann), 3), "Cy 2");
    const Tally *tally = tally_of(ann);
    assert_true(tally->seats[2].presses == 0 && tally->seats[3].presses == 1);
    assert_true(tally->seats[0].bot_ticks == 0 && tally->seats[3].bot_ticks > 30);
    assert_true(tally->seats[0].joins == 1 && tally->seats[3].joins == 1 && !tw_is_bot(sim_of(ann), 3));
    machine_switch_off(sofa);
    party_run(&party, 1);
    assert_true(tally_of(ann)->seats[3].leaves == 1 && tw_is_bot(sim_of(ann), 3));
    assert_in_step(ann, bo);
}

TEST(eight_machines_share_a_match_and_a_ninth_is_refused) {
    tw_game game = tally_game;
    game.players = TW_MAX_PLAYERS;
    ann = enter((MachineDesc){&game, .seats = 1, .wait_for = TW_MAX_PLAYERS, .has_monkey = true});
    while (party.count < TW_MAX_PLAYERS) {
        assert_false(ann->visit.is_playing);
        bo = enter((MachineDesc){&game, .seats = 1, .has_monkey = true});
    }
    assert_contains(
        tw_phrase_to_text(enter((MachineDesc){&game, .seats = 1})->visit.client.words.message).message,
        "That room is full");
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        assert_true(tw_connected(sim_of(ann), player));
        assert_in_step(ann, &party.machines[player]);
    }
}

TEST(a_dropped_player_lets_go_and_comes_back_to_their_seat) {
    start_pair();
    machine_feed(bo, TW_KEY_Z, true);
    party_run(&party, 1);
    bo->line.weather.is_cut_up = bo->line.weather.is_cut_down = true;
    const uint32_t tick = ann->session.run.tick;
    party_run(&party, 12);
    assert_in_range(ann->session.run.tick - tick, 715, 725);
    assert_true(tally_of(ann)->seats[1].leaves == 1 && !tally_of(ann)->seats[1].held);
    bo->line.weather = far;
    party_run(&party, 3);
    assert_true(tally_of(ann)->seats[1].joins == 2 && tally_of(ann)->seats[1].held);
    assert_int_equal(ann->visit.counts.stalls, 0);
    assert_in_step(ann, bo);
}

TEST(a_crashed_game_gets_its_seat_back_in_a_locked_room) {
    start_pair();
    tw_client_say_count(&ann->visit.client, TW_SAY_LOCK, true);
    bo->is_frozen = true;
    party_run(&party, 2);
    assert_string_equal(enter((MachineDesc){.seats = 1})->visit.client.words.message, "That room is locked.");
    Machine *again = enter((MachineDesc){.seats = 1, .token = bo->visit.client.desc.token});
    tap(again, TW_KEY_Z);
    party_run(&party, 1);
    assert_int_equal(tally_of(ann)->seats[1].presses, 1);
    assert_in_step(ann, again);
}

TEST(the_room_outlives_its_maker_and_a_late_watcher_catches_up) {
    start_pair();
    tap(ann, TW_KEY_Z);
    machine_switch_off(ann);
    party_run(&party, 30);
    assert_true(tw_visit_is_host(&bo->visit));
    int heard = 0;
    Machine *watcher =
        party_add(&party, (MachineDesc){&tally_game, code_of(bo), .weather = far, .has_monkey = true});
    watcher->session.senses = (tw_outlet){count_sound, NULL, &heard};
    party_run(&party, 2);
    assert_true(tally_of(watcher)->seats[0].presses == 1 && tally_of(watcher)->seats[0].joins == 1);
    assert_int_equal(heard, 0);
    assert_in_step(bo, watcher);
    machine_switch_off(bo);
    party_run(&party, 1);
    assert_int_equal(watcher->session.run.confirmed, tw_relay_count(party.network.relay).ticks);
}

TEST(a_recording_replays_alone_to_the_same_hash) {
    ann = enter((MachineDesc){.seats = 1, .wait_for = 1, .has_monkey = true, .ticks = 400});
    bo = enter((MachineDesc){.seats = 2, .has_monkey = true, .ticks = 400, .record = "match.twr"});
    party_run(&party, 6);
    assert_true(tw_session_over(&ann->session) && tw_session_over(&bo->session));
    machine_switch_off(bo);
    static tw_session replay;
    const tw_flags flags = {.headless = true, .replay = "match.twr"};
    assert_true(tw_session_open(&replay, &tally_game, &flags, NULL));
    while (!tw_session_over(&replay)) {
        assert_true(tw_session_tick(&replay, NULL));
    }
    assert_true(tw_session_finish(&replay, NULL));
    assert_int_equal(replay.run.tick, 400);
    assert_int_equal(tw_sim_hash(replay.run.sim), tw_sim_hash(sim_of(ann)));
    tw_session_close(&replay);
}

static void update_wrongly(tw_sim *sim) {
    update_tally(sim);
    ((Tally *)tw_state(sim))->dice += tw_tick(sim) == 333;
}

TEST(a_desync_is_caught_within_a_second_and_costs_only_the_odd_one_out) {
    tw_game wrong = tally_game;
    wrong.update = update_wrongly;
    ann = enter((MachineDesc){&wrong, .seats = 1, .wait_for = 3, .name = "Ann"});
    bo = enter((MachineDesc){.seats = 1});
    Machine *cy = enter((MachineDesc){.seats = 1});
    while (!tw_visit_has_ended(&ann->visit)) {
        assert_in_range(bo->session.run.tick, 0, 333 + 60);
        party_step(&party);
    }
    assert_contains(tw_phrase_to_text(ann->visit.client.words.message).message, "Desync at tick 334");
    party_run(&party, 1);
    assert_int_equal(bo->visit.client.desync_tick, 334);
    assert_string_equal(bo->visit.client.desync_name.text, "Ann");
    assert_in_step(bo, cy);
}

TEST(another_version_is_refused_with_what_differs) {
    static const tw_source_file sources[] = {{"main.c", 1}, {"ship.c", 2}, {0}};
    static const tw_source_file edited[] = {{"main.c", 1}, {"ship.c", 3}, {"boss.c", 4}, {0}};
    tw_game games[] = {tally_game, tally_game};
    games[0].title = "Other";
    games[1].tick_rate = 30;
    ann = enter((MachineDesc){.seats = 1, .wait_for = 1, .sources = sources});
    assert_contains(
        tw_phrase_to_text(enter((MachineDesc){&games[0], .seats = 1})->visit.client.words.message).message,
        "That room is playing \"Tally\", and this is \"Other\"");
    assert_contains(
        tw_phrase_to_text(
            enter((MachineDesc){&games[1], .seats = 1, .sources = sources})->visit.client.words.message)
            .message,
        "it has 60 ticks a second, and this has 30");
    assert_contains(
        tw_phrase_to_text(enter((MachineDesc){.seats = 1, .sources = edited})->visit.client.words.message)
            .message,
        "ship.c, boss.c");
    assert_int_equal(tally_of(ann)->seats[1].joins, 0);
    assert_in_step(ann, enter((MachineDesc){.seats = 1, .sources = sources}));
}

TEST(a_machine_cannot_play_another_seat) {
    start_pair();
    tw_frame forged = {0};
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        for (int action = 0; action < 8; action++) {
            tw_frame_add_change(&forged, (tw_change){TW_CHANGE_ACTION, player, action, .x = 1});
        }
        tw_frame_add_change(&forged, (tw_change){TW_CHANGE_CONNECTED, player, .x = player > 1});
    }
    tw_buffer bytes = {0};
    tw_encode_frame(&bo->visit.sending, &forged, &bytes);
    tw_client_say_input(&bo->visit.client, bo->visit.next_input_tick++, (tw_bytes){bytes.bytes, bytes.size});
    party_run(&party, 1);
    for (int player = 0; player < SEATS; player++) {
        assert_int_equal(tally_of(ann)->seats[player].presses, player == 1);
        assert_int_equal(tally_of(ann)->seats[player].joins, player <= 1);
        assert_int_equal(tally_of(ann)->seats[player].leaves, 0);
    }
    tw_buffer_free(&bytes);
    tw_frame_free(&forged);
}

#define PARTY_TEST(name) cmocka_unit_test_setup_teardown(name, open_party, close_party)

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_press_arrives_once_and_is_heard_once),
        PARTY_TEST(own_press_shows_within_three_ticks_and_nobody_stalls),
        PARTY_TEST(a_tick_comes_in_one_packet),
        PARTY_TEST(a_clock_that_drifts_is_followed_without_a_jump),
        PARTY_TEST(other_tick_rates_and_far_relays_keep_time),
        PARTY_TEST(seats_are_named_and_bots_take_the_empty_ones),
        PARTY_TEST(eight_machines_share_a_match_and_a_ninth_is_refused),
        PARTY_TEST(a_dropped_player_lets_go_and_comes_back_to_their_seat),
        PARTY_TEST(a_crashed_game_gets_its_seat_back_in_a_locked_room),
        PARTY_TEST(the_room_outlives_its_maker_and_a_late_watcher_catches_up),
        PARTY_TEST(a_recording_replays_alone_to_the_same_hash),
        PARTY_TEST(a_desync_is_caught_within_a_second_and_costs_only_the_odd_one_out),
        PARTY_TEST(another_version_is_refused_with_what_differs),
        PARTY_TEST(a_machine_cannot_play_another_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
