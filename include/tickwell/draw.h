/* Drawing. `draw` runs once a frame, reads state and lists what to show on a canvas of the size that the
 * game declares, which is fitted to the window. It must not change anything.
 *
 * The camera, layer and clip stay until they are set again, and start afresh for each scene's `draw`: the
 * world's origin in the middle of the canvas, layer 0, no clip. */
#ifndef TICKWELL_DRAW_H
#define TICKWELL_DRAW_H

#include <tickwell/desc.h>
#include <tickwell/math.h>
#include <tickwell/sim.h>

TW_BEGIN_DECLS

/** The struct named in TW_GAME, as of the last tick. */
const void *tw_view(const tw_gfx *gfx);
/** The arena's bytes at `offset`, or NULL for none. */
const void *tw_view_at(const tw_gfx *gfx, tw_offset offset);
/** For the calls that only read a simulation, such as tw_tick and tw_pointer. */
const tw_sim *tw_sim_of(const tw_gfx *gfx);

/* Frames fall between ticks. These blend a field of state with its value a tick before, so that motion is
 * even at any refresh rate. Pass the field's own address, not that of a copy. */
tw_vec2 tw_smooth(const tw_gfx *gfx, const tw_vec2 *field);
float tw_smooth_float(const tw_gfx *gfx, const float *field);
/** Turns the short way round. */
float tw_smooth_angle(const tw_gfx *gfx, const float *field);
/** Seconds of play, smoothed likewise. */
double tw_time(const tw_gfx *gfx);
/** The same, but only those of the scene being drawn, so it stands still under a pause menu. A picture that
 * stands still costs almost nothing. */
double tw_scene_time(const tw_gfx *gfx);

/** Zeroed, it is the default camera, so it may live in state. */
typedef struct tw_camera {
    tw_vec2 position; /**< The point of the world in the middle of the viewport. */
    float internal_zoom;
    float angle;
    tw_rect viewport; /**< The part of the canvas to draw in. With none, all zeroes, it has the whole. */
} tw_camera;

/** Canvas units for each unit of the world; 1 until it is set. At zero nothing shows. */
void tw_set_zoom(tw_camera *camera, float zoom);
/** The same among a camera's fields: `&(tw_camera){.position = at, TW_ZOOM(2)}`. */
#define TW_ZOOM(zoom) .internal_zoom = TW_SETTING(zoom)
/** NULL is the default camera. */
float tw_zoom_of(const tw_camera *camera);

/** NULL is the default camera. */
void tw_set_camera(tw_gfx *gfx, const tw_camera *camera);
/** Draws in screen coordinates: canvas units from the top left, like the pointer's. */
void tw_set_screen(tw_gfx *gfx);
/** Higher layers cover lower ones, and within a layer later calls cover earlier ones. An overlay scene
 * covers every layer of the scenes below. */
void tw_set_layer(tw_gfx *gfx, int layer);
/** Draws only inside `area`, in screen coordinates. NULL ends it. */
void tw_set_clip(tw_gfx *gfx, const tw_rect *area);
/** The smallest upright rectangle that holds all that the camera and clip let through, in the coordinates
 * now drawn in. All zeroes if nothing shows. */
tw_rect tw_visible_area(const tw_gfx *gfx);

typedef enum tw_blend {
    TW_BLEND_ALPHA = 0,
    TW_BLEND_ADD = 1,
    TW_BLEND_MULTIPLY = 2 /**< Darkens: white, and what is clear, change nothing. */
} tw_blend;

void tw_draw_circle(tw_gfx *gfx, tw_vec2 center, float radius, tw_color color);
void tw_draw_rect(tw_gfx *gfx, tw_rect rect, tw_color color);
void tw_draw_line(tw_gfx *gfx, tw_vec2 from, tw_vec2 to, float thickness, tw_color color);
/** Fills a convex polygon. */
void tw_draw_polygon(tw_gfx *gfx, const tw_vec2 *points, int count, tw_color color);

/** A box with round corners, of which circles, rings, capsules and frames are all cases. */
typedef struct tw_shape_desc {
    TW_DESC_MARK;
    tw_vec2 position;                            /**< Its middle. */
    tw_vec2 size TW_DEFAULT({TW_AUTO, TW_AUTO}); /**< Left out, it is a circle of `radius`. */
    float radius;                                /**< Of the corners. */
    float angle;
    float outline TW_DEFAULT(TW_AUTO); /**< Draws only a rim this thick, inside the edge. TW_AUTO fills. */
    tw_color color TW_DEFAULT(TW_WHITE);
    tw_blend blend;
} tw_shape_desc;

#define TW_SHAPE(...) TW_VALUE(tw_shape_desc, TW_SHAPE_INIT(__VA_ARGS__))
#define TW_SHAPE_INIT(...) \
    TW_FIELDS((.size = {TW_AUTO, TW_AUTO}, .outline = TW_AUTO, .color = TW_WHITE_INIT), __VA_ARGS__)

void tw_draw_shape(tw_gfx *gfx, const tw_shape_desc *shape);

/** A thick line through points, with round joins and ends. */
typedef struct tw_path_desc {
    TW_DESC_MARK;
    const tw_vec2 *points;
    int count; /**< One point is a dot. */
    float thickness TW_DEFAULT(1);
    tw_color color TW_DEFAULT(TW_WHITE);
    bool closed; /**< Joins the last point to the first. */
    tw_blend blend;
} tw_path_desc;

#define TW_PATH(...) TW_VALUE(tw_path_desc, TW_PATH_INIT(__VA_ARGS__))
#define TW_PATH_INIT(...) TW_FIELDS((.thickness = 1, .color = TW_WHITE_INIT), __VA_ARGS__)

/** Each stretch is blended by itself, so a colour that is translucent, adds or multiplies is stronger where
 * they overlap: at every join and crossing. For an even one, draw it opaque on a target and fade that. */
void tw_draw_path(tw_gfx *gfx, const tw_path_desc *path);

TW_END_DECLS

#endif
