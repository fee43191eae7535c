#include "render/shader/program.h"

#include "render/gl/sampling.h"

#define ES_VERSION "#version 300 es\n"

/* What the renderer's sources declare outside functions. Each gets a prefix there, so that an author may use
 * the plain name. The author's code comes last, so that its macros can't reach the renderer's. */
static const char *const OWN_NAMES[] = {"TAU",       "MAX_ANGLE",   "PIXEL_TIE",
                                        "TEXEL_TIE", "FARTHEST",    "TABLE_WIDTH",
                                        "view",      "turn",        "cross2",
                                        "picture",   "frames",      "result",
                                        "pixel",     "inside",      "start_flash_linear",
                                        "to_texels", "frame",       "tint",
                                        "ruler",     "middle_axis", "reach_radius_rim",
                                        "color",     "hub_along",   "from_to",
                                        "bounds",    "is_past",     "linear_wrap",
                                        "spot"};

/* clang-format off */
static const char BEFORE_SOURCE[] =
    "#define SHADED(plain, uv, area, is_linear, wrap) tw_shade(uv, area, is_linear, wrap)\n"
    "#define SHADED_SCREEN(plain) tw_shade_screen()\n";

/* An area with no size stands for plain white, and one with a negative height for the screen, which is upside
 * down. One that is enlarged by a fraction is blended only at the seams between its pixels. */
static const char LIBRARY[] =
    TW_GL_SAMPLING
    "uniform vec4 " TW_UNIFORM_INPUTS ";\n"
    "float tw_time;\n"
    "vec2 tw_resolution, tw_pixel, tw_position, tw_size;\n"
    "vec4 tw_area;\n"
    "bool tw_is_linear;\n"
    "int tw_wrap;\n"
    "vec4 tw_straight(vec4 texel) { return texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : vec4(0.0); }\n"
    "vec4 tw_sample(vec2 uv) {\n"
    "    if (tw_area.z == 0.0) return vec4(1.0);\n"
    "    if (tw_area.w < 0.0 && tw_inputs.w != 0.0) {\n"
    "        vec2 seam = floor(uv * tw_size + 0.5), times = max(tw_resolution / tw_size, 1.0);\n"
    "        uv = (seam + clamp((uv * tw_size - seam) * times, -0.5, 0.5)) / tw_size;\n"
    "        return tw_straight(tw_read_frame(vec2(uv.x, 1.0 - uv.y), abs(tw_area), true, 0));\n"
    "    }\n"
    "    if (tw_area.w < 0.0) uv.y = 1.0 - uv.y - (tw_is_linear ? 0.0 : 2.0 * TEXEL_TIE / tw_size.y);\n"
    "    return tw_straight(tw_read_frame(uv, abs(tw_area), tw_is_linear, tw_wrap));\n"
    "}\n"
    "vec4 tw_sample(highp sampler2D other, vec2 uv) { return tw_straight(textureLod(other, uv, 0.0)); }\n"
    "vec4 shade(vec2 uv);\n"
    "vec4 tw_shade(vec2 uv, vec4 area, bool is_linear, int wrap) {\n"
    "    tw_time = tw_inputs.x;\n"
    "    tw_resolution = view[2].xy;\n"
    "    tw_pixel = pixel();\n"
    "    tw_position = view[0].xy + (area.w < 0.0 ? tw_pixel / tw_inputs.y :\n"
    "        turn(tw_pixel - view[1].xy, vec2(view[0].z, -view[0].w) / dot(view[0].zw, view[0].zw)));\n"
    "    tw_size = max(abs(area.zw), 1.0);\n"
    "    tw_area = area;\n"
    "    tw_is_linear = is_linear;\n"
    "    tw_wrap = wrap;\n"
    "    vec4 shaded = clamp(shade(uv), 0.0, 1.0);\n"
    "    return vec4(shaded.rgb * shaded.a, shaded.a);\n"
    "}\n"
    "vec4 tw_shade_screen() {\n"
    "    vec2 size = vec2(textureSize(picture, 0));\n"
    "    return tw_shade(pixel() / view[2].xy, vec4(0.0, 0.0, size.x, -size.y), tw_inputs.z != 0.0, 0);\n"
    "}\n";

static const char AFTER_SOURCE[] =
    "#undef SHARED\n"
    "#undef SHADED\n"
    "#undef SHADED_SCREEN\n"
    "#undef PIXEL_PERFECT\n"
    "precision highp sampler2D;\n";
/* clang-format on */

bool tw_gl_takes_es(const tw_gl *gl) {
    const char *text = ES_VERSION "void main() { gl_Position = vec4(0.0); }\n";
    const unsigned program = gl->CreateProgram();
    char log[1];
    const bool is_compiled = tw_gl_attach(gl, program, GL_VERTEX_SHADER, &text, 1, log, sizeof log);
    gl->DeleteProgram(program);
    return is_compiled;
}

static void write_stage(tw_buffer *text, bool as_es, const tw_gl_source *source, bool is_vertex) {
    tw_buffer_print(text, "%s%s", as_es ? ES_VERSION : "#version 330 core\n", BEFORE_SOURCE);
    for (int i = 0; i < TW_COUNT(OWN_NAMES); i++) {
        tw_buffer_print(text, "#define %s tw_own_%s\n", OWN_NAMES[i], OWN_NAMES[i]);
    }
    tw_buffer_print(text, "%s%s%s%s%s", tw_gl_common, is_vertex ? tw_gl_vertex_common : tw_gl_fragment_common,
                    is_vertex ? "" : LIBRARY, source->shared, is_vertex ? source->vertex : source->fragment);
    for (int i = 0; i < TW_COUNT(OWN_NAMES); i++) {
        tw_buffer_print(text, "#undef %s\n", OWN_NAMES[i]);
    }
    tw_buffer_print(text, "%s", AFTER_SOURCE);
}

static int count_lines(const tw_buffer *text) {
    int lines = 0;
    for (size_t i = 0; i < text->size; i++) {
        lines += text->bytes[i] == '\n';
    }
    return lines;
}

unsigned tw_shader_program_create(const tw_gl *gl, bool as_es, const tw_gl_source *source, const char *path,
                                  const tw_shader_file *file, tw_error *error) {
    tw_buffer vertex = {0};
    tw_buffer fragment = {0};
    write_stage(&vertex, as_es, source, true);
    write_stage(&fragment, as_es, source, false);
    /* Drivers don't agree on what #line means, so lines are counted here. */
    const int lines_before = count_lines(&fragment);
    /* Without the last line feed, what is missing at the end is missing on a line that the file has. */
    size_t size = file->code.size;
    while (size > 0 && file->code.bytes[size - 1] <= ' ') {
        size--;
    }
    tw_buffer_append(&fragment, file->code.bytes, size);
    const char *texts[] = {(const char *)vertex.bytes, (const char *)fragment.bytes};
    char log[4096] = "not enough memory to compile it";
    const unsigned program = gl->CreateProgram();
    const bool is_made = !vertex.failed && !fragment.failed &&
                         tw_gl_attach(gl, program, GL_VERTEX_SHADER, &texts[0], 1, log, sizeof log) &&
                         tw_gl_attach(gl, program, GL_FRAGMENT_SHADER, &texts[1], 1, log, sizeof log) &&
                         tw_gl_link(gl, program, log, sizeof log);
    tw_buffer_free(&fragment);
    tw_buffer_free(&vertex);
    if (is_made) {
        return program;
    }
    gl->DeleteProgram(program);
    *error = (tw_error){0};
    if (log[0] != '\0') {
        tw_shader_explain(log, path, lines_before, error);
    }
    return 0;
}
