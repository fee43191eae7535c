#include "both.h"

#include <math.h>

static const uint32_t QUAD[] = {0, 1, 2, 2, 1, 3};

/* `rest` gives all but the arrays. The picture reaches from `low` to `high`. */
static void draw_quad(studio *room, tw_rect area, tw_color color, tw_triangles rest, float low, float high) {
    const tw_vertex_desc corners[] = {
        TW_VERTEX({area.x, area.y}, {low, 0}, color),
        TW_VERTEX({area.x + area.width, area.y}, {high, 0}, color),
        TW_VERTEX({area.x, area.y + area.height}, {low, 1}, color),
        TW_VERTEX({area.x + area.width, area.y + area.height}, {high, 1}, color)};
    rest.vertices = corners;
    rest.vertex_count = 4;
    rest.indices = QUAD;
    rest.index_count = 6;
    tw_draw_triangles(room->gfx, &rest);
}

static void fill(studio *room, tw_rect area, char letter) {
    draw_quad(room, area, color_of(letter), (tw_triangles){0}, 0, 0);
}

TEST(a_triangle_covers_the_pixels_whose_middles_it_holds_in_either_winding) {
    studio *room = studio_open((studio_desc){.width = 8, .height = 3, .gl = IS_GL});
    const tw_color red = color_of('r');
    const tw_vertex_desc corners[] = {TW_VERTEX({0, 0}, .color = red),
                                      TW_VERTEX({3.4f, 0}, .color = red),
                                      TW_VERTEX({0, 3.4f}, .color = red),
                                      TW_VERTEX({8, 0}),
                                      TW_VERTEX({4.6f, 0}),
                                      TW_VERTEX({8, 3.4f})};
    tw_draw_triangles(room->gfx, &(tw_triangles){.vertices = corners, .vertex_count = 6});
    assert_picture(room, "rrr..www rr....ww r......w");
    studio_close(room);
}

TEST(an_edge_on_half_a_pixel_goes_right_or_down_as_a_rectangle_s_does) {
    studio *room = studio_open((studio_desc){.width = 7, .height = 3, .gl = IS_GL});
    fill(room, (tw_rect){0.5f, 0.5f, 2, 1}, 'g');
    tw_draw_rect(room->gfx, (tw_rect){3.5f, 0.5f, 2, 1}, color_of('b'));
    assert_picture(room, "....... .gg.bb. .......");
    studio_close(room);
}

TEST(colours_are_blended_between_the_corners) {
    studio *room = studio_open((studio_desc){.width = 100, .height = 100, .gl = IS_GL});
    const tw_vertex_desc corners[] = {TW_VERTEX({0, 0}, .color = color_of('r')),
                                      TW_VERTEX({100, 0}, .color = color_of('g')),
                                      TW_VERTEX({0, 100}, .color = color_of('b'))};
    tw_draw_triangles(room->gfx, &(tw_triangles){.vertices = corners, .vertex_count = 3});
    studio_shoot(room);
    assert_color(studio_pixel(room, 49, 9), 0x697e18, 1); /* 41%, 49.5% and 9.5%. */
    studio_close(room);
}

/* Half of the corners are on halves of pixels, where edges run through the middles of many. */
TEST(a_mesh_covers_every_pixel_exactly_once) {
    enum { CELLS = 12, CELL = 10, SIDE = CELLS + 1 };
    studio *room = studio_open((studio_desc){.width = 90, .height = 90, .gl = IS_GL, .threads = 2});
    for (uint64_t seed = 1; seed <= 8; seed++) {
        tw_vertex_desc vertices[SIDE * SIDE];
        uint32_t indices[CELLS * CELLS * 6];
        uint64_t chance = seed;
        for (int i = 0; i < SIDE * SIDE; i++) {
            tw_vec2 nudge = next_point(&chance, -2, 2);
            nudge = seed % 2 ? tw_v2(tw_round(nudge.x * 2) / 2, tw_round(nudge.y * 2) / 2) : nudge;
            const int row = i / SIDE;
            vertices[i] =
                TW_VERTEX({(float)(i % SIDE * CELL - 15) + nudge.x, (float)(row * CELL - 15) + nudge.y},
                          .color = TW_RGB(0x404040));
        }
        for (uint32_t i = 0; i < CELLS * CELLS * 6; i++) {
            const uint32_t cell = i / 6;
            indices[i] = (cell / CELLS + QUAD[i % 6] / 2) * SIDE + cell % CELLS + QUAD[i % 6] % 2;
        }
        tw_draw_triangles(room->gfx, &(tw_triangles){vertices, TW_COUNT(vertices), indices, TW_COUNT(indices),
                                                     .blend = TW_BLEND_ADD});
        studio_shoot(room);
        for (int i = 0; i < 90 * 90; i++) {
            assert_color(room->picture.pixels[i], 0x404040, 0);
        }
    }
    studio_close(room);
}

