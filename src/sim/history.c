/* Smoothing's side of a tick. What was snapped is copied into the previous block when the tick ends, so
 * that tw_smooth can blend any field with no test of its own. */
#include <string.h>

#include <tickwell/debug.h>

#include "base/slots.h"
#include "sim/sim.h"

enum { WORD = 4, WORDS_PER_MASK = 64 };

static size_t mask_count(size_t bytes) {
    return bytes / WORD / WORDS_PER_MASK + 1;
}

bool tw_sim_keep_history(tw_sim *sim, tw_error *error) {
    tw_history *history = &sim->history;
    history->previous = tw_alloc(sim->view.size);
    history->snapped = tw_alloc(mask_count(sim->view.size) * sizeof(uint64_t));
    if (history->previous == NULL || history->snapped == NULL) {
        tw_history_free(sim);
        return tw_fail(error, "not enough memory for the game's state");
    }
    sim->view.previous = history->previous;
    tw_history_begin_tick(sim);
    return true;
}

void tw_history_free(tw_sim *sim) {
    tw_free(sim->history.snapped, mask_count(sim->view.size) * sizeof(uint64_t));
    tw_free(sim->history.previous, sim->view.size);
    sim->history = (tw_history){0};
    sim->view.previous = sim->block;
}

void tw_history_suspend(tw_sim *sim, bool suspended) {
    sim->history.suspended = suspended;
    tw_history_begin_tick(sim);
}

void tw_history_begin_tick(tw_sim *sim) {
    if (sim->history.previous != NULL && !sim->history.suspended) {
        memcpy(sim->history.previous, sim->block, sim->engine->used);
    }
}

void tw_history_end_tick(tw_sim *sim) {
    tw_history *history = &sim->history;
    size_t masks = history->previous != NULL ? mask_count(sim->view.size) : 0;
    for (size_t index = 0; index < masks; index++) {
        for (size_t at = index * WORDS_PER_MASK * WORD; history->snapped[index] != 0; at += WORD) {
            if ((history->snapped[index] & 1U) != 0) {
                memcpy(history->previous + at, sim->block + at, WORD);
            }
            history->snapped[index] >>= 1;
        }
    }
}

void tw_snap_bytes(tw_sim *sim, const void *start, size_t size) {
    uintptr_t offset = (uintptr_t)start - (uintptr_t)sim->block;
    bool in_state = offset <= sim->view.size && size <= sim->view.size - offset;
    TW_ASSERT(in_state, "that is not in state; pass the field's own address, not that of a copy");
    if (!in_state || sim->history.previous == NULL) {
        return;
    }
    for (size_t word = offset / WORD; word * WORD < offset + size; word++) {
        sim->history.snapped[word / WORDS_PER_MASK] |= UINT64_C(1) << (word % WORDS_PER_MASK);
    }
}

void *tw_slots_spawn(tw_sim *sim, tw_slots *slots, int capacity, void *items, size_t item_size) {
    void *item = tw_slots_take(slots, capacity, items, item_size);
    if (item != NULL && sim != NULL) {
        tw_snap_bytes(sim, item, item_size);
    }
    return item;
}
