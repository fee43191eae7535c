/* Tells the outlines of debug_draw.h which camera they are seen through. */
#include "data/debug_marks.h"
#include "data/view.h"
#include "draw/context.h"

void tw_debug_use_camera(tw_gfx *gfx) {
    tw_debug_marks *marks = gfx->sim != NULL ? tw_sim_view_of(gfx->sim)->marks : NULL;
    if (marks != NULL) {
        marks->has_camera = true;
        marks->position = gfx->transform.position;
        marks->axis = gfx->transform.axis;
        marks->center = gfx->transform.center;
    }
}
