/* A game's safe area, cursor, mouse and links, as the system round it gets them. */
#include "screen/desk.h"

#include <string.h>

#include "app/app.h"
#include "data/link.h"
#include "timeline/state.h"

typedef struct State {
    tw_rect safe;
    tw_pointer_state pointer;
} State;

static tw_app app;
static void (*wish)(tw_sim *sim); /* Runs in each tick. */

static void update(tw_sim *sim) {
    if (wish != NULL) {
        wish(sim);
    }
}

static const tw_scene scenes[] = {{"play"}, {"pause", .modal = true}, {"map"}};
static const tw_game GAME = {"Desk",
                             40,
                             20,
                             true,
                             .players = 2,
                             .update = update,
                             .scenes = TW_TABLE(scenes),
                             .widens = true,
                             .state_size = sizeof(State)};

static void open_app(tw_flags flags) {
    flags.renderer = TW_RENDERER_SOFT;
    wish = NULL;
    assert_true(tw_app_open(&app, &GAME, &flags, open_desk()));
    app.backend->paces_loop = true; /* So that no frame sleeps. */
}

static void close_app(void) {
    assert_true(tw_app_close(&app));
    app.backend->destroy(app.backend);
}

/* A frame in which no tick is due, whatever the clock says. */
static void show(void) {
    app.pacer.tick = 1e18;
    tw_app_frame(&app);
}

/* Takes the events, runs one tick, and shows it. */
static void step(void (*doing)(tw_sim *sim)) {
    show();
    wish = doing;
    if (app.flags.tools != NULL) {
        app.flags.tools->advance(&app, 1);
    } else {
        assert_true(tw_session_tick(&app.session, NULL));
    }
    wish = NULL;
    show();
}

static const State *state(void) {
    return tw_state(tw_app_sim(&app));
}

static void note_places(tw_sim *sim) {
    *(State *)tw_state(sim) = (State){tw_player_safe_area(sim, 0), tw_player_pointer(sim, 0)};
}

TEST(the_pointer_and_the_safe_area_follow_the_window) {
    open_app((tw_flags){0});
    assert_true(desk.opened.widens && desk.opened.refuses_drops);
    desk.window = (tw_window_info){120, 40, .unsafe = {10, 0, 0, 0}};
    give((tw_device_event){TW_DEVICE_POINTER, .x = 14, .y = 6});
    step(note_places);
    assert_true(state()->safe.x == -5 && state()->safe.width == 55 && state()->safe.height == 20);
    assert_true(state()->pointer.at.x == -3 && state()->pointer.at.y == 3 && state()->pointer.inside);
    assert_true(tw_canvas_size(tw_app_sim(&app)).x == 40);

    desk.window = (tw_window_info){400, 40};
    give((tw_device_event){TW_DEVICE_POINTER, .x = 100, .y = 6});
    step(note_places);
    assert_true(state()->safe.x == -20 && state()->pointer.at.x == -30 && !state()->pointer.inside);
    close_app();
}

TEST(a_still_frame_is_shown_again_when_only_the_notch_moves) {
    open_app((tw_flags){0});
    desk.window = (tw_window_info){40, 20};
    for (int i = 0; i < 3 * TW_FRAMES_TO_SETTLE; i++) {
        show();
    }
    const int shown = desk.frames_shown;
    show();
    assert_int_equal(desk.frames_shown, shown);
    desk.window.unsafe.left = 4;
    show();
    assert_int_equal(desk.frames_shown, shown + 1);
    close_app();
}

static bool parse_window(const char *value, tw_flags *flags, tw_error *error) {
    return tw_flags_parse(flags, 4, (char *[]){"game", "--headless", "--window", (char *)value}, error);
}

TEST(a_headless_run_takes_the_shape_that_a_flag_gives) {
    tw_flags flags;
    tw_error error;
    const char *const wrong[] = {"0x5",   "5x0",  "640",           "x",     "640x", "16385x2",
                                 "1e3x4", "-4x4", "00000000001x2", "tablet"};
    for (int i = 0; i < TW_COUNT(wrong); i++) {
        assert_false(parse_window(wrong[i], &flags, &error));
        assert_contains(error.message, wrong[i]);
    }
    assert_true(parse_window("1400x500", &flags, &error));
    flags.ticks = (tw_flag_number){true, 1};
    open_app(flags);
    wish = note_places;
    tw_app_frame(&app);
    assert_true(state()->safe.x == -8 && state()->safe.width == 56);
    close_app();
}

static void capture(tw_sim *sim) {
    tw_capture_mouse(sim, 0, true);
}

