#include "scenes.h"

#include <string.h>

#include "render/gl/api.h"

/* The tolerance that docs/drawing.md states for llvmpipe. */
#define CLOSE_ENOUGH 4
#define SHARE_OF_OTHER_PIXELS 0.001

/* Stands between the renderer and the driver. GL's calls take no pointer to hang this on. */
static struct {
    tw_gl real;
    tw_gl_function (*find)(tw_backend *backend, const char *name);
    int draw_calls;
    int max_texture_side;
    unsigned next_error;
    const char *missing;
    const char *version;
} spy;

static void count_draw(unsigned mode, int first, int count, int instances) {
    spy.draw_calls++;
    spy.real.DrawArraysInstanced(mode, first, count, instances);
}

static unsigned get_error(void) {
    const unsigned code = spy.next_error;
    spy.next_error = GL_NO_ERROR;
    return code != GL_NO_ERROR ? code : spy.real.GetError();
}

static void get_limit(unsigned name, int *value) {
    assert_int_equal(name, GL_MAX_TEXTURE_SIZE);
    *value = spy.max_texture_side;
}

static const unsigned char *get_string(unsigned name) {
    return spy.version != NULL ? (const unsigned char *)spy.version : spy.real.GetString(name);
}

static tw_gl_function find_spied(tw_backend *backend, const char *name) {
    return strcmp(name, spy.missing) == 0               ? NULL
           : strcmp(name, "glDrawArraysInstanced") == 0 ? (tw_gl_function)count_draw
           : strcmp(name, "glGetString") == 0           ? (tw_gl_function)get_string
           : strcmp(name, "glGetError") == 0            ? (tw_gl_function)get_error
           : strcmp(name, "glGetIntegerv") == 0         ? (tw_gl_function)get_limit
                                                        : spy.find(backend, name);
}

static void remake_renderer(studio *room) {
    room->renderer->destroy(room->renderer);
    room->renderer = tw_renderer_create_gl(room->backend, NULL);
    assert_non_null(room->renderer);
}

static studio *open_spied(int width) {
    studio *room = studio_open((studio_desc){.width = width, .height = 1, .gl = true});
    assert_true(tw_gl_load(&spy.real, room->backend, NULL));
    spy.find = room->backend->gl_function;
    spy.draw_calls = 0;
    spy.max_texture_side = 2048;
    spy.missing = "";
    spy.version = NULL;
    room->backend->gl_function = find_spied;
    remake_renderer(room);
    return room;
}

static tw_sheet add_plain_sheet(studio *room, int width, int height, tw_color color) {
    const tw_sheet sheet = studio_add_sheet(room, width, height, 1, TW_FILTER_LINEAR);
    tw_bitmap_fill(&studio_sheet(room, sheet)->bitmap, (tw_area){0, 0, width, height}, color);
    return sheet;
}

static void draw_on_pixel(studio *room, tw_sheet sheet, int x, tw_blend blend) {
    const tw_vec2 size = tw_frame_size(room->gfx, sheet, 0);
    tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = sheet, .position = {(float)x + 0.5f, 0.5f},
                                         .scale = {1 / size.x, 1 / size.y}, .blend = blend));
}

TEST(both_renderers_draw_the_same_picture_within_the_tolerance) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        studio_desc desc = scene_desc(seed);
        desc.gl = true;
        tw_bitmap gl = scene_picture(desc, seed, 120, false);
        desc.gl = false;
        tw_bitmap soft = scene_picture(desc, seed, 120, false);
        int others = 0;
        for (int i = 0; i < gl.width * gl.height; i++) {
            others += color_distance(gl.pixels[i], soft.pixels[i]) > CLOSE_ENOUGH;
        }
        assert_in_range(others, 0, gl.width * gl.height * SHARE_OF_OTHER_PIXELS);
        tw_bitmap_destroy(&soft);
        tw_bitmap_destroy(&gl);
    }
}

TEST(sprites_from_64_small_sheets_take_one_draw_call) {
    studio *room = open_spied(64);
    tw_sheet sheets[64];
    for (int i = 0; i < 64; i++) {
        sheets[i] = add_plain_sheet(room, 256 - 3 * i, 8 + i * 37 % 200, TW_RGB(i * 0x030201));
    }
    for (int i = 0; i < 640; i++) {
        draw_on_pixel(room, sheets[i % 64], i % 64, i / 64 % 2 ? TW_BLEND_ALPHA : TW_BLEND_ADD);
    }
    studio_shoot(room);
    assert_int_equal(spy.draw_calls, 1);
    for (int i = 0; i < 64; i++) {
        assert_color(studio_pixel(room, i, 0), (uint32_t)i * 0x030201, 0);
    }
    studio_close(room);
}

