/* Each test runs in both renderers. The usual view looks along -z from the origin with a right angle from top
 * to bottom, so that (x, y, -d) falls on the pixel (32 + 32x/d, 32 - 32y/d). */
#include "../assets/scratch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/mesh.h>

#include "../draw/studio.h"
#include "assets/cache.h"
#include "draw/list.h"

enum { SIDE = 64 };

#define RED TW_RGB(0xff0000)
#define GREEN TW_RGB(0x00ff00)
#define BLUE TW_RGB(0x0000ff)

static bool uses_gl;

typedef struct stage {
    studio *room;
    tw_gfx *gfx;
    tw_sim *sim;
} stage;

static const tw_view_3d_desc USUAL = TW_VIEW_3D_INIT(.field_of_view = TW_PI / 2);

static void set_square(const stage *s, const char *name, float low_uv, float high_uv, bool one_sided) {
    const tw_mesh_vertex_desc corners[] = {
        TW_MESH_VERTEX({-1, 1}, {low_uv, low_uv}), TW_MESH_VERTEX({-1, -1}, {low_uv, high_uv}),
        TW_MESH_VERTEX({1, 1}, {high_uv, low_uv}), TW_MESH_VERTEX({1, -1}, {high_uv, high_uv})};
    tw_set_mesh(s->sim, name, &(tw_mesh){corners, 4, (const uint32_t[]){0, 1, 2, 2, 1, 3}, 6, one_sided});
}

static stage open_with(studio_desc desc) {
    stage s = {studio_open(desc), .sim = tw_sim_create_with_assets(&(tw_game){0}, 1, MODELS, NULL)};
    tw_gfx_destroy(s.room->gfx);
    s.gfx = s.room->gfx = tw_gfx_create(&(tw_game){.width = desc.width, .height = desc.height},
                                        tw_store_sheets(tw_store_of(s.sim)), NULL);
    tw_gfx_begin(s.gfx, s.sim, 0, 1);
    set_square(&s, "square", 0, 1, false);
    return s;
}

static stage open_stage(void) {
    return open_with((studio_desc){SIDE, SIDE, .gl = uses_gl});
}

static void close_stage(const stage *s) {
    studio_close(s->room);
    tw_sim_destroy(s->sim);
}

static void shoot(const stage *s) {
    studio_shoot(s->room);
    tw_gfx_begin(s->gfx, s->sim, 0, 1);
}

#define assert_pixel(s, x, y, hex) assert_color(studio_pixel((s).room, (x), (y)), (hex), 2)

static void draw_square(const stage *s, float distance, tw_color color) {
    tw_draw_model(s->gfx, &TW_MODEL("square", {0, 0, -distance}, .tint = color, .unlit = true));
}

static void set_letters(const stage *s, const char *name, int width, const char *letters) {
    tw_color pixels[16];
    for (size_t i = 0; i < strlen(letters); i++) {
        pixels[i] = letters[i] == '.' ? TW_RGBA(255, 255, 255, 0) : color_of(letters[i]);
    }
    tw_set_picture(s->sim, name, &(tw_bitmap){pixels, width, (int)strlen(letters) / width});
}

TEST(size_falls_with_distance_and_the_nearest_shows_in_any_order) {
    const stage s = open_stage();
    tw_begin_3d(s.gfx, &USUAL);
    draw_square(&s, 4, RED);
    tw_draw_model(s.gfx, &TW_MODEL("square", {0, 0, -8}, .scale = {4, 4, 4}, .tint = GREEN, .unlit = true));
    tw_draw_model(s.gfx, &TW_MODEL("square", {1, 1, -2}, .tint = BLUE, .unlit = true));
    shoot(&s);
    assert_pixel(s, 15, 40, 0x000000);
    assert_pixel(s, 16, 40, 0x00ff00);
    assert_pixel(s, 23, 39, 0x00ff00);
    assert_pixel(s, 24, 39, 0xff0000);
    assert_pixel(s, 32, 32, 0xff0000);
    assert_pixel(s, 32, 31, 0x0000ff);
    assert_pixel(s, 63, 0, 0x0000ff);
    close_stage(&s);
}

