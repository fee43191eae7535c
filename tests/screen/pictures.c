/* What a canvas that widens, or is enlarged by a fraction, looks like in both renderers. */
#include "assets/scratch.h"

#include <tickwell/mesh.h>

#include "assets/cache.h"
#include "render/both.h"
#include "screen/fit.h"

#define RED TW_RGB(0xff0000)
#define GREEN TW_RGB(0x00ff00)
#define BLUE TW_RGB(0x0000ff)

/* A studio whose frames have a simulation, and know their window. */
typedef struct set {
    studio *room;
    tw_gfx *gfx;
    tw_game game;
    tw_sim *sim;
} set;

static void begin_frame(const set *s) {
    tw_gfx_begin(s->gfx, s->sim, 0, 1);
}

static set open_with(tw_game game, tw_window_shape window, bool gl, const char *assets) {
    game.state_size = sizeof(tw_rig);
    set s = {studio_open((studio_desc){1, 1, window.width, window.height, .gl = gl}), .game = game,
             .sim = tw_sim_create_with_assets(&game, 1, assets, NULL)};
    tw_gfx_destroy(s.room->gfx);
    s.gfx = s.room->gfx = tw_gfx_create(&game, tw_store_sheets(tw_store_of(s.sim)), NULL);
    tw_gfx_set_window(s.gfx, window);
    begin_frame(&s);
    return s;
}

static set open_set(tw_game game, tw_window_shape window, bool gl) {
    return open_with(game, window, gl, TEST_SOURCE_DIR "/examples/map/assets");
}

/* Four units by two, with two more showing at each side. */
static set open_wide(bool gl) {
    return open_set((tw_game){.width = 4, .height = 2, .widens = true}, (tw_window_shape){8, 2}, gl);
}

static void close_set(const set *s) {
    studio_close(s->room);
    tw_sim_destroy(s->sim);
}

#define assert_frame(s, rows) (assert_picture((s).room, (rows)), begin_frame(&(s)))

static void flood(tw_gfx *gfx, tw_color color) {
    tw_draw_rect(gfx, (tw_rect){-999, -999, 1998, 1998}, color);
}

static void draw_map(const set *s) {
    tw_set_camera(s->gfx, &(tw_camera){.position = {200, 150}});
    const tw_map map = tw_map_named(s->sim, "meadow.tmx", NULL);
    tw_draw_map(s->gfx, &map, NULL);
}

static void draw_shapes(const set *s) {
    uint64_t seed = 5;
    for (int i = 0; i < 60; i++) {
        const tw_vec2 at = next_point(&seed, -50, 50);
        tw_draw_circle(s->gfx, at, 7, next_color(&seed));
        tw_draw_text(s->gfx, &TW_TEXT(at), "%d", i);
    }
    const tw_vertex_desc corners[] = {TW_VERTEX({-60, -9}), TW_VERTEX({60, 0}), TW_VERTEX({-60, 9})};
    tw_draw_triangles(s->gfx, &(tw_triangles){.vertices = corners, .vertex_count = 3});
}

static void draw_through_target(const set *s) {
    tw_begin_target(s->gfx, &TW_TARGET(.background = BLUE));
    draw_shapes(s);
    tw_cover_canvas(s->gfx, &TW_SPRITE(tw_end_target(s->gfx)));
}

static void draw_mesh(const set *s) {
    const tw_mesh_vertex_desc corners[] = {TW_MESH_VERTEX({-9, 1}), TW_MESH_VERTEX({-9, -1}),
                                           TW_MESH_VERTEX({5, 0})};
    tw_set_mesh(s->sim, "spike", &(tw_mesh){corners, 3, (const uint32_t[]){0, 1, 2}, 3});
    tw_begin_3d(s->gfx, &TW_VIEW_3D(.viewport = {0, 0, s->game.width, s->game.height}));
    tw_draw_model(s->gfx, &TW_MODEL("spike", {0, 0, -2}, .unlit = true));
}

