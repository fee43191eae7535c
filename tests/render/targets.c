#include "both.h"

#include <stdio.h>

#include "assets/scratch.h"

static void dot(studio *room, int x, int y, char letter) {
    tw_set_screen(room->gfx);
    tw_draw_rect(room->gfx, (tw_rect){(float)x, (float)y, 1, 1}, color_of(letter));
}

static void put(studio *room, tw_sheet sheet, int x) {
    const tw_vec2 size = tw_frame_size(room->gfx, sheet, 0);
    tw_set_screen(room->gfx);
    tw_draw_sprite(room->gfx, &TW_SPRITE(sheet, .position = {(float)x + size.x / 2, size.y / 2}));
}

static tw_sheet plain_target(studio *room, char letter) {
    tw_begin_target(room->gfx, &TW_TARGET(1, 1, color_of(letter)));
    return tw_end_target(room->gfx);
}

TEST(a_target_is_a_sheet_the_right_way_up_and_clear_where_nothing_was_drawn) {
    studio *room =
        studio_open((studio_desc){.width = 4, .height = 2, .gl = IS_GL, .background = color_of('b')});
    tw_begin_target(room->gfx, &TW_TARGET(.width = 2, .height = 2, .filter = TW_FILTER_NEAREST));
    tw_draw_rect(room->gfx, (tw_rect){-1, -1, 1, 1}, color_of('r'));
    dot(room, 1, 1, 'g');
    const tw_sheet sheet = tw_end_target(room->gfx);
    put(room, sheet, 0);
    const tw_vertex_desc corners[] = {TW_VERTEX({2, 0}, {1, 0}), TW_VERTEX({6, 0}, {-1, 0}),
                                      TW_VERTEX({2, 4.1f}, {1, 2})};
    tw_draw_triangles(room->gfx, &(tw_triangles){corners, 3, .sheet = sheet});
    assert_picture(room, "rbbr bggb");
    studio_close(room);
}

TEST(what_is_half_clear_in_a_target_looks_as_if_drawn_directly) {
    studio *room =
        studio_open((studio_desc){.width = 1, .height = 1, .gl = IS_GL, .background = color_of('b')});
    tw_begin_target(room->gfx, &TW_TARGET(.background = TW_RGBA(0, 255, 0, 128)));
    tw_draw_circle(room->gfx, tw_v2(0, 0), 9, TW_RGBA(255, 0, 0, 128));
    tw_cover_canvas(room->gfx, &TW_SPRITE(tw_end_target(room->gfx)));
    studio_shoot(room);
    assert_color(studio_pixel(room, 0, 0), 0x80403f, 1);
    studio_close(room);
}

TEST(targets_nest_and_each_puts_back_the_camera_layer_and_clip) {
    studio *room = studio_open((studio_desc){.width = 5, .height = 1, .gl = IS_GL});
    tw_set_layer(room->gfx, 3);
    dot(room, 3, 0, 'w');
    tw_set_layer(room->gfx, 2);
    tw_set_clip(room->gfx, &(tw_rect){0, 0, 4, 1});
    tw_begin_target(room->gfx, &TW_TARGET(5, 1, color_of('r')));
    tw_set_layer(room->gfx, 9);
    dot(room, 0, 0, 'y');
    tw_set_layer(room->gfx, -9);
    put(room, plain_target(room, 'g'), 0);
    put(room, plain_target(room, 'b'), 1);
    tw_set_camera(room->gfx, &(tw_camera){.position = {500, 0}});
    tw_draw_sprite(room->gfx, &TW_SPRITE(tw_end_target(room->gfx), .position = {2.5f, 0.5f}));
    assert_picture(room, "ybrw.");
    studio_close(room);
}

/* Adds a dot, and says whether the target was blank. */
static bool add_to_kept(studio *room, int width, int x) {
    tw_begin_target(room->gfx, &TW_TARGET(width, 1, color_of('b'), .name = "marks", .keeps = true));
    const bool is_blank = tw_target_is_blank(room->gfx);
    dot(room, x, 0, 'r');
    put(room, tw_end_target(room->gfx), 0);
    return is_blank;
}

TEST(a_kept_target_gathers_until_it_is_resized_or_the_game_is_rewound) {
    studio *room = studio_open((studio_desc){.width = 4, .height = 1, .gl = IS_GL});
    assert_int_equal(tw_target_named(room->gfx, "marks").index, 0);
    assert_true(add_to_kept(room, 4, 0));
    assert_false(add_to_kept(room, 4, 1));
    assert_picture(room, "rrbb");
    assert_picture(room, "....");
    assert_false(add_to_kept(room, 4, 3));
    assert_picture(room, "rrbr");
    put(room, tw_target_named(room->gfx, "marks"), 1);
    assert_picture(room, ".rrb");
    assert_true(add_to_kept(room, 3, 2));
    tw_gfx_begin(room->gfx, NULL, 50, 1); /* That frame is never drawn. */
    assert_true(add_to_kept(room, 3, 1));
    assert_picture(room, "brb."); /* The studio goes back to tick 0. */
    assert_true(add_to_kept(room, 3, 0));
    assert_picture(room, "rbb.");
    studio_close(room);
}

