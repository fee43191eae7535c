#include "rig.h"

#include <string.h>

#include "queries/plots.h"
#include "queries/search.h"

enum { BACKWARDS = true, FORWARDS = false, NONE = -1 };

static tw_search_status search_all(const char *text, uint32_t from, bool backwards) {
    tw_query_error error;
    tw_search *search = tw_search_start(rewinder(), text, false, from, backwards, &error);
    if (search == NULL) {
        fail_msg("%s: %s", text, error.error.message);
    }
    const tw_search_status status = tw_search_work(search, TW_UNHURRIED);
    tw_search_destroy(search);
    return status;
}

static int find(const char *text, uint32_t from, bool backwards) {
    const tw_search_status status = search_all(text, from, backwards);
    assert_int_equal(status.state, status.state == TW_SEARCH_FOUND ? TW_SEARCH_FOUND : TW_SEARCH_NOT_FOUND);
    return status.state == TW_SEARCH_FOUND ? (int)status.tick : NONE;
}

TEST(conditions_mean_what_they_do_in_c) {
    static const struct {
        const char *text;
        bool holds;
    } rows[] = {{"hero.health == 70", true},
                {"hero.health<70", false},
                {"hero.health <= 70 && hero.health >= 70 && hero.health != 71", true},
                {"1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 8 - 2 - 1 == 5 && 7 / 2.0 == 3.5", true},
                {"7 / 2 == 3 && -7 / 2 == -3 && (hero.health + 1) / 2 == 35", true},
                {"true || false && false", true},
                {"abs(hero.position.x - hero.position.y) == 1 && -hero.position.x < -4.5", true},
                {"hero.mood == CALM && !(hero.mood == ANGRY)", true},
                {"name == \"Ada\" && name != \"Ad\"", true},
                {"tenth == 0.1 && tenth == 0.1f && tenth == 1e-1 && !(tenth > .1)", true},
                {"serial == 0x1000000000000001 && serial > 1152921504606846976", true},
                {"enemies == 2 && scores > 3000", true},
                {"bag[\"arrow\"] == 13 && bag[*] > 12", true},
                {"world[-4,17].heat == 3 && world[*].heat == 4", true},
                {"level.*.health * 2 == 0", true},
                {"@processes[*].count > 0", true},
                {"enemies[*].health < 0", true},
                {"enemies[*].health < 0 && enemies[*].awake", false},
                {"enemies[*].health < 0 && !enemies[*].awake", true},
                {"!(enemies[*].health < 0)", false},
                {"enemies[*].health == scores[*] - 2", true},
                {"enemies[7].health == 0 || enemies[7].health != 0 || bag[\"no\"] < 1", false},
                {"@events[*].size > 0 || hero.health > 0", true},
                {"!@events[*].size", false},
                {"1 / blip > 0", false}};
    walk(WOUND_TICK);
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_query_error error = {0};
        tw_condition *condition = tw_condition_create(app.session.run.sim, rows[i].text, &error);
        if (condition == NULL || tw_condition_holds(condition, app.session.run.sim) != rows[i].holds) {
            fail_msg("%s: %s", rows[i].text, error.error.message);
        }
        tw_condition_destroy(condition);
    }
    close_app();
}

TEST(an_error_points_at_its_place) {
    static const char *const rows[][3] = {
        {"hero.helth <= 0", "helth", "hero has no field helth (did you mean health?)"},
        {"x > 0 && heor.health", "heor", "(did you mean hero?)"},
        {"enemies[*].awak", "awak", "(did you mean awake?)"},
        {"enemies.health < 0", "health", "write enemies[*].health"},
        {"enemies[8].health", "[8]", "room for only 8"},
        {"hero.mood == angry", "angry", "(did you mean ANGRY?)"},
        {"x = 1", "=", "to compare, write =="},
        {"speed[1]", "[1]", "speed has no items"},
        {"hero > 1", "hero", "no single value"},
        {"name < \"B\"", "name", "only == and !="},
        {"name == 3", "3", "text can't be compared"},
        {"name == \"Ada", "\"Ada", "no closing quote"},
        {"x > 1.2.3", "1.2.3", "not a number"},
        {"x > 1 2", "2", "expected an operator"},
        {"(x > 1", "", "expected ) at the end"},
        {"scores[1", "", "expected ] at the end"},
        {"", "", "expected a field"}};
    walk(0);
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_query_error error;
        assert_null(tw_condition_create(app.session.run.sim, rows[i][0], &error));
        assert_contains(error.error.message, rows[i][2]);
        assert_int_equal(error.length, strlen(rows[i][1]));
        assert_memory_equal(rows[i][0] + error.at, rows[i][1], error.length);
    }
    close_app();
}

