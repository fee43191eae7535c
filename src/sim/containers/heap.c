/* Making blocks, and finding them by id. The index is a table with linear probing, in which the entry of a
 * block that has died stays until the table is next rebuilt. */
#include "sim/containers/heap.h"

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/containers/keys.h"

enum { LEAST_INDEX_BITS = 4, FIRST_ALLOWANCE = 1 << 14, USUAL_SHIFT_BYTES = 1 << 12 };

uint64_t tw_heap_room(const tw_heap_block *block) {
    const uint64_t items = tw_piece_size((uint64_t)block->capacity * block->item_size);
    return sizeof *block + items + (block->form == TW_FORM_DICTIONARY ? tw_keys_room(block) : 0);
}

/* The entry that has the block of that id, or else the empty one at which a search for it ends. */
static inline uint32_t *entry_for(const tw_sim *sim, uint32_t id) {
    const tw_heap_head *head = tw_heap_head_of(sim);
    tw_heap_block *index = tw_heap_block_at(sim, head->index);
    uint32_t *entries = (uint32_t *)(index + 1);
    uint32_t at = (id * 0x9E3779B9U) >> (32 - head->index_bits);
    while (entries[at] != 0 && tw_heap_block_at(sim, entries[at])->id != id) {
        at = (at + 1) & (index->capacity - 1);
    }
    return &entries[at];
}

uint32_t tw_heap_index_row(const tw_sim *sim, uint32_t id) {
    return (uint32_t)(entry_for(sim, id) -
                      (uint32_t *)(tw_heap_block_at(sim, tw_heap_head_of(sim)->index) + 1));
}

tw_heap_block *tw_heap_find_id(const tw_sim *sim, uint32_t id) {
    if (id == 0 || sim->heap.size == 0 || tw_heap_head_of(sim)->index == 0) {
        return NULL;
    }
    const uint32_t offset = *entry_for(sim, id);
    return offset != 0 ? tw_heap_block_at(sim, offset) : NULL;
}

tw_heap_block *tw_heap_find(const tw_sim *sim, tw_heap_name name) {
    tw_heap_block *block = tw_heap_find_id(sim, name.id);
    return block != NULL && tw_heap_mark(block->form) == name.mark ? block : NULL;
}

static bool has_shape(const tw_heap_block *block, tw_heap_shape shape) {
    const tw_heap_shape own = tw_heap_shape_of(block);
    return own.form == shape.form && own.item_size == shape.item_size && own.key_size == shape.key_size &&
           own.has_text_keys == shape.has_text_keys;
}

tw_heap_block *tw_heap_open(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const char *call) {
    tw_heap_block *block = tw_heap_find(sim, name);
    if (block != NULL && has_shape(block, shape)) {
        return block;
    }
    if (name.mark == 0 && name.id == 0) {
        return NULL;
    }
    if (name.mark != tw_heap_mark(shape.form)) {
        TW_MISUSE(call, "the container has been written over, or was never zeroed");
    } else if (block == NULL) {
        TW_MISUSE(call, "the container is gone: it was freed through a copy, or was kept outside state from "
                        "one tick to the next");
    } else {
        TW_MISUSE(call, "the container was made for another type, with items of %u bytes and keys of %u",
                  block->item_size, block->key_size);
    }
    return NULL;
}

static void spend(tw_sim *sim, uint64_t bytes) {
    tw_heap_head *head = tw_heap_head_of(sim);
    head->allowance -= bytes < head->allowance ? (uint32_t)bytes : head->allowance;
}

static void *take_bytes(tw_sim *sim, uint64_t size) {
    return size <= sim->heap.limit ? tw_region_take(&sim->heap, (size_t)size) : NULL;
}

