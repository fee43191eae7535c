/* Each test runs in both renderers. */
#include "rig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../draw/studio.h"
#include "assets/cache.h"
#include "draw/list.h"
#include "formats/picture.h"

#define GREEN 0x28aa3c
#define TINY_MAP(attributes) "<map width='3' height='2' tilewidth='1' tileheight='1' " attributes ">"
#define DOTS "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='dots.png'/>"

static bool uses_gl;

typedef struct stage {
    studio *room;
    studio_desc desc;
    tw_sim *sim;
    tw_map map;
} stage;

static void save(const char *path, tw_bitmap *bitmap) {
    tw_buffer png = {0};
    assert_true(tw_png_encode(bitmap, &png, NULL));
    put_file(path, png.bytes, png.size);
    tw_buffer_free(&png);
}

static void put_letters(const char *path, int width, const char *letters) {
    tw_color pixels[16];
    for (size_t i = 0; i < strlen(letters); i++) {
        pixels[i] = color_of(letters[i]);
    }
    save(path, &(tw_bitmap){pixels, width, (int)strlen(letters) / width});
}

static void load(stage *s, const char *folder, const char *path) {
    s->sim = tw_sim_create_with_assets(&(tw_game){0}, 1, folder, NULL);
    const studio_desc desc = s->desc;
    const tw_game game = {.width = desc.width, .height = desc.height, .pixel_perfect = desc.pixel_perfect};
    tw_gfx_destroy(s->room->gfx);
    s->room->gfx = tw_gfx_create(&game, tw_store_sheets(tw_store_of(s->sim)), NULL);
    if (desc.window_width > 0) {
        tw_gfx_set_window(s->room->gfx, (tw_window_shape){desc.window_width, desc.window_height});
    }
    s->map = tw_map_named(s->sim, path, NULL);
    assert_non_null(s->map.data);
}

static void load_text(stage *s, const char *text) {
    put_letters("data/dots.png", 5, "rgbyw");
    put_text("data/m.tmx", text);
    load(s, "data", "m.tmx");
}

/* With no text, the caller loads a map. */
static stage open_stage(studio_desc desc, const char *text) {
    desc.gl = uses_gl;
    stage s = {studio_open(desc), desc};
    if (text != NULL) {
        load_text(&s, text);
    }
    return s;
}

static void close_stage(stage *s) {
    studio_close(s->room);
    tw_sim_destroy(s->sim);
}

static const studio_desc SMALL = {8, 4, .pixel_perfect = true};

/* Puts a point of the world at the top left of a SMALL canvas. */
static void draw_from(stage *s, float x, float y, const char *layer) {
    tw_set_camera(s->room->gfx, &(tw_camera){.position = {x + 4, y + 2}});
    tw_draw_map(s->room->gfx, &s->map, layer);
}

TEST(a_name_draws_one_layer_or_one_group) {
    stage s =
        open_stage(SMALL, TINY_MAP("") DOTS
                   "</tileset>" LAYER("low", "1,1,1,1,1,1") "<group name='high'>" LAYER("a", "2,0,0,0,0,0")
                       LAYER("b", "0,3,0,0,0,0") "</group></map>");
    draw_from(&s, 0, 0, NULL);
    assert_picture(s.room, "gbr. rrr. ....");
    draw_from(&s, 0, 0, "high");
    assert_picture(s.room, "gb.. ....");
    draw_from(&s, 0, 0, "b");
    assert_picture(s.room, ".b.. ....");
    close_stage(&s);
}

TEST(changes_and_objects_repeat_with_a_wrapping_map) {
    static tw_tile_changes changes;
    memset(&changes, 0, sizeof changes);
    stage s = open_stage(
        SMALL, TINY_MAP("") DOTS "</tileset>" LAYER(
                   "", "1,2,3,0,0,0") "<objectgroup><object gid='5' x='1' y='2'/></objectgroup></map>");
    s.map.wrap_x = true;
    draw_from(&s, -3001, -1, NULL);
    assert_picture(s.room, "........ brgbrgbr ..w..w.. ........");
    s.map.wrap_y = true;
    s.map.changes = &changes;
    assert_true(tw_set_tile(&s.map, &changes, 0, 0, 0, 4));
    draw_from(&s, 1, 101, NULL);
    assert_picture(s.room, "w..w..w. gbygbygb w..w..w. gbygbygb");
    close_stage(&s);
}