TEST(any_text_is_a_condition_or_an_error) {
    static const char *const pieces[] = {
        "x",  "enemies", "scores", "[*]", "[1]", ".",     "health", "(",  ")",    "!",      "-", "*", "&&",
        "==", "\"",      "\\",     "abs", "1",   "level", "[",      "||", "name", "@arena", " ", "/"};
    walk(SPAWN_TICK);
    tw_random random = tw_random_seeded(1);
    int understood = 0;
    for (int i = 0; i < 20000; i++) {
        char text[400] = "";
        for (int count = tw_random_int(&random, 1, i % 100 == 0 ? 50 : 6); count > 0; count--) {
            const char *piece = pieces[tw_random_int(&random, 0, TW_COUNT(pieces) - 1)];
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s", piece);
        }
        tw_query_error error;
        tw_condition *condition = tw_condition_create(app.session.run.sim, text, &error);
        if (condition != NULL) {
            tw_condition_holds(condition, app.session.run.sim);
            understood++;
        } else {
            assert_in_range(error.at + error.length, 0, strlen(text));
        }
        tw_condition_destroy(condition);
    }
    assert_true(understood > 500);
    close_app();
}

TEST(a_change_that_lasts_one_tick_is_found_from_anywhere) {
    walk(100);
    for (int from = 0; from <= 101; from++) {
        assert_int_equal(find("blip", from, FORWARDS), from < BLIP_TICK    ? BLIP_TICK
                                                       : from == BLIP_TICK ? BLIP_TICK + 1
                                                                           : NONE);
        assert_int_equal(find("blip", from, BACKWARDS), from <= BLIP_TICK       ? NONE
                                                        : from == BLIP_TICK + 1 ? BLIP_TICK
                                                                                : BLIP_TICK + 1);
    }
    assert_int_equal(find("x", 101, BACKWARDS), 100);

    /* As a condition, it is where it came true and not where it went back to zero. */
    tw_search *search = tw_search_start(rewinder(), "blip", true, BLIP_TICK + 5, BACKWARDS, NULL);
    assert_int_equal(tw_search_work(search, TW_UNHURRIED).tick, BLIP_TICK);
    tw_search_destroy(search);
    assert_int_equal(search_all("wide[*] + scores[*] == -1", 100, BACKWARDS).state, TW_SEARCH_TOO_WIDE);
    close_app();
}

TEST(a_condition_is_found_where_it_came_true) {
    walk(100);
    assert_int_equal(find("hero.health <= 0", 100, BACKWARDS), DEATH_TICK);
    assert_int_equal(find("hero.health <= 0", DEATH_TICK, FORWARDS), NONE);
    assert_int_equal(find("name == \"Bob\"", 0, FORWARDS), DEATH_TICK);
    assert_int_equal(find("enemies[*].health < 0", 0, FORWARDS), WOUND_TICK);
    assert_int_equal(find("enemies[1].health < 100", 100, BACKWARDS), SPAWN_TICK);
    assert_int_equal(find("enemies[1].awake", 100, BACKWARDS), RELEASE_TICK);
    assert_int_equal(find("enemies[*].health", SPAWN_TICK, FORWARDS), WOUND_TICK);
    assert_int_equal(find("scores", 100, BACKWARDS), GROW_TICK);
    assert_int_equal(find("world[-4,17]", 100, BACKWARDS), HEAT_TICK);
    close_app();
}