/* Returns its offset, or zero. */
static uint32_t take_block(tw_sim *sim, tw_heap_shape shape, uint64_t capacity) {
    const tw_heap_block header = {.capacity = (uint32_t)capacity,
                                  .item_size = shape.item_size,
                                  .key_size = shape.key_size,
                                  .form = shape.form,
                                  .flags = shape.has_text_keys ? TW_BLOCK_TEXT_KEYS : 0};
    const uint32_t offset = sim->heap.size;
    tw_heap_block *block = capacity <= sim->heap.limit ? take_bytes(sim, tw_heap_room(&header)) : NULL;
    if (block == NULL) {
        return 0;
    }
    *block = header;
    spend(sim, tw_heap_room(block));
    return offset;
}

static bool take_head(tw_sim *sim) {
    tw_heap_head *head =
        tw_buffer_reserve(&sim->loops.shifts, USUAL_SHIFT_BYTES) ? take_bytes(sim, sizeof *head) : NULL;
    if (head != NULL) {
        *head = (tw_heap_head){.allowance = FIRST_ALLOWANCE, .collected_at = sim->engine->tick};
    }
    return head != NULL;
}

void tw_heap_unsettle(tw_sim *sim, tw_heap_block *block) {
    if ((block->flags & TW_BLOCK_UNSETTLED) == 0) {
        tw_heap_head *head = tw_heap_head_of(sim);
        block->flags |= TW_BLOCK_UNSETTLED;
        block->next = head->unsettled;
        tw_region_find(&sim->heap, block, sizeof *block, &head->unsettled);
    }
}

static void retire(tw_sim *sim, tw_heap_block *block) {
    block->id = 0;
    spend(sim, tw_heap_room(block));
    tw_heap_unsettle(sim, block);
}

void tw_heap_release(tw_sim *sim, tw_heap_block *block) {
    tw_heap_head_of(sim)->blocks--;
    retire(sim, block);
}

/* An index's `rows` counts the entries that are not empty. */
static void add_entry(tw_sim *sim, uint32_t offset) {
    *entry_for(sim, tw_heap_block_at(sim, offset)->id) = offset;
    tw_heap_block_at(sim, tw_heap_head_of(sim)->index)->rows++;
}

/* An empty one, which the living blocks would fill a third of at most. */
static bool take_index(tw_sim *sim, uint32_t most_bits) {
    tw_heap_head *head = tw_heap_head_of(sim);
    uint32_t bits = LEAST_INDEX_BITS;
    while (bits < most_bits && (UINT32_C(1) << bits) < 3 * head->blocks) {
        bits++;
    }
    const uint32_t offset = take_block(sim, (tw_heap_shape){sizeof(uint32_t)}, UINT32_C(1) << bits);
    if (offset != 0) {
        head->index = offset;
        head->index_bits = bits;
    }
    return offset != 0;
}

void tw_heap_index_again(tw_sim *sim, uint32_t most_bits) {
    const uint32_t end = sim->heap.size;
    const bool has_room = take_index(sim, most_bits);
    TW_ASSERT(has_room, "the new index is larger than the old");
    for (uint32_t at = sizeof(tw_heap_head); has_room && at < end;
         at += (uint32_t)tw_heap_room(tw_heap_block_at(sim, at))) {
        add_entry(sim, at);
    }
}

static bool reserve_entry(tw_sim *sim) {
    const tw_heap_head *head = tw_heap_head_of(sim);
    if (head->index == 0) {
        return take_index(sim, LEAST_INDEX_BITS);
    }
    tw_heap_block *old = tw_heap_block_at(sim, head->index);
    if (old->rows < old->capacity / 2) {
        return true;
    }
    if (!take_index(sim, head->index_bits + 1)) {
        return false;
    }
    const uint32_t *entries = (const uint32_t *)(old + 1);
    for (uint32_t i = 0; i < old->capacity; i++) {
        if (entries[i] != 0 && tw_heap_block_at(sim, entries[i])->id != 0) {
            add_entry(sim, entries[i]);
        }
    }
    retire(sim, old);
    return true;
}

/* Ids go round, so one is given again only after four billion others. */
static uint32_t new_id(tw_sim *sim) {
    tw_heap_head *head = tw_heap_head_of(sim);
    do {
        head->last_id++;
    } while (head->last_id == 0 || *entry_for(sim, head->last_id) != 0);
    return head->last_id;
}