TEST(a_made_map_is_drawn_from_a_picture_or_a_tileset) {
    static const char *const tilesets[] = {"dots.png", "dots.tsx"};
    put_text("data/dots.tsx", DOTS "</tileset>");
    stage s = open_stage(SMALL, TINY_MAP("") "</map>");
    for (int i = 0; i < TW_COUNT(tilesets); i++) {
        const tw_map_spec desc = {
            tilesets[i], 1, .unbounded = true,
            .layers = {{"low"}, {"high", .offset = {0, 1}}, {"unseen", .hidden = true}}};
        tw_map_cells cells = {0};
        s.map = tw_made_map(s.sim, &desc, &cells);
        assert_true(tw_fill_tiles(&s.map, 0, (tw_area){-2, -1, 4, 2}, 1));
        assert_true(tw_set_tile(&s.map, NULL, 1, 0, -1, 5) && tw_set_tile(&s.map, NULL, 2, -1, 0, 2));
        draw_from(&s, -3, -2, NULL);
        assert_picture(s.room, "........ .rrrr... .rrwr... ........");
    }
    close_stage(&s);
}

TEST(a_tile_beyond_the_end_of_its_picture_is_not_drawn_as_another) {
    stage s = open_stage(SMALL, TINY_MAP("") "</map>");
    tw_map_cells cells = {0};
    s.map = tw_made_map(s.sim, &(tw_map_spec){"dots.png", 1, .width = 2, .height = 1}, &cells);
    assert_true(tw_set_tile(&s.map, NULL, 0, 0, 0, 5) && tw_set_tile(&s.map, NULL, 0, 1, 0, 6));
    assert_warns_once(draw_from(&s, 0, 0, NULL), "dots.png: it holds 5 tiles");
    assert_picture(s.room, "w....... ........ ........ ........");
    close_stage(&s);
}

/* A step along a row is (1, 1) here, and one along a column (-1, 1). A cell's dot is at its bottom left. */
TEST(an_isometric_map_wraps_along_its_rows_and_columns) {
    stage s = open_stage(
        SMALL,
        "<map orientation='isometric' width='3' height='2' tilewidth='2' tileheight='2'>" DOTS
        "</tileset>" LAYER(
            "cells", "1,2,0,3,0,0") "<objectgroup name='things'><object gid='5' x='0' y='0' width='2' "
                                    "height='2'/></objectgroup>"
                                    "<imagelayer name='image'><image source='dots.png'/></imagelayer></map>");
    s.map.wrap_x = true;
    draw_from(&s, 3000, 3000, "cells");
    assert_picture(s.room, "........ .r...... b.g..... ........");
    draw_from(&s, 3000, 2998, "things");
    assert_picture(s.room, ".ww..... .ww..... ........ ....ww..");
    draw_from(&s, -3000, -3000, "image");
    assert_picture(s.room, "rgbyw... ........ ........ ...rgbyw");
    s.map.wrap_x = false;
    s.map.wrap_y = true;
    draw_from(&s, -2004, 2000, "cells");
    assert_picture(s.room, "......b. .....r.. ....b.g. ...r....");
    draw_from(&s, -2004, 2000, "image");
    assert_picture(s.room, "....rgby ........ ..rgbyw. ........");
    s.map.wrap_x = true;
    draw_from(&s, 1000, 5000, "image");
    assert_picture(s.room, "rgbyw... .....rgb byw..... ...rgbyw");
    close_stage(&s);
}

/* Tiled's rule: a layer is in its own place when the view's middle is at the parallax origin. */
TEST(parallax_scales_the_cameras_move_from_the_origin) {
    stage s = open_stage(
        SMALL,
        TINY_MAP("parallaxoriginx='4'") "<group parallaxx='0.5'><imagelayer parallaxx='0.5' "
                                        "repeatx='1'><image source='dots.png'/></imagelayer></group></map>");
    draw_from(&s, 0, 0, NULL);
    assert_picture(s.room, "rgbywrgb ........");
    draw_from(&s, 8, -1, NULL);
    assert_picture(s.room, "........ bywrgbyw");
    close_stage(&s);
}

TEST(tiles_can_be_parts_of_a_picture_and_fit_the_grid) {
    stage s = open_stage(
        SMALL,
        "<map width='2' height='1' tilewidth='4' tileheight='4'>"
        "<tileset firstgid='1' tilerendersize='grid'><tile id='0' x='1' width='2' height='1'><image "
        "source='dots.png'/></tile></tileset>"
        "<tileset firstgid='2' tilerendersize='grid' fillmode='preserve-aspect-fit'><tile id='0' x='3' "
        "width='2' height='1'><image source='dots.png'/></tile></tileset>" LAYER("", "1,2") "</map>");
    draw_from(&s, 0, 0, NULL);
    assert_picture(s.room, "ggbb.... ggbbyyww ggbbyyww ggbb....");
    tw_draw_tile(s.room->gfx, &s.map, 1 | TW_TILE_FLIP_DIAGONAL | TW_TILE_FLIP_Y, (tw_rect){1, 0, 3, 2});
    assert_picture(s.room, ".bbb. .ggg. .....");
    close_stage(&s);
}