TEST(a_search_goes_a_little_at_a_time_and_leaves_the_run_alone) {
    walk(BLIP_PERIOD);
    tw_search *search = tw_search_start(rewinder(), "blip > 0", true, now(), BACKWARDS, NULL);
    tw_search_status status = {TW_SEARCH_RUNNING};
    int frames = 0;
    for (float progress = 0; status.state == TW_SEARCH_RUNNING; frames++) {
        play(1);
        const uint64_t before = hash();
        const int updates = game_updates;
        status = tw_search_work(search, 0);
        assert_in_range(game_updates - updates, 0, 1);
        assert_int_equal(hash(), before);
        assert_true(status.progress >= progress - 0.02f && status.progress <= 1);
        progress = status.progress;
    }
    assert_int_equal(status.tick, BLIP_TICK);
    assert_true(frames > 400);
    tw_search_destroy(search);
    close_app();
}

TEST(a_near_answer_costs_few_ticks_in_a_long_run) {
    walk(20 * BLIP_PERIOD + 100);
    const int updates = game_updates;
    assert_int_equal(find("blip > 0", now(), BACKWARDS), 20 * BLIP_PERIOD + BLIP_TICK);
    assert_in_range(game_updates - updates, 100 - BLIP_TICK - 1, 1000);
    close_app();
}

TEST(a_search_starts_afresh_after_an_edit) {
    walk(200);
    tw_search *search = tw_search_start(rewinder(), "x >= 150", true, 0, FORWARDS, NULL);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(tw_search_work(search, 0).state, TW_SEARCH_RUNNING);
    }
    seek(50);
    edit("speed", "10");
    assert_int_equal(tw_search_work(search, TW_UNHURRIED).tick, 60);
    tw_search_destroy(search);
    assert_int_equal(find("speed", 200, BACKWARDS), 50);
    close_app();
}

TEST(a_search_stops_before_a_tick_that_crashes) {
#ifdef __EMSCRIPTEN__
    does_not_apply("the web can't survive a crash");
#endif
    walk(100);
    seek(41);
    edit("divisor", "0");
    tw_search_status status = search_all("hero.health <= 0", 0, FORWARDS);
    assert_int_equal(status.state, TW_SEARCH_CRASHED);
    assert_int_equal(status.tick, 49);
    assert_int_equal(find("x == 49", 0, FORWARDS), 49);

    tw_plots *plots = tw_plots_create(rewinder());
    assert_true(tw_plots_add(plots, "x", NULL));
    assert_false(tw_plots_work(plots, TW_UNHURRIED));
    assert_near(tw_plots_read(plots, "x", 0, 100).greatest, 49, 0);
    tw_plots_destroy(plots);

    edit("divisor", "1");
    assert_int_equal(find("hero.health <= 0", 0, FORWARDS), DEATH_TICK);
    close_app();
}

TEST(before_a_reload_it_finds_only_what_a_seek_shows) {
    walk(80);
    reload_faster();
    play(20);
    bool came_true[101] = {false};
    seek(0);
    for (int tick = 1, held = false; tick <= 100; tick++) {
        seek(tick);
        came_true[tick] = state()->x > 60 && !held;
        held = state()->x > 60;
    }
    int forwards = 0, backwards = 101;
    for (int tick = 1; tick <= 100; tick++) {
        if (came_true[tick]) {
            assert_int_equal(forwards = find("x > 60", forwards, FORWARDS), tick);
        }
        if (came_true[101 - tick]) {
            assert_int_equal(backwards = find("x > 60", backwards, BACKWARDS), 101 - tick);
        }
    }
    assert_int_equal(find("x > 60", forwards, FORWARDS), NONE);
    assert_true(search_all("x > 60", 0, FORWARDS).is_approximate);
    assert_false(search_all("x > 200", 0, FORWARDS).is_approximate);
    close_app();
}

TEST(it_is_exact_before_a_reload_that_changed_nothing_there) {
    open_app(first_game(), (tw_flags){0});
    play(80);
    reload_faster();
    const tw_search_status status = search_all("blip > 0", 80, BACKWARDS);
    assert_int_equal(status.tick, BLIP_TICK);
    assert_false(status.is_approximate);
    close_app();
}

