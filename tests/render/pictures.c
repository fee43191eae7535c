/* What a picture must look like, worked out without either renderer. Every test runs on both. */
#include "draw/studio.h"

#include <math.h>

#define RED TW_RGB(0xff0000)
#define GREEN TW_RGB(0x00ff00)
#define BLUE TW_RGB(0x0000ff)
#define OPEN(...) studio_open((studio_desc){.gl = *cmocka_state != NULL, __VA_ARGS__})
#define SPRITE(...) tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = sheet, __VA_ARGS__))

/* In pixels, counting a grey one as a part. */
static double lit_area(studio *room) {
    studio_shoot(room);
    double area = 0;
    for (int i = 0; i < room->picture.width * room->picture.height; i++) {
        area += room->picture.pixels[i].r / 255.0;
    }
    return area;
}

static void check_all_pixels(studio *room, uint32_t hex, int tolerance) {
    studio_shoot(room);
    for (int i = 0; i < room->picture.width * room->picture.height; i++) {
        assert_color(room->picture.pixels[i], hex, tolerance);
    }
}

TEST(sprites_flip_turn_and_scale_about_their_origin) {
    studio *room = OPEN(.width = 4, .height = 4, .pixel_perfect = true);
    const tw_sheet sheet = studio_add_letters(room, "rg by", TW_FILTER_DEFAULT);
    SPRITE(.position = {1, 1});
    SPRITE(.position = {3, 1}, .flip = TW_FLIP_X);
    SPRITE(.position = {1, 3}, .flip = TW_FLIP_Y);
    SPRITE(.position = {3, 3}, .angle = TW_PI / 2);
    assert_picture(room, "rggr byyb bybr rgyg");
    SPRITE(.origin = {-1, -1}, .scale = {2, 1});
    assert_picture(room, "rrgg bbyy .... ....");
    SPRITE(.position = {2, 2}, .origin = {-1, -1}, .flip = TW_FLIP_X);
    assert_picture(room, ".... .... gr.. yb..");
    SPRITE(.position = {2, 2}, .origin = {-1, -1}, .angle = -TW_PI / 2);
    assert_picture(room, "..gy ..rb .... ....");
    studio_close(room);
}

TEST(a_sprite_between_pixels_snaps_whole_and_halves_go_down_and_right) {
    studio *room = OPEN(.width = 4, .height = 2, .pixel_perfect = true);
    const tw_sheet sheet = studio_add_letters(room, "rgb", TW_FILTER_LINEAR);
    SPRITE(.position = {1.9f, 0.9f});
    assert_picture(room, "rgb. ....");
    SPRITE(.position = {2, 1});
    assert_picture(room, ".... .rgb");
    SPRITE(.position = {0, 0});
    assert_picture(room, "gb.. ....");
    studio_close(room);
}

TEST(frames_wrap_both_ways) {
    studio *room = OPEN(.width = 5, .height = 1);
    const tw_sheet sheet = studio_add_sheet(room, 1, 1, 3, TW_FILTER_DEFAULT);
    const int frames[] = {1, 5, -2, INT32_MIN, 300000};
    for (int i = 0; i < 5; i++) {
        studio_sheet(room, sheet)->bitmap.pixels[i % 3] = color_of("rgb"[i % 3]);
        SPRITE(.frame = frames[i], .position = {(float)i + 0.5f, 0.5f});
    }
    assert_picture(room, "gbggr");
    studio_close(room);
}

TEST(tint_flash_alpha_and_adding_follow_their_formulas) {
    studio *room = OPEN(.width = 6, .height = 1, .background = TW_RGB(0x204060));
    const tw_sheet sheet = studio_add_sheet(room, 1, 1, 2, TW_FILTER_NEAREST);
    studio_sheet(room, sheet)->bitmap.pixels[0] = TW_RGB(0xc08040);
    studio_sheet(room, sheet)->bitmap.pixels[1] = TW_RGBA(0xc0, 0x80, 0x40, 0x80);
    SPRITE(.position = {0.5f, 0.5f}, .tint = TW_RGB(0x80ff00));
    SPRITE(.position = {1.5f, 0.5f}, .frame = 1);
    SPRITE(.position = {2.5f, 0.5f}, .flash = 0.5f);
    SPRITE(.position = {3.5f, 0.5f}, .frame = 1, .flash = 1, .tint = RED);
    SPRITE(.position = {4.5f, 0.5f}, .blend = TW_BLEND_ADD);
    SPRITE(.position = {4.5f, 0.5f}, .blend = TW_BLEND_ADD, .tint = TW_RGBA(255, 0, 255, 128));
    SPRITE(.position = {5.5f, 0.5f}, .tint = TW_RGBA(255, 255, 255, 0), .flash = 1);
    studio_shoot(room);
    const uint32_t expected[] = {0x608000, 0x706050, 0xe0c0a0, 0x90a0b0, 0xffc0c0, 0x204060};
    for (int x = 0; x < 6; x++) {
        assert_color(studio_pixel(room, x, 0), expected[x], 1);
    }
    studio_close(room);
}

