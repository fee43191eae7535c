/* Smoothing's side of a tick. What was snapped is copied into the previous state when the tick ends, so that
 * tw_smooth can blend any field with no test of its own. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/slots.h"
#include "sim/grid/hooks.h"
#include "sim/private.h"
#include "sim/snapshot.h"

enum { WORD = 4, WORDS_PER_MASK = 64, BYTES_PER_MASK = WORD * WORDS_PER_MASK };

static const int sections[] = {TW_SECTION_BLOCK, TW_SECTION_TABLES + TW_TABLE_ANNEX,
                               TW_SECTION_TABLES + TW_TABLE_HEAP};

static tw_history_part *part_of(tw_sim *sim, int section) {
    tw_history *history = &sim->history;
    return section == sections[0]   ? &history->block
           : section == sections[1] ? &history->annex
           : section == sections[2] ? &history->heap
                                    : NULL;
}

static size_t size_now(const tw_sim *sim, const tw_history_part *part) {
    return part == &sim->history.block   ? sim->engine->used
           : part == &sim->history.annex ? sim->annex.size
                                         : sim->heap.size;
}

static const uint8_t *bytes_now(const tw_sim *sim, const tw_history_part *part) {
    return part == &sim->history.block
               ? sim->block
               : tw_region_read(part == &sim->history.annex ? &sim->annex : &sim->heap);
}

/* Where its first page starts. */
static size_t first_paged(const tw_sim *sim, const tw_history_part *part) {
    return part == &sim->history.block ? TW_FIRST_HASHED_BYTE : 0;
}

static void show(tw_sim *sim) {
    const tw_history *history = &sim->history;
    sim->view.previous = history->is_kept ? history->block.previous.items : sim->block;
    sim->view.previous_annex = (tw_previous_bytes){history->annex.previous.items, history->annex.size};
    sim->view.previous_heap = (tw_previous_bytes){history->heap.previous.items, history->heap.size};
}

/* If memory is short it keeps the size that it had, and the rest goes unsmoothed. */
static bool resize(tw_sim *sim, tw_history_part *part) {
    const size_t size = part == &sim->history.block ? sim->view.size : size_now(sim, part);
    const bool reserved =
        size == 0 || (tw_array_reserve(&part->snapped, size / BYTES_PER_MASK + 1, sizeof(uint64_t)) &&
                      tw_array_reserve(&part->page_hashes, size / TW_PAGE_SIZE + 1, sizeof(uint64_t)) &&
                      tw_array_reserve(&part->previous, size + WORD, 1));
    part->size = reserved ? size : part->size;
    show(sim);
    return reserved;
}

static void forget_hashes(const tw_sim *sim, tw_history_part *part, size_t offset, size_t size) {
    const size_t first = first_paged(sim, part);
    if (part->has_hashes && offset + size > first) {
        const size_t page = (offset > first ? offset - first : 0) / TW_PAGE_SIZE;
        memset((uint64_t *)part->page_hashes.items + page, 0,
               ((offset + size - first - 1) / TW_PAGE_SIZE + 1 - page) * sizeof(uint64_t));
    }
}

static void copy_whole(tw_sim *sim, tw_history_part *part) {
    resize(sim, part);
    const size_t size = size_now(sim, part) < part->size ? size_now(sim, part) : part->size;
    if (size > 0) {
        memcpy(part->previous.items, bytes_now(sim, part), size);
    }
    if (part->has_hashes) {
        memset(part->page_hashes.items, 0, part->page_hashes.bytes);
        part->has_hashes = false;
    }
}

static bool is_wanted(const tw_sim *sim) {
    return sim->history.is_kept && !sim->history.suspended;
}

static void copy_if_changed(void *sim, int section, size_t page, tw_bytes bytes, uint64_t hash) {
    tw_history_part *part = part_of(sim, section);
    if (part == NULL || (page == 0 ? !resize(sim, part) : !part->is_current)) {
        return;
    }
    uint64_t *known = (uint64_t *)part->page_hashes.items + page;
    if (*known != hash || hash == 0) {
        memcpy((uint8_t *)part->previous.items + first_paged(sim, part) + page * TW_PAGE_SIZE, bytes.bytes,
               bytes.size);
        *known = hash;
    }
    part->is_current = part->has_hashes = true;
}

uint64_t tw_sim_hash_before_tick(tw_sim *sim) {
    sim->history.block.is_current = sim->history.annex.is_current = sim->history.heap.is_current = false;
    return tw_sim_hash_pages(sim, is_wanted(sim) ? copy_if_changed : NULL, sim);
}

static void note_move(const tw_sim *sim, uint32_t from, uint32_t to) {
    tw_corrections *corrections = sim->corrections;
    if (corrections != NULL) {
        corrections->moved_from = from < corrections->moved_from ? from : corrections->moved_from;
        corrections->moved_to = to > corrections->moved_to ? to : corrections->moved_to;
    }
}

void tw_history_outdate_heap(tw_sim *sim) {
    note_move(sim, 0, UINT32_MAX);
    sim->history.heap.is_current = false;
}

void tw_history_begin_tick(tw_sim *sim) {
    for (int i = 0; sim->history.is_kept && i < TW_COUNT(sections); i++) {
        tw_history_part *part = part_of(sim, sections[i]);
        if (!part->is_current && !sim->history.suspended) {
            copy_whole(sim, part);
        }
        part->is_current = false;
    }
}

