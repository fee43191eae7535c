/* Outlines that `update` leaves for the timeline, which shows them over the game when its Shapes are on.
 * Spaces and movers leave their own. Add those of any collision that you do yourself:
 *
 *     tw_debug_collider(sim, tw_circle(bullet->position, 3), TW_RED);
 *
 * They last until the next tick, are no part of state, and cost one test while nobody looks. */
#ifndef TICKWELL_DEBUG_DRAW_H
#define TICKWELL_DEBUG_DRAW_H

#include <tickwell/collision.h>
#include <tickwell/color.h>

TW_BEGIN_DECLS

/** In the world's coordinates. Beyond 16,384 in a tick, the rest are left out. */
void tw_debug_collider(const tw_sim *sim, tw_collider shape, tw_color color);
void tw_debug_line(const tw_sim *sim, tw_vec2 from, tw_vec2 to, tw_color color);

/** Whether they are being shown, to skip the work of finding them. State must not depend on it. */
bool tw_debug_shown(const tw_sim *sim);

/** In `draw`: the present camera is the one that shows the world. Without this call, outlines go by the
 * camera that most was drawn with. */
void tw_debug_use_camera(tw_gfx *gfx);

TW_END_DECLS

#endif
