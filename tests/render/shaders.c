#include "draw/studio.h"

#include "assets/scratch.h"
#include "render/shader/file.h"

#define SHADE(expression) "vec4 shade(vec2 uv) {\n    return " expression ";\n}\n"
#define RED "vec4(1.0, 0.0, 0.0, 1.0)"
#define GREEN "vec4(0.0, 1.0, 0.0, 1.0)"

/* A studio whose frames have a simulation, for its files. */
typedef struct rig {
    studio *room;
    tw_gfx *gfx;
    tw_sim *sim;
    tw_shader shader;
} rig;

static void begin_frame(const rig *r) {
    tw_store_end_frame(tw_store_of(r->sim));
    tw_gfx_begin(r->gfx, r->sim, 0, 1);
    tw_set_screen(r->gfx);
}

static rig open_rig(studio_desc desc, const char *code) {
    rig r = {studio_open(desc)};
    put_text("data/my effect.glsl", code);
    r.gfx = r.room->gfx;
    r.sim = tw_sim_create_with_assets(&(tw_game){0}, 1, "data", NULL);
    begin_frame(&r);
    r.shader = tw_shader_named(r.gfx, "my effect.glsl");
    return r;
}

static rig open_gl(int width, int height, const char *code) {
    return open_rig((studio_desc){.width = width, .height = height, .gl = true}, code);
}

static void close_rig(const rig *r) {
    studio_close(r->room);
    tw_sim_destroy(r->sim);
}

static bool save(const rig *r, const char *code, tw_error *error) {
    put_text("data/my effect.glsl", code);
    tw_store *store = tw_store_of(r->sim);
    tw_entry *entry = tw_cache_entry(store, &tw_shader_kind, "my effect.glsl");
    tw_content *content = tw_cache_load(&store->mounts, entry, error);
    if (content != NULL) {
        tw_cache_put(store, entry, content);
    }
    return content != NULL;
}

static void dot(const rig *r, int x) {
    tw_draw_rect(r->gfx, (tw_rect){(float)x, 0, 1, 1}, TW_WHITE);
}

#define assert_frame(r, rows) (assert_picture((r)->room, (rows)), begin_frame(r))

static void assert_shaded_dot(const rig *r, const char *expected) {
    tw_set_shader(r->gfx, r->shader);
    dot(r, 0);
    assert_frame(r, expected);
}

TEST(a_sprite_is_sampled_in_its_own_frame_and_then_tinted) {
    const rig r = open_gl(6, 2, SHADE("tw_size == vec2(2.0) ? tw_sample(uv + vec2(0.5, 0.0)) : vec4(0.0)"));
    const tw_sheet sheet = studio_add_sheet(r.room, 2, 2, 3, TW_FILTER_NEAREST);
    for (int i = 0; i < 12; i++) {
        studio_sheet(r.room, sheet)->bitmap.pixels[i] = color_of("bbrybbbbgwbb"[i]);
    }
    tw_set_shader(r.gfx, r.shader);
    tw_draw_sprite(r.gfx, &TW_SPRITE(sheet, 1, {1, 1}));
    tw_draw_sprite(r.gfx, &TW_SPRITE(sheet, 1, {3, 1}, .tint = color_of('g')));
    tw_set_shader(r.gfx, TW_NO_SHADER);
    tw_draw_sprite(r.gfx, &TW_SPRITE(sheet, 1, {5, 1}));
    assert_frame(&r, "yyggry wwgggw");
    close_rig(&r);
}

TEST(colours_go_in_and_out_with_straight_alpha) {
    const rig r = open_gl(1, 1, SHADE("vec4(1.0 - tw_sample(uv).rgb, tw_sample(uv).a)"));
    const tw_sheet sheet = studio_add_sheet(r.room, 1, 1, 1, TW_FILTER_LINEAR);
    studio_sheet(r.room, sheet)->bitmap.pixels[0] = TW_RGBA(255, 0, 0, 128);
    tw_set_shader(r.gfx, r.shader);
    tw_draw_sprite(r.gfx, &TW_SPRITE(sheet, .position = {0.5f, 0.5f}));
    studio_shoot(r.room);
    assert_color(studio_pixel(r.room, 0, 0), 0x008080, 1);
    close_rig(&r);
}