TEST(depth_is_as_fine_far_away_as_near_by) {
    const stage s = open_stage();
    for (int far_first = 0; far_first < 2; far_first++) {
        tw_begin_3d(s.gfx, &USUAL);
        for (int i = 0; i < 2; i++) {
            const bool is_far = i != far_first;
            tw_draw_model(s.gfx,
                          &TW_MODEL("square", {0, 0, is_far ? -100020.0f : -100000.0f},
                                    .scale = {5e4f, 5e4f, 1}, .tint = is_far ? RED : GREEN, .unlit = true));
        }
        shoot(&s);
        assert_pixel(s, 30, 25, 0x00ff00);
    }
    close_stage(&s);
}

/* A floor from a distance of 1 to 7, one below the eye. Its middle is at a distance of 4, so on row 40;
 * without perspective it would be on row 50. */
TEST(a_texture_follows_the_perspective) {
    const stage s = open_stage();
    set_letters(&s, "halves", 1, "rrrrrrrrgggggggg");
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(
        s.gfx, &TW_MODEL("square", {0, -1, -4}, {-TW_PI / 2}, {3, 3, 3}, .texture = "halves", .unlit = true));
    shoot(&s);
    assert_color(studio_pixel(s.room, 32, 38), 0xff0000, 40);
    assert_pixel(s, 32, 42, 0x00ff00);
    assert_pixel(s, 32, 48, 0x00ff00);
    close_stage(&s);
}

TEST(what_passes_the_eye_is_cut_at_the_near_plane) {
    const stage s = open_stage();
    const tw_model_desc floor =
        TW_MODEL("square", {0, -1, 0}, {-TW_PI / 2}, {1000, 1000, 1}, .tint = GREEN, .unlit = true);
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(s.gfx, &floor);
    draw_square(&s, -1, RED);
    shoot(&s);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_pixel(s, i % SIDE, i / SIDE, i / SIDE >= 32 ? 0x00ff00 : 0);
    }
    tw_begin_3d(s.gfx, &TW_VIEW_3D(.field_of_view = TW_PI / 2, .nearest = 2));
    tw_draw_model(s.gfx, &floor);
    shoot(&s);
    assert_pixel(s, 10, 47, 0x00ff00);
    assert_pixel(s, 10, 48, 0x000000);
    close_stage(&s);
}

TEST(a_texture_repeats_and_fades_to_its_mean_when_it_is_too_fine) {
    const stage s = open_stage();
    set_letters(&s, "stripes", 4, "rrbb");
    set_square(&s, "twice", -1, 1, false);
    set_square(&s, "often", 0, 217, false);
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(s.gfx, &TW_MODEL("twice", {0, 1, -1}, .texture = "stripes", .unlit = true));
    tw_draw_model(s.gfx, &TW_MODEL("often", {0, -1, -1}, .texture = "stripes", .unlit = true));
    shoot(&s);
    for (int x = 8; x < SIDE; x += 16) {
        assert_pixel(s, x, 10, x % 32 == 8 ? 0xff0000 : 0x0000ff);
    }
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(s, x, 50, 0x800080);
    }
    close_stage(&s);
}

TEST(light_follows_the_cosine_on_whichever_side_is_seen) {
    const stage s = open_stage();
    tw_view_3d_desc view = USUAL;
    view.sun = tw_v3(0, 0, 5);
    view.sunlight = TW_RGB(0xc80000);
    view.ambient = TW_RGB(0x0000c8);
    const struct {
        float yaw, mirror;
        uint32_t color;
    } cases[] = {{0, 1, 0xc80096}, {TW_PI / 3, 1, 0x640096}, {TW_PI, 1, 0xc80096}, {0, -1, 0xc80096}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_begin_3d(s.gfx, &view);
        tw_draw_model(s.gfx, &TW_MODEL("square", {0, 0, -3}, {0, cases[i].yaw}, {cases[i].mirror, 1, 1}));
        shoot(&s);
        assert_pixel(s, 32, 32, cases[i].color);
    }
    close_stage(&s);
}

TEST(a_one_sided_mesh_hides_its_back_even_in_a_mirror) {
    const stage s = open_stage();
    set_square(&s, "front", 0, 1, true);
    for (int i = 0; i < 4; i++) {
        tw_begin_3d(s.gfx, &USUAL);
        tw_draw_model(s.gfx, &TW_MODEL("front", {0, 0, -3}, {0, i & 1 ? TW_PI : 0},
                                       {i & 2 ? -1.0f : 1.0f, 1, 1}, .unlit = true));
        shoot(&s);
        assert_pixel(s, 32, 32, i & 1 ? 0 : 0xffffff);
    }
    close_stage(&s);
}

