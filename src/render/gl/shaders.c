/* These follow soft/plan.c and soft/shapes.c step by step: change both together. Fragments work from their
 * own place, not from interpolated values, whose precision differs from card to card.
 *
 * SHADED marks where a game's shader gives the colour instead. A name that a fragment stage declares outside
 * a function also belongs in the list in shader/program.c. */
#include "render/gl/shaders.h"

#include "draw/turn.h"
#include "render/stage.h"
#include "render/stretch.h"

/* clang-format off */
const char tw_gl_common[] =
    "precision highp float;\n"
    "precision highp int;\n"
    "const float TAU = " TW_GLSL_OF(TW_TAU) ", MAX_ANGLE = " TW_GLSL_OF(TW_MAX_ANGLE) ";\n"
    "const float PIXEL_TIE = " TW_GLSL_OF(TW_PIXEL_TIE) ", TEXEL_TIE = " TW_GLSL_OF(TW_TEXEL_TIE) ";\n"
    "const float FARTHEST = " TW_GLSL_OF(TW_FARTHEST) ";\n"
    "const int TABLE_WIDTH = " TW_GLSL_OF(TW_FRAME_TABLE_WIDTH) ";\n"
    "uniform vec4 view[3];\n"
    "#define PIXEL_PERFECT (view[1].z != 0.0)\n"
    "vec2 turn(vec2 v, vec2 axis) { return vec2(v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x); }\n"
    "float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }\n";

const char tw_gl_vertex_common[] =
    "#define SHARED flat out\n"
    "layout(location = 0) in vec2 corner;\n" /* Each of -1 and 1. */
    "layout(location = 1) in vec4 front;\n"
    "layout(location = 2) in uvec4 back;\n"
    "vec2 to_stage(vec2 point) { return turn(point - view[0].xy, view[0].zw) + view[1].xy; }\n"
    "vec2 shape_point(vec2 point) { return to_stage(point) + (PIXEL_PERFECT ? PIXEL_TIE : 0.0); }\n"
    "bool is_within(vec2 point, float limit) { return abs(point.x) < limit && abs(point.y) < limit; }\n"
    "bool is_near(vec2 point) { return is_within(point, FARTHEST); }\n"
    "vec4 bytes_of(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u); }\n"
    "vec2 axis_at(float angle) {\n"
        "if (angle == 0.0 || !(abs(angle) < MAX_ANGLE)) return vec2(1.0, 0.0);\n"
    /* Some cards' own sine is good to only a thousandth, which would part a large sprite from its place. */
        "float turns = angle * (1.0 / TAU), halves = floor(turns * 2.0 + 0.5);\n"
        "float x = (turns - halves * 0.5) * TAU, q = x * x;\n"
        "vec2 sum = vec2(1.0 / 40320.0, 1.0 / 362880.0) - q * vec2(1.0 / 3628800.0, 1.0 / 39916800.0);\n"
        "sum = vec2(1.0 / 24.0, 1.0 / 120.0) + q * (q * sum - vec2(1.0 / 720.0, 1.0 / 5040.0));\n"
        "sum = 1.0 + q * (q * sum - vec2(0.5, 1.0 / 6.0));\n"
        "return sum * vec2(1.0, x) * (1.0 - 2.0 * mod(halves, 2.0));\n"
    "}\n"
    "void place(vec2 point, bool is_seen) {\n"
        "vec2 across = point / view[2].xy * 2.0 - 1.0;\n"
        "gl_Position = is_seen ? vec4(across.x, -across.y, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);\n"
    "}\n";

const char tw_gl_fragment_common[] =
    "#define SHARED flat in\n"
    "uniform highp sampler2D picture;\n"
    "out vec4 result;\n"
    "vec2 pixel() { return vec2(gl_FragCoord.x - view[2].z, view[2].w - gl_FragCoord.y); }\n"
    "float inside(float depth) { return PIXEL_PERFECT ? float(depth > 0.0) : clamp(depth + 0.5, 0.0, 1.0); }\n";

static const char SPRITE_SHARED[] =
    "SHARED vec4 start_flash_linear, to_texels, frame, tint, ruler;\n";