static void draw_pixels(const set *s) {
    const tw_bitmap screen = tw_draw_pixels(s->gfx);
    for (int i = 0; i < screen.width * screen.height; i++) {
        screen.pixels[i] = TW_RGBA(i * 7, i / 5, 99, 255);
    }
}

static int count_unlike(const tw_bitmap *a, const tw_bitmap *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        count += color_distance(a->pixels[i], b->pixels[i]) > tolerance;
    }
    return count;
}

static tw_bitmap picture_of(tw_game game, tw_window_shape window, bool gl, void (*draw)(const set *s)) {
    const set s = open_set(game, window, gl);
    draw(&s);
    studio_shoot(s.room);
    const tw_bitmap picture = s.room->picture;
    s.room->picture = (tw_bitmap){0};
    close_set(&s);
    return picture;
}

TEST(a_widened_canvas_shows_what_a_wider_one_would) {
    void (*const scenes[])(const set *) = {draw_map, draw_shapes, draw_through_target, draw_mesh,
                                           draw_pixels};
    const tw_window_shape window = {192, 96};
    for (int i = 0; i < 2 * TW_COUNT(scenes); i++) {
        const bool pixel_perfect = i % 2;
        tw_bitmap widened =
            picture_of((tw_game){"", 64, 48, pixel_perfect, .widens = true}, window, IS_GL, scenes[i / 2]);
        tw_bitmap wider = picture_of((tw_game){"", 96, 48, pixel_perfect}, window, IS_GL, scenes[i / 2]);
        assert_in_range(count_unlike(&widened, &wider, 1), 0, 5);
        assert_true(color_distance(widened.pixels[48 * 192 + 3], TW_BLACK) > 0);
        tw_bitmap_destroy(&wider);
        tw_bitmap_destroy(&widened);
    }
}

TEST(screen_coordinates_stay_and_a_clip_means_what_it_says) {
    set s = open_wide(IS_GL);
    tw_set_screen(s.gfx);
    assert_rect(tw_screen_area(s.gfx), -2, 0, 8, 2);
    assert_rect(tw_visible_area(s.gfx), -2, 0, 8, 2);
    tw_draw_rect(s.gfx, tw_screen_area(s.gfx), BLUE);
    tw_set_clip(s.gfx, &(tw_rect){0, 0, 4, 1});
    flood(s.gfx, RED);
    tw_set_clip(s.gfx, &(tw_rect){-9, 1, 8, 1});
    flood(s.gfx, GREEN);
    assert_frame(s, "bbrrrrbb gbbbbbbb");
    close_set(&s);
}

TEST(a_viewport_at_the_edge_of_the_canvas_reaches_that_of_the_screen) {
    set s = open_wide(IS_GL);
    const tw_rect viewports[] = {{0, 0, 2, 2}, {2, 0, 2, 2}, {1, 1, 2, 1}, {0, 0, 0, 1}};
    const tw_color colors[] = {RED, BLUE, GREEN, TW_WHITE};
    for (int i = 0; i < TW_COUNT(viewports); i++) {
        tw_set_camera(s.gfx, &(tw_camera){.viewport = viewports[i]});
        flood(s.gfx, colors[i]);
    }
    tw_set_camera(s.gfx, &(tw_camera){.viewport = viewports[0]});
    assert_rect(tw_visible_area(s.gfx), -3, -1, 4, 2);
    assert_frame(s, "rrrrbbbb rrrggbbb");
    close_set(&s);
}

TEST(a_target_with_a_size_does_not_widen) {
    set s = open_wide(IS_GL);
    tw_begin_target(s.gfx,
                    &TW_TARGET(.width = 2, .height = 2, .background = RED, .filter = TW_FILTER_NEAREST));
    assert_rect(tw_screen_area(s.gfx), 0, 0, 2, 2);
    tw_draw_rect(s.gfx, (tw_rect){0, 0, 1, 1}, BLUE);
    tw_cover_canvas(s.gfx, &TW_SPRITE(tw_end_target(s.gfx)));
    assert_rect(tw_safe_area(s.gfx), -2, 0, 8, 2);
    assert_frame(s, "rrrrrrrr rrrrbbbb");
    close_set(&s);
}