TEST(a_large_sheet_takes_one_draw_call_for_each_run_of_it) {
    studio *room = open_spied(6);
    const tw_sheet large = add_plain_sheet(room, 3, 1500, color_of('r'));
    const tw_sheet small = add_plain_sheet(room, 4, 4, color_of('g'));
    for (int x = 0; x < 6; x++) {
        draw_on_pixel(room, x / 2 == 1 ? small : large, x, TW_BLEND_ALPHA);
    }
    assert_picture(room, "rrggrr");
    assert_int_equal(spy.draw_calls, 3);
    studio_close(room);
}

TEST(a_full_page_spills_into_another) {
    studio *room = open_spied(6);
    spy.max_texture_side = 256;
    remake_renderer(room);
    for (int x = 0; x < 6; x++) {
        draw_on_pixel(room, add_plain_sheet(room, 120, 120, color_of("rgbywr"[x])), x, TW_BLEND_ALPHA);
    }
    assert_picture(room, "rgbywr");
    assert_int_equal(spy.draw_calls, 2);
    studio_close(room);
}

TEST(a_sheet_that_keeps_changing_does_not_fill_its_page) {
    studio *room = open_spied(2);
    const tw_sheet sheets[] = {add_plain_sheet(room, 700, 700, color_of('r')),
                               add_plain_sheet(room, 9, 9, color_of('g'))};
    for (int frame = 1; frame <= 6; frame++) {
        studio_sheet(room, sheets[0])->revision++;
        draw_on_pixel(room, sheets[0], 0, TW_BLEND_ALPHA);
        draw_on_pixel(room, sheets[1], 1, TW_BLEND_ALPHA);
        assert_picture(room, "rg");
        assert_int_equal(spy.draw_calls, frame);
    }
    studio_close(room);
}

TEST(a_new_renderer_takes_over_as_after_a_lost_context) {
    studio *room = open_spied(1);
    const tw_sheet sheet = add_plain_sheet(room, 2, 2, color_of('y'));
    draw_on_pixel(room, sheet, 0, TW_BLEND_ALPHA);
    spy.next_error = GL_CONTEXT_LOST_WEBGL;
    studio_shoot(room);
    remake_renderer(room);
    draw_on_pixel(room, sheet, 0, TW_BLEND_ALPHA);
    assert_picture(room, "y");
    studio_close(room);
}

/* Mesa compiles that stricter dialect on the desktop too. */
TEST(the_shaders_compile_as_webgl_2_has_them) {
    studio *room = open_spied(1);
    spy.version = "OpenGL ES 3.0 (WebGL 2.0)";
    remake_renderer(room);
    draw_on_pixel(room, add_plain_sheet(room, 2, 2, color_of('b')), 0, TW_BLEND_ALPHA);
    assert_picture(room, "b");
    studio_close(room);
}

static void check_failure(studio *room, tw_sheet sheet, const char *words) {
    tw_error error;
    draw_on_pixel(room, sheet, 0, TW_BLEND_ALPHA);
    assert_false(room->renderer->draw(room->renderer, tw_gfx_end(room->gfx), NULL, &error));
    assert_contains(error.message, words);
    studio_close(room);
}

TEST(running_out_of_video_memory_is_told_in_plain_words) {
    studio *room = open_spied(1);
    spy.next_error = GL_OUT_OF_MEMORY;
    check_failure(room, add_plain_sheet(room, 2, 2, TW_WHITE), "run out of video memory");
}

TEST(a_picture_too_large_for_the_card_is_told_with_both_sizes) {
    studio *room = open_spied(1);
    check_failure(room, add_plain_sheet(room, 2049, 2, TW_WHITE),
                  "2049x2 pixels, but this graphics card takes at most 2048x2048");
}

TEST(a_driver_that_lacks_a_function_is_refused_by_name) {
    studio *room = open_spied(1);
    tw_error error;
    spy.missing = "glVertexAttribDivisor";
    assert_null(tw_renderer_create_gl(room->backend, &error));
    assert_contains(error.message, "glVertexAttribDivisor");
    studio_close(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_renderers_draw_the_same_picture_within_the_tolerance),
        cmocka_unit_test(sprites_from_64_small_sheets_take_one_draw_call),
        cmocka_unit_test(a_large_sheet_takes_one_draw_call_for_each_run_of_it),
        cmocka_unit_test(a_full_page_spills_into_another),
        cmocka_unit_test(a_sheet_that_keeps_changing_does_not_fill_its_page),
        cmocka_unit_test(a_new_renderer_takes_over_as_after_a_lost_context),
        cmocka_unit_test(the_shaders_compile_as_webgl_2_has_them),
        cmocka_unit_test(running_out_of_video_memory_is_told_in_plain_words),
        cmocka_unit_test(a_picture_too_large_for_the_card_is_told_with_both_sizes),
        cmocka_unit_test(a_driver_that_lacks_a_function_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