static const char SPRITE_VERTEX[] =
    "uniform highp isampler2D frames;\n"
    "ivec4 entry(int index) { return texelFetch(frames, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0); }\n"
    "void main() {\n"
        "ivec4 sheet = entry(int(back.w & 0xffffu));\n"
        "uint count = uint(sheet.y), flags = back.w >> 24;\n"
        "frame = vec4(entry(sheet.x + int(back.z < 0x80000000u ? back.z % count : count - 1u - ~back.z % count)));\n"
        "vec4 color = bytes_of(back.y);\n"
        "float flash = floor(bytes_of(back.w).z * color.a / 255.0 + 0.5);\n"
        "tint = vec4(floor(color.rgb * (color.a - flash) / 255.0 + 0.5), (flags & 4u) != 0u ? 0.0 : color.a) / 255.0;\n"
        "vec2 scale = front.zw;\n"
        "bool is_transposed = (flags & 8u) != 0u;\n"
        "vec2 reach = (is_transposed ? frame.wz : frame.zw) * 0.5 * scale * (1.0 - vec2(flags << 1 & 2u, flags & 2u));\n"
        "float angle = uintBitsToFloat(back.x);\n"
        "vec2 start, across, down;\n"
        "ruler = vec4(0.0);\n"
        "if ((back.x & 0x7fffffffu) == 0u && view[0].w == 0.0) {\n"
            "vec4 ends = vec4(to_stage(front.xy - reach), to_stage(front.xy + reach));\n"
            "bool is_finite = is_within(ends.xy, 3.4e38) && is_within(ends.zw, 3.4e38);\n"
            "ends = clamp(ends, -FARTHEST, FARTHEST);\n"
            "vec4 whole = floor(ends + (0.5 + PIXEL_TIE));\n"
            "if ((flags & 16u) != 0u) ends += PIXEL_TIE;\n"
            "else if (sheet.z == 0 || PIXEL_PERFECT) ends = whole;\n"
    /* Tiles that interlock are placed in the world's texels, which each fragment then finds in the same way. */
            "vec2 size = abs(scale), edge = (front.xy - abs(reach)) / size, first = floor(edge + 0.5);\n"
            "vec2 rate = 1.0 / (view[0].z * size), camera = view[0].xy / size;\n"
            "if ((flags & 16u) != 0u && sheet.z == 0 && is_within(edge - first, 1.0 / 256.0) &&\n"
                "min(rate.x, rate.y) > 1.0 / 256.0 && is_within(rate, 256.0) && is_near(view[1].xy)) {\n"
                "vec2 middle = first - floor(camera) + abs(reach) / size;\n"
                "ruler = vec4(rate, fract(camera) + TEXEL_TIE - PIXEL_TIE * rate);\n"
                "ends = floor(vec4(middle - reach / size, middle + reach / size) + 0.5);\n"
                "whole += vec4(-sign(reach), sign(reach));\n"
            "}\n"
            "start = ends.xy;\n"
            "across = vec2(ends.z - ends.x, 0.0);\n"
            "down = vec2(0.0, ends.w - ends.y);\n"
            "place(clamp(mix(whole.xy, whole.zw, corner * 0.5 + 0.5), vec2(0.0), view[2].xy), is_finite);\n"
        "} else {\n"
            "vec2 axis = axis_at(angle);\n"
            "start = to_stage(front.xy - turn(reach, axis)) + PIXEL_TIE;\n"
            "across = turn(axis, view[0].zw) * (2.0 * reach.x);\n"
            "down = turn(vec2(-axis.y, axis.x), view[0].zw) * (2.0 * reach.y);\n"
            "place(to_stage(front.xy + turn(reach * corner, axis)) + PIXEL_TIE,\n"
                  "is_near(start) && is_near(start + across) && is_near(start + down) &&\n"
                  "is_near(start + across + down));\n"
        "}\n"
        "if (is_transposed) { vec2 other = across; across = down; down = other; }\n"
        "to_texels = vec4(down.y, -down.x, -across.y, across.x) * frame.zzww / cross2(across, down);\n"
        "start_flash_linear = vec4(start, flash / 255.0, float(sheet.z));\n"
    "}\n";

