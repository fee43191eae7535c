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
    *ticket = raster->sight_count;
    for (size_t i = 0; i < run->count; i++) {
        const tw_sight *sight = tw_run_sight(pass->list, run, i);
        const tw_lens lens = tw_sight_lens(sight, pass->list->canvas, &pass->stage, *area);
        if (!tw_raster_plan(raster, tw_scenery_of(pass->list), sight, &lens, &pass->stage)) {
            return false;
        }
    }
    ((tw_planned_sight *)raster->sights.items)[raster->sight_count - 1].is_last = true;
    return true;
}

static void draw(void *state, size_t ticket, const tw_band *band, tw_area area) {
    const tw_raster *raster = state;
    const tw_planned_sight *sight = (const tw_planned_sight *)raster->sights.items + ticket;
    do {
        tw_raster_draw(raster, sight, band, area);
    } while (!sight++->is_last);
}

const tw_soft_module tw_mesh_soft = {.state_size = sizeof(tw_raster),
                                     .release = release,
                                     .begin_stage = begin_stage,
                                     .plan = plan,
                                     .draw = draw};