TEST(the_linear_filter_blends_neighbours_but_not_the_colour_of_clear_ones) {
    studio *room = OPEN(.width = 4, .height = 2);
    tw_sheet sheet = studio_add_letters(room, "rb", TW_FILTER_DEFAULT);
    SPRITE(.position = {2, 0.5f}, .scale = {2, 1});
    sheet = studio_add_letters(room, "r.", TW_FILTER_DEFAULT);
    studio_sheet(room, sheet)->bitmap.pixels[1] = TW_RGBA(0, 255, 0, 0);
    SPRITE(.position = {2, 1.5f}, .scale = {2, 1});
    studio_shoot(room);
    const uint32_t expected[] = {0xff0000, 0xbf0040, 0x4000bf, 0x0000ff};
    for (int x = 0; x < 4; x++) {
        assert_color(studio_pixel(room, x, 0), expected[x], 1);
        assert_color(studio_pixel(room, x, 1), expected[x] & 0xff0000, 1);
    }
    studio_close(room);
}

/* The tiles are half clear, so a gap, an overlap and a red neighbour in the sheet would each show. */
TEST(tiles_meet_exactly_and_never_show_the_next_frame_at_any_zoom) {
    tw_random random = tw_random_seeded(1);
    for (int mode = 0; mode < 4; mode++) {
        studio *room = OPEN(.width = 48, .height = 40, .pixel_perfect = mode & 1);
        const tw_sheet sheet =
            studio_add_sheet(room, 16, 16, 3, mode & 2 ? TW_FILTER_LINEAR : TW_FILTER_NEAREST);
        tw_bitmap_fill(&studio_sheet(room, sheet)->bitmap, (tw_area){0, 0, 48, 16}, RED);
        tw_bitmap_fill(&studio_sheet(room, sheet)->bitmap, (tw_area){16, 0, 16, 16}, TW_RGBA(0, 255, 0, 128));
        for (int round = 0; round < 40; round++) {
            tw_camera camera = {.position = tw_random_in_circle(&random, 16)};
            tw_set_zoom(&camera, tw_random_float(&random, 0.4f, 5));
            camera.angle = round % 2 ? tw_random_angle(&random) : 0;
            if (round < 8) {
                camera = (tw_camera){{0.25f * (float)round, 0.5f},
                                     TW_ZOOM(1 + (float)(round & 1) / 2),
                                     TW_PI * (round / 4.0f)};
            }
            tw_set_camera(room->gfx, &camera);
            for (int y = -7; y <= 7; y++) {
                for (int x = -7; x <= 7; x++) {
                    SPRITE(.frame = 1, .position = {16.0f * (float)x, 16.0f * (float)y},
                           .flip = (tw_flip)(x & 3));
                }
            }
            check_all_pixels(room, 0x008000, 1);
        }
        studio_close(room);
    }
}

TEST(layers_order_a_pass_and_a_later_pass_covers_them_all) {
    studio *room = OPEN(.width = 4, .height = 1);
    tw_set_layer(room->gfx, INT32_MAX);
    tw_draw_rect(room->gfx, (tw_rect){0, 0, 2, 1}, RED);
    tw_set_layer(room->gfx, 0);
    tw_draw_circle(room->gfx, tw_v2(0, 0), 99, TW_WHITE);
    tw_draw_rect(room->gfx, (tw_rect){0, 0, 3, 1}, GREEN);
    tw_gfx_next_pass(room->gfx);
    tw_set_layer(room->gfx, INT32_MIN);
    tw_draw_rect(room->gfx, (tw_rect){-2, -0.5f, 1, 1}, BLUE);
    assert_picture(room, "brgw");
    studio_close(room);
}