TEST(shapes_and_triangles_are_shaded_too_and_know_their_place_in_the_world) {
    const rig r = open_rig((studio_desc){.width = 8, .height = 1, .gl = true, .pixel_perfect = true},
                           SHADE("tw_sample(uv) * (int(tw_position.x) % 2 == 1 ? " RED " : " GREEN ")"));
    tw_set_camera(r.gfx, &(tw_camera){.position = {105, 0}});
    tw_set_shader(r.gfx, r.shader);
    tw_draw_circle(r.gfx, tw_v2(102, 0), 1, TW_WHITE);
    tw_draw_polygon(r.gfx, (tw_vec2[]){{104, -9}, {106, -9}, {106, 9}, {104, 9}}, 4, TW_WHITE);
    tw_draw_triangles(
        r.gfx, &(tw_triangles){
                   (tw_vertex_desc[]){TW_VERTEX({107, -9}), TW_VERTEX({120, 0}), TW_VERTEX({107, 9})}, 3});
    assert_frame(&r, "rg.gr.rg");
    close_rig(&r);
}

TEST(a_uniform_may_change_between_draws_on_any_layer_and_is_zero_in_the_next_frame) {
    const rig r = open_gl(4, 1, "uniform vec3 color;\n" SHADE("vec4(color, 1.0)"));
    tw_set_uniform_color(r.gfx, r.shader, "color", color_of('r'));
    tw_set_shader(r.gfx, r.shader);
    tw_set_layer(r.gfx, 5);
    dot(&r, 0);
    tw_set_layer(r.gfx, 0);
    tw_set_uniform_floats(r.gfx, r.shader, "color", (float[]){0, 1, 0}, 3);
    dot(&r, 1);
    tw_begin_target(r.gfx, &TW_TARGET());
    tw_set_screen(r.gfx);
    dot(&r, 3);
    tw_set_uniform_color(r.gfx, r.shader, "color", color_of('b'));
    const tw_sheet unshaded = tw_end_target(r.gfx);
    dot(&r, 2);
    tw_set_shader(r.gfx, TW_NO_SHADER);
    tw_cover_canvas(r.gfx, &TW_SPRITE(unshaded));
    assert_frame(&r, "rgbw");
    assert_shaded_dot(&r, ".");
    assert_warned(0, "");
    close_rig(&r);
}