TEST(after_a_lost_context_a_kept_target_is_blank_and_works_again) {
    studio *room = studio_open((studio_desc){.width = 3, .height = 1, .gl = true});
    add_to_kept(room, 3, 0);
    studio_shoot(room);
    room->renderer->destroy(room->renderer);
    room->renderer = tw_renderer_create_gl(room->backend, NULL);
    tw_gfx_blank_targets(room->gfx);
    tw_gfx_begin(room->gfx, NULL, 0, 1);
    assert_true(add_to_kept(room, 3, 1));
    assert_picture(room, "brb");
    assert_false(add_to_kept(room, 3, 2));
    assert_picture(room, "brr");
    studio_close(room);
}

TEST(reloaded_code_paints_a_kept_target_again_with_the_same_renderer) {
    studio *room = studio_open((studio_desc){.width = 3, .height = 1, .gl = IS_GL});
    add_to_kept(room, 2, 0);
    assert_picture(room, "rb.");
    tw_gfx *gfx = tw_gfx_create(&(tw_game){.width = 3, .height = 1}, (tw_sheet_source){0}, NULL);
    tw_gfx_take_modules(gfx, room->gfx);
    tw_gfx_destroy(room->gfx);
    room->gfx = gfx;
    tw_gfx_begin(gfx, NULL, 0, 1);
    tw_draw_triangles(
        gfx,
        &(tw_triangles){(tw_vertex_desc[]){TW_VERTEX({0, -9}), TW_VERTEX({9, 0}), TW_VERTEX({0, 9})}, 3});
    assert_true(add_to_kept(room, 2, 1));
    assert_picture(room, "brw");
    studio_close(room);
}

TEST(a_target_drawn_on_itself_shows_what_it_held_before) {
    studio *room = studio_open((studio_desc){.width = 3, .height = 1, .gl = IS_GL});
    const char *const pictures[] = {"r..", "gr.", "bgr"};
    for (int frame = 0; frame < 3; frame++) {
        tw_begin_target(room->gfx, &TW_TARGET(.name = "trail"));
        dot(room, 0, 0, "rgb"[frame]);
        put(room, tw_target_named(room->gfx, "trail"), 1);
        put(room, tw_end_target(room->gfx), 0);
        assert_picture(room, pictures[frame]);
    }
    studio_close(room);
}

TEST(a_target_is_enlarged_with_its_own_filter) {
    studio *room = studio_open((studio_desc){.width = 4, .height = 1, .gl = IS_GL});
    for (int filter = TW_FILTER_NEAREST; filter <= TW_FILTER_LINEAR; filter++) {
        tw_begin_target(room->gfx, &TW_TARGET(2, 1, color_of('b'), (tw_filter)filter));
        dot(room, 0, 0, 'r');
        tw_cover_canvas(room->gfx, &TW_SPRITE(tw_end_target(room->gfx)));
        studio_shoot(room);
        assert_color(studio_pixel(room, 1, 0), filter == TW_FILTER_LINEAR ? 0xbf0040 : 0xff0000, 1);
    }
    studio_close(room);
}

static void draw_shapes(tw_gfx *gfx, uint64_t seed) {
    tw_set_camera(gfx, &(tw_camera){.angle = 0.2f});
    for (int i = 0; i < 30; i++) {
        tw_shape_desc shape = TW_SHAPE(.radius = 6, .blend = (tw_blend)(i % 3));
        shape.position = next_point(&seed, -60, 60);
        shape.size = next_point(&seed, 10, 50);
        shape.color = next_color(&seed);
        tw_draw_shape(gfx, &shape);
    }
    tw_draw_text(gfx, &TW_TEXT(), "Target");
}

TEST(a_target_with_no_size_is_as_sharp_as_the_canvas) {
    studio *room = studio_open((studio_desc){160, 120, 333, 260, .gl = IS_GL});
    tw_gfx_set_window(room->gfx, (tw_window_shape){333, 260});
    draw_shapes(room->gfx, 1);
    studio_shoot(room);
    tw_bitmap direct = room->picture;
    room->picture = (tw_bitmap){0};
    tw_begin_target(room->gfx, &TW_TARGET(.background = TW_BLACK));
    draw_shapes(room->gfx, 1);
    tw_cover_canvas(room->gfx, &TW_SPRITE(tw_end_target(room->gfx)));
    studio_shoot(room);
    int others = 0;
    for (int i = 0; i < 333 * 260; i++) {
        others += color_distance(direct.pixels[i], room->picture.pixels[i]) > 2;
    }
    assert_in_range(others, 0, 10);
    tw_bitmap_destroy(&direct);
    studio_close(room);
}