TEST(the_camera_moves_zooms_and_turns_and_both_its_viewport_and_the_clip_cut) {
    studio *room = OPEN(.width = 4, .height = 4);
    tw_set_camera(room->gfx, &(tw_camera){.position = {100, 50}, TW_ZOOM(2), .angle = TW_PI / 2});
    tw_draw_rect(room->gfx, (tw_rect){100, 50, 1, 0.5f}, RED);
    assert_picture(room, "..r. ..r. .... ....");
    tw_set_camera(room->gfx, &(tw_camera){.viewport = {0, 2, 2, 2}});
    tw_draw_rect(room->gfx, (tw_rect){0, -9, 9, 18}, GREEN);
    tw_set_clip(room->gfx, &(tw_rect){0, 0, 4, 3});
    tw_draw_circle(room->gfx, tw_v2(0, 0), 99, BLUE);
    tw_set_screen(room->gfx);
    tw_draw_rect(room->gfx, (tw_rect){3, 1, 9, 9}, RED);
    assert_picture(room, ".... ...r bb.r .g..");
    studio_close(room);
}

TEST(the_canvas_is_enlarged_between_black_bars) {
    for (int pixel_perfect = 0; pixel_perfect < 2; pixel_perfect++) {
        studio *room =
            OPEN(.width = 2, .height = 2, .window_width = 9, .window_height = pixel_perfect ? 4 : 6,
                 .pixel_perfect = pixel_perfect, .background = BLUE);
        tw_draw_rect(room->gfx, (tw_rect){-9, -9, 10, 10}, RED);
        assert_picture(room, pixel_perfect ? "..rrbb... ..rrbb... ..bbbb... ..bbbb..."
                                           : ".rrrbbb.. .rrrbbb.. .rrrbbb.. .bbbbbb.. .bbbbbb.. .bbbbbb..");
        studio_close(room);
    }
}

TEST(each_pixel_of_a_canvas_becomes_a_square_at_any_whole_scale) {
    const tw_color colors[] = {RED, BLUE, TW_WHITE, BLUE, RED};
    for (int times = 1; times <= 13; times++) {
        studio *room = OPEN(.width = 5, .height = 1, .window_width = 5 * times, .window_height = times,
                            .pixel_perfect = true);
        for (int x = 0; x < 5; x++) {
            tw_draw_rect(room->gfx, (tw_rect){(float)x, 0, 1, 1}, colors[x]);
        }
        studio_shoot(room);
        for (int i = 0; i < 5 * times * times; i++) {
            assert_int_equal(color_distance(room->picture.pixels[i], colors[i / times % 5]), 0);
        }
        studio_close(room);
    }
}

TEST(a_window_smaller_than_a_pixel_perfect_canvas_shows_all_of_it) {
    studio *room =
        OPEN(.width = 200, .height = 100, .window_width = 4, .window_height = 2, .pixel_perfect = true);
    tw_draw_rect(room->gfx, (tw_rect){150, 50, 50, 50}, RED);
    assert_picture(room, ".... ...r");
    studio_close(room);
}

TEST(smooth_shapes_cover_their_true_area) {
    studio *room = OPEN(.width = 100, .height = 100);
    const tw_vec2 middle = {50.3f, 49.6f};
    tw_draw_circle(room->gfx, middle, 40, TW_WHITE);
    assert_near(lit_area(room), TW_PI * 1600, 2);
    tw_draw_shape(room->gfx, &TW_SHAPE(.position = middle, .radius = 40, .outline = 3));
    assert_near(lit_area(room), TW_PI * (1600 - 37 * 37), 2);
    tw_draw_shape(room->gfx, &TW_SHAPE(.position = middle, .size = {60, 30}, .radius = 10, .angle = 1));
    assert_near(lit_area(room), 1800 - (4 - TW_PI) * 100, 2);
    tw_draw_line(room->gfx, tw_v2(10, 10), tw_v2(90, 70), 0.25f, TW_WHITE);
    assert_near(lit_area(room), 25, 1);
    tw_draw_polygon(room->gfx, (tw_vec2[]){{10, 10}, {30, 90}, {90, 30}}, 3, TW_WHITE);
    assert_near(lit_area(room), 3000, 3);
    studio_close(room);
}

TEST(a_path_has_round_joins_and_ends_and_can_be_closed) {
    studio *room = OPEN(.width = 100, .height = 100);
    const tw_vec2 square[] = {{20, 20}, {80, 20}, {80, 20}, {80, 80}, {20, 80}};
    const float disc = TW_PI * 100;
    tw_draw_path(room->gfx, &TW_PATH(square, 1, 20));
    assert_near(lit_area(room), disc, 2);
    /* The margin is for the smoothed edge of a join, which is drawn twice. */
    tw_draw_path(room->gfx, &TW_PATH(square, 5, 20));
    assert_near(lit_area(room), 3 * 1200 - 2 * 100 + 1.5f * disc, 10);
    tw_draw_path(room->gfx, &TW_PATH(square, 5, 20, .closed = true));
    assert_near(lit_area(room), 4 * 1200 - 4 * 100 + disc, 15);
    tw_draw_path(room->gfx, &TW_PATH((tw_vec2[]){{10, 10}, {90, 70}}, 2));
    assert_near(lit_area(room), 101, 2);
    tw_draw_path(room->gfx, &TW_PATH());
    tw_draw_path(room->gfx, &TW_PATH(square, 5, -4));
    tw_draw_path(room->gfx, &TW_PATH(square, 5, NAN));
    assert_near(lit_area(room), 0, 0);
    tw_draw_path(room->gfx, &TW_PATH(square, 2, 20, TW_RGBA(255, 0, 0, 128), .closed = true));
    studio_shoot(room);
    assert_color(studio_pixel(room, 50, 20), 0x800000, 1);
    studio_close(room);
}

