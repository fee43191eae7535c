/* Joins the rasteriser to the software renderer. */
#include "mesh/draw_item.h"
#include "mesh/raster.h"
#include "render/soft/soft_part.h"

static void release(void *raster) {
    tw_raster_free(raster);
}

static void begin_stage(void *raster, const tw_soft_pass *pass) {
    (void)pass;
    tw_raster_clear(raster);
}

static bool plan(void *state, const tw_soft_pass *pass, const tw_draw_run *run, tw_area *area,
                 size_t *ticket) {
    tw_raster *raster = state;
    *ticket = raster->view_count;
    for (size_t i = 0; i < run->count; i++) {
        const tw_mesh_view *view = tw_run_view(pass->list, run, i);
        const tw_projection projection =
            tw_mesh_view_projection(view, pass->list->canvas, &pass->stage, *area);
        if (!tw_raster_plan(raster, tw_scenery_of(pass->list), view, &projection, &pass->stage)) {
            return false;
        }
    }
    ((tw_planned_view *)raster->views.items)[raster->view_count - 1].is_last = true;
    return true;
}

static void draw(void *state, size_t ticket, const tw_band *band, tw_area area) {
    const tw_raster *raster = state;
    const tw_planned_view *view = (const tw_planned_view *)raster->views.items + ticket;
    do {
        tw_raster_draw(raster, view, band, area);
    } while (!view++->is_last);
}

const tw_soft_module tw_mesh_soft = {.state_size = sizeof(tw_raster),
                                     .release = release,
                                     .begin_stage = begin_stage,
                                     .plan = plan,
                                     .draw = draw};
