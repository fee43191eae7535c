/* A viewport's *reach* is what it covers of a canvas that widens. No part of the interface. */
#ifndef TICKWELL_INTERNAL_REACH_H
#define TICKWELL_INTERNAL_REACH_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

tw_rect tw_reach_of(const tw_gfx *gfx, tw_rect viewport);
/* Keeps the present camera inside `area`, in screen coordinates. Unlike a clip, it ends with that camera. */
void tw_limit_reach(tw_gfx *gfx, tw_rect area);

TW_END_DECLS

#endif