TEST(holes_show_what_is_behind_and_glass_is_sorted) {
    const stage s = open_stage();
    set_letters(&s, "fence", 4, "gg..");
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(s.gfx, &TW_MODEL("square", {0, 1, -1}, .texture = "fence", .unlit = true));
    draw_square(&s, 1.5f, TW_RGBA(255, 0, 0, 128));
    draw_square(&s, 1.6f, TW_RGBA(0, 255, 0, 128));
    draw_square(&s, 1.7f, BLUE);
    shoot(&s);
    assert_pixel(s, 20, 20, 0x00ff00);
    assert_pixel(s, 44, 20, 0x804040);
    assert_pixel(s, 20, 44, 0x804040);
    close_stage(&s);
}

TEST(a_view_takes_its_place_among_sprites_and_layers) {
    const stage s = open_stage();
    tw_set_screen(s.gfx);
    tw_draw_rect(s.gfx, (tw_rect){0, 0, SIDE, SIDE}, BLUE);
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_rect(s.gfx, (tw_rect){16, 16, 4, 4}, TW_WHITE);
    draw_square(&s, 2, RED);
    tw_begin_3d(s.gfx, &USUAL);
    draw_square(&s, 8, GREEN);
    tw_set_layer(s.gfx, -1);
    tw_begin_3d(s.gfx, &USUAL);
    draw_square(&s, 1, TW_WHITE);
    shoot(&s);
    assert_pixel(s, 2, 2, 0x0000ff);
    assert_pixel(s, 17, 17, 0xffffff);
    assert_pixel(s, 22, 22, 0xff0000);
    assert_pixel(s, 32, 32, 0x00ff00);
    close_stage(&s);
}

TEST(a_viewport_holds_the_view_and_a_clip_only_cuts_it) {
    const stage s = open_with((studio_desc){SIDE, SIDE, 2 * SIDE + 40, 2 * SIDE, .gl = uses_gl});
    tw_set_clip(s.gfx, &(tw_rect){0, 0, 50, SIDE});
    tw_begin_3d(s.gfx, &TW_VIEW_3D(.field_of_view = TW_PI / 2, .viewport = {32, 8, 32, 32}));
    draw_square(&s, 2, RED);
    tw_draw_model(s.gfx, &TW_MODEL("square", {0, 0, -3}, .scale = {99, 99, 1}, .tint = GREEN, .unlit = true));
    shoot(&s);
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        const tw_vec2 at = {(float)(i % (2 * SIDE)) / 2, floorf((float)i / (2 * SIDE)) / 2};
        const uint32_t color = tw_rect_contains((tw_rect){40, 16, 10, 16}, at)  ? 0xff0000
                               : tw_rect_contains((tw_rect){32, 8, 18, 32}, at) ? 0x00ff00
                                                                                : 0;
        assert_pixel(s, 20 + i % (2 * SIDE), i / (2 * SIDE), color);
    }
    close_stage(&s);
}

TEST(a_view_can_be_drawn_on_a_target) {
    const stage s = open_stage();
    tw_begin_target(s.gfx, &TW_TARGET(.width = 32, .height = 32));
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(s.gfx, &TW_MODEL("square", {0, 1, -2}, .tint = RED, .unlit = true));
    const tw_sheet picture = tw_end_target(s.gfx);
    tw_draw_rect(s.gfx, (tw_rect){-32, -32, SIDE, SIDE}, BLUE);
    tw_draw_sprite(s.gfx, &TW_SPRITE(picture));
    shoot(&s);
    assert_pixel(s, 32, 20, 0xff0000);
    assert_pixel(s, 32, 40, 0x0000ff);
    close_stage(&s);
}

/* The fish's mouth is at its nose, 30 units ahead of its middle; turned to face +x, that is 30 to the right.
 */
TEST(a_model_is_fixed_to_a_joint_of_its_parent) {
    const stage s = open_stage();
    const tw_model_desc fish = TW_MODEL("koi.md3", {0, 0, -60}, {0, TW_PI / 2});
    tw_begin_3d(s.gfx, &USUAL);
    tw_draw_model(s.gfx, &TW_MODEL("square", {0, 15, 0}, {0, -TW_PI / 2}, {4, 4, 4}, .unlit = true,
                                   .parent = &fish, .joint = "tag_mouth"));
    for (int i = 0; i < 2; i++) {
        tw_draw_model(s.gfx, &TW_MODEL("square", {0, 999, 0}, .animation = "fly", .parent = &fish,
                                       .joint = "tag_wing"));
    }
    shoot(&s);
    assert_pixel(s, 48, 24, 0xffffff);
    assert_pixel(s, 44, 24, 0x000000);
    assert_warned(2, "koi.md3: it has no joint \"tag_wing\"");
    close_stage(&s);
}