static const char SPRITE_FRAGMENT[] =
    "void main() {\n"
        "bool is_ruled = ruler.x != 0.0;\n"
        "vec2 here = is_ruled ? floor((pixel() - view[1].xy) * ruler.xy + ruler.zw) + 0.5 : pixel();\n"
        "vec2 offset = here - start_flash_linear.xy;\n"
        "vec2 at = vec2(dot(offset, to_texels.xy), dot(offset, to_texels.zw));\n"
        "bool is_outside = is_ruled && (min(at.x, at.y) < 0.0 || at.x > frame.z || at.y > frame.w);\n"
        "bool is_linear = start_flash_linear.w != 0.0;\n"
        "vec2 uv = at / frame.zw;\n"
        "at = frame.xy + clamp(is_linear ? at : floor(at + TEXEL_TIE) + 0.5, vec2(0.5), frame.zw - 0.5);\n"
        "vec4 texel = is_linear ? textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0)\n"
                               ": texelFetch(picture, ivec2(at), 0);\n"
        "texel = SHADED(texel, uv, frame, is_linear, 0);\n"
        "result = is_outside ? vec4(0.0) : texel * tint + vec4(vec3(texel.a * start_flash_linear.z), 0.0);\n"
    "}\n";

static const char BOX_SHARED[] =
    "SHARED vec4 middle_axis, reach_radius_rim, color;\n";

static const char BOX_VERTEX[] =
    "void main() {\n"
        "float zoom = length(view[0].zw);\n"
        "vec2 middle = shape_point(front.xy), axis = turn(axis_at(uintBitsToFloat(back.x)), view[0].zw / zoom);\n"
        "middle_axis = vec4(middle, axis);\n"
        "reach_radius_rim = vec4(front.zw, uintBitsToFloat(back.zw)) * zoom;\n"
        "color = bytes_of(back.y) / 255.0;\n"
        "vec2 reach = reach_radius_rim.xy;\n"
        "place(middle + turn((reach + 1.0) * corner, axis), is_near(middle) && is_near(reach));\n"
    "}\n";

static const char BOX_FRAGMENT[] =
    "void main() {\n"
        "vec2 local = turn(pixel() - middle_axis.xy, vec2(middle_axis.z, -middle_axis.w));\n"
        "vec2 beyond = abs(local) - reach_radius_rim.xy + reach_radius_rim.z;\n"
        "bool in_corner = beyond.x > 0.0 && beyond.y > 0.0;\n"
        "float depth = reach_radius_rim.z - (in_corner ? length(beyond) : max(beyond.x, beyond.y));\n"
        "vec4 paint = color * SHADED(1.0, local / reach_radius_rim.xy * 0.5 + 0.5, vec4(0.0), false, 0);\n"
        "result = paint * (inside(depth) - inside(depth - reach_radius_rim.w));\n"
    "}\n";

static const char WEDGE_SHARED[] =
    "SHARED vec4 hub_along, from_to, bounds, color;\n";

/* Its quad is the box round it that lies along its outer edge, so that a thin wedge costs few fragments. */
static const char WEDGE_VERTEX[] =
    "void main() {\n"
        "vec2 hub = shape_point(front.xy), from = shape_point(front.zw), to = shape_point(uintBitsToFloat(back.xy));\n"
        "if (fract(hub.x) == 0.5) hub.x += PIXEL_TIE;\n"
        "vec2 along = normalize(to - from), inward = vec2(-along.y, along.x);\n"
        "hub_along = vec4(hub, along);\n"
        "from_to = vec4(from, to);\n"
        "bounds = vec4(min(hub, min(from, to)) - 0.5, max(hub, max(from, to)) + 0.5);\n"
        "color = bytes_of(back.z) / 255.0;\n"
        "vec2 tip = vec2(dot(hub - from, along), dot(hub - from, inward));\n"
        "float x = corner.x < 0.0 ? min(tip.x, 0.0) - 2.0 : max(tip.x, distance(to, from)) + 2.0;\n"
        "place(from + along * x + inward * (corner.y < 0.0 ? -1.0 : tip.y + 1.0),\n"
              "is_near(hub) && is_near(from) && is_near(to) && cross2(from - hub, to - hub) > 0.0);\n"
    "}\n";

/* Comparing two products, not their difference with zero, leaves a compiler nothing to fuse: neighbours must
 * agree on the spoke that they share. */
static const char WEDGE_FRAGMENT[] =
    "bool is_past(vec2 spoke, vec2 point) { return spoke.x * point.y >= spoke.y * point.x; }\n"
    "void main() {\n"
        "vec2 point = pixel(), hub = hub_along.xy;\n"
        "bool is_ours = is_past(from_to.xy - hub, point - hub) && !is_past(from_to.zw - hub, point - hub) &&\n"
                       "all(greaterThan(point, bounds.xy)) && all(lessThanEqual(point, bounds.zw));\n"
        "vec4 paint = color * SHADED(1.0, point / view[2].xy, vec4(0.0), false, 0);\n"
        "result = is_ours ? paint * inside(cross2(hub_along.zw, point - from_to.xy)) : vec4(0.0);\n"
    "}\n";

