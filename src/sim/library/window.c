#include "sim/library/window.h"

#include <stdatomic.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "platform/address_space.h"
#include "sim/library/private.h"

/* There is one for the process, since pointers into it are copied from one simulation to another. */
static struct {
    tw_library_header *header;
    size_t size, committed;
    tw_sim *guest;              /* Whose heap it holds: the real one if that is resident, and else a copy. */
    const void *_Atomic thread; /* The one that may use it, known by the address of its tw_library_caller. */
} window;

/* Taking turns with another would not do, since a pointer that `draw` was given has no known end. */
static bool is_own_thread(void) {
    const void *thread = atomic_load(&window.thread);
    if (thread == NULL && atomic_compare_exchange_strong(&window.thread, &thread, &tw_library_caller)) {
        return true;
    }
    return thread == &tw_library_caller;
}

static bool commit(size_t end) {
    if (end <= window.committed) {
        return true;
    }
    const size_t more = (end - window.committed + TW_COMMIT_UNIT - 1) / TW_COMMIT_UNIT * TW_COMMIT_UNIT;
    if (!tw_address_space_commit((uint8_t *)window.header + window.committed, more)) {
        return false;
    }
    window.committed += more;
    return true;
}

bool tw_window_may_grow(uint32_t end) {
    if (end > window.size) {
        TW_WARN_ONCE("a library was refused memory: the library heap holds at most %u MiB",
                     (unsigned)(window.size >> 20));
        return false;
    }
    /* Room to park it is taken now, while there is a way to refuse. */
    tw_library_heap *heap = &window.guest->library;
    if (!commit(end) ||
        (heap->resident != NULL && !tw_buffer_reserve(&heap->parked, end - heap->parked.size))) {
        TW_WARN_ONCE("a library was refused memory: the system has no more");
        return false;
    }
    return true;
}

void tw_window_note_size(void) {
    tw_library_heap *heap = &window.guest->library;
    if (heap->resident != NULL) {
        heap->parked.size = window.header->allocator.end;
    }
}

static void move_out(tw_sim *sim) {
    TW_ASSERT(sim == window.guest, "only one simulation is in the window");
    sim->library.resident = NULL;
    sim->library.is_in_window = false;
    window.guest = NULL;
}

static void park(tw_library_heap *heap) {
    if (heap->resident != NULL) {
        memcpy(heap->parked.bytes, heap->resident, heap->parked.size);
        heap->resident = NULL;
    }
}

/* Every heap has been here before, so its memory is committed. */
static void take_in(tw_sim *sim, bool to_keep) {
    tw_library_heap *heap = &sim->library;
    if (heap->resident == NULL && (to_keep || window.guest != sim)) {
        if (window.guest != NULL) {
            park(&window.guest->library);
            move_out(window.guest);
        }
        TW_ASSERT(heap->parked.size <= window.committed, "the heap is of another process");
        if (heap->parked.size > 0) {
            memcpy(window.header, heap->parked.bytes, heap->parked.size);
        } else {
            *window.header = (tw_library_header){.after_reload = sim->game.after_reload};
            tw_allocator_open(&window.header->allocator, sizeof *window.header);
        }
        window.guest = sim;
        heap->is_in_window = true;
    }
    if (to_keep) {
        heap->resident = (const uint8_t *)window.header;
    } else {
        park(heap);
    }
}

static void stamp(tw_sim *sim) {
    take_in(sim, true);
    window.header->after_reload = sim->game.after_reload;
}

static void move_in(tw_sim *sim) {
    if (!is_own_thread()) {
        return;
    }
    take_in(sim, true);
    if (window.header->after_reload != sim->game.after_reload) {
        tw_sim_after_reload(sim);
    }
}

static bool open_window(void) {
    static const tw_library_window_calls calls = {move_in, stamp, move_out};
    if (window.header == NULL) {
        window.size = TW_ALLOCATOR_LIMIT;
        window.header = tw_address_space_reserve(&window.size);
        tw_library_window = &calls;
    }
    return window.header != NULL && commit(sizeof *window.header);
}

tw_library_header *tw_window_open_for(tw_sim *sim, const char *call) {
    if (!is_own_thread()) {
        TW_MISUSE(call, "the library heap has one address, so only the thread that used it first may use it");
        return NULL;
    }
    const bool to_keep = sim == tw_library_caller.writer;
    tw_library_heap *heap = &sim->library;
    if (sim == window.guest && to_keep == (heap->resident != NULL)) {
        return window.header;
    }
    if (!tw_library_is_used(sim) &&
        (!open_window() || (to_keep && !tw_buffer_reserve(&heap->parked, TW_COMMIT_UNIT)))) {
        TW_WARN_ONCE("there is not enough memory for the library heap");
        return NULL;
    }
    take_in(sim, to_keep);
    if (!to_keep && window.header->after_reload != sim->game.after_reload) {
        tw_sim_after_reload(sim);
        take_in(sim, false);
    }
    tw_window_note_size();
    return window.header;
}