/* Each pixel that two triangles both took would be brighter, and each that none took black. */
TEST(neighbours_share_no_pixel_and_leave_none) {
    enum { SPOKES = 97 };
    const stage s = open_stage();
    tw_mesh_vertex_desc corners[SPOKES * 3];
    for (int i = 0; i < SPOKES * 3; i++) {
        const int spoke = (i / 3 + i % 3 / 2) % SPOKES;
        corners[i] = TW_MESH_VERTEX(
            tw_vec3_scale(tw_vec3_facing((float)spoke * TW_TAU / SPOKES, 0), i % 3 != 0 ? 500 : 0));
    }
    tw_set_mesh(s.sim, "wheel", &(tw_mesh){corners, TW_COUNT(corners)});
    for (int turn = 0; turn < 8; turn++) {
        tw_begin_3d(s.gfx, &TW_VIEW_3D({0.3f, 2, 1}, {0, 0, 0.1f * (float)turn}));
        tw_draw_model(s.gfx, &TW_MODEL("wheel", .rotation.y = (float)turn, .tint = {255, 255, 255, 128},
                                       .unlit = true));
        shoot(&s);
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_pixel(s, i % SIDE, i / SIDE, 0x808080);
        }
    }
    close_stage(&s);
}

TEST(a_model_that_shrinks_or_fades_to_zero_is_gone) {
    const stage s = open_stage();
    for (int left = 1; left >= 0; left--) {
        const float size = (float)left;
        const tw_model_desc models[] = {
            TW_MODEL("square", {0, 0, -2}, .scale = {size, size, size}, .unlit = true),
            TW_MODEL("square", {0, 0, -2}, .tint = TW_RGBA(255 * left, 255 * left, 255 * left, 255 * left),
                     .unlit = true)};
        for (int i = 0; i < TW_COUNT(models); i++) {
            tw_begin_3d(s.gfx, &USUAL);
            tw_draw_model(s.gfx, &models[i]);
            shoot(&s);
            assert_pixel(s, 32, 32, left ? 0xffffff : 0);
        }
    }
    close_stage(&s);
}

TEST(numbers_that_make_no_sense_harm_nothing_else) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 1e-30f};
    const stage s = open_stage();
    for (int i = 0; i < TW_COUNT(wild) * 8; i++) {
        float x[8] = {0};
        x[i % 8] = wild[i / 8];
        set_square(&s, "wild", 0, x[7], false);
        tw_begin_3d(s.gfx, &TW_VIEW_3D({x[0], 0, 0}, {0, 0, -1}, .field_of_view = x[1], .nearest = x[2],
                                       .viewport = {0, 0, SIDE, x[3] + 1}));
        tw_draw_model(s.gfx,
                      &TW_MODEL("wild", {0, x[4], -2}, {x[5]}, {1, 1 + x[6], 1}, .texture = "koi.png"));
        tw_draw_model(s.gfx, &TW_MODEL("koi.md3", {0, 0, -99}, .time = x[7]));
        tw_begin_3d(s.gfx, &USUAL);
        draw_square(&s, 4, GREEN);
        shoot(&s);
        assert_pixel(s, 32, 32, 0x00ff00);
    }
    close_stage(&s);
}

TEST(a_mesh_and_its_texture_change_each_frame_with_no_allocation) {
    const stage s = open_stage();
    uint64_t allocations = 0;
    for (int frame = 0; frame < 4; frame++) {
        allocations = tw_memory_used().allocations;
        set_letters(&s, "lamp", 4, frame < 3 ? "rrrr" : "ggbb");
        set_square(&s, "screen", 0, frame < 3 ? 0.25f : 1, false);
        tw_begin_3d(s.gfx, &USUAL);
        tw_draw_model(s.gfx, &TW_MODEL("screen", {0, 0, -1}, .texture = "lamp", .unlit = true));
        tw_draw_model(s.gfx, &TW_MODEL("koi.md3", {0, 0, -99}, .time = frame % 2));
        shoot(&s);
    }
    assert_int_equal(tw_memory_used().allocations - allocations, 1); /* The test's own picture. */
    assert_pixel(s, 48, 32, 0x0000ff);
    close_stage(&s);
}

