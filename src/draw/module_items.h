/* How an optional module draws. Its public calls add items of its own to the draw list, where they take the
 * layer, camera, clip and target like any other, and each renderer hands their runs back to the module. Only
 * those calls name the module, so a game that makes none links none of it.
 *
 *     static const tw_draw_module MODULE = {.gl = &tw_thing_gl, .soft = &tw_thing_soft};
 *
 *     void tw_draw_thing(tw_gfx *gfx, const tw_thing *thing) {
 *         tw_thing *copy = tw_module_append(gfx, &MODULE, sizeof *copy);
 *         ...
 *
 * render/gl/gl_part.h and render/soft/soft_part.h have the other two parts. */
#ifndef TW_DRAW_MODULE_ITEMS_H
#define TW_DRAW_MODULE_ITEMS_H

#include "draw/list.h"

/* `gl` and `soft` are required, and the rest is optional. */
struct tw_draw_module {
    const struct tw_gl_module *gl;
    const struct tw_soft_module *soft;
    size_t state_size; /* Of what it keeps in each tw_gfx, zeroed at first. */
    void (*release)(void *state);
    void (*begin_frame)(tw_gfx *gfx, void *state);
    void (*end_pass)(tw_gfx *gfx, void *state); /* After each of the game's `draw` functions. */
};

/* Adds the module to the list for good, and gives its state there. NULL if memory is short. */
void *tw_module_join(tw_gfx *gfx, const tw_draw_module *module);
/* Adds one item, and gives its data for the caller to fill. That is aligned for any type and lasts for the
 * frame, but may move at the next call of this or tw_module_store. NULL if memory is short. Neighbouring
 * items of a module share a run if their camera and clip are the same. */
void *tw_module_append(tw_gfx *gfx, const tw_draw_module *module, size_t bytes);
/* The same kind of memory with no item. `offset` finds it again in the list's `data`, and is never zero. */
void *tw_module_store(tw_gfx *gfx, size_t bytes, size_t *offset);

/* The data of one of a run's `count` items. */
static inline const void *tw_module_data(const tw_draw_list *list, const tw_draw_run *run, size_t index) {
    return list->data + list->items[run->first + index].data_offset;
}

/* Its index in the list's modules, or their count if it has not joined. */
size_t tw_module_place(const tw_draw_list *list, const tw_draw_module *module);
/* What tw_module_join gave, or NULL if the module has not joined. */
void *tw_module_state(const tw_draw_list *list, const tw_draw_module *module);

#endif