TEST(every_type_of_uniform_arrives) {
    const rig r = open_gl(
        1, 1,
        "uniform float f, fs[3]; uniform int i; uniform bool b; uniform vec2 v, vs[2];\n"
        "uniform vec3 cs[3]; uniform vec4 c; uniform mat2 m2; uniform mat3 m3; uniform mat4 m4;\n" SHADE(
            "f == 1.5 && fs[1] == 2.0 && fs[2] == 0.0 && i == -7 && b && v == vec2(3, 4) && vs[1] == vec2(7, "
            "8) && "
            "cs[1] == vec3(0, 0, 1) && cs[2] == vec3(0) && c == vec4(1, 1, 0, 1) && m2[1][0] == 3.0 && "
            "m3[2][1] == 8.0 && m4[3][2] == 15.0 ? " GREEN " : " RED));
    const float counting[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    tw_set_uniform(r.gfx, r.shader, "f", 1.5f);
    tw_set_uniform_floats(r.gfx, r.shader, "fs", counting, 2);
    tw_set_uniform(r.gfx, r.shader, "i", -7);
    tw_set_uniform(r.gfx, r.shader, "b", true);
    tw_set_uniform_vec2(r.gfx, r.shader, "v", tw_v2(3, 4));
    tw_set_uniform_vec2s(r.gfx, r.shader, "vs", (tw_vec2[]){{5, 6}, {7, 8}}, 2);
    tw_set_uniform_colors(r.gfx, r.shader, "cs", (tw_color[]){color_of('r'), color_of('b')}, 2);
    tw_set_uniform_color(r.gfx, r.shader, "c", color_of('y'));
    tw_set_uniform_floats(r.gfx, r.shader, "m2", counting, 4);
    tw_set_uniform_floats(r.gfx, r.shader, "m3", counting, 9);
    tw_set_uniform_floats(r.gfx, r.shader, "m4", counting, 16);
    assert_shaded_dot(&r, "g");
    assert_warned(0, "");
    close_rig(&r);
}

TEST(a_further_texture_is_one_frame_or_a_target_with_its_own_wrap) {
    const rig r = open_gl(4, 2,
                          "uniform sampler2D first, second;\n" SHADE(
                              "texture(first, uv * vec2(2.0, 1.0)) + tw_sample(second, uv)"));
    const tw_sheet sheet = studio_add_letters(r.room, "rg b.", TW_FILTER_NEAREST);
    const char *const pictures[] = {"rgrg b.b.", "yggg b...", "rgyg b.b."};
    for (int frame = 0; frame < 3; frame++) {
        if (frame > 0) {
            tw_begin_target(r.gfx, &TW_TARGET());
            tw_set_screen(r.gfx);
            tw_draw_rect(r.gfx, (tw_rect){frame == 1 ? 0 : 2, 0, 1, 1}, color_of('g'));
            tw_set_uniform_texture(r.gfx, r.shader, "second", &(tw_texture){tw_end_target(r.gfx)});
        }
        tw_set_uniform_texture(r.gfx, r.shader, "first",
                               &(tw_texture){sheet, .wrap = frame == 1 ? TW_WRAP_CLAMP : TW_WRAP_REPEAT});
        tw_set_shader(r.gfx, r.shader);
        tw_draw_rect(r.gfx, (tw_rect){0, 0, 4, 2}, TW_WHITE);
        assert_frame(&r, pictures[frame]);
    }
    close_rig(&r);
}

TEST(a_screen_shader_sees_the_whole_frame_at_the_resolution_of_the_window) {
    const rig r =
        open_rig((studio_desc){2, 2, 6, 4, .gl = true, .pixel_perfect = true},
                 "uniform vec4 corner;\n" SHADE(
                     "tw_pixel == tw_resolution - 0.5 ? corner : tw_sample(vec2(1.0 - uv.x, uv.y))"));
    tw_set_screen_shader(r.gfx, r.shader);
    tw_gfx_next_pass(r.gfx);
    tw_set_screen(r.gfx);
    dot(&r, 0);
    tw_set_uniform_color(r.gfx, r.shader, "corner", color_of('g'));
    assert_frame(&r, "...ww. ...ww. ...... ....g.");
    dot(&r, 0);
    assert_frame(&r, ".ww... .ww... ...... ......");
    close_rig(&r);
}

TEST(a_saved_file_takes_over_and_a_broken_one_leaves_the_last_good_version) {
    const rig r = open_gl(1, 1, SHADE(RED));
    assert_shaded_dot(&r, "r");
    assert_true(save(&r, "/* Two\n   lines. */\n" SHADE("gren"), NULL));
    assert_shaded_dot(&r, "r");
    assert_shaded_dot(&r, "r");
    assert_warned(1, "my effect.glsl:4: ");
    tw_error error;
    assert_false(save(&r, "", &error));
    assert_contains(error.message, "my effect.glsl:1: it needs the function");
    assert_true(save(&r, SHADE(GREEN), NULL));
    assert_shaded_dot(&r, "g");
    assert_warned(0, "");
    close_rig(&r);
}

TEST(a_mistake_is_told_once_with_its_line_and_things_are_drawn_without_the_effect) {
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf// One\r\n\r\nvec4 shade(vec2 uv) {\r\n  return vec4(nothing);\r\n}\r\n",
         "glsl:4: `nothing' undeclared"},
        {"vec4 shade(vec2 uv) {\n  return vec4(1.0);\n\n", "glsl:2: "},
        {"\n\n#error not yet\n" SHADE(RED), "glsl:3: "},
        {"vec4 shade(vec2 uv) {\n  float only_on_desktops = 1;\n  return vec4(1.0);\n}", "glsl:2: "},
        {"\nvoid main() {}\n", "glsl:2: a shader has no main"},
        {SHADE(RED) "/* open", "glsl:4: this comment never ends"},
        {SHADE("vec4(\xe2\x88\x92"
               "1.0)"),
         "glsl:2: GLSL allows \"\xe2\x88\x92\" only in a comment"},
        {"\nuniform ivec2 cell;\n" SHADE("vec4(cell, cell)"), "glsl:2: the uniform \"cell\" can't be set"},
        {"vec4 shade(vec3 uv) { return vec4(1.0); }", "my effect.glsl:"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        const rig r = open_gl(1, 1, cases[i][0]);
        tw_set_screen_shader(r.gfx, r.shader);
        assert_shaded_dot(&r, "w");
        assert_shaded_dot(&r, "w");
        assert_warned(1, cases[i][1]);
        close_rig(&r);
    }
}

