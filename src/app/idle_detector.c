#include "app/idle_detector.h"

#include "base/hash.h"

/* While the picture moves, looking at two frames in so many costs next to nothing. */
enum { FRAMES_OF_REST = 14 };

/* Field by field, since structs have padding. */
#define ADD(field) (hash = tw_hash(&(field), sizeof(field), hash))

static uint64_t hash_of(const tw_draw_list *list, tw_window_info window) {
    uint64_t hash = tw_hash(list->items, list->item_count * sizeof *list->items, 0);
    ADD(list->canvas);
    ADD(list->window.width);
    ADD(list->window.height);
    ADD(list->window.unsafe);
    ADD(list->window.density);
    ADD(list->widens);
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

bool tw_frame_is_idle(tw_idle_detector *idle_detector, const tw_draw_list *list, tw_window_info window) {
    /* A module can draw something new from the same items, as a shader does that reads the time. */
    if (list->failed || list->module_count > 0) {
        *idle_detector = (tw_idle_detector){0};
        return false;
    }
    if (idle_detector->resting > 0) {
        idle_detector->resting--;
        return false;
    }
    const uint64_t hash = hash_of(list, window);
    if (idle_detector->alike > 0 && hash != idle_detector->hash) {
        *idle_detector = (tw_idle_detector){.resting = FRAMES_OF_REST};
        return false;
    }
    idle_detector->hash = hash;
    if (idle_detector->alike == TW_FRAMES_TO_SETTLE) {
        return true;
    }
    idle_detector->alike++;
    return false;
}
