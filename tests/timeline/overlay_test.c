#include "timeline/rig.h"

#include <string.h>

#include "platform/file.h"

typedef struct State {
    int32_t presses, typed, x;
} State;

enum { NEVER = -1 };

static int64_t draw_crashes_from = NEVER;
static jmp_buf landing;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int key = 1; key <= TW_MOUSE_FORWARD; key++) {
        state->presses += tw_key_pressed(sim, (tw_control)key) + tw_key_released(sim, (tw_control)key);
    }
    state->typed += (int32_t)strlen(tw_typed(sim));
    state->x++;
    TW_LOG_BEGIN("think \"%d\"", state->x);
    tw_space_add(tw_space_create(sim, 1), &(tw_body){tw_box(tw_v2((float)state->x, 0), tw_v2(20, 20))});
    TW_LOG_END();
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    if (draw_crashes_from != NEVER && state->x >= draw_crashes_from) {
        longjmp(landing, 1);
    }
    tw_set_camera(gfx, &(tw_camera){.position = {50, 20}});
    tw_draw_circle(gfx, tw_v2((float)state->x, 0), 4, TW_WHITE);
}

static const tw_game game = {"Test",
                             320,
                             180,
                             .pixel_perfect = true,
                             .background = TW_RGB_INIT(0x400000),
                             .update = update,
                             .draw = draw,
                             .name = "overlay",
                             .state_size = sizeof(State)};

static tw_bitmap seen;
static bool (*real_draw)(tw_renderer *, const tw_draw_list *, tw_bitmap *, tw_error *);

static bool draw_and_keep(tw_renderer *renderer, const tw_draw_list *list, tw_bitmap *capture,
                          tw_error *error) {
    tw_bitmap_destroy(&seen);
    return real_draw(renderer, list, capture != NULL ? capture : &seen, error);
}

static void show(void) {
    tw_timeline_tools.show(&app);
}

/* In a window of 960 by 540, after 100 ticks. */
static void open_overlay(void) {
    open_app(&game, (tw_flags){.timeline = true, .screenshot = "last.png"});
    real_draw = app.screen.renderer->draw;
    app.screen.renderer->draw = draw_and_keep;
    play(100);
    show();
}

static void close_overlay(void) {
    close_app();
    tw_bitmap_destroy(&seen);
}

static void tap(tw_control control) {
    hold(control, true);
    hold(control, false);
    frame(0);
}

static void point_at(tw_vec2 at) {
    send((tw_device_event){TW_DEVICE_POINTER, .x = at.x, .y = at.y});
}

static void point_at_track(float part) {
    tw_rect track = app.timeline->overlay.track;
    point_at(tw_v2(track.x + track.width * part, tw_rect_center(track).y));
}

static bool shows(int x, int y, tw_color color) {
    return memcmp(&seen.pixels[y * seen.width + x], &color, sizeof color) == 0;
}

static State state(void) {
    return *(State *)tw_state(app.session.run.sim);
}

TEST(its_keys_and_clicks_never_reach_the_game_and_others_do) {
    open_overlay();
    hold(TW_KEY_I, true);
    send((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'i'});
    tap(TW_KEY_F1);
    hold(TW_KEY_I, false);
    tap(TW_KEY_F1);
    point_at(tw_rect_center(app.timeline->overlay.buttons[TW_DO_STATS]));
    tap(TW_MOUSE_LEFT);
    frame(1);
    assert_int_equal(state().presses + state().typed, 0);
    assert_int_equal(tw_sim_input(tw_app_sim(&app))->players[0].pointer_y, 0);

    tap(TW_KEY_SPACE);
    tap(TW_KEY_F1);
    hold(TW_KEY_P, true);
    send((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'p'});
    tap(TW_KEY_F1);
    hold(TW_KEY_P, false);
    frame(1);
    assert_int_equal(state().presses, 4);
    assert_int_equal(state().typed, 1);
    assert_int_equal(now(), 102);
    close_overlay();
}

TEST(keys_pause_step_and_take_over) {
    open_overlay();
    tap(TW_KEY_P);
    frame(9);
    assert_int_equal(now(), 100);
    tap(TW_KEY_PERIOD);
    tap(TW_KEY_PAGE_UP);
    tap(TW_KEY_COMMA);
    assert_int_equal(state().x, 40);
    tap(TW_KEY_T);
    frame(2);
    assert_int_equal(tw_rewinder_length(&app.timeline->rewinder), 42);
    close_overlay();
}

TEST(dragging_the_track_seeks_and_the_right_button_loops) {
    open_overlay();
    point_at_track(0.9f);
    hold(TW_MOUSE_LEFT, true);
    point_at_track(0.25f);
    hold(TW_MOUSE_LEFT, false);
    frame(5);
    assert_int_equal(now(), 25);
    hold(TW_MOUSE_RIGHT, true);
    point_at_track(0.1f);
    hold(TW_MOUSE_RIGHT, false);
    frame(15 + 15 + 3);
    assert_int_equal(now(), 13);
    close_overlay();
}