TEST(a_ring_of_parents_and_a_huge_texture_each_get_one_warning) {
    static tw_color row[4096];
    const stage s = open_stage();
    tw_model_desc own_parent = TW_MODEL("square");
    own_parent.parent = &own_parent;
    tw_begin_3d(s.gfx, &USUAL);
    assert_warns_once(tw_draw_model(s.gfx, &own_parent), "square: it has more than 1024 parents");
    tw_set_picture(s.sim, "wide", &(tw_bitmap){row, TW_COUNT(row), 1});
    assert_warns_once(tw_draw_model(s.gfx, &TW_MODEL("square", .texture = "wide")), "4096x1 is reduced");
    close_stage(&s);
}

TEST(a_model_needs_a_view) {
    const stage s = open_stage();
    assert_misuse(draw_square(&s, 1, RED), "call tw_begin_3d first");
    close_stage(&s);
}

static tw_bitmap picture_of_court(studio_desc desc) {
    desc.width = 240;
    desc.height = 135;
    const stage s = open_with(desc);
    const tw_vec3 eye = tw_model_named(s.sim, "court.bsp").start;
    tw_begin_3d(s.gfx, &TW_VIEW_3D(eye, {0, 40, 0}));
    tw_draw_model(s.gfx, &TW_MODEL("court.bsp"));
    tw_draw_model(s.gfx, &TW_MODEL("koi.md3", {40, 60, -260}, {0, 1}, .time = 0.5));
    shoot(&s);
    const tw_bitmap picture = s.room->picture;
    s.room->picture = (tw_bitmap){0};
    close_stage(&s);
    return picture;
}

/* In software: against other instructions and threads, exactly. */
TEST(a_level_and_a_model_look_the_same_however_they_are_drawn) {
    tw_bitmap other =
        picture_of_court((studio_desc){.gl = uses_gl, .threads = 3, .kernels = &tw_scalar_kernels});
    tw_bitmap usual = picture_of_court((studio_desc){0});
    int sum = 0, far_off = 0, lit = 0;
    for (int i = 0; i < usual.width * usual.height; i++) {
        const int distance = color_distance(usual.pixels[i], other.pixels[i]);
        sum += distance;
        far_off += distance > 32;
        lit += color_distance(usual.pixels[i], TW_BLACK) > 16;
    }
    assert_true(lit > usual.width * usual.height * 99 / 100);
    assert_in_range(sum, 0, uses_gl ? usual.width * usual.height * 2 : 0);
    assert_in_range(far_off, 0, 60);
    tw_bitmap_destroy(&usual);
    tw_bitmap_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(size_falls_with_distance_and_the_nearest_shows_in_any_order),
        SCRATCH_TEST(depth_is_as_fine_far_away_as_near_by),
        SCRATCH_TEST(a_texture_follows_the_perspective),
        SCRATCH_TEST(what_passes_the_eye_is_cut_at_the_near_plane),
        SCRATCH_TEST(a_texture_repeats_and_fades_to_its_mean_when_it_is_too_fine),
        SCRATCH_TEST(light_follows_the_cosine_on_whichever_side_is_seen),
        SCRATCH_TEST(a_one_sided_mesh_hides_its_back_even_in_a_mirror),
        SCRATCH_TEST(holes_show_what_is_behind_and_glass_is_sorted),
        SCRATCH_TEST(a_view_takes_its_place_among_sprites_and_layers),
        SCRATCH_TEST(a_viewport_holds_the_view_and_a_clip_only_cuts_it),
        SCRATCH_TEST(a_view_can_be_drawn_on_a_target),
        SCRATCH_TEST(a_model_is_fixed_to_a_joint_of_its_parent),
        SCRATCH_TEST(neighbours_share_no_pixel_and_leave_none),
        SCRATCH_TEST(numbers_that_make_no_sense_harm_nothing_else),
        SCRATCH_TEST(a_model_that_shrinks_or_fades_to_zero_is_gone),
        SCRATCH_TEST(a_mesh_and_its_texture_change_each_frame_with_no_allocation),
        SCRATCH_TEST(a_model_needs_a_view),
        SCRATCH_TEST(a_ring_of_parents_and_a_huge_texture_each_get_one_warning),
        SCRATCH_TEST(a_level_and_a_model_look_the_same_however_they_are_drawn),
    };
    const int failed = cmocka_run_group_tests_name("software", tests, NULL, NULL);
    uses_gl = true;
    return failed + cmocka_run_group_tests_name("OpenGL", tests, NULL, NULL);
}
