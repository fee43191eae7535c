#include "base/slots.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

/* TW_POOL puts them right after the header. */
static uint32_t *generations_of(tw_slots *slots) {
    return (uint32_t *)(slots + 1);
}

static uint32_t generation_at(const tw_slots *slots, ptrdiff_t slot) {
    return slot >= 0 && slot < slots->end ? ((const uint32_t *)(slots + 1))[slot] : 0;
}

static bool taken(const tw_slots *slots, ptrdiff_t slot) {
    return (generation_at(slots, slot) & 1U) != 0;
}

void *tw_slots_take(tw_slots *slots, int capacity, void *items, size_t item_size, const char *name) {
    if (slots->count == capacity) {
        TW_WARN_ONCE("tw_pool_take gave NULL: %s is full, at %d; give that TW_POOL more",
                     name + (*name == '&'), capacity);
        return NULL;
    }
    /* Both hints are for a loop that replaces each item with several, which would search to the end each
     * time. */
    int32_t slot = slots->count == slots->end ? slots->end : slots->first_free;
    while (taken(slots, slot)) {
        slot++;
    }
    TW_ASSERT(slot >= 0 && slot < capacity, "the pool's header has been written over");
    generations_of(slots)[slot]++;
    slots->count++;
    slots->first_free = slot < slots->next_free ? slots->next_free : slot + 1;
    slots->end = slot < slots->end ? slots->end : slot + 1;
    return memset((uint8_t *)items + (size_t)slot * item_size, 0, item_size);
}

void tw_slots_release(tw_slots *slots, ptrdiff_t slot) {
    if (!taken(slots, slot)) {
        TW_MISUSE("tw_pool_release", "the item was released already, or is not in this pool");
        return;
    }
    generations_of(slots)[slot]++;
    slots->count--;
    if (slot < slots->first_free) {
        slots->next_free = slots->first_free;
        slots->first_free = (int32_t)slot;
    } else if (slot < slots->next_free) {
        slots->next_free = (int32_t)slot;
    }
    while (slots->end > 0 && !taken(slots, slots->end - 1)) {
        slots->end--;
    }
}

void tw_slots_clear(tw_slots *slots) {
    while (slots->end > 0) {
        tw_slots_release(slots, slots->end - 1);
    }
}

tw_handle tw_slots_handle(const tw_slots *slots, ptrdiff_t slot) {
    return taken(slots, slot) ? (tw_handle){(uint32_t)slot, generation_at(slots, slot)} : (tw_handle){0};
}

bool tw_slots_alive(const tw_slots *slots, tw_handle handle) {
    return (handle.generation & 1U) != 0 && handle.generation == generation_at(slots, (ptrdiff_t)handle.slot);
}

void *tw_packed_add(int32_t *count, int capacity, void *items, size_t item_size, const char *name) {
    if (*count >= capacity) {
        TW_WARN_ONCE("tw_list_add gave NULL: %s is full, at %d; give that TW_LIST more",
                     name + (*name == '&'), capacity);
        return NULL;
    }
    return memset((uint8_t *)items + (size_t)(*count)++ * item_size, 0, item_size);
}

void tw_packed_remove(int32_t *count, ptrdiff_t index, void *items, size_t item_size) {
    if (index < 0 || index >= *count) {
        TW_MISUSE("tw_list_remove", "the item is not in this list");
        return;
    }
    (*count)--;
    memmove((uint8_t *)items + (size_t)index * item_size, (uint8_t *)items + (size_t)*count * item_size,
            item_size);
}