TEST(pixel_perfect_shapes_have_hard_edges) {
    studio *room = OPEN(.width = 5, .height = 5, .pixel_perfect = true);
    tw_draw_circle(room->gfx, tw_v2(2.5f, 2.5f), 2.5f, RED);
    assert_picture(room, ".rrr. rrrrr rrrrr rrrrr .rrr.");
    tw_draw_shape(room->gfx, &TW_SHAPE(.position = {2, 2}, .size = {4, 4}, .outline = 1));
    assert_picture(room, "wwww. w..w. w..w. wwww. .....");
    tw_draw_line(room->gfx, tw_v2(0, 0), tw_v2(5, 4), 1, GREEN);
    tw_draw_line(room->gfx, tw_v2(0, 4), tw_v2(3, 4), 1, BLUE);
    assert_picture(room, "g.... .g... ..gg. ....g bbb..");
    studio_close(room);
}

TEST(a_translucent_polygon_shows_no_inner_edges) {
    studio *room = OPEN(.width = 33, .height = 33);
    const tw_vec2 octagon[] = {{-20, -20}, {16.5f, -30}, {53, -20}, {63, 16.5f},
                               {53, 53},   {16.5f, 63},  {-20, 53}, {-30, 16.5f}};
    tw_draw_polygon(room->gfx, octagon, TW_COUNT(octagon), TW_RGBA(255, 0, 0, 128));
    check_all_pixels(room, 0x800000, 0);
    studio_close(room);
}

TEST(what_has_no_size_or_is_not_a_number_draws_nothing) {
    studio *room = OPEN(.width = 40, .height = 40);
    const tw_sheet sheet = studio_add_letters(room, "ww ww", TW_FILTER_DEFAULT);
    const float odd[] = {NAN, INFINITY, -INFINITY, 1e30f};
    for (int i = 0; i < 8; i++) {
        const float angle = i < 4 ? 0 : 1;
        const tw_vec2 nowhere = {odd[i % 4], 20};
        SPRITE(.position = nowhere, .angle = angle);
        SPRITE(.position = {20, 20}, .origin = nowhere, .angle = angle);
        SPRITE(.position = {20, 20}, .scale = {odd[i % 3], 1}, .angle = angle);
        SPRITE(.position = {20, 20}, .scale = {0, 9}, .angle = angle);
        tw_draw_circle(room->gfx, nowhere, 5, RED);
        tw_draw_circle(room->gfx, tw_v2(20, 20), i < 4 ? odd[i % 3] : (float)(4 - i), RED);
        tw_draw_rect(room->gfx, (tw_rect){20, 20, i < 4 ? odd[i % 3] : (float)(4 - i), 5}, RED);
        tw_draw_line(room->gfx, tw_v2(9, 9), i < 4 ? nowhere : tw_v2(9, 9), 2, RED);
        tw_draw_polygon(room->gfx, (tw_vec2[]){{5, 5}, i < 4 ? nowhere : tw_v2(7, 7), {9, 9}}, 3, RED);
        tw_draw_path(room->gfx, &TW_PATH((tw_vec2[]){{5, 5}, nowhere}, 2, 4, RED));
        tw_draw_text(room->gfx, &TW_TEXT(.position = {5, 5}, .size = odd[i % 3]), "text");
    }
    tw_set_clip(room->gfx, &(tw_rect){NAN, 0, 40, 40});
    SPRITE(.position = {20, 20});
    tw_set_clip(room->gfx, NULL);
    tw_set_camera(room->gfx, &(tw_camera){TW_ZOOM(NAN)});
    tw_draw_circle(room->gfx, tw_v2(0, 0), 9, RED);
    SPRITE(.position = {0, 0});
    check_all_pixels(room, 0, 0);
    tw_draw_rect(room->gfx, (tw_rect){-1e30f, -1e30f, 2e30f, 2e30f}, RED);
    check_all_pixels(room, 0xff0000, 0);
    studio_close(room);
}