static void copy_snapped(const tw_sim *sim, tw_history_part *part) {
    if (part->end_mask == 0) {
        return;
    }
    uint64_t *masks = part->snapped.items;
    const uint8_t *now = bytes_now(sim, part);
    const size_t size = size_now(sim, part);
    for (size_t index = part->first_mask; index < part->end_mask; index++) {
        for (size_t at = index * BYTES_PER_MASK; masks[index] != 0; at += WORD) {
            if ((masks[index] & 1U) != 0 && at < size) {
                memcpy((uint8_t *)part->previous.items + at, now + at, WORD);
                forget_hashes(sim, part, at, WORD);
            }
            masks[index] >>= 1;
        }
    }
    part->first_mask = part->end_mask = 0;
}

void tw_history_end_tick(tw_sim *sim) {
    if (sim->corrections != NULL) {
        sim->corrections->end_tick(sim);
    }
    for (int i = 0; sim->history.is_kept && i < TW_COUNT(sections); i++) {
        copy_snapped(sim, part_of(sim, sections[i]));
    }
    if (sim->history.snaps_all) {
        tw_history_forget(sim);
    }
}

void tw_history_forget(tw_sim *sim) {
    sim->history.snaps_all = false;
    for (int i = 0; sim->history.is_kept && i < TW_COUNT(sections); i++) {
        tw_history_part *part = part_of(sim, sections[i]);
        part->is_current = false;
        copy_snapped(sim, part);
        if (!sim->history.suspended) {
            copy_whole(sim, part);
        }
    }
    if (tw_grid_hooks_of(sim) != NULL) {
        tw_grid_hooks_of(sim)->keep_previous(sim);
    }
}

void tw_history_snap_all(tw_sim *sim) {
    sim->history.snaps_all = true;
}

bool tw_sim_keep_history(tw_sim *sim, tw_error *error) {
    sim->history.is_kept = true;
    if (!resize(sim, &sim->history.block)) {
        tw_history_free(sim);
        return tw_fail(error, "not enough memory for the game's state");
    }
    tw_history_forget(sim);
    return true;
}

bool tw_sim_keeps_history(const tw_sim *sim) {
    return sim->history.is_kept;
}

void tw_history_free(tw_sim *sim) {
    for (int i = 0; i < TW_COUNT(sections); i++) {
        tw_history_part *part = part_of(sim, sections[i]);
        tw_array_free(&part->page_hashes);
        tw_array_free(&part->snapped);
        tw_array_free(&part->previous);
    }
    sim->history = (tw_history){0};
    show(sim);
}

void tw_history_suspend(tw_sim *sim, bool suspended) {
    sim->history.suspended = suspended;
    tw_history_forget(sim);
}

void tw_history_skip(tw_sim *sim, bool skips) {
    sim->history.suspended = skips;
}

static bool is_snapped(const tw_history_part *part, size_t word) {
    return (((const uint64_t *)part->snapped.items)[word / WORDS_PER_MASK] >> (word % WORDS_PER_MASK) & 1U) !=
           0;
}

bool tw_history_is_snapped(const tw_history_part *part, size_t offset) {
    return offset >= part->size || is_snapped(part, offset / WORD);
}

static void set_snapped(tw_history_part *part, size_t word, bool snapped) {
    const size_t index = word / WORDS_PER_MASK;
    const uint64_t bit = UINT64_C(1) << (word % WORDS_PER_MASK);
    uint64_t *mask = (uint64_t *)part->snapped.items + index;
    *mask = snapped ? *mask | bit : *mask & ~bit;
    if (snapped) {
        part->first_mask = part->end_mask == 0 || index < part->first_mask ? index : part->first_mask;
        part->end_mask = index < part->end_mask ? part->end_mask : index + 1;
    }
}

static void snap(tw_history_part *part, size_t offset, size_t size) {
    const size_t end = offset + size < part->size ? offset + size : part->size;
    for (size_t word = offset / WORD; word * WORD < end; word++) {
        set_snapped(part, word, true);
    }
}

void tw_history_move_in_heap(tw_sim *sim, uint32_t to, uint32_t from, uint32_t size) {
    tw_history_part *part = &sim->history.heap;
    const size_t old_size = part->size;
    note_move(sim, to, to + size);
    if (!is_wanted(sim) || size == 0) {
        return;
    }
    if (sim->heap.size > old_size && resize(sim, part)) {
        snap(part, old_size, part->size - old_size);
    }
    /* Items that are not whole words hold no float. */
    if ((to | from | size) % WORD != 0 || (size_t)(to > from ? to : from) + size > part->size) {
        snap(part, to, size);
        return;
    }
    memmove((uint8_t *)part->previous.items + to, (uint8_t *)part->previous.items + from, size);
    forget_hashes(sim, part, to, size);
    for (uint32_t i = 0; part->end_mask > 0 && i < size / WORD; i++) {
        const uint32_t word = to < from ? i : size / WORD - 1 - i;
        set_snapped(part, to / WORD + word, is_snapped(part, from / WORD + word));
    }
}

void tw_snap_bytes(tw_sim *sim, const void *start, size_t size) {
    const uintptr_t offset = (uintptr_t)start - (uintptr_t)sim->block;
    uint32_t in_region;
    if (offset <= sim->view.size && size <= sim->view.size - offset) {
        snap(&sim->history.block, offset, size);
    } else if (tw_region_find(&sim->annex, start, size, &in_region)) {
        snap(&sim->history.annex, in_region, size);
    } else if (tw_region_find(&sim->heap, start, size, &in_region)) {
        snap(&sim->history.heap, in_region, size);
    } else if (tw_grid_hooks_of(sim) == NULL || !tw_grid_hooks_of(sim)->snap(sim, start, size)) {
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