static void draw_seeded(studio *room, uint64_t seed) {
    const tw_blend blend = (tw_blend)(seed % 3);
    tw_begin_target(room->gfx, &TW_TARGET(.resolution = 1.5f));
    draw_shapes(room->gfx, seed);
    tw_begin_target(room->gfx, &TW_TARGET(70, 45, next_color(&seed)));
    draw_shapes(room->gfx, seed);
    tw_draw_sprite(room->gfx, &TW_SPRITE(tw_end_target(room->gfx), .angle = 1, .blend = blend));
    tw_cover_canvas(room->gfx, &TW_SPRITE(tw_end_target(room->gfx), .flip = TW_FLIP_X));
}

TEST(both_renderers_draw_the_same_targets) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_renderers_agree((studio_desc){160, 120, 320, 240, seed == 0, TW_GRAY}, draw_seeded, seed);
    }
}

TEST(a_target_that_cannot_be_gets_one_warning_and_draws_nowhere) {
    studio *room = studio_open((studio_desc){.width = 2, .height = 1});
    const tw_target_desc bad[] = {TW_TARGET(-1, 1), TW_TARGET(TW_AUTO, 5),
                                  TW_TARGET(1, TW_MAX_BITMAP_SIDE + 1), TW_TARGET(.resolution = -1),
                                  TW_TARGET(.name = "open")};
    tw_begin_target(room->gfx, &TW_TARGET(.name = "open"));
    for (int i = 0; i < TW_COUNT(bad); i++) {
        tw_begin_target(room->gfx, &bad[i]);
        dot(room, 0, 0, 'r');
        assert_int_equal(tw_end_target(room->gfx).index, 0);
    }
    dot(room, 1, 0, 'g');
    put(room, tw_end_target(room->gfx), 0);
    assert_picture(room, ".g");
    assert_warned(1, "each side must have");
    assert_misuse(tw_end_target(room->gfx), "no target has begun");
    tw_begin_target(room->gfx, &TW_TARGET());
    dot(room, 0, 0, 'r');
    assert_misuse(tw_gfx_next_pass(room->gfx), "has no tw_end_target");
    dot(room, 1, 0, 'b');
    assert_picture(room, ".b");
    studio_close(room);
}

TEST(names_give_way_to_new_ones_and_only_one_frame_can_run_out) {
    studio *room = studio_open((studio_desc){.width = 1, .height = 1});
    for (int i = 0; i < 2 * TW_MAX_TARGETS; i++) {
        char name[16];
        snprintf(name, sizeof name, "part %d", i);
        tw_begin_target(room->gfx,
                        &TW_TARGET(.background = color_of("rg"[i % 2]), .name = name, .keeps = true));
        put(room, tw_end_target(room->gfx), 0);
        assert_picture(room, i % 2 ? "g" : "r");
    }
    assert_int_equal(tw_target_named(room->gfx, "part 0").index, 0);
    for (int i = 0; i <= TW_MAX_TARGETS; i++) {
        assert_int_equal(plain_target(room, 'b').index != 0, i < TW_MAX_TARGETS);
    }
    assert_warned(1, "TW_MAX_TARGETS");
    studio_close(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH(a_target_is_a_sheet_the_right_way_up_and_clear_where_nothing_was_drawn),
        IN_BOTH(what_is_half_clear_in_a_target_looks_as_if_drawn_directly),
        IN_BOTH(targets_nest_and_each_puts_back_the_camera_layer_and_clip),
        IN_BOTH(a_kept_target_gathers_until_it_is_resized_or_the_game_is_rewound),
        cmocka_unit_test(after_a_lost_context_a_kept_target_is_blank_and_works_again),
        IN_BOTH(reloaded_code_paints_a_kept_target_again_with_the_same_renderer),
        IN_BOTH(a_target_drawn_on_itself_shows_what_it_held_before),
        IN_BOTH(a_target_is_enlarged_with_its_own_filter),
        IN_BOTH(a_target_with_no_size_is_as_sharp_as_the_canvas),
        cmocka_unit_test(both_renderers_draw_the_same_targets),
        SCRATCH_TEST(a_target_that_cannot_be_gets_one_warning_and_draws_nowhere),
        SCRATCH_TEST(names_give_way_to_new_ones_and_only_one_frame_can_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