TEST(raw_pixels_follow_the_window) {
    set s = open_wide(IS_GL);
    tw_gfx_set_window(s.gfx, (tw_window_shape){4, 2});
    assert_int_equal(tw_draw_pixels(s.gfx).width, 4);
    studio_shoot(s.room);
    tw_gfx_set_window(s.gfx, (tw_window_shape){8, 2});
    begin_frame(&s);
    const tw_bitmap screen = tw_draw_pixels(s.gfx);
    screen.pixels[0] = screen.pixels[15] = RED;
    assert_frame(s, "r....... .......r");
    close_set(&s);
}

/* The world is green from 0 to 12, with a white post at 1, and red elsewhere. */
static void draw_world(const set *s, tw_vec2 target, bool fills_screen, float width) {
    tw_rig *rig = tw_state(s->sim);
    *rig = (tw_rig){.bounds = {0, 0, width, 0}, .whole_pixels = true, .fills_screen = fills_screen};
    tw_rig_jump(s->sim, rig, target);
    tw_set_rig(s->gfx, rig);
    flood(s->gfx, RED);
    tw_draw_rect(s->gfx, (tw_rect){0, -9, width, 18}, GREEN);
    tw_draw_rect(s->gfx, (tw_rect){1, -9, 1, 18}, TW_WHITE);
}

TEST(a_rig_shows_nothing_beyond_its_bounds_and_moves_in_from_them_only_if_asked) {
    set s = open_wide(IS_GL);
    draw_world(&s, tw_v2(0, 0), false, 12);
    assert_near(tw_world_to_screen(s.sim, tw_state(s.sim), tw_v2(1, 0)).x, 1, 0);
    assert_frame(s, "..gwgggg");
    draw_world(&s, tw_v2(3, 0), false, 12);
    assert_frame(s, ".gwggggg");
    draw_world(&s, tw_v2(0, 0), true, 12);
    assert_frame(s, "gwgggggg");
    draw_world(&s, tw_v2(12, 0), true, 12);
    assert_frame(s, "gggggggg");
    draw_world(&s, tw_v2(0, 0), true, 6);
    assert_frame(s, ".gwgggg.");
    close_set(&s);
}

TEST(whole_pixels_hang_over_the_edge_of_the_window) {
    set s = open_set((tw_game){"", 4, 2, true, BLUE, .widens = true}, (tw_window_shape){10, 4}, IS_GL);
    tw_set_screen(s.gfx);
    tw_draw_rect(s.gfx, (tw_rect){-1, 0, 1, 1}, RED);
    tw_draw_rect(s.gfx, (tw_rect){3, 1, 1, 1}, GREEN);
    assert_rect(tw_safe_area(s.gfx), 0, 0, 4, 2);
    assert_frame(s, "rbbbbbbbbb rbbbbbbbbb bbbbbbbggb bbbbbbbggb");
    close_set(&s);
}

TEST(bars_are_black_on_every_side_of_a_canvas_in_the_safe_area) {
    set s = open_set((tw_game){"", 2, 2, true, BLUE}, (tw_window_shape){8, 7, {3, 1, 0, 2}}, IS_GL);
    assert_frame(s, "........ ...bbbb. ...bbbb. ...bbbb. ...bbbb. ........ ........");
    close_set(&s);
}

static void draw_dot(const set *s, int place) {
    tw_set_screen(s->gfx);
    tw_draw_rect(s->gfx, (tw_rect){place, place, 1, 1}, TW_WHITE);
}

