/* How models enter the draw list. An item is the index of one of the scenery's views. */
#ifndef TW_MESH_DRAW_ITEM_H
#define TW_MESH_DRAW_ITEM_H

#include "draw/module_items.h"
#include "mesh/scenery.h"

extern const struct tw_gl_module tw_mesh_gl;
extern const struct tw_soft_module tw_mesh_soft;

const tw_scenery *tw_scenery_of(const tw_draw_list *list);

static inline const tw_mesh_view *tw_run_view(const tw_draw_list *list, const tw_draw_run *run,
                                              size_t index) {
    return tw_scenery_view(tw_scenery_of(list), *(const size_t *)tw_module_data(list, run, index));
}

#endif
