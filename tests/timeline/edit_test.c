/* A live edit that changes the game's structs. Each version of the game has types of its own here. */
#include "timeline/rig.h"

#include <string.h>

typedef struct First {
    int32_t x, shots;
    tw_offset bytes;
} First;

typedef struct Second {
    int32_t gold;
    tw_offset bytes;
    int32_t shots;
    float x;
} Second;

typedef struct Third {
    int8_t x, unused[3];
    tw_offset bytes;
} Third;

static void update_first(tw_sim *sim) {
    First *state = tw_state(sim);
    state->x += 2;
    state->shots += tw_pressed(sim, 0, "fire");
}

static void update_second(tw_sim *sim) {
    Second *state = tw_state(sim);
    state->x += 10;
    state->shots += tw_pressed(sim, 0, "fire");
    state->gold += tw_pressed(sim, 0, "grab");
}

static const tw_action fire[] = {{"fire", {TW_KEY_F}}};
static const tw_action grab_and_fire[] = {{"grab", {TW_KEY_G}}, {"fire", {TW_KEY_F}}};

static const tw_game first = {.update = update_first,
                              .actions = TW_TABLE(fire),
                              .state_size = sizeof(First),
                              .internal = {.state_name = "First", .fields = &tw_this_fields}};
static const tw_game second = {.update = update_second,
                               .actions = TW_TABLE(grab_and_fire),
                               .state_size = sizeof(Second),
                               .internal = {.state_name = "Second", .fields = &tw_this_fields}};
static const tw_game third = {.state_size = sizeof(Third),
                              .internal = {.state_name = "Third", .fields = &tw_this_fields}};

static const Second *state(void) {
    return tw_state(app.session.run.sim);
}

static void tap(tw_control key) {
    hold(key, true);
    play(1);
    hold(key, false);
    play(1);
}

/* It fires in ticks 41 and 99. */
static void play_100_ticks(void) {
    open_app(&first, (tw_flags){.record = "edit.twr"});
    play(41);
    tap(TW_KEY_F);
    play(55);
    tap(TW_KEY_F);
}

static int count_unconverted(void) {
    const tw_game_run *run = &app.session.run;
    int count = 0;
    for (int i = 0; i < run->snapshots->count; i++) {
        count += run->snapshots->items[i].version != run->version;
    }
    return count;
}

TEST(play_goes_on_from_the_old_values_with_new_fields_and_actions) {
    play_100_ticks();
    assert_int_equal(tw_timeline_swap(&app, &second, NULL, NULL), TW_SWAP_KEPT);
    assert_int_equal(now(), 100);
    assert_true(state()->x == 200);
    play(1);
    tap(TW_KEY_G);
    tap(TW_KEY_F);
    assert_true(state()->x == 250);
    assert_int_equal(state()->gold, 1);
    assert_int_equal(state()->shots, 3);
    close_app();
}

TEST(a_snapshot_is_converted_when_a_seek_needs_it_and_shows_what_was_played) {
    play_100_ticks();
    tw_timeline_swap(&app, &second, NULL, NULL);
    play(1);
    tap(TW_KEY_G);
    const int unconverted = count_unconverted();
    assert_true(unconverted > 1);
    const uint32_t tick = app.session.run.snapshots->items[unconverted / 2].tick;
    seek(tick);
    assert_int_equal(count_unconverted(), unconverted - 1);
    assert_true(state()->x == 2.0f * (float)tick);
    seek(102);
    assert_true(state()->x == 220);
    assert_int_equal(state()->gold, 1);
    close_app();
}

TEST(the_recorded_input_plays_on_from_a_converted_snapshot_under_the_new_actions) {
    play_100_ticks();
    tw_timeline_swap(&app, &second, NULL, NULL);
    play(1);
    tap(TW_KEY_G);
    seek(0);
    play(41);
    assert_int_equal(state()->shots, 0);
    play(1);
    assert_int_equal(state()->shots, 1);
    play(60);
    assert_int_equal(state()->shots, 2);
    assert_int_equal(state()->gold, 1);
    assert_true(state()->x == 1020);
    close_app();
}

TEST(an_edit_while_paused_in_the_past_keeps_the_input_that_follows) {
    play_100_ticks();
    seek(50);
    assert_int_equal(tw_timeline_swap(&app, &second, NULL, NULL), TW_SWAP_KEPT);
    assert_true(state()->x == 100);
    play(49);
    assert_int_equal(state()->shots, 2);
    assert_true(state()->x == 590);
    close_app();
}

TEST(what_could_not_be_carried_over_is_named) {
    play_100_ticks();
    tw_carry_report report = {0};
    assert_int_equal(tw_timeline_swap(&app, &third, &report, NULL), TW_SWAP_KEPT);
    assert_contains(tw_buffer_text(&report.losses), "x: 200");
    assert_contains(tw_buffer_text(&report.losses), "shots");
    tw_carry_report_free(&report);
    close_app();
}

TEST(state_stays_at_its_address_while_its_size_does) {
    play_100_ticks();
    const void *before = state();
    assert_int_equal(tw_timeline_swap(&app, &first, NULL, NULL), TW_SWAP_KEPT);
    assert_ptr_equal(state(), before);
    seek(10);
    assert_ptr_equal(state(), before);
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_goes_on_from_the_old_values_with_new_fields_and_actions),
        cmocka_unit_test(a_snapshot_is_converted_when_a_seek_needs_it_and_shows_what_was_played),
        cmocka_unit_test(the_recorded_input_plays_on_from_a_converted_snapshot_under_the_new_actions),
        cmocka_unit_test(an_edit_while_paused_in_the_past_keeps_the_input_that_follows),
        cmocka_unit_test(what_could_not_be_carried_over_is_named),
        cmocka_unit_test(state_stays_at_its_address_while_its_size_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
