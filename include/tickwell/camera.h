/* Cameras that move. A tw_rig lives in state, and carries a camera after a target. Zeroed, it keeps the
 * target in the middle of the canvas; set any of its options at any time.
 *
 *     update:  tw_rig_follow(sim, &state->rig, hero->position);
 *              tw_vec2 aim = tw_screen_to_world(sim, &state->rig.camera, tw_pointer(sim));
 *     draw:    tw_set_rig(gfx, &state->rig);
 *              if (tw_is_visible(gfx, at, radius)) ...
 *
 * For split screen, give each player a rig with its own viewport, and draw the world once through each. */
#ifndef TICKWELL_CAMERA_H
#define TICKWELL_CAMERA_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** A tremble that dies away. It draws no random numbers, so it has no effect on play. */
typedef struct tw_shake {
    float strength; /**< From 0 to 1. The picture moves by its square, so small knocks stay subtle. */

    float internal_fade;
    struct {
        tw_vec2 offset;
        uint32_t age;
    } internal;
} tw_shake;

/** The strength lost in a second; 2 until it is set. */
void tw_set_shake_fade(tw_shake *shake, float fade);
/** Raises the strength to at least `strength`. Call it every tick for a steady rumble. */
void tw_shake_raise(tw_shake *shake, float strength);
/** Once a tick. tw_rig_follow does it for a rig's own shake. */
void tw_shake_update(tw_sim *sim, tw_shake *shake);
/** How far to move something in this frame: at most `reach` along each axis. `shake` must be in state. */
tw_vec2 tw_shake_offset(const tw_gfx *gfx, const tw_shake *shake, float reach);

typedef struct tw_rig {
    tw_camera camera;  /**< As of the last tick, without shake. Set its zoom, angle and viewport freely. */
    float lag;         /**< Seconds to close 63% of the distance to the target; zero keeps up. */
    tw_vec2 dead_zone; /**< The size of a box in the middle, in world units, where the target moves freely. */
    tw_rect bounds;    /**< The view stays inside, or is centred if too big. A side of zero is endless. */
    tw_shake shake;
    float internal_shake_reach;
    bool whole_pixels; /**< For pixel art. Draw the target at tw_snap_to_pixel, and neither it nor the
                          scenery jitters. */
    /** On a canvas that widens, moves in from `bounds` far enough to fill the screen; otherwise nothing is
     * drawn beyond them. The picture is then not where tw_screen_to_world has it, so leave this off in a game
     * that aims with the pointer. */
    bool fills_screen;

    uint8_t unused[2];
    struct {
        tw_vec2 target, target_step, shown, shown_step;
        float extra_zoom;
    } internal;
} tw_rig;

/** Canvas units that it moves at full strength; a 40th of the canvas's height until it is set. */
void tw_set_shake_reach(tw_rig *rig, float reach);
/** Once a tick, after the target has moved and the options are set. */
void tw_rig_follow(tw_sim *sim, tw_rig *rig, tw_vec2 target);
/** Cuts to the target, with no lag and no smoothing: at the start of a level, or after a teleport. */
void tw_rig_jump(tw_sim *sim, tw_rig *rig, tw_vec2 target);
/** The camera for this frame: smoothed, shaken, and on whole pixels if asked. `rig` must be in state. */
tw_camera tw_rig_camera(const tw_gfx *gfx, const tw_rig *rig);
/** Draws through tw_rig_camera from here on. */
void tw_set_rig(tw_gfx *gfx, const tw_rig *rig);

/* These work in `update`, and in `draw` through tw_sim_of. Screen coordinates are the pointer's, and NULL is
 * the default camera. */

tw_vec2 tw_world_to_screen(const tw_sim *sim, const tw_camera *camera, tw_vec2 point);
tw_vec2 tw_screen_to_world(const tw_sim *sim, const tw_camera *camera, tw_vec2 point);
/** The smallest upright rectangle of the world that holds all that the camera sees. */
tw_rect tw_camera_area(const tw_sim *sim, const tw_camera *camera);
/** The nearest point of the world that is a whole number of canvas units from its origin at this zoom. */
tw_vec2 tw_snap_to_pixel(const tw_camera *camera, tw_vec2 point);

/** How to split the screen. Zeroed, or NULL, it shares the canvas among the game's `players`. */
typedef struct tw_split {
    tw_rect area; /**< Zero is the canvas. */
    int count;    /**< Of shares; zero is the game's `players`. */
    int columns;  /**< 1 stacks the shares. Zero puts two side by side, and more in a square grid. */
    float gap;    /**< Between shares. */
} tw_split;

/** The `index`th share, in reading order. */
tw_rect tw_split_viewport(const tw_sim *sim, int index, const tw_split *split);

/** Draws inside `viewport` (all zeroes is the canvas) in canvas units from its top left, moved by `offset`:
 * for a status bar, or with tw_shake_offset for a HUD that shakes. */
void tw_set_panel(tw_gfx *gfx, tw_rect viewport, tw_vec2 offset);

/** False if nothing within `radius` of `center` can be seen through the current camera and clip. */
bool tw_is_visible(const tw_gfx *gfx, tw_vec2 center, float radius);

TW_END_DECLS

#endif
