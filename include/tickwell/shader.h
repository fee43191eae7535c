/* A shader is a file of GLSL in assets/ that gives each pixel its colour, on the desktop and the web alike:
 *
 *     uniform float amount;
 *
 *     vec4 shade(vec2 uv) {
 *         return tw_sample(uv + vec2(sin(uv.y * 20.0 + tw_time) * amount, 0.0));
 *     }
 *
 * The game draws with it:
 *
 *     tw_shader ripple = tw_shader_named(gfx, "ripple.glsl");
 *     tw_set_uniform(gfx, ripple, "amount", 0.05f);
 *     tw_set_shader(gfx, ripple);
 *     tw_draw_sprite(gfx, &ghost);
 *     tw_set_shader(gfx, TW_NO_SHADER);
 *
 * docs/shaders.md lists what the file may use. The software renderer draws without the effect. */
#ifndef TICKWELL_SHADER_H
#define TICKWELL_SHADER_H

#include <tickwell/triangles.h>

TW_BEGIN_DECLS

/** Valid as long as the game runs, but not for state. Zero is none. */
typedef struct tw_shader {
    uint32_t index;
} tw_shader;

#ifdef __cplusplus
#define TW_NO_SHADER (tw_shader{0})
#else
#define TW_NO_SHADER ((tw_shader){0})
#endif

/** A file that is missing or has a mistake gets one warning. Its last good version then draws, or none. */
tw_shader tw_shader_named(tw_gfx *gfx, const char *path);

/** Shades the sprites, text, shapes and triangles that follow. Like the camera, it stays until it is set
 * again, and starts afresh for each scene's `draw`. */
void tw_set_shader(tw_gfx *gfx, tw_shader shader);
/** Shades this frame's finished picture, at the window's resolution, with the uniforms that the shader has
 * when the frame ends. */
void tw_set_screen_shader(tw_gfx *gfx, tw_shader shader);

/* A uniform holds for what is drawn after it is set, and is zero again in the next frame. A name or type that
 * does not match the file gets one warning. */

/** For a float, an int or a bool. */
void tw_set_uniform(tw_gfx *gfx, tw_shader shader, const char *name, float value);
void tw_set_uniform_vec2(tw_gfx *gfx, tw_shader shader, const char *name, tw_vec2 value);
/** For a vec4 or a vec3, from 0 to 1. */
void tw_set_uniform_color(tw_gfx *gfx, tw_shader shader, const char *name, tw_color value);

/* These copy `count` values to the start of an array, and leave the rest of it zero. */

/** Also for a vector, a matrix (column by column) or an array of them: `count` is of floats. */
void tw_set_uniform_floats(tw_gfx *gfx, tw_shader shader, const char *name, const float *values, int count);
void tw_set_uniform_vec2s(tw_gfx *gfx, tw_shader shader, const char *name, const tw_vec2 *values, int count);
void tw_set_uniform_colors(tw_gfx *gfx, tw_shader shader, const char *name, const tw_color *values,
                           int count);

typedef struct tw_texture {
    tw_sheet sheet; /**< A picture or a target. None is clear. */
    int frame;
    tw_wrap_mode wrap;
} tw_texture;

/** For a sampler2D, which then holds just that frame. */
void tw_set_uniform_texture(tw_gfx *gfx, tw_shader shader, const char *name, const tw_texture *texture);

TW_END_DECLS

#endif
