#include "draw/module_items.h"

#include <tickwell/debug.h>

#include "draw/context.h"

enum { DATA_ALIGNMENT = 16, FIRST_DATA_BYTES = 64 * 1024 };

size_t tw_module_place(const tw_draw_list *list, const tw_draw_module *module) {
    size_t place = 0;
    while (place < list->module_count && list->modules[place].module != module) {
        place++;
    }
    return place;
}

void *tw_module_state(const tw_draw_list *list, const tw_draw_module *module) {
    const size_t place = tw_module_place(list, module);
    return place < list->module_count ? list->modules[place].state : NULL;
}

void *tw_module_join(tw_gfx *gfx, const tw_draw_module *module) {
    tw_draw_list *list = &gfx->list;
    void *state = tw_module_state(list, module);
    if (state != NULL) {
        return state;
    }
    TW_ASSERT(list->module_count < TW_MAX_MODULES, "the engine has more modules than TW_MAX_MODULES");
    state = list->module_count < TW_MAX_MODULES ? tw_alloc(tw_state_bytes(module->state_size)) : NULL;
    if (state == NULL) {
        list->failed = true;
        return NULL;
    }
    list->modules[list->module_count++] = (tw_joined_module){module, state};
    return state;
}

void *tw_module_store(tw_gfx *gfx, size_t bytes, size_t *offset) {
    const size_t start = (gfx->data_size / DATA_ALIGNMENT + 1) * DATA_ALIGNMENT;
    const size_t end = start + bytes;
    if (end < start || !tw_array_reserve(&gfx->data, end > FIRST_DATA_BYTES ? end : FIRST_DATA_BYTES, 1)) {
        gfx->list.failed = true;
        return NULL;
    }
    gfx->data_size = end;
    *offset = start;
    return (char *)gfx->data.items + start;
}

void *tw_module_append(tw_gfx *gfx, const tw_draw_module *module, size_t bytes) {
    size_t offset = 0;
    void *data = tw_module_join(gfx, module) != NULL ? tw_module_store(gfx, bytes, &offset) : NULL;
    const tw_item_kind kind = (tw_item_kind)(TW_ITEM_KINDS + tw_module_place(&gfx->list, module));
    tw_item *item = data != NULL ? tw_draw_list_append(gfx, kind, 1) : NULL;
    if (item == NULL) {
        return NULL;
    }
    *item = (tw_item){.data_offset = offset};
    return data;
}