TEST(a_frame_clamps_repeats_or_mirrors_and_never_shows_its_neighbours) {
    studio *room = studio_open((studio_desc){.width = 9, .height = 3, .gl = IS_GL});
    const tw_sheet sheet = studio_add_sheet(room, 3, 1, 3, TW_FILTER_NEAREST);
    for (int i = 0; i < 9; i++) {
        studio_sheet(room, sheet)->bitmap.pixels[i] = color_of("wwwrgbwww"[i]);
    }
    for (int wrap = TW_WRAP_CLAMP; wrap <= TW_WRAP_MIRROR; wrap++) {
        draw_quad(room, (tw_rect){0, (float)wrap, 9, 1}, TW_WHITE,
                  (tw_triangles){.sheet = sheet, .frame = 1, .wrap = (tw_wrap_mode)wrap}, -1, 2);
    }
    assert_picture(room, "rrrrgbbbb rgbrgbrgb bgrrgbbgr");
    studio_close(room);
}

TEST(the_linear_filter_blends_across_a_seam_that_repeats) {
    studio *room = studio_open((studio_desc){.width = 4, .height = 1, .gl = IS_GL});
    const tw_sheet sheet = studio_add_letters(room, "rb", TW_FILTER_LINEAR);
    draw_quad(room, (tw_rect){0, 0, 4, 1}, TW_WHITE, (tw_triangles){.sheet = sheet, .wrap = TW_WRAP_REPEAT},
              0, 1);
    studio_shoot(room);
    assert_color(studio_pixel(room, 0, 0), 0xbf0040, 1);
    studio_close(room);
}

TEST(triangles_take_the_layer_clip_and_camera) {
    studio *room = studio_open((studio_desc){.width = 6, .height = 1, .gl = IS_GL});
    tw_set_layer(room->gfx, 1);
    tw_draw_rect(room->gfx, (tw_rect){1, 0, 1, 1}, color_of('w'));
    tw_set_layer(room->gfx, 0);
    tw_draw_rect(room->gfx, (tw_rect){0, 0, 6, 1}, color_of('b'));
    tw_set_clip(room->gfx, &(tw_rect){0, 0, 3, 1});
    fill(room, (tw_rect){0, 0, 6, 1}, 'r');
    tw_set_clip(room->gfx, NULL);
    tw_set_camera(room->gfx, &(tw_camera){.position = {100, 0}, TW_ZOOM(2)});
    fill(room, (tw_rect){100.5f, -1, 0.5f, 2}, 'g');
    assert_picture(room, "rwrbgb");
    studio_close(room);
}

TEST(everything_can_multiply) {
    studio *room =
        studio_open((studio_desc){.width = 12, .height = 1, .gl = IS_GL, .background = TW_RGB(0xff8040)});
    const tw_color gray = TW_RGB(0x808080);
    const tw_sheet sheet = studio_add_letters(room, "y.", TW_FILTER_NEAREST);
    draw_quad(room, (tw_rect){0, 0, 1, 1}, gray, (tw_triangles){.blend = TW_BLEND_MULTIPLY}, 0, 0);
    tw_draw_sprite(room->gfx, &TW_SPRITE(sheet, .position = {2, 0.5f}, .blend = TW_BLEND_MULTIPLY));
    tw_draw_sprite(room->gfx, &TW_SPRITE(sheet, .position = {4, 0.5f}));
    tw_draw_sprites(
        room->gfx,
        &TW_SPRITES(TW_SPRITE(sheet, .position = {6, 0.5f}, .tint = gray, .blend = TW_BLEND_MULTIPLY), 2));
    tw_draw_shape(room->gfx, &TW_SHAPE({9.5f, 0.5f}, .radius = 2, .color = TW_RGBA(0, 0, 0, 128),
                                       .blend = TW_BLEND_MULTIPLY));
    studio_shoot(room);
    const uint32_t expected[] = {0x804020, 0xff8000, 0xff8040, 0xffff00, 0xff8040, 0x402000};
    for (int x = 0; x < TW_COUNT(expected); x++) {
        assert_color(studio_pixel(room, x, 0), expected[x], 1);
    }
    assert_color(studio_pixel(room, 9, 0), 0x7f4020, 1);
    studio_close(room);
}