tw_heap_block *tw_heap_make(tw_sim *sim, tw_heap_shape shape, uint64_t capacity, uint32_t id) {
    if (shape.item_size == 0 || (shape.form == TW_FORM_DICTIONARY && shape.key_size == 0)) {
        return NULL;
    }
    const bool is_ready = (sim->heap.size > 0 || take_head(sim)) && reserve_entry(sim);
    const uint32_t offset = is_ready ? take_block(sim, shape, capacity) : 0;
    if (offset == 0) {
        return NULL;
    }
    tw_heap_block *block = tw_heap_block_at(sim, offset);
    block->id = id != 0 ? id : new_id(sim);
    uint32_t *entry = entry_for(sim, block->id);
    if (*entry != 0) {
        retire(sim, tw_heap_block_at(sim, *entry));
        *entry = offset;
    } else {
        add_entry(sim, offset);
        tw_heap_head_of(sim)->blocks++;
    }
    return block;
}

tw_heap_block *tw_heap_outgrow(tw_sim *sim, tw_heap_block *block, uint64_t capacity) {
    const uint32_t outgrown = *entry_for(sim, block->id);
    tw_heap_block *larger = tw_heap_make(sim, tw_heap_shape_of(block), capacity, block->id);
    if (larger != NULL) {
        larger->rows = block->rows;
        larger->holes = block->holes;
        larger->outgrown = outgrown;
        larger->flags |= TW_BLOCK_SPLIT;
        tw_heap_unsettle(sim, larger);
    }
    return larger;
}

tw_heap_block *tw_heap_warn_if_refused(const tw_sim *sim, tw_heap_block *block, const char *call) {
    if (block == NULL) {
        TW_WARN_ONCE(
            "%s was refused: memory is short, or the containers would pass their %u MiB of state, of "
            "which they have %u",
            call, sim->heap.limit >> 20, sim->heap.size >> 20);
    }
    return block;
}

size_t tw_holder_size(tw_type_form form) {
    return form == TW_FORM_STRING ? sizeof(tw_string) : sizeof(tw_heap_name);
}

/* A holder may lie at any byte, since a game may have copied its struct into an array of them. */
bool tw_holder_find(tw_bytes bytes, size_t *at, tw_type_form *form) {
    for (size_t from = *at; from + sizeof(tw_heap_name) <= bytes.size; from++) {
        const uint8_t *found = memchr(bytes.bytes + from, (uint8_t)tw_heap_mark(0),
                                      bytes.size - from - sizeof(tw_heap_name) + 1);
        if (found == NULL) {
            break;
        }
        from = (size_t)(found - bytes.bytes);
        uint32_t mark;
        memcpy(&mark, found, sizeof mark);
        const uint32_t marked = (mark - tw_heap_mark(0)) >> 24;
        if (marked >= TW_FORM_REF && marked <= TW_FORM_DICTIONARY && mark == tw_heap_mark(marked) &&
            tw_holder_size((tw_type_form)marked) <= bytes.size - from) {
            *at = from;
            *form = (tw_type_form)marked;
            return true;
        }
    }
    return false;
}

tw_heap_block *tw_heap_next_named(const tw_sim *sim, tw_bytes bytes, size_t *at) {
    tw_heap_block *block = NULL;
    for (tw_type_form form; block == NULL && tw_holder_find(bytes, at, &form); ++*at) {
        tw_heap_name name;
        memcpy(&name, bytes.bytes + *at, sizeof name);
        block = tw_heap_find(sim, name);
    }
    return block;
}

static bool is_named_in(const tw_sim *sim, tw_bytes bytes) {
    return tw_heap_next_named(sim, bytes, &(size_t){0}) != NULL;
}

/* The first use would be too late: a snapshot may bring a heap, whose collection is due before that. */
TW_WHEN_LOADED(tw_heap_install) {
    static const tw_heap_hooks hooks = {tw_heap_collect_if_due, tw_heap_settle, is_named_in};
    tw_linked_heap = &hooks;
}