TEST(tiles_animate_with_the_time_of_play) {
    stage s = open_stage(SMALL, TINY_MAP("") DOTS
                         "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
                         "duration='200'/></animation></tile></tileset>" LAYER("", "1,0,0,0,0,0") "</map>");
    static const char *const expected[] = {"g", "b", "b", "g"};
    for (uint32_t i = 0; i < 4; i++) {
        tw_gfx_begin(s.room->gfx, s.sim, 3 + 6 * i, 1);
        draw_from(&s, 0, 0, NULL);
        assert_picture(s.room, expected[i]);
    }
    close_stage(&s);
}

/* Tiles of 16 by 8 or 16, with magenta round them, in a map that wraps and so fills any view. */
static void put_green_map(const char *orientation, int height) {
    tw_color pixels[18 * 18];
    const bool is_diamond = height == 8;
    for (int i = 0; i < TW_COUNT(pixels); i++) {
        const int x = i % 18 - 1;
        const int y = i / 18 - 1;
        const bool is_inside = !is_diamond || abs(2 * x - 15) + 2 * abs(2 * y - 7) < 16;
        pixels[i] = x < 0 || y < 0 || x >= 16 || y >= height ? TW_RGB(0xff00ff)
                    : is_inside                              ? TW_RGB(GREEN)
                                                             : TW_RGBA(255, 255, 255, 0);
    }
    save("data/green.png", &(tw_bitmap){pixels, 18, height + 2});
    tw_buffer text = {0};
    tw_buffer_print(
        &text,
        "<map orientation='%s' width='4' height='4' tilewidth='16' tileheight='%d'><tileset firstgid='1' "
        "tilewidth='16' tileheight='%d' margin='1'><image source='green.png'/></tileset><layer><data>",
        orientation, height, height);
    for (uint32_t i = 0; i < 16; i++) {
        tw_buffer_print(&text, "<tile gid='%u'/>", (unsigned)(1 | (is_diamond ? 0 : i * 5 % 8) << 29));
    }
    tw_buffer_print(&text, "</data></layer></map>");
    put_file("data/m.tmx", text.bytes, text.size);
    tw_buffer_free(&text);
}

static int count_gaps(stage *s, tw_camera camera) {
    tw_set_camera(s->room->gfx, &camera);
    tw_draw_map(s->room->gfx, &s->map, NULL);
    studio_shoot(s->room);
    const tw_bitmap *picture = &s->room->picture;
    int gaps = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        gaps += color_distance(picture->pixels[i], TW_RGB(GREEN)) > 1;
    }
    return gaps;
}

static void assert_no_seams(const char *folder, const char *path, bool turns) {
    static const studio_desc looks[] = {{96, 64, .pixel_perfect = true}, {96, 64}, {96, 64, 135, 90}};
    for (int look = 0; look < TW_COUNT(looks); look++) {
        stage s = open_stage(looks[look], NULL);
        load(&s, folder, path);
        s.map.wrap_x = s.map.wrap_y = true;
        int gaps = 0;
        for (int i = 0; i < 120; i++) {
            const float n = (float)i;
            const float far = i % 3 == 0 ? 60000 : 0;
            gaps +=
                count_gaps(&s, i < 40 ? (tw_camera){{far + n / 8, n / 4}, TW_ZOOM((float)(1 + i % 13) / 4)}
                                      : (tw_camera){{far + n * 1.37f, n * -0.731f},
                                                    TW_ZOOM(0.2f * powf(1.05f, n - 40)),
                                                    turns && i % 4 == 0 ? n : 0});
        }
        close_stage(&s);
        assert_int_equal(gaps, 0);
    }
}

TEST(square_tiles_have_no_seams_at_any_zoom_place_or_angle) {
    put_green_map("orthogonal", 16);
    assert_no_seams("data", "m.tmx", true);
}

TEST(diamond_tiles_interlock_when_zoomed) {
    put_green_map("staggered", 8);
    assert_no_seams("data", "m.tmx", false);
    put_green_map("isometric", 8);
    assert_no_seams("data", "m.tmx", false);
}

/* Cells of 16 by 8 that cover the plane once, with no texel to spare, and that can be flipped left to right.
 */
