#include "host/stillness.h"

#include "base/hash.h"

/* While the picture moves, looking at two frames in so many costs next to nothing. */
enum { FRAMES_OF_REST = 14 };

/* Field by field, since structs have padding. */
#define ADD(field) (hash = tw_hash(&(field), sizeof(field), hash))

static uint64_t hash_of(const tw_draw_list *list, tw_window_info window) {
    uint64_t hash = tw_hash(list->items, list->item_count * sizeof *list->items, 0);
    ADD(list->canvas);
    ADD(list->background);
    ADD(list->pixel_perfect);
    ADD(window.width);
    ADD(window.height);
    ADD(window.fullscreen);
    ADD(window.exposures);
    for (const tw_draw_run *run = list->runs; run < list->runs + list->run_count; run++) {
        ADD(run->count);
        ADD(run->kind);
        ADD(run->transform);
        ADD(run->clip);
        ADD(run->multiplies);
    }
    for (const tw_used_sheet *used = list->sheets; used < list->sheets + list->sheet_count; used++) {
        ADD(used->index);
        ADD(used->data->revision);
    }
    return hash;
}

bool tw_is_still(tw_stillness *stillness, const tw_draw_list *list, tw_window_info window) {
    /* A module can draw something new from the same items, as a shader does that reads the time. */
    if (list->failed || list->module_count > 0) {
        *stillness = (tw_stillness){0};
        return false;
    }
    if (stillness->resting > 0) {
        stillness->resting--;
        return false;
    }
    const uint64_t hash = hash_of(list, window);
    if (stillness->alike > 0 && hash != stillness->hash) {
        *stillness = (tw_stillness){.resting = FRAMES_OF_REST};
        return false;
    }
    stillness->hash = hash;
    if (stillness->alike == TW_FRAMES_TO_SETTLE) {
        return true;
    }
    stillness->alike++;
    return false;
}
