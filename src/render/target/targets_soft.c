#include <string.h>

#include "render/soft/soft_part.h"
#include "render/target/targets.h"

typedef struct soft_targets {
    tw_array pixels[TW_MAX_TARGETS];
    uint32_t revisions[TW_MAX_TARGETS];
} soft_targets;

static size_t pixel_count(const tw_targets *targets, int slot) {
    return (size_t)targets->slots[slot].frame.width * (size_t)targets->slots[slot].frame.height;
}

static bool draw_visit(const soft_targets *self, const tw_soft_pass *canvas, const tw_targets *targets,
                       uint32_t number) {
    const tw_visit *visit = tw_visit_at(targets, number);
    tw_draw_list list = *canvas->list;
    tw_soft_pass pass = *canvas;
    pass.list = &list;
    pass.stage = tw_visit_narrow(targets, number, &list);
    if (!visit->clears && list.run_count == 0) {
        return true;
    }
    uint32_t *pixels = self->pixels[visit->slot].items;
    const size_t count = pixel_count(targets, visit->slot);
    const uint32_t background = tw_pixel_of(visit->background);
    for (size_t i = 0; i < (visit->clears ? count : 0); i++) {
        pixels[i] = background;
    }
    if (!tw_soft_pass_draw(&pass, pixels)) {
        return false;
    }
    const tw_soft_frame *frame = canvas->sheets[TW_FIRST_TARGET_SHEET + (uint32_t)visit->slot].frames;
    for (ptrdiff_t y = 0; y < frame->height; y++) {
        memcpy((uint32_t *)frame->texels + y * frame->stride, pixels + y * frame->width,
               (size_t)frame->width * sizeof *pixels);
    }
    return true;
}

static bool begin_frame(void *state, const tw_soft_pass *canvas) {
    soft_targets *self = state;
    const tw_draw_list *list = canvas->list;
    tw_targets *targets = tw_module_state(list, &tw_target_module);
    for (const tw_used_sheet *used = list->sheets; used < list->sheets + list->sheet_count; used++) {
        const int slot = tw_target_slot_of(targets, used->index);
        if (slot >= 0 && self->revisions[slot] != used->data->revision) {
            tw_array_free(&self->pixels[slot]);
            if (!tw_array_reserve(&self->pixels[slot], pixel_count(targets, slot), sizeof(uint32_t))) {
                return false;
            }
            self->revisions[slot] = used->data->revision;
            targets->slots[slot].has_picture = false;
        }
    }
    for (uint32_t number = targets->first_ended; number != 0; number = tw_visit_at(targets, number)->next) {
        if (!draw_visit(self, canvas, targets, number)) {
            return false;
        }
        tw_visit_done(targets, number);
    }
    return true;
}

static void release(void *state) {
    for (int slot = 0; slot < TW_MAX_TARGETS; slot++) {
        tw_array_free(&((soft_targets *)state)->pixels[slot]);
    }
}

const tw_soft_module tw_target_soft = {
    .state_size = sizeof(soft_targets), .release = release, .begin_frame = begin_frame};
