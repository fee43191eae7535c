#include "rig.h"

#include <stdio.h>
#include <string.h>

#include "platform/file.h"
#include "run/recorded_edits.h"
#include "sim/messages.h"

/* With no timeline, and every hash compared. Gives the last. */
static uint64_t replay_with(const tw_game *game, uint32_t ticks) {
    static tw_session session;
    tw_error error;
    tw_flags flags = {.headless = true, .replay = "run.twr"};
    bool played = tw_session_open(&session, game, &flags, &error);
    while (played && !tw_session_over(&session)) {
        played = tw_session_tick(&session, &error);
    }
    if (!played || !tw_session_finish(&session, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(session.run.tick, ticks);
    assert_true(session.run.playback.compares);
    const uint64_t last = tw_sim_hash(session.run.sim);
    tw_session_close(&session);
    return last;
}

/* The second time as a Release build does, with no table. */
static void check_replays(uint32_t ticks, uint64_t expected) {
    assert_int_equal(replay_with(first_game(), ticks), expected);
    assert_int_equal(replay_with(tw_this_game(), ticks), expected);
}

static void close_and_check_replays(void) {
    const uint32_t ticks = now();
    const uint64_t expected = hash();
    close_app();
    check_replays(ticks, expected);
}

TEST(an_edit_shows_at_once_and_replays) {
    walk(100);
    seek(100);
    edit("speed", "5");
    assert_int_equal(state()->speed, 5);
    play(100);
    assert_int_equal(state()->x, 100 + 500);
    assert_int_equal(state()->messages, 0);
    close_and_check_replays();
}

TEST(every_part_of_state_can_be_edited) {
    walk(30);
    edit("hero.mood", "ANGRY");
    edit("name", "\"Eve\"");
    edit("enemies[1].awake", "1");
    edit("level.*.health", "9");
    edit("scores[2000]", "-3");
    edit("bag[\"arrow\"]", "99");
    edit("world[-4,17].wet", "7");
    const uint64_t mid_drag = hash();
    edit("world[-4,17].wet", "8");
    assert_int_not_equal(hash(), mid_drag);
    edit("world[70000,-70000].wet", "6");
    edit("@processes[2].count", "1000");
    play(5);
    tw_sim *sim = app.session.run.sim;
    assert_int_equal(state()->hero.mood, ANGRY);
    assert_string_equal(state()->name, "Eve");
    assert_int_equal(((Enemy *)tw_state_at(sim, state()->level))->health, 9);
    assert_int_equal(*tw_vector_at(sim, &state()->scores, 2000), -3);
    assert_int_equal(*tw_dictionary_get(sim, &state()->bag, "arrow"), 99);
    assert_int_equal(tw_grid_get(sim, &state()->world, -4, 17)->wet, 8);
    assert_int_equal(tw_grid_get(sim, &state()->world, 70000, -70000)->wet, 6);
    /* These two had shared that cell's chunk. */
    assert_int_equal(tw_grid_get(sim, &state()->spare, -4, 17)->wet, 0);
    seek(29);
    assert_int_equal(tw_grid_get(sim, &state()->world, -4, 17)->wet, 0);
    seek(35);
    close_and_check_replays();
}

TEST(a_drag_makes_one_edit_for_each_field_and_tick) {
    walk(8);
    seek(8);
    for (int value = 300; value > 1; value--) {
        char text[16];
        snprintf(text, sizeof text, "%d", value);
        edit("speed", text);
        edit("door", text);
    }
    assert_int_equal(tw_edit_count(rewinder()), 2);
    play(1);
    edit("speed", "3");
    edit("speed", "4");
    play(1);
    edit("speed", "4");
    assert_int_equal(tw_edit_count(rewinder()), 3);
    assert_int_equal(tw_edit_at(rewinder(), 0).tick, 8);
    assert_string_equal(tw_edit_at(rewinder(), 0).value, "2");
    assert_int_equal(tw_edit_at(rewinder(), 2).tick, 9);
    assert_string_equal(tw_edit_at(rewinder(), 2).path, "speed");
    assert_int_equal(state()->x, 8 + 2 + 4);
    close_and_check_replays();
}

TEST(an_edit_is_there_after_seeking_away_and_after_quitting) {
    for (int tick = 0; tick < 6; tick++) {
        walk(tick);
        edit("speed", "5");
        seek(tick - 1);
        assert_int_equal(state()->speed, tick > 0 ? 1 : 5);
        seek(tick);
        assert_int_equal(state()->speed, 5);
        edit("speed", "6");
        assert_int_equal(tw_edit_count(rewinder()), 1);
        close_and_check_replays();
    }
}

TEST(the_file_has_an_edit_before_the_run_ends) {
    walk(8);
    edit("speed", "123456");
    edit("speed", "5");
    assert_int_equal(replay_with(tw_this_game(), 8), hash());
    close_app();
}

TEST(an_edit_in_the_past_keeps_the_input_that_follows) {
    walk(100);
    hold(TW_KEY_D, false);
    play(50);
    edit("door", "7");
    play(50);
    seek(41);
    edit("speed", "3");
    assert_int_equal(tw_rewinder_length(rewinder()), 200);
    play(159);
    assert_int_equal(state()->x, 41 + 3 * 59);
    assert_near(state()->door, 7, 0);
    assert_false(rewinder()->unrepeatable);
    hold(TW_KEY_D, true);
    play(100);
    assert_int_equal(state()->x, 41 + 3 * 159);
    close_and_check_replays();

    /* The ticks that were played after the edit are still checked. */
    static tw_session session;
    tw_error error;
    tw_flags flags = {.headless = true, .replay = "run.twr"};
    assert_true(tw_session_open(&session, faster_game(), &flags, NULL));
    session.run.playback.compares = false;
    while (tw_session_tick(&session, &error)) {
        session.run.playback.compares = session.run.tick > 41;
    }
    assert_contains(error.message, "diverged at tick 20");
    assert_true(session.run.tick >= 200);
    tw_session_close(&session);
}

TEST(taking_over_keeps_that_ticks_edits_and_drops_later_ones) {
    walk(10);
    edit("speed", "2");
    play(10);
    edit("speed", "3");
    play(10);
    seek(10);
    tw_timeline_take_over(&app);
    frame(0);
    assert_int_equal(tw_edit_count(rewinder()), 1);
    play(30);
    assert_int_equal(state()->x, 10 + 2 * 30);
    close_and_check_replays();
}

TEST(an_edit_outlasts_a_reload) {
    walk(21);
    edit("speed", "2");
    reload_faster();
    edit("door", "1");
    play(10);
    assert_int_equal(state()->x, 21 + 200);
    seek(18);
    const int32_t shown = state()->x;
    edit("hero.health", "1");
    play(13);
    assert_int_equal(state()->x, shown + 30 + 200);
    assert_int_equal(state()->hero.health, 1);
    assert_int_equal(tw_edit_count(rewinder()), 3);
    close_app();
}

/* As if the struct had changed, which leaves the recorded place wrong. */
TEST(a_build_with_a_table_goes_by_the_path) {
    walk(5);
    edit("speed", "2");
    play(5);
    tw_playback *playback = &app.session.run.playback;
    const uint32_t offset = 1U << 30;
    memcpy(playback->file.bytes + tw_recorded_edit_at(playback, 0)->data_at + offsetof(tw_edit_head, offset),
           &offset, sizeof offset);
    playback->compares = false;
    seek(0);
    play(6);
    assert_int_equal(state()->speed, 2);
    close_app();
}

TEST(a_later_edit_whose_place_is_in_doubt_is_not_made_blindly) {
    walk(30);
    edit("scores[5]", "2");
    seek(3);
    edit("speed", "2");
    const tw_edit later = tw_recorded_edit_read(&app.session.run.playback, 1);
    assert_string_equal(later.path, "scores[5]");
    assert_false(tw_edit_by_place(app.session.run.sim, &later, NULL));
    seek(30);
    assert_int_equal(*tw_vector_at(app.session.run.sim, &state()->scores, 5), 2);
    close_app();
}

TEST(what_cant_be_set_is_refused_and_changes_nothing) {
    static const char *const rows[][3] = {{"level", "64", "the engine relies on"},
                                          {"hero", "1", "only a number"},
                                          {"hero.helth", "1", "no field helth"},
                                          {"enemies[5].health", "1", "no item [5]"},
                                          {"speed", "fast", "whole number"},
                                          {"name", "far too long", "at most 7 bytes"},
                                          {"@engine.tick", "1", "the engine relies on"}};
    walk(30);
    const uint64_t before = hash();
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_error error;
        assert_false(tw_edit_field(rewinder(), rows[i][0], rows[i][1], &error));
        assert_contains(error.message, rows[i][2]);
    }
    assert_int_equal(hash(), before);
    assert_int_equal(tw_edit_count(rewinder()), 0);
    close_app();
}

TEST(a_place_outside_state_is_refused) {
    static const uint8_t bytes[64];
    static const tw_edit_head heads[] = {{4, TW_EDIT_NOWHERE},
                                         {4, 99},
                                         {4, TW_EDIT_BLOCK, UINT32_MAX - 1},
                                         {UINT32_MAX, TW_EDIT_BLOCK, 16},
                                         {4, TW_EDIT_ANNEX, 14},
                                         {UINT32_MAX, TW_EDIT_HEAP, 8},
                                         {4, TW_EDIT_EVENTS},
                                         {4, TW_EDIT_BLOCK, 0, 8, 6},
                                         {4, TW_EDIT_BLOCK, 0, 8, UINT32_MAX},
                                         {4, TW_EDIT_BLOCK, 0, 1 << 20}};
    walk(3);
    for (int i = 0; i < TW_COUNT(heads); i++) {
        assert_false(tw_edit_by_place(app.session.run.sim, &(tw_edit){heads[i], bytes}, tw_grid_write));
    }
    close_app();
}

TEST(a_message_that_is_cut_short_is_no_edit) {
    walk(3);
    edit("speed", "2");
    const tw_playback *playback = &app.session.run.playback;
    const tw_recorded_edit *listed = tw_recorded_edit_at(playback, 0);
    for (size_t size = 0; size <= listed->data_size; size++) {
        assert_int_equal(
            tw_edit_read((tw_bytes){playback->file.bytes + listed->data_at, size}, &(tw_edit){0}),
            size == listed->data_size);
    }
    close_app();
}

TEST(a_replay_names_its_edits_and_a_shipped_game_refuses_them) {
    walk(3);
    edit("speed", "2");
    edit("hero.health", "2");
    play(1);
    edit("speed", "3");
    close_app();
    tw_buffer file = {0};
    static tw_playback playback;
    tw_error error;
    assert_true(tw_file_read("run.twr", 1 << 20, &file, NULL));
    expect_warning();
    assert_true(tw_playback_open(&playback, "run.twr", file, NULL));
    check_warning("which set speed, hero.health", __FILE__, __LINE__);
    assert_false(tw_recorded_edits_admit(&playback, true, &error));
    assert_contains(error.message, "a shipped game plays no recording that has edits");
    tw_playback_close(&playback);
}

TEST(no_player_of_a_match_may_send_one) {
    for (int player = 0; player < 2; player++) {
        assert_false(tw_may_send(&(tw_message){tw_id_of("tickwell.edit"), 0, "", player}, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_shows_at_once_and_replays),
        cmocka_unit_test(every_part_of_state_can_be_edited),
        cmocka_unit_test(a_drag_makes_one_edit_for_each_field_and_tick),
        cmocka_unit_test(an_edit_is_there_after_seeking_away_and_after_quitting),
        cmocka_unit_test(the_file_has_an_edit_before_the_run_ends),
        cmocka_unit_test(an_edit_in_the_past_keeps_the_input_that_follows),
        cmocka_unit_test(taking_over_keeps_that_ticks_edits_and_drops_later_ones),
        cmocka_unit_test(an_edit_outlasts_a_reload),
        cmocka_unit_test(a_build_with_a_table_goes_by_the_path),
        cmocka_unit_test(a_later_edit_whose_place_is_in_doubt_is_not_made_blindly),
        cmocka_unit_test(what_cant_be_set_is_refused_and_changes_nothing),
        cmocka_unit_test(a_place_outside_state_is_refused),
        cmocka_unit_test(a_message_that_is_cut_short_is_no_edit),
        cmocka_unit_test(a_replay_names_its_edits_and_a_shipped_game_refuses_them),
        cmocka_unit_test(no_player_of_a_match_may_send_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
