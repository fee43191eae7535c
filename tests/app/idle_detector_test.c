/* A game on a headless back end that passes for a window, and counts the frames that reach it. */
#include "support/support.h"

#include "app/app.h"

typedef struct State {
    int32_t unused;
} State;

static struct {
    tw_app app;
    tw_backend *backend;
    tw_window_info (*real_window_info)(tw_backend *backend);
    tw_window_info window;
    tw_device_event event;
    bool has_event;
    int frames_shown;
    float x, zoom;
    tw_color dot;
    bool repaints, pauses;
    double scene_seconds;
} desk;

static void update(tw_sim *sim) {
    if (desk.repaints) {
        tw_set_picture(sim, "dot", &(tw_bitmap){&desk.dot, 1, 1});
    }
    if (desk.pauses) {
        tw_scene_push(sim, "pause");
    }
    desk.repaints = desk.pauses = false;
}

static void draw(tw_gfx *gfx) {
    tw_set_camera(gfx, &(tw_camera){TW_ZOOM(desk.zoom)});
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = tw_sheet_named(gfx, "dot"), .position = {desk.x, 0}));
    desk.scene_seconds = tw_scene_time(gfx);
}

static tw_window_info window_info(tw_backend *backend) {
    tw_window_info window = desk.real_window_info(backend);
    window.width += desk.window.width;
    window.exposures = desk.window.exposures;
    return window;
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    (void)backend;
    const bool had_event = desk.has_event;
    *event = desk.event;
    desk.has_event = false;
    return had_event;
}

static void present(tw_backend *backend) {
    (void)backend;
    desk.frames_shown++;
}

static int set_up(void **state) {
    static const tw_scene scenes[] = {{"play", .update = update, .draw = draw}, {"pause", .overlay = true}};
    static const tw_game game = {
        .title = "Still", .width = 16, .height = 16, .scenes = TW_TABLE(scenes), .state_size = sizeof(State)};
    (void)state;
    desk.backend = tw_backend_create_headless(NULL);
    desk.real_window_info = desk.backend->window_info;
    desk.backend->window_info = window_info;
    desk.backend->poll = poll_event;
    desk.backend->present_pixels = present;
    desk.backend->paces_loop = true;
    desk.repaints = true;
    return tw_app_open(&desk.app, &game, &(tw_flags){.renderer = TW_RENDERER_SOFT}, desk.backend) &&
                   tw_session_tick(&desk.app.session, NULL)
               ? 0
               : -1;
}

static int tear_down(void **state) {
    (void)state;
    const bool closed = tw_app_close(&desk.app);
    desk.backend->destroy(desk.backend);
    return closed ? 0 : -1;
}

static int shown_of(int frames) {
    const int before = desk.frames_shown;
    for (int i = 0; i < frames; i++) {
        assert_true(tw_app_frame(&desk.app));
    }
    return desk.frames_shown - before;
}

static void settle(void) {
    shown_of(2 * TW_FRAMES_TO_SETTLE);
    assert_int_equal(shown_of(20), 0);
}

static void check_shown_at_once(void) {
    assert_int_equal(shown_of(1), 1);
    settle();
}

TEST(a_still_picture_is_shown_again_only_when_something_changes_it) {
    settle();
    desk.x = 1;
    check_shown_at_once();
    desk.zoom = 2;
    check_shown_at_once();
    desk.repaints = true;
    assert_true(tw_session_tick(&desk.app.session, NULL));
    check_shown_at_once();
    desk.window.exposures++;
    check_shown_at_once();
    desk.window.width++;
    check_shown_at_once();
    desk.event = (tw_device_event){.kind = TW_DEVICE_VISIBLE, .down = true};
    desk.has_event = true;
    check_shown_at_once();
}

TEST(slow_movement_loses_no_frame) {
    for (int step = 1; step < 12; step++) {
        desk.x++;
        assert_int_equal(shown_of(2 * step), 2 * step);
    }
}

static double scene_seconds_after(int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_session_tick(&desk.app.session, NULL));
    }
    tw_screen_draw_game(&desk.app.screen, desk.app.session.run.sim, 0.5f);
    return desk.scene_seconds;
}

TEST(the_time_of_a_scene_stands_still_while_it_is_covered) {
    assert_near(scene_seconds_after(8), 8.5 / 60, 1e-9);
    desk.pauses = true;
    assert_near(scene_seconds_after(1), 10.0 / 60, 1e-9);
    assert_near(scene_seconds_after(30), 10.0 / 60, 1e-9);
    tw_scene_pop(desk.app.session.run.sim);
    assert_near(scene_seconds_after(3), 11.5 / 60, 1e-9);
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_still_picture_is_shown_again_only_when_something_changes_it),
        DESK_TEST(slow_movement_loses_no_frame),
        DESK_TEST(the_time_of_a_scene_stands_still_while_it_is_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
