#include "bench.h"

#include "app/screen.h"
#include "assets/store.h"

static tw_backend *backend;
static tw_screen screen;
static tw_bitmap picture;

static void shoot(void) {
    const tw_game *game = tw_game_of(session.run.sim);
    if (backend == NULL) {
        backend = tw_backend_create_headless(NULL);
        assert_true(tw_screen_open(&screen, backend, (tw_window_desc){"", 320, 180}, TW_RENDERER_SOFT, game,
                                   tw_store_sheets(session.store), NULL));
    }
    tw_bitmap_destroy(&picture);
    assert_true(tw_screen_render(&screen, tw_screen_draw_game(&screen, session.run.sim, 1), &picture, NULL));
    tw_store_end_frame(session.store);
}

static int clear_screen(void **unused) {
    tw_bitmap_destroy(&picture);
    tw_screen_close(&screen);
    backend->destroy(backend);
    backend = NULL;
    return clear_bench(unused);
}

static uint32_t pixel(int x, int y) {
    const tw_color color = picture.pixels[y * picture.width + x];
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static int lit_in(tw_area area) {
    int count = 0;
    for (int i = 0; i < area.width * area.height; i++) {
        count += pixel(area.x + i % area.width, area.y + i / area.width) != 0;
    }
    return count;
}

static void list_skinned(tw_ui ui, State *own) {
    tw_ui_panel(ui, &TW_WIDGET(.width = 100, .height = 40,
                               .skin = {own->flag ? "frames.aseprite" : "made", own->flag ? "well" : NULL,
                                        .border = own->flag ? 0 : 2}));
}

/* Each of the nine parts of a picture of 7 by 7 has its number as its blue. */
static void make_skin(uint8_t red) {
    tw_color pixels[49];
    for (int i = 0; i < 49; i++) {
        pixels[i] = TW_RGBA(red, 0, 1 + (i % 7 >= 2) + (i % 7 >= 5) + 3 * ((i / 7 >= 2) + (i / 7 >= 5)), 255);
    }
    tw_set_picture(session.run.sim, "made", &(tw_bitmap){pixels, 7, 7});
}

TEST(a_nine_slice_keeps_its_corners_stretches_the_rest_and_follows_its_picture) {
    ui_desc.theme = &TW_THEME(.skin_scale = 3);
    show(list_skinned);
    for (uint32_t red = 0; red < 2; red++) {
        make_skin((uint8_t)red);
        shoot();
        for (int y = 0; y < 40; y++) {
            for (int x = 0; x < 100; x++) {
                assert_int_equal(pixel(110 + x, 70 + y),
                                 red << 16 | (1 + (x >= 6) + (x >= 94) + 3 * ((y >= 6) + (y >= 34))));
            }
        }
        assert_int_equal(lit_in((tw_area){0, 0, 320, 180}), 4000);
    }
}

TEST(an_aseprite_slice_is_a_skin) {
    static const tw_mount mounts[] = {{TEST_SOURCE_DIR "/examples/shop/assets"}};
    static tw_game game;
    game = bench_game;
    game.mounts = (tw_mount_table)TW_TABLE(mounts);
    show_in(&game, list_skinned);
    state->flag = true;
    wait_ticks(1);
    shoot();
    assert_true(pixel(110, 70) == 0 && pixel(160, 70) == 0x522030 && pixel(160, 71) == 0x090714);
    assert_true(pixel(160, 90) == 0x160b1c && pixel(209, 90) == 0x522030);
}

static void list_clipped(tw_ui ui, State *own) {
    (void)own;
    tw_ui_scroll(ui, &TW_WIDGET(.width = 100, .height = 30));
    tw_ui_button(ui, "A label that is far too long for its button", &TW_WIDGET("first", .tooltip = "Help"));
    for (int i = 0; i < 5; i++) {
        tw_ui_button(ui, "More", NULL);
    }
}

TEST(nothing_spills_from_a_scrolling_panel_but_a_tooltip_after_a_while) {
    show(list_clipped);
    const tw_area below = {0, 105, 320, 75};
    shoot();
    assert_int_equal(pixel(112, 84), 0xfbd93f);
    assert_int_equal(lit_in(below) + lit_in((tw_area){0, 0, 110, 180}) + lit_in((tw_area){214, 0, 106, 180}),
                     0);
    wait_ticks(120);
    shoot();
    assert_true(lit_in(below) > 100 && lit_in((tw_area){0, 0, 110, 180}) == 0);
    point(tw_v2(5, 5));
    shoot();
    assert_int_equal(lit_in(below), 0);
}

TEST(a_steady_frame_allocates_nothing) {
    show(list_clipped);
    uint64_t before = 0;
    for (int round = 0; round < 2; round++) {
        shoot();
        before = tw_memory_used().allocations;
        for (int i = 0; i < 8; i++) {
            tap("down ");
            tw_screen_draw_game(&screen, session.run.sim, 1);
        }
    }
    assert_int_equal(tw_memory_used().allocations, before);
}

int run_painting_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_nine_slice_keeps_its_corners_stretches_the_rest_and_follows_its_picture,
                                  clear_screen),
        cmocka_unit_test_teardown(an_aseprite_slice_is_a_skin, clear_screen),
        cmocka_unit_test_teardown(nothing_spills_from_a_scrolling_panel_but_a_tooltip_after_a_while,
                                  clear_screen),
        cmocka_unit_test_teardown(a_steady_frame_allocates_nothing, clear_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