/* Shimmer is a pixel that grows and shrinks as it moves. */
static void assert_dots_are_alike(const set *s, int side, void (*prepare)(const set *s)) {
    const float times = (float)side / 40;
    for (int place = 0; place < 40; place += 3) {
        if (prepare != NULL) {
            prepare(s);
        }
        draw_dot(s, place);
        studio_shoot(s->room);
        begin_frame(s);
        float light = 0;
        int touched = 0;
        for (int i = 0; i < side * side; i++) {
            light += s->room->picture.pixels[i].g / 255.0f;
            touched += s->room->picture.pixels[i].g > 0;
        }
        assert_near(light, times * times, 0.03 * times);
        assert_in_range(touched, 1, tw_ceil(times + 1) * tw_ceil(times + 1));
    }
}

TEST(a_pixel_enlarged_or_shrunk_by_a_fraction_is_sharp_and_as_bright_wherever_it_is) {
    const int sides[] = {29, 53, 97, 146};
    for (int i = 0; i < TW_COUNT(sides); i++) {
        const set s =
            open_set((tw_game){"", 40, 40, true}, (tw_window_shape){sides[i], sides[i], .density = 2}, IS_GL);
        assert_dots_are_alike(&s, sides[i], NULL);
        const uint64_t allocations = tw_memory_used().allocations;
        assert_true(s.room->renderer->draw(s.room->renderer, tw_gfx_end(s.gfx), NULL, NULL));
        assert_int_equal(tw_memory_used().allocations, allocations);
        close_set(&s);
    }
}

TEST(the_renderers_agree_on_a_phone) {
    const tw_window_shape windows[] = {{253, 117, {14, 0, 14, 6}, 2}, {117, 253, {0, 14, 0, 10}, 2}, {31, 9}};
    for (int i = 0; i < 2 * TW_COUNT(windows); i++) {
        const tw_game game = {"", 64, 48, true, .widens = i % 2};
        tw_bitmap gl = picture_of(game, windows[i / 2], true, draw_map);
        tw_bitmap soft = picture_of(game, windows[i / 2], false, draw_map);
        assert_int_equal(count_unlike(&gl, &soft, 4), 0);
        tw_bitmap_destroy(&soft);
        tw_bitmap_destroy(&gl);
    }
}

static void shade_screen(const set *s) {
    tw_set_screen_shader(s->gfx, tw_shader_named(s->gfx, "screen.glsl"));
}

TEST(a_screen_shader_covers_all_that_shows_and_keeps_pixels_even) {
    put_text("data/screen.glsl",
             "vec4 shade(vec2 uv) { return vec4(tw_position.x < 0.0, tw_sample(uv).g, uv.x > 0.9, 1.0); }");
    set s = open_with((tw_game){"", 4, 2, .widens = true}, (tw_window_shape){8, 2}, true, "data");
    shade_screen(&s);
    draw_dot(&s, 1);
    assert_frame(s, "rr.....b rr.g...b");
    close_set(&s);
    s = open_with((tw_game){"", 40, 40, true}, (tw_window_shape){97, 97, .density = 2}, true, "data");
    assert_dots_are_alike(&s, 97, shade_screen);
    close_set(&s);
    remove_tree("data");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH(a_widened_canvas_shows_what_a_wider_one_would),
        IN_BOTH(screen_coordinates_stay_and_a_clip_means_what_it_says),
        IN_BOTH(a_viewport_at_the_edge_of_the_canvas_reaches_that_of_the_screen),
        IN_BOTH(a_target_with_a_size_does_not_widen),
        IN_BOTH(raw_pixels_follow_the_window),
        IN_BOTH(a_rig_shows_nothing_beyond_its_bounds_and_moves_in_from_them_only_if_asked),
        IN_BOTH(whole_pixels_hang_over_the_edge_of_the_window),
        IN_BOTH(bars_are_black_on_every_side_of_a_canvas_in_the_safe_area),
        IN_BOTH(a_pixel_enlarged_or_shrunk_by_a_fraction_is_sharp_and_as_bright_wherever_it_is),
        cmocka_unit_test(the_renderers_agree_on_a_phone),
        cmocka_unit_test(a_screen_shader_covers_all_that_shows_and_keeps_pixels_even),
    };
    return run_fit_tests() + cmocka_run_group_tests(tests, NULL, NULL);
}
