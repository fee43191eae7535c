#include "queries/isolation.h"

#include <stdatomic.h>

#include "base/memory_detour.h"
#include "platform/address_space.h"

enum { PAGE = 4096 };

static struct {
    uint8_t *bytes;
    size_t capacity;
    size_t floor; /* Below it are blocks that outlived an earlier use. */
    size_t used, ready;
    atomic_size_t live_blocks;
} space;

static _Thread_local bool is_on;

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static bool make_ready(size_t size) {
    if (size >= space.capacity - space.used) {
        return false;
    }
    const size_t end = round_up(space.used + size, TW_COMMIT_UNIT);
    if (end > space.ready && !tw_address_space_commit(space.bytes + space.ready, end - space.ready)) {
        return false;
    }
    space.ready = end > space.ready ? end : space.ready;
    return true;
}

static void *take(size_t size) {
    if (!is_on || size == 0 || !make_ready(size)) {
        return NULL;
    }
    void *block = space.bytes + space.used;
    space.used += round_up(size, PAGE);
    space.live_blocks++;
    return block;
}

static bool give_back(void *block) {
    const bool is_own = (uintptr_t)block - (uintptr_t)space.bytes < space.capacity;
    if (is_own) {
        space.live_blocks--;
    }
    return is_own;
}

uint8_t *tw_isolation_begin(size_t size) {
    static const tw_memory_detour detour = {take, give_back};
    if (space.bytes == NULL) {
        size_t capacity = (size_t)1 << (sizeof(size_t) > 4 ? 34 : 28);
        space.bytes = tw_address_space_reserve(&capacity);
        if (space.bytes == NULL) {
            return NULL;
        }
        space.capacity = capacity;
        tw_memory_set_detour(&detour);
    }
    is_on = make_ready(size);
    return is_on ? space.bytes + space.floor : NULL;
}

void tw_isolation_suspend(bool suspended) {
    is_on = !suspended;
}

tw_bytes tw_isolated_memory(void) {
    return (tw_bytes){space.bytes + space.floor, space.ready - space.floor};
}

void tw_isolation_end(void) {
    is_on = false;
    const size_t kept = space.live_blocks > 0 ? round_up(space.used, TW_COMMIT_UNIT) : 0;
    if (space.ready > kept) {
        tw_address_space_decommit(space.bytes + kept, space.ready - kept);
    }
    space.floor = space.used = space.ready = kept;
}