static const char ENLARGE_VERTEX[] =
    "void main() { gl_Position = vec4(corner, 0.0, 1.0); }\n";

/* The first branch gives what the second would, sooner. The second follows render/stretch.c. */
static const char ENLARGE_FRAGMENT[] =
    "vec4 tw_stretched() {\n"
        "ivec2 size = textureSize(picture, 0), shown = ivec2(view[2].xy), start = ivec2(pixel()) * size;\n"
        "if (shown % size == ivec2(0)) {\n"
            "return texelFetch(picture, ivec2(start.x / shown.x, size.y - 1 - start.y / shown.y), 0);\n"
        "}\n"
        "ivec2 span = min(size, (" TW_GLSL_OF(TW_MOST_TAPS) " - 1) * shown);\n"
        "start += (size - span) / 2;\n"
        "ivec2 end = start + span, first = start / shown, last = (end - 1) / shown;\n"
        "vec4 sum = vec4(0.0);\n"
        "for (int y = first.y; y <= last.y; y++) {\n"
            "for (int x = first.x; x <= last.x; x++) {\n"
                "vec2 part = vec2(min(ivec2(x + 1, y + 1) * shown, end) - max(ivec2(x, y) * shown, start));\n"
                "sum += part.x * part.y * texelFetch(picture, ivec2(x, size.y - 1 - y), 0);\n"
            "}\n"
        "}\n"
        "return sum / (float(span.x) * float(span.y));\n"
    "}\n"
    "void main() { result = vec4(SHADED_SCREEN(tw_stretched()).rgb, 1.0); }\n";

static const char UNSHADED[] =
    "#define SHADED(plain, uv, area, is_linear, wrap) plain\n"
    "#define SHADED_SCREEN(plain) plain\n";
/* clang-format on */

const tw_gl_source tw_gl_sources[TW_PROGRAM_COUNT] = {
    [TW_ITEM_SPRITE] = {SPRITE_SHARED, SPRITE_VERTEX, SPRITE_FRAGMENT},
    [TW_ITEM_BOX] = {BOX_SHARED, BOX_VERTEX, BOX_FRAGMENT},
    [TW_ITEM_WEDGE] = {WEDGE_SHARED, WEDGE_VERTEX, WEDGE_FRAGMENT},
    [TW_PROGRAM_ENLARGE] = {"", ENLARGE_VERTEX, ENLARGE_FRAGMENT}};

bool tw_gl_attach(const tw_gl *gl, unsigned program, unsigned type, const char *const *parts, int count,
                  char *log, int log_size) {
    const unsigned shader = gl->CreateShader(type);
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    int compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        log[0] = '\0';
        gl->GetShaderInfoLog(shader, log_size, NULL, log);
    }
    gl->DeleteShader(shader);
    return compiled != 0;
}

bool tw_gl_link(const tw_gl *gl, unsigned program, char *log, int log_size) {
    int linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        log[0] = '\0';
        gl->GetProgramInfoLog(program, log_size, NULL, log);
    }
    return linked != 0;
}

bool tw_gl_program_create(const tw_gl *gl, const tw_gl_source *source, tw_gl_program *program,
                          tw_error *error) {
    const char *version = gl->is_es ? "#version 300 es\n" : "#version 330 core\n";
    const char *vertex[] = {version, tw_gl_common, tw_gl_vertex_common, source->shared, source->vertex};
    const char *fragment[] = {version,        UNSHADED,        tw_gl_common, tw_gl_fragment_common,
                              source->shared, source->fragment};
    char log[400];
    program->source = source;
    program->id = gl->CreateProgram();
    if (!tw_gl_attach(gl, program->id, GL_VERTEX_SHADER, vertex, TW_COUNT(vertex), log, sizeof log) ||
        !tw_gl_attach(gl, program->id, GL_FRAGMENT_SHADER, fragment, TW_COUNT(fragment), log, sizeof log) ||
        !tw_gl_link(gl, program->id, log, sizeof log)) {
        return tw_fail(error, "The graphics driver refused a shader: %s", log);
    }
    program->view = gl->GetUniformLocation(program->id, "view");
    if (source->vertex == SPRITE_VERTEX) {
        gl->UseProgram(program->id);
        gl->Uniform1i(gl->GetUniformLocation(program->id, "frames"), TW_UNIT_FRAMES);
    }
    return true;
}
