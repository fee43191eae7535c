/* Smoothing's side of a tick. What was snapped is copied into the previous block when the tick ends, so
 * that tw_smooth can blend any field with no test of its own. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/slots.h"
#include "sim/private.h"

enum { WORD = 4, WORDS_PER_MASK = 64 };

static size_t mask_count(size_t bytes) {
    return bytes / WORD / WORDS_PER_MASK + 1;
}

static bool reserve(tw_history_part *part, size_t size) {
    return tw_array_reserve(&part->snapped, mask_count(size), sizeof(uint64_t)) &&
           tw_array_reserve(&part->previous, size, 1);
}

bool tw_history_reserve_annex(tw_sim *sim, size_t size) {
    const bool reserved = !sim->history.is_kept || size == 0 || reserve(&sim->history.annex, size);
    sim->view.previous_annex = sim->history.annex.previous.items;
    return reserved;
}

bool tw_sim_keep_history(tw_sim *sim, tw_error *error) {
    sim->history.is_kept = true;
    if (!reserve(&sim->history.block, sim->view.size) || !tw_history_reserve_annex(sim, sim->annex.size)) {
        tw_history_free(sim);
        return tw_fail(error, "not enough memory for the game's state");
    }
    sim->view.previous = sim->history.block.previous.items;
    tw_history_begin_tick(sim);
    return true;
}

bool tw_sim_keeps_history(const tw_sim *sim) {
    return sim->history.is_kept;
}

static void free_part(tw_history_part *part) {
    tw_array_free(&part->snapped);
    tw_array_free(&part->previous);
}

void tw_history_free(tw_sim *sim) {
    free_part(&sim->history.annex);
    free_part(&sim->history.block);
    sim->history = (tw_history){0};
    sim->view.previous = sim->block;
    sim->view.previous_annex = NULL;
}

void tw_history_suspend(tw_sim *sim, bool suspended) {
    sim->history.suspended = suspended;
    tw_history_begin_tick(sim);
}

void tw_history_begin_tick(tw_sim *sim) {
    tw_history *history = &sim->history;
    if (!history->is_kept || history->suspended) {
        return;
    }
    memcpy(history->block.previous.items, sim->block, sim->engine->used);
    if (sim->annex.size > 0) {
        memcpy(history->annex.previous.items, tw_region_read(&sim->annex), sim->annex.size);
    }
}

static void copy_snapped(tw_history_part *part, const uint8_t *now, size_t size) {
    uint64_t *masks = part->snapped.items;
    for (size_t index = 0; index < part->snapped.bytes / sizeof *masks; index++) {
        for (size_t at = index * WORDS_PER_MASK * WORD; masks[index] != 0; at += WORD) {
            if ((masks[index] & 1U) != 0 && at < size) {
                memcpy((uint8_t *)part->previous.items + at, now + at, WORD);
            }
            masks[index] >>= 1;
        }
    }
}

void tw_history_end_tick(tw_sim *sim) {
    if (sim->history.is_kept) {
        copy_snapped(&sim->history.block, sim->block, sim->view.size);
        copy_snapped(&sim->history.annex, tw_region_read(&sim->annex), sim->annex.size);
    }
}

static void snap(tw_history_part *part, size_t offset, size_t size) {
    uint64_t *masks = part->snapped.items;
    for (size_t word = offset / WORD; masks != NULL && word * WORD < offset + size; word++) {
        masks[word / WORDS_PER_MASK] |= UINT64_C(1) << (word % WORDS_PER_MASK);
    }
}

void tw_history_snap_all(tw_sim *sim) {
    snap(&sim->history.block, 0, sim->engine->used);
    snap(&sim->history.annex, 0, sim->annex.size);
}

void tw_snap_bytes(tw_sim *sim, const void *start, size_t size) {
    const uintptr_t offset = (uintptr_t)start - (uintptr_t)sim->block;
    uint32_t in_annex;
    if (offset <= sim->view.size && size <= sim->view.size - offset) {
        snap(&sim->history.block, offset, size);
    } else if (tw_region_find(&sim->annex, start, size, &in_annex)) {
        snap(&sim->history.annex, in_annex, size);
    } else {
        TW_MISUSE(__func__, "that is not in state; pass the field's own address, not that of a copy");
    }
}

void *tw_slots_spawn(tw_sim *sim, tw_slots *slots, int capacity, void *items, size_t item_size,
                     const char *name) {
    void *item = tw_slots_take(slots, capacity, items, item_size, name);
    if (item != NULL && sim != NULL) {
        tw_snap_bytes(sim, item, item_size);
    }
    return item;
}