TEST(a_file_may_have_a_version_any_comment_and_the_names_that_the_renderer_uses) {
    const rig r = open_gl(
        1, 1,
        "\xef\xbb\xbf#version 330 core\r\nprecision mediump float; // na\xc3\xafve main \\\r\n"
        "#define x y\r\n#define SHARED 1\r\nconst float TAU = 6.28;\xc2\xa0uniform vec4 tint, frame, view, "
        "picture, frames;\r\n"
        "vec4 pixel, result, ruler, color, bounds; float turn(vec2 a, vec2 b) { return 0.0; }\r\n" SHADE(
            GREEN " + tint + frame + view + picture + frames"));
    assert_shaded_dot(&r, "g");
    assert_warned(0, "");
    close_rig(&r);
}

TEST(a_wrong_name_or_type_is_told_once_but_a_uniform_that_is_never_read_is_no_mistake) {
    const rig r = open_gl(1, 1, "uniform float spare;\nuniform vec2 shift;\n" SHADE(GREEN " + shift.xyxy"));
    for (int frame = 0; frame < 3; frame++) {
        tw_set_uniform(r.gfx, r.shader, "spare", 1);
        tw_set_uniform(r.gfx, r.shader, "uv", 1);
        assert_shaded_dot(&r, "g");
    }
    assert_warned(1, "my effect.glsl: it has no uniform \"uv\"; it uses shift");
    for (int frame = 0; frame < 3; frame++) {
        tw_set_uniform(r.gfx, r.shader, "shift", 1);
        assert_shaded_dot(&r, "g");
    }
    assert_warned(1,
                  "my effect.glsl:2: the uniform \"shift\" is of type vec2, but the game gives it 1 number");
    close_rig(&r);
}

TEST(a_missing_file_is_told_once_and_a_lost_context_is_survived) {
    const rig r = open_gl(2, 1, SHADE(GREEN));
    for (int frame = 0; frame < 2; frame++) {
        tw_set_shader(r.gfx, tw_shader_named(r.gfx, "absent.glsl"));
        dot(&r, 1);
        assert_shaded_dot(&r, "gw");
        r.room->renderer->destroy(r.room->renderer);
        r.room->renderer = tw_renderer_create_gl(r.room->backend, NULL);
    }
    assert_warned(1, "absent.glsl");
    close_rig(&r);
}

TEST(the_software_renderer_draws_without_the_effect_and_says_so_once) {
    const rig r = open_rig((studio_desc){.width = 1, .height = 1}, SHADE(RED));
    for (int frame = 0; frame < 3; frame++) {
        tw_set_screen_shader(r.gfx, r.shader);
        assert_shaded_dot(&r, "w");
    }
    assert_warned(1, "my effect.glsl: the software renderer draws without shaders");
    close_rig(&r);
}