static void put_lopsided_map(const char *grid, const int insets[8], uint32_t flips) {
    tw_color pixels[16 * 8];
    for (int i = 0; i < TW_COUNT(pixels); i++) {
        const int inset = insets[i / 16];
        pixels[i] = i % 16 >= inset && i % 16 < 16 - inset ? TW_RGB(GREEN) : TW_RGBA(255, 255, 255, 0);
    }
    save("data/green.png", &(tw_bitmap){pixels, 16, 8});
    tw_buffer text = {0};
    tw_buffer_print(
        &text,
        "<map %s width='2' height='2' tilewidth='16' tileheight='8'><tileset firstgid='1' "
        "tilewidth='16' tileheight='8'><image source='green.png'/></tileset>" LAYER("", "1,1,%u,1") "</map>",
        grid, (unsigned)(1 | flips));
    put_file("data/m.tmx", text.bytes, text.size);
    tw_buffer_free(&text);
}

TEST(slanting_edges_lose_no_pixel_at_any_zoom) {
    static const int diamond[8] = {6, 4, 2, 0, 2, 4, 6, 8};
    static const int hexagon[8] = {6, 2, 0, 0, 0, 0, 2, 6};
    static const char *const grids[] = {"orientation='staggered'", "orientation='isometric'",
                                        "orientation='hexagonal' hexsidelength='4'"};
    int gaps = 0;
    for (int i = 0; i < 2 * TW_COUNT(grids); i++) {
        put_lopsided_map(grids[i / 2], i / 2 == 2 ? hexagon : diamond, i % 2 == 0 ? 0 : TW_TILE_FLIP_X);
        stage s = open_stage((studio_desc){400, 48}, NULL);
        load(&s, "data", "m.tmx");
        s.map.wrap_x = s.map.wrap_y = true;
        for (int step = 0; step < 80; step++) {
            const float n = (float)step;
            gaps +=
                count_gaps(&s, (tw_camera){{n * n * 9.37f, n * -70.31f}, TW_ZOOM(0.5f * powf(1.037f, n))});
        }
        close_stage(&s);
    }
    assert_int_equal(gaps, 0);
}

TEST(the_reported_map_has_no_seams) {
    assert_no_seams(corpus_path("reports"), "seams.tmx", true);
}

static tw_bitmap fixture_picture(const char *path, int zoom, const tw_kernels *kernels) {
    stage s = open_stage((studio_desc){90 * zoom, 50 * zoom, .kernels = kernels}, NULL);
    load(&s, TEST_SOURCE_DIR "/tests/maps/fixtures", path);
    count_gaps(&s, (tw_camera){{42, 18}, TW_ZOOM((float)zoom)});
    const tw_bitmap picture = s.room->picture;
    s.room->picture = (tw_bitmap){0};
    close_stage(&s);
    return picture;
}

TEST(zoomed_tiles_that_interlock_keep_their_texels_and_flips) {
    static const char *const paths[] = {"isometric.tmx", "staggered_x_odd.tmx", "staggered_y_even.tmx"};
    const tw_kernels *const kernels[] = {&tw_scalar_kernels, tw_vector_kernels(), tw_avx2_kernels()};
    for (int i = 0; i < TW_COUNT(paths) * (uses_gl ? 1 : TW_COUNT(kernels)); i++) {
        const char *path = paths[i % TW_COUNT(paths)];
        tw_bitmap plain = fixture_picture(path, 1, NULL);
        tw_bitmap zoomed = fixture_picture(path, 3, kernels[i / TW_COUNT(paths)]);
        for (int y = 0; y < zoomed.height; y++) {
            for (int x = 0; x < zoomed.width; x++) {
                assert_memory_equal(&zoomed.pixels[y * zoomed.width + x],
                                    &plain.pixels[y / 3 * plain.width + x / 3], sizeof(tw_color));
            }
        }
        tw_bitmap_destroy(&zoomed);
        tw_bitmap_destroy(&plain);
    }
}

static bool is_slid(const tw_bitmap *now, const tw_bitmap *before, int by) {
    for (int y = 0; y < now->height; y++) {
        const int row = y * now->width;
        if (memcmp(now->pixels + row, before->pixels + row + by, (size_t)(now->width - by) * 4) != 0) {
            return false;
        }
    }
    return true;
}