TEST(a_bad_triangle_is_left_out_and_the_rest_are_drawn) {
    studio *room = studio_open((studio_desc){.width = 2, .height = 1, .gl = IS_GL});
    const tw_sheet sheet = studio_add_letters(room, "g", TW_FILTER_LINEAR);
    const tw_vertex_desc corners[] = {TW_VERTEX({1, -9}, {NAN, 1e30f}), TW_VERTEX({1, 9}, {-INFINITY, 0}),
                                      TW_VERTEX({-9, 0}), TW_VERTEX({NAN, 0}), TW_VERTEX({1e30f, 0})};
    const uint32_t indices[] = {0, 1, 3, 0, 1, 4, 0, 1, 5, 0, 0, 1, 0, 1, 2};
    assert_misuse(
        tw_draw_triangles(room->gfx, &(tw_triangles){corners, 5, indices, 15, sheet, .wrap = TW_WRAP_MIRROR}),
        "past the last of the 5 vertices");
    assert_misuse(tw_draw_triangles(room->gfx, &(tw_triangles){corners, 2}), "do not make whole triangles");
    assert_picture(room, "g.");
    studio_close(room);
}

TEST(many_calls_take_one_draw_call) {
    studio *room = studio_open((studio_desc){.width = 4, .height = 1, .gl = true, .pixel_perfect = false});
    for (int i = 0; i < 400; i++) {
        fill(room, (tw_rect){(float)(i % 4), 0, 1, 1}, "rgby"[i % 4]);
    }
    assert_picture(room, "rgby");
    assert_int_equal(room->renderer->draw_calls, 1);
    studio_close(room);
}

static void draw_seeded(studio *room, uint64_t seed) {
    tw_sheet sheets[3] = {{0},
                          studio_add_sheet(room, 7, 5, 3, TW_FILTER_NEAREST),
                          studio_add_sheet(room, 7, 5, 3, TW_FILTER_LINEAR)};
    for (int i = 0; i < 2 * 21 * 5; i++) {
        studio_sheet(room, sheets[1 + i % 2])->bitmap.pixels[i / 2] = next_color(&seed);
    }
    tw_set_camera(room->gfx, &(tw_camera){TW_ZOOM(1.3f), .angle = next_chance(&seed)});
    for (int i = 0; i < 54; i++) {
        tw_vertex_desc corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = TW_VERTEX(next_point(&seed, -90, 90));
            corners[k].uv = i % 4 == 0 ? next_point(&seed, 0, 1) : next_point(&seed, -1, 2);
            corners[k].color = k > 0 && i % 2 == 0 ? corners[0].color : next_color(&seed);
        }
        tw_draw_triangles(room->gfx, &(tw_triangles){corners, 3, .sheet = sheets[i % 3], .frame = i,
                                                     .wrap = (tw_wrap_mode)(i / 3 % 3),
                                                     .blend = (tw_blend)(i % 5 < 3 ? i % 5 : 0)});
    }
}

TEST(both_renderers_draw_the_same_triangles) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        assert_renderers_agree((studio_desc){160, 120, 333, 260, .pixel_perfect = seed % 3 == 0}, draw_seeded,
                               seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH(a_triangle_covers_the_pixels_whose_middles_it_holds_in_either_winding),
        IN_BOTH(an_edge_on_half_a_pixel_goes_right_or_down_as_a_rectangle_s_does),
        IN_BOTH(colours_are_blended_between_the_corners),
        IN_BOTH(a_mesh_covers_every_pixel_exactly_once),
        IN_BOTH(a_frame_clamps_repeats_or_mirrors_and_never_shows_its_neighbours),
        IN_BOTH(the_linear_filter_blends_across_a_seam_that_repeats),
        IN_BOTH(triangles_take_the_layer_clip_and_camera),
        IN_BOTH(everything_can_multiply),
        IN_BOTH(a_bad_triangle_is_left_out_and_the_rest_are_drawn),
        cmocka_unit_test(many_calls_take_one_draw_call),
        cmocka_unit_test(both_renderers_draw_the_same_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