TEST(a_steady_frame_of_shaders_targets_and_triangles_allocates_nothing) {
    for (int gl = 0; gl < 2; gl++) {
        const rig r = open_rig((studio_desc){.width = 8, .height = 8, .gl = gl},
                               "uniform sampler2D other;\n" SHADE("texture(other, uv)"));
        uint64_t after_first = 0;
        for (int frame = 0; frame < 4; frame++) {
            tw_begin_target(r.gfx, &TW_TARGET());
            tw_draw_triangles(
                r.gfx, &(tw_triangles){
                           (tw_vertex_desc[]){TW_VERTEX({0, 0}), TW_VERTEX({4, 0}), TW_VERTEX({0, 4})}, 3});
            tw_set_uniform_texture(r.gfx, r.shader, "other", &(tw_texture){tw_end_target(r.gfx)});
            tw_set_screen_shader(r.gfx, tw_shader_named(r.gfx, "my effect.glsl"));
            assert_true(r.room->renderer->draw(r.room->renderer, tw_gfx_end(r.gfx), NULL, NULL));
            begin_frame(&r);
            after_first = frame == 0 ? tw_memory_used().allocations : after_first;
        }
        assert_int_equal(tw_memory_used().allocations, after_first);
        close_rig(&r);
    }
}

TEST(each_driver_s_log_is_put_in_the_author_s_lines) {
    static const char *const cases[][2] = {
        {"0:101(3): warning: unused\n0:112(5): error: `x' undeclared\n0:113(1): error: more\n",
         "a.glsl:12: `x' undeclared"},
        {"0:103(1): preprocessor error: #error no\n", "a.glsl:3: #error no"},
        {"WARNING: 0:101: 'a' : odd\nERROR: 0:112: 'x' : undeclared identifier\n",
         "a.glsl:12: 'x' : undeclared identifier"},
        {"0(101) : warning C7050: odd\n0(112) : error C1008: undefined variable \"x\"\n",
         "a.glsl:12: undefined variable \"x\""},
        {"error: too many uniforms\n", "a.glsl: too many uniforms"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_error error;
        tw_shader_explain(cases[i][0], "a.glsl", 100, &error);
        assert_string_equal(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_sprite_is_sampled_in_its_own_frame_and_then_tinted),
        SCRATCH_TEST(colours_go_in_and_out_with_straight_alpha),
        SCRATCH_TEST(shapes_and_triangles_are_shaded_too_and_know_their_place_in_the_world),
        SCRATCH_TEST(a_uniform_may_change_between_draws_on_any_layer_and_is_zero_in_the_next_frame),
        SCRATCH_TEST(every_type_of_uniform_arrives),
        SCRATCH_TEST(a_further_texture_is_one_frame_or_a_target_with_its_own_wrap),
        SCRATCH_TEST(a_screen_shader_sees_the_whole_frame_at_the_resolution_of_the_window),
        SCRATCH_TEST(a_saved_file_takes_over_and_a_broken_one_leaves_the_last_good_version),
        SCRATCH_TEST(a_mistake_is_told_once_with_its_line_and_things_are_drawn_without_the_effect),
        SCRATCH_TEST(a_file_may_have_a_version_any_comment_and_the_names_that_the_renderer_uses),
        SCRATCH_TEST(a_wrong_name_or_type_is_told_once_but_a_uniform_that_is_never_read_is_no_mistake),
        SCRATCH_TEST(a_missing_file_is_told_once_and_a_lost_context_is_survived),
        SCRATCH_TEST(the_software_renderer_draws_without_the_effect_and_says_so_once),
        SCRATCH_TEST(a_steady_frame_of_shaders_targets_and_triangles_allocates_nothing),
        SCRATCH_TEST(each_driver_s_log_is_put_in_the_author_s_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