static void assert_only_slides(const char *path) {
    static const float zooms[] = {1, 0.7f, 1.5f, 2.31f};
    for (int i = 0; i < 2 * TW_COUNT(zooms); i++) {
        stage s = open_stage((studio_desc){48, 32, .pixel_perfect = i % 2 == 0}, NULL);
        load(&s, TEST_SOURCE_DIR "/tests/maps/fixtures", path);
        tw_bitmap before = {0};
        int slid = 0;
        for (int step = 0; step <= 30; step++) {
            count_gaps(&s, (tw_camera){{10 + (float)step / 10 / zooms[i / 2], 15.3f}, TW_ZOOM(zooms[i / 2])});
            if (step > 0 && !is_slid(&s.room->picture, &before, 0)) {
                assert_true(is_slid(&s.room->picture, &before, 1));
                slid++;
            }
            tw_bitmap_destroy(&before);
            before = s.room->picture;
            s.room->picture = (tw_bitmap){0};
        }
        assert_int_equal(slid, 3);
        tw_bitmap_destroy(&before);
        close_stage(&s);
    }
}

TEST(a_slow_camera_only_slides_the_picture_by_whole_pixels) {
    assert_only_slides("right-down.tmx");
    assert_only_slides("isometric.tmx");
}

TEST(a_frame_lists_only_what_is_near_the_view_and_allocates_nothing) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (int i = 0; i < TW_COUNT(orientations); i++) {
        stage s = open_stage(SMALL, NULL);
        tw_buffer text = {0};
        tw_buffer_print(&text,
                        "<map orientation='%s' width='128' height='128' tilewidth='2' tileheight='2'>" DOTS
                        "</tileset><layer><data encoding='csv'>",
                        orientations[i]);
        for (int cell = 0; cell < 128 * 128; cell++) {
            tw_buffer_append(&text, "1,", 2);
        }
        tw_buffer_print(&text, "</data></layer></map>");
        load_text(&s, (const char *)text.bytes);
        draw_from(&s, 120, 60, NULL);
        const uint64_t allocations = tw_memory_used().allocations;
        tw_gfx_begin(s.room->gfx, NULL, 0, 1);
        s.map = tw_map_named(s.sim, "m.tmx", NULL);
        draw_from(&s, 120, 60, NULL);
        assert_in_range(tw_gfx_end(s.room->gfx)->item_count, 8, 200);
        assert_int_equal(tw_memory_used().allocations, allocations);
        tw_buffer_free(&text);
        close_stage(&s);
    }
}

TEST(a_camera_that_is_no_number_or_far_away_draws_nothing) {
    static const tw_camera cameras[] = {
        {{NAN, 0}}, {{1e30f, -1e30f}}, {{0, 0}, NAN}, {{0, 0}, 1e-30f}, {{INFINITY, 0}}};
    stage s = open_stage(SMALL, TINY_MAP("") DOTS "</tileset>" LAYER(
                                    "", "1,1,1,1,1,1") "<objectgroup><object gid='1'/></objectgroup></map>");
    for (int i = 0; i < TW_COUNT(cameras); i++) {
        tw_set_camera(s.room->gfx, &cameras[i]);
        tw_draw_map(s.room->gfx, &s.map, NULL);
        assert_picture(s.room, "........ ........ ........ ........");
    }
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_draws_one_layer_or_one_group),
        SCRATCH_TEST(changes_and_objects_repeat_with_a_wrapping_map),
        SCRATCH_TEST(a_made_map_is_drawn_from_a_picture_or_a_tileset),
        SCRATCH_TEST(a_tile_beyond_the_end_of_its_picture_is_not_drawn_as_another),
        SCRATCH_TEST(an_isometric_map_wraps_along_its_rows_and_columns),
        SCRATCH_TEST(parallax_scales_the_cameras_move_from_the_origin),
        SCRATCH_TEST(tiles_can_be_parts_of_a_picture_and_fit_the_grid),
        SCRATCH_TEST(tiles_animate_with_the_time_of_play),
        SCRATCH_TEST(square_tiles_have_no_seams_at_any_zoom_place_or_angle),
        SCRATCH_TEST(diamond_tiles_interlock_when_zoomed),
        SCRATCH_TEST(slanting_edges_lose_no_pixel_at_any_zoom),
        SCRATCH_TEST(zoomed_tiles_that_interlock_keep_their_texels_and_flips),
        CORPUS_TEST(SCRATCH_TEST(the_reported_map_has_no_seams)),
        SCRATCH_TEST(a_slow_camera_only_slides_the_picture_by_whole_pixels),
        SCRATCH_TEST(a_frame_lists_only_what_is_near_the_view_and_allocates_nothing),
        SCRATCH_TEST(a_camera_that_is_no_number_or_far_away_draws_nothing),
    };
    const int failed = cmocka_run_group_tests_name("software", tests, NULL, NULL);
    uses_gl = true;
    return failed + cmocka_run_group_tests_name("OpenGL", tests, NULL, NULL);
}
