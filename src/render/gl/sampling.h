/* GLSL that reads one frame of a page as if it were a texture by itself, which the card's own wrapping can't.
 * The source may hold it twice. triangles_soft.c follows it step by step: change both together. */
#ifndef TW_RENDER_GL_SAMPLING_H
#define TW_RENDER_GL_SAMPLING_H

/* clang-format off */
#define TW_GL_SAMPLING                                                                                     \
    "#ifndef TW_HAS_SAMPLING\n"                                                                            \
    "#define TW_HAS_SAMPLING\n"                                                                            \
    "vec4 tw_read_texel(vec2 at, vec4 area, int wrap) {\n"                                                 \
    "    vec2 period = wrap == 2 ? 2.0 * area.zw : area.zw;\n"                                             \
    "    if (wrap != 0) at -= period * floor((at + 0.5) / period);\n"                                      \
    "    if (wrap == 2) at = min(at, period - 1.0 - at);\n"                                                \
    "    return texelFetch(picture, ivec2(area.xy + clamp(at, vec2(0.0), area.zw - 1.0)), 0);\n"           \
    "}\n"                                                                                                  \
    "vec4 tw_read_frame(vec2 uv, vec4 area, bool is_linear, int wrap) {\n"                                 \
    "    vec2 at = uv * area.zw;\n"                                                                        \
    "    if (!is_linear) return tw_read_texel(floor(at + TEXEL_TIE), area, wrap);\n"                       \
    "    if (wrap == 0) {\n"                                                                               \
    "        at = area.xy + clamp(at, vec2(0.5), area.zw - 0.5);\n"                                        \
    "        return textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0);\n"                       \
    "    }\n"                                                                                              \
    "    vec2 low = floor(at - 0.5), weight = at - 0.5 - low, right = vec2(1.0, 0.0);\n"                   \
    "    return mix(mix(tw_read_texel(low, area, wrap), tw_read_texel(low + right, area, wrap), weight.x),\n" \
    "               mix(tw_read_texel(low + right.yx, area, wrap), tw_read_texel(low + 1.0, area, wrap),\n" \
    "                   weight.x), weight.y);\n"                                                           \
    "}\n"                                                                                                  \
    "#endif\n"
/* clang-format on */

#endif
