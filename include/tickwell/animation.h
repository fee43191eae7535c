/* An Aseprite file is a sheet that also knows its frames' times, its tags and its slices. Keep a tw_animation
 * in state, move it on in `update`, and draw its frame:
 *
 *     tw_animate(sim, &hero->animation, "hero.aseprite", hero->moving ? "run" : "idle");
 *
 *     tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, "hero.aseprite"), hero->animation.frame, at));
 *
 * A tag plays in the direction and as many times as the file says. A NULL tag loops over every frame. An
 * unknown one shows the first frame, with one message. */
#ifndef TICKWELL_ANIMATION_H
#define TICKWELL_ANIMATION_H

#include <tickwell/math.h>

TW_BEGIN_DECLS

/** Zero it to start again. */
typedef struct tw_animation {
    int32_t frame; /**< The one to draw. */
    float internal_speed;
    struct {
        tw_id playing;
        uint32_t step, elapsed;
    } internal;
} tw_animation;

/** A factor from 0, which holds it still, to 1000. It is 1 until it is set, and stays when the tag changes.
 */
void tw_set_animation_speed(tw_animation *animation, float speed);

/** Plays one tick of `tag`, from its start if another was playing. Returns true from the last tick of its
 * last frame onward, or of its first round if it loops: change the tag then, or stop calling to hold that
 * frame. */
bool tw_animate(const tw_sim *sim, tw_animation *animation, const char *path, const char *tag);

/** The frame that `tag` shows after `seconds`, for scenery that needs no state: pass tw_scene_time(gfx). */
int32_t tw_frame_at(const tw_sim *sim, const char *path, const char *tag, double seconds);

/** In pixels from the frame's middle, like a sprite's `origin`. */
typedef struct tw_slice {
    tw_rect bounds;
    tw_rect center; /**< Of a nine-patch; otherwise `bounds`. */
    tw_vec2 pivot;  /**< The middle of `bounds` if it has none. */
} tw_slice;

/** Finds a slice, such as a hit box, as it is in `frame`. False if it is not in that frame; a name that the
 * file lacks also gets one message. */
bool tw_find_slice(const tw_sim *sim, const char *path, const char *name, int32_t frame, tw_slice *slice);

TW_END_DECLS

#endif