TEST(a_changed_sheet_is_drawn_anew_and_an_evicted_one_is_let_go) {
    studio *room = OPEN(.width = 1, .height = 1);
    const tw_sheet sheet = studio_add_letters(room, "r", TW_FILTER_DEFAULT);
    SPRITE(.position = {0.5f, 0.5f});
    assert_picture(room, "r");
    studio_sheet(room, sheet)->bitmap.pixels[0] = GREEN;
    studio_sheet(room, sheet)->revision++;
    SPRITE(.position = {0.5f, 0.5f});
    assert_picture(room, "g");
    const size_t held = tw_memory_used().bytes;
    room->evicted[0] = true;
    assert_picture(room, ".");
    assert_true(tw_memory_used().bytes < held);
    SPRITE(.position = {0.5f, 0.5f});
    assert_picture(room, "g");
    studio_close(room);
}

/* Most are out of sight, which spares a slow OpenGL the drawing. */
TEST(the_first_and_the_last_of_a_million_sprites_show) {
    enum { COUNT = 1000000 };
    studio *room = OPEN(.width = 3, .height = 1);
    const tw_sheet sheet = studio_add_letters(room, "w", TW_FILTER_NEAREST);
    SPRITE(.position = {0.5f, 0.5f}, .tint = RED);
    for (int i = 2; i < COUNT; i++) {
        SPRITE(.position = {i % 10 == 0 ? 1.5f : -9, 0.5f}, .tint = GREEN);
    }
    SPRITE(.position = {2.5f, 0.5f}, .tint = BLUE);
    assert_picture(room, "rgb");
    studio_close(room);
}

TEST(a_steady_frame_allocates_nothing) {
    studio *room = OPEN(.width = 64, .height = 64, .pixel_perfect = true, .threads = 2);
    const tw_sheet sheet = studio_add_letters(room, "rg by", TW_FILTER_DEFAULT);
    uint64_t after_first = 0;
    for (int frame = 0; frame < 4; frame++) {
        tw_gfx_begin(room->gfx, NULL, 0, 1);
        for (int i = 0; i < 6000; i++) {
            tw_set_layer(room->gfx, i / 4 % 3);
            SPRITE(.angle = (float)(i + frame));
        }
        tw_draw_text(room->gfx, &TW_TEXT(), "frame %d", frame);
        assert_true(room->renderer->draw(room->renderer, tw_gfx_end(room->gfx), NULL, NULL));
        after_first = frame == 0 ? tw_memory_used().allocations : after_first;
    }
    assert_int_equal(tw_memory_used().allocations, after_first);
    studio_close(room);
}

#define ON_BOTH(test)                           \
    {#test " (soft)", test}, {                  \
#test " (gl)", test, NULL, NULL, &on_gl \
    }

int main(void) {
    int on_gl = 1;
    const struct CMUnitTest tests[] = {
        ON_BOTH(sprites_flip_turn_and_scale_about_their_origin),
        ON_BOTH(a_sprite_between_pixels_snaps_whole_and_halves_go_down_and_right),
        ON_BOTH(frames_wrap_both_ways),
        ON_BOTH(tint_flash_alpha_and_adding_follow_their_formulas),
        ON_BOTH(the_linear_filter_blends_neighbours_but_not_the_colour_of_clear_ones),
        ON_BOTH(tiles_meet_exactly_and_never_show_the_next_frame_at_any_zoom),
        ON_BOTH(layers_order_a_pass_and_a_later_pass_covers_them_all),
        ON_BOTH(the_camera_moves_zooms_and_turns_and_both_its_viewport_and_the_clip_cut),
        ON_BOTH(the_canvas_is_enlarged_between_black_bars),
        ON_BOTH(each_pixel_of_a_canvas_becomes_a_square_at_any_whole_scale),
        ON_BOTH(a_window_smaller_than_a_pixel_perfect_canvas_shows_all_of_it),
        ON_BOTH(smooth_shapes_cover_their_true_area),
        ON_BOTH(pixel_perfect_shapes_have_hard_edges),
        ON_BOTH(a_path_has_round_joins_and_ends_and_can_be_closed),
        ON_BOTH(a_translucent_polygon_shows_no_inner_edges),
        ON_BOTH(what_has_no_size_or_is_not_a_number_draws_nothing),
        ON_BOTH(a_changed_sheet_is_drawn_anew_and_an_evicted_one_is_let_go),
        ON_BOTH(the_first_and_the_last_of_a_million_sprites_show),
        ON_BOTH(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