static void check_span(const tw_plots *plots, const char *path, uint32_t first, uint32_t last, double least,
                       double greatest) {
    const tw_plot_span span = tw_plots_read(plots, path, first, last);
    assert_true(span.has_values);
    assert_near(span.least, least, 0);
    assert_near(span.greatest, greatest, 0);
}

TEST(a_plot_keeps_every_spike_however_long_the_run) {
    walk(3001);
    tw_plots *plots = tw_plots_create(rewinder());
    tw_error error;
    assert_true(tw_plots_add(plots, "blip", NULL) && tw_plots_add(plots, "enemies[1].health", NULL));
    assert_false(tw_plots_add(plots, "name", &error));
    assert_contains(error.message, "name can't be plotted");
    while (tw_plots_work(plots, 0)) {
        play(1);
    }
    assert_true(now() > 2 * TW_PLOT_BUCKETS);
    for (uint32_t tick = BLIP_TICK; tick < now(); tick += BLIP_PERIOD) {
        check_span(plots, "blip", tick, tick, 0, tick);
        check_span(plots, "blip", tick + 8, tw_min_int((int)tick + BLIP_PERIOD - 8, (int)now()), 0, 0);
    }
    check_span(plots, "enemies[1].health", 0, now(), -1, 6);
    assert_false(tw_plots_read(plots, "enemies[1].health", RELEASE_TICK + 8, now()).has_values);

    tw_plots_cover(plots, 500, 600);
    assert_false(tw_plots_work(plots, TW_UNHURRIED));
    check_span(plots, "blip", 537, 537, 537, 537);
    tw_plots_destroy(plots);
    close_app();
}

TEST(a_plot_follows_live_ticks_and_drags_without_running_any_again) {
    walk(0);
    tw_plots *plots = tw_plots_create(rewinder());
    assert_true(tw_plots_add(plots, "x", NULL));
    const int updates = game_updates;
    for (int i = 0; i < 1000; i++) {
        play(5);
        edit("tenth", i % 2 == 0 ? "1" : "2");
        assert_false(tw_plots_work(plots, 0));
    }
    assert_int_equal(game_updates - updates, 5000);
    check_span(plots, "x", 0, 5000, 0, 5000);
    tw_plots_destroy(plots);
    close_app();
}

TEST(a_plot_forgets_what_is_outdated) {
    walk(0);
    tw_plots *plots = tw_plots_create(rewinder());
    assert_true(tw_plots_add(plots, "x", NULL));
    play(100);
    seek(50);
    edit("speed", "-1");
    tw_plots_work(plots, TW_UNHURRIED);
    check_span(plots, "x", 50, 100, 0, 50);

    seek(20);
    reload_faster();
    tw_plots_work(plots, TW_UNHURRIED);
    check_span(plots, "x", 0, 19, 0, 19);
    check_span(plots, "x", 20, 100, 320 - 500, 320);

    tw_timeline_take_over(&app);
    frame(0);
    tw_plots_work(plots, TW_UNHURRIED);
    assert_false(tw_plots_read(plots, "x", 21, 100).has_values);
    tw_plots_destroy(plots);
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_mean_what_they_do_in_c),
        cmocka_unit_test(an_error_points_at_its_place),
        cmocka_unit_test(any_text_is_a_condition_or_an_error),
        cmocka_unit_test(a_change_that_lasts_one_tick_is_found_from_anywhere),
        cmocka_unit_test(a_condition_is_found_where_it_came_true),
        cmocka_unit_test(a_search_goes_a_little_at_a_time_and_leaves_the_run_alone),
        cmocka_unit_test(a_near_answer_costs_few_ticks_in_a_long_run),
        cmocka_unit_test(a_search_starts_afresh_after_an_edit),
        cmocka_unit_test(a_search_stops_before_a_tick_that_crashes),
        cmocka_unit_test(before_a_reload_it_finds_only_what_a_seek_shows),
        cmocka_unit_test(it_is_exact_before_a_reload_that_changed_nothing_there),
        cmocka_unit_test(a_plot_keeps_every_spike_however_long_the_run),
        cmocka_unit_test(a_plot_follows_live_ticks_and_drags_without_running_any_again),
        cmocka_unit_test(a_plot_forgets_what_is_outdated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