TEST(outlines_lie_on_the_world_at_the_windows_resolution_after_any_seek) {
    open_overlay();
    tap(TW_KEY_O);
    for (int tick = 59; tick <= 61; tick++) {
        seek(tick);
        show();
        int left = 3 * (160 - 50 + tick - 10);
        int middle = 3 * (90 - 20);
        assert_true(shows(left, middle, TW_GREEN));
        assert_int_equal(seen.pixels[middle * seen.width + left - 1].g, 0);
        assert_false(shows(left + 2, middle, TW_GREEN));
    }
    close_overlay();
}

TEST(a_notice_covers_the_game_until_it_is_withdrawn) {
    open_overlay();
    tap(TW_KEY_F1);
    /* With a compiler's quotes and colours, a tab, a byte that is no character, and lines too long to fit. */
    tw_buffer text = {0};
    for (int i = 1; i < 1000; i++) {
        tw_buffer_print(&text, "error: \xE2\x80\x98x\xE2\x80\x99\t\x1B[1m\xFF%s", i % 20 == 0 ? "\r\n" : " ");
    }
    tw_timeline_notice(&app, "The build failed", (const char *)text.bytes);
    tw_buffer_free(&text);
    show();
    assert_false(shows(100, 100, game.background));
    assert_true(shows(100, 500, game.background));
    tw_timeline_notice(&app, NULL, NULL);
    show();
    assert_true(shows(100, 100, game.background));
    close_overlay();
}

TEST(a_crash_in_draw_goes_back_to_the_last_tick_that_drew) {
    open_overlay();
    draw_crashes_from = 103;
    frame(5);
    for (volatile int crashes = 0; crashes < 2; crashes++) {
        if (setjmp(landing) == 0) {
            show();
            fail();
        }
        assert_int_equal(tw_timeline_crashed(&app), 100);
        frame(5);
        assert_int_equal(now(), 100);
        draw_crashes_from = 0;
    }
    show();
    draw_crashes_from = NEVER;
    tw_timeline_swap(&app, &game, NULL, NULL);
    frame(10);
    show();
    assert_true(shows(3 * (160 - 50 + 110), 3 * (90 - 20), TW_WHITE));
    close_overlay();
}

TEST(exporting_a_stretch_saves_it_and_comes_back) {
    remove("overlay-1.gif");
    open_overlay();
    tw_timeline_loop(&app, 10, 20);
    seek(15);
    tap(TW_KEY_G);
    int frames = 0;
    for (; app.timeline->export.running; frames++) {
        show();
        frame(1);
    }
    assert_int_equal(frames, 6);
    assert_int_equal(now(), 15);
    tw_buffer file = {0};
    assert_true(tw_file_read("overlay-1.gif", 1 << 20, &file, NULL));
    assert_memory_equal(file.bytes, "GIF89a\x80\x02\x68\x01", 10);
    tw_buffer_free(&file);
    close_overlay();
}

TEST(a_log_block_has_one_row_under_its_part) {
    open_overlay();
    const tw_meter *meter = &app.timeline->meter;
#ifdef TW_DEBUG
    assert_int_equal(meter->row_count, TW_PART_COUNT + 1);
    assert_int_equal(meter->rows[TW_PART_COUNT].parent, TW_PART_UPDATE);
    assert_string_equal(meter->rows[TW_PART_COUNT].title, "think \"100\"");
#else
    assert_int_equal(meter->row_count, TW_PART_COUNT);
#endif
    close_overlay();
}

TEST(a_steady_frame_allocates_nothing_with_everything_showing) {
    open_overlay();
    app.screen.renderer->draw = real_draw;
    tap(TW_KEY_I);
    tap(TW_KEY_O);
    uint64_t before = 0;
    for (int i = 0; i < 8; i++) {
        before = i == 3 ? tw_memory_used().allocations : before;
        frame(50);
        show();
    }
    assert_int_equal(tw_memory_used().allocations, before);
    close_overlay();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_keys_and_clicks_never_reach_the_game_and_others_do),
        cmocka_unit_test(keys_pause_step_and_take_over),
        cmocka_unit_test(dragging_the_track_seeks_and_the_right_button_loops),
        cmocka_unit_test(outlines_lie_on_the_world_at_the_windows_resolution_after_any_seek),
        cmocka_unit_test(a_notice_covers_the_game_until_it_is_withdrawn),
        cmocka_unit_test(a_crash_in_draw_goes_back_to_the_last_tick_that_drew),
        cmocka_unit_test(exporting_a_stretch_saves_it_and_comes_back),
        cmocka_unit_test(a_log_block_has_one_row_under_its_part),
        cmocka_unit_test(a_steady_frame_allocates_nothing_with_everything_showing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
