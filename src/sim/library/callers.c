/* Keeps track of whose code is running, since `malloc` has no argument to say so, and beats the pulse. */
#include <stdatomic.h>

#include "sim/library/private.h"
#include "sim/pulse.h"

_Thread_local tw_library_callers tw_library_caller;
const tw_library_window_calls *tw_library_window;

static atomic_uint reloads;
static _Thread_local atomic_uint pulse;
static _Thread_local bool pulse_is_held;

const atomic_uint *tw_pulse(void) {
    return &pulse;
}

static void beat(unsigned flags) {
    const unsigned beats = atomic_load_explicit(&pulse, memory_order_relaxed) / TW_PULSE_BEAT + 1;
    atomic_store_explicit(&pulse, beats * TW_PULSE_BEAT + (pulse_is_held ? 0 : flags), memory_order_relaxed);
}

void tw_pulse_hold(bool held) {
    pulse_is_held = held;
    beat(0);
}

static bool is_outermost(void) {
    return tw_library_caller.writer == NULL && !tw_library_caller.is_drawing;
}

bool tw_library_is_used(const tw_sim *sim) {
    return sim->library.parked.size > 0;
}

tw_bytes tw_library_bytes(const tw_sim *sim) {
    const tw_library_heap *heap = &sim->library;
    return (tw_bytes){heap->resident != NULL ? heap->resident : heap->parked.bytes, heap->parked.size};
}

void tw_library_move_out(tw_sim *sim) {
    if (sim->library.is_in_window) {
        tw_library_window->move_out(sim);
    }
}

bool tw_library_inherit(tw_sim *heir, const tw_sim *old) {
    const tw_bytes bytes = tw_library_bytes(old);
    tw_buffer *parked = &heir->library.parked;
    if (bytes.size > parked->size && !tw_buffer_reserve(parked, bytes.size - parked->size)) {
        return false;
    }
    tw_library_move_out(heir);
    tw_buffer_clear(parked);
    return tw_buffer_append(parked, bytes.bytes, bytes.size);
}

static void move_in(tw_sim *sim) {
    if (sim != NULL && tw_library_is_used(sim)) {
        tw_library_window->move_in(sim);
    }
}

void tw_library_enter(tw_sim *sim) {
    if (is_outermost()) {
        beat(TW_PULSE_BUSY | (sim->steps == 0 ? TW_PULSE_FIRST : 0));
    }
    sim->library.outer = tw_library_caller.writer;
    tw_library_caller.writer = sim;
    move_in(sim);
}

void tw_library_leave(tw_sim *sim) {
    if (tw_library_caller.writer == sim) {
        tw_library_caller.writer = sim->library.outer;
        move_in(sim->library.outer);
        if (is_outermost()) {
            beat(0);
        }
    }
}

void tw_library_leave_all(void) {
    tw_library_caller = (tw_library_callers){0};
    beat(0);
}

void tw_library_begin_drawing(tw_sim *sim) {
    tw_library_caller.reader = sim;
    tw_library_caller.is_drawing = true;
    beat(TW_PULSE_BUSY);
    /* Each picture starts from the heap as the last tick left it. */
    if (sim->library.resident == NULL) {
        tw_library_move_out(sim);
    }
}

void tw_library_end_drawing(void) {
    tw_library_caller.reader = NULL;
    tw_library_caller.is_drawing = false;
    beat(0);
}

void tw_library_close(tw_sim *sim) {
    tw_library_move_out(sim);
    tw_library_leave(sim);
    if (tw_library_caller.reader == sim) {
        tw_library_caller.reader = NULL;
    }
    tw_buffer_free(&sim->library.parked);
}

unsigned tw_reload_count(void) {
    return atomic_load(&reloads);
}

static void run_hook(tw_sim *sim, void (*hook)(tw_sim *sim)) {
    if (hook != NULL && tw_library_caller.writer == sim) {
        hook(sim);
    } else if (hook != NULL) {
        tw_library_enter(sim);
        hook(sim);
        tw_library_leave(sim);
    }
}

void tw_sim_before_reload(tw_sim *sim) {
    run_hook(sim, sim->game.before_reload);
}

void tw_note_reload(void) {
    atomic_fetch_add(&reloads, 1);
}

void tw_sim_after_reload(tw_sim *sim) {
    /* Or moving in would run the hook as well. */
    if (tw_library_is_used(sim)) {
        tw_library_window->stamp(sim);
    }
    run_hook(sim, sim->game.after_reload);
}