static void pause_game(tw_sim *sim) {
    tw_scene_push(sim, "pause");
}

static void open_map(tw_sim *sim) {
    tw_scene_push(sim, "map");
}

static void go_back(tw_sim *sim) {
    tw_scene_pop(sim);
}

TEST(the_mouse_is_let_go_under_a_modal_scene_or_the_lobby) {
    void (*const steps[])(tw_sim *) = {NULL,    capture,  open_map, pause_game,
                                       capture, open_map, go_back,  go_back};
    const bool captured[] = {false, true, true, false, false, false, false, true};
    open_app((tw_flags){0});
    for (int i = 0; i < TW_COUNT(steps); i++) {
        step(steps[i]);
        assert_int_equal(desk.is_captured, captured[i]);
    }
    app.online_frame.shows_lobby = true;
    show();
    assert_false(desk.is_captured);
    close_app();
}

TEST(a_monkey_does_not_take_the_mouse) {
    open_app((tw_flags){.monkey = true});
    step(capture);
    assert_false(desk.is_captured);
    close_app();
}

static void paint_cursor(const tw_sim *sim, tw_color tip) {
    tw_set_picture(sim, "tip", &(tw_bitmap){(tw_color[4]){TW_BLACK, tip}, 2, 2});
}

static void set_tip(tw_sim *sim) {
    tw_set_cursor_picture(sim, TW_ANY_PLAYER, &TW_CURSOR_PICTURE(.path = "tip", .hot_spot = {1, 0}));
}

static void set_hand(tw_sim *sim) {
    tw_set_cursor(sim, TW_CURSOR_HAND);
}

TEST(a_cursor_grows_with_the_canvas_and_follows_its_picture) {
    open_app((tw_flags){0});
    paint_cursor(tw_app_sim(&app), TW_WHITE);
    desk.window = (tw_window_info){120, 60};
    step(set_tip);
    step(set_tip);
    assert_true(desk.pictures == 1 && desk.picture_side == 6 && desk.hot_x == 4 && desk.hot_y == 1);
    assert_true(desk.picture[2].g == 0 && desk.picture[3].g == 255 && desk.picture[18].a == 0);

    paint_cursor(tw_app_sim(&app), TW_RGB(0x008000));
    show();
    assert_true(desk.pictures == 2 && desk.picture[3].g == 128);
    desk.window = (tw_window_info){8000, 4000};
    show();
    assert_int_equal(desk.picture_side, 256);
    step(set_hand);
    assert_true(!desk.has_picture && desk.shape == TW_CURSOR_HAND);
    close_app();
}

static void send_to_timeline(tw_control key) {
    press(key);
    show();
    show();
}

TEST(the_timeline_frees_the_mouse_and_a_rewind_restores_the_cursor) {
    open_app((tw_flags){.tools = &tw_timeline_tools});
    step(NULL);
    /* A rewind runs ticks again, so these wishes must stand. */
    wish = capture;
    app.flags.tools->advance(&app, 1);
    show();
    assert_true(desk.is_captured);
    send_to_timeline(TW_KEY_F1);
    assert_false(desk.is_captured);
    send_to_timeline(TW_KEY_F1);
    tw_timeline_pause(&app, false);
    step(set_hand);
    show();
    assert_true(desk.is_captured && desk.shape == TW_CURSOR_HAND);
    tw_timeline_seek(&app, 0);
    show();
    assert_true(!desk.is_captured && desk.shape == TW_CURSOR_ARROW);
    close_app();
}

static void serve_second_player(tw_sim *sim) {
    tw_set_player_cursor(sim, 1, TW_CURSOR_CROSSHAIR);
    tw_capture_mouse(sim, 1, true);
}

static void sit_as(int player) {
    app.session.local.seats = (tw_seats){.in_match = player >= 0, .count = 1, .players = {player}};
}

TEST(each_machine_follows_its_own_player) {
    open_app((tw_flags){0});
    step(serve_second_player);
    for (int player = 0; player < 2; player++) {
        sit_as(player);
        show();
        assert_true(desk.is_captured == (player == 1) &&
                    (desk.shape == TW_CURSOR_CROSSHAIR) == (player == 1));
        app.links = (tw_link_guard){.has_press = true};
        const tw_effect link = {TW_EFFECT_OPEN_LINK, tw_machine_of(tw_app_sim(&app), 1),
                                "https://example.com"};
        app.session.run.outlet.carry_out(app.session.run.outlet.user, &link);
        assert_int_equal(desk.links, player);
    }
    sit_as(-1);
    close_app();
}

static void follow_link(tw_sim *sim) {
    assert_true(tw_open_link(sim, 0, "https://example.com/a b"));
    assert_true(tw_open_link(sim, 0, "https://example.com/other"));
}

TEST(a_link_opens_once_for_a_press_and_never_in_a_replay) {
    open_app((tw_flags){.record = "data/run.twr"});
    step(follow_link);
    assert_int_equal(desk.links, 0);
    press(TW_MOUSE_LEFT);
    step(follow_link);
    step(follow_link);
    assert_int_equal(desk.links, 1);
    assert_string_equal(desk.link, "https://example.com/a%20b");
    close_app();

    const tw_flags others[] = {
        {.replay = "data/run.twr"}, {.monkey = true}, {.headless = true}, {.ticks = {true, 99}}};
    for (int i = 0; i < TW_COUNT(others); i++) {
        open_app(others[i]);
        app.links.has_press = true;
        wish = follow_link;
        assert_true(tw_session_tick(&app.session, NULL) && tw_session_tick(&app.session, NULL));
        assert_true(tw_session_tick(&app.session, NULL));
        assert_int_equal(desk.links, 0);
        close_app();
    }
}

TEST(links_are_a_second_apart_and_a_moving_finger_is_no_press) {
    tw_backend *backend = open_desk();
    tw_link_guard guard = {0};
    const tw_device_event key = {TW_DEVICE_BUTTON, TW_KEY_A, .down = true};
    const tw_device_event finger = {TW_DEVICE_TOUCH, .down = true};
    const tw_device_event *const events[] = {&key, &key, &finger, &finger};
    const uint64_t milliseconds[] = {0, 999, 1000, 5000};
    for (int i = 0; i < TW_COUNT(events); i++) {
        tw_link_guard_watch(&guard, events[i]);
        assert_int_equal(tw_link_guard_open(&guard, backend, "mailto:a", milliseconds[i] * 1000000),
                         i % 2 == 0);
    }
    backend->destroy(backend);
}

TEST(only_web_and_mail_addresses_are_links_and_they_are_escaped) {
    char url[TW_MAX_LINK];
    tw_error error;
    const char *const good[][2] = {
        {"HTTP://example.com/?q=a%20b&c=5%#top", "http://example.com/?q=a%20b&c=5%25#top"},
        {"https://example.com/\"é\" `x`", "https://example.com/%22%C3%A9%22%20%60x%60"},
        {"mailto:a@example.com?body=1\n2", "mailto:a@example.com?body=1%0A2"}};
    for (int i = 0; i < TW_COUNT(good); i++) {
        assert_true(tw_link_encode(good[i][0], url, &error));
        assert_string_equal(url, good[i][1]);
    }
    const char *const bad[] = {NULL,
                               "",
                               "example.com",
                               "file:///notes.txt",
                               "javascript:1",
                               " https://example.com",
                               "--help",
                               "https://",
                               "https:///path",
                               "https:example.com",
                               "httpsx://example.com"};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        assert_false(tw_link_encode(bad[i], url, &error));
        assert_contains(error.message, "is not opened");
    }
    char longest[TW_MAX_LINK + 1] = "http://";
    memset(longest + 7, 'a', TW_MAX_LINK - 8);
    assert_true(tw_link_encode(longest, url, &error) && strcmp(url, longest) == 0);
    longest[TW_MAX_LINK - 1] = 'a';
    assert_false(tw_link_encode(longest, url, &error));
}

int run_game_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_pointer_and_the_safe_area_follow_the_window),
        SCRATCH_TEST(a_still_frame_is_shown_again_when_only_the_notch_moves),
        SCRATCH_TEST(a_headless_run_takes_the_shape_that_a_flag_gives),
        SCRATCH_TEST(the_mouse_is_let_go_under_a_modal_scene_or_the_lobby),
        SCRATCH_TEST(a_monkey_does_not_take_the_mouse),
        SCRATCH_TEST(a_cursor_grows_with_the_canvas_and_follows_its_picture),
        SCRATCH_TEST(the_timeline_frees_the_mouse_and_a_rewind_restores_the_cursor),
        SCRATCH_TEST(each_machine_follows_its_own_player),
        SCRATCH_TEST(a_link_opens_once_for_a_press_and_never_in_a_replay),
        SCRATCH_TEST(links_are_a_second_apart_and_a_moving_finger_is_no_press),
        SCRATCH_TEST(only_web_and_mail_addresses_are_links_and_they_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
