#include "crash.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/debug.h>

#include "platform/source_lines.h"
#include "sim/library/heap.h"
#include "watchdog.h"

enum { MAX_PLACES = 8 };
enum { NONE, BEING_WRITTEN, WAITING };

/* The handlers take no argument of ours. */
static _Thread_local tw_error *assertion;
static atomic_int stray_state;
static tw_crash stray;

/* Through `abort`, so that a debugger stops there. */
static void on_assertion(const char *function, const char *message) {
    if (assertion != NULL) {
        tw_fail(assertion, "%s: %s", function, message);
    } else {
        fprintf(stderr, "error: %s: %s\n", function, message);
    }
    abort();
}

bool tw_crash_try(void (*run)(void *user), void *user, tw_crash *crash) {
    tw_error *outer = assertion;
    assertion = &crash->assertion;
    crash->assertion.message[0] = '\0';
    bool survived = tw_guard_call(run, user, &crash->fault);
    assertion = outer;
    if (!survived) {
        tw_library_leave_all();
    }
    return survived;
}

static void run_thread(void (*run)(void *user), void *user) {
    tw_crash crash;
    int none = NONE;
    if (!tw_crash_try(run, user, &crash) &&
        atomic_compare_exchange_strong(&stray_state, &none, BEING_WRITTEN)) {
        stray = crash;
        atomic_store(&stray_state, WAITING);
    }
}

void tw_crashes_catch(void) {
    tw_guard_install();
    tw_set_assert_handler(on_assertion);
    tw_thread_runner = run_thread;
}

bool tw_crash_collect(tw_crash *crash) {
    if (atomic_load(&stray_state) != WAITING) {
        return false;
    }
    *crash = stray;
    atomic_store(&stray_state, NONE);
    return true;
}

static void explain_cause(const tw_crash *crash, tw_buffer *text) {
    static const char *const causes[] = {[TW_FAULT_STACK] = "The stack overflowed",
                                         [TW_FAULT_DIVISION] = "An integer was divided by zero",
                                         [TW_FAULT_INSTRUCTION] =
                                             "It reached an illegal instruction or a trap",
                                         [TW_FAULT_ABORT] = "It called abort, as a failed assert does"};
    const uintptr_t near_null = 0x10000;
    const tw_fault *fault = &crash->fault;
    if (crash->assertion.message[0] != '\0') {
        tw_buffer_print(text, "%s\n", crash->assertion.message);
    } else if (fault->kind == TW_FAULT_STOPPED) {
        tw_buffer_print(text, "It ran for %.0f s without returning, as an endless loop does\n",
                        tw_watchdog_last_patience() / 1000.0);
    } else if (fault->kind == TW_FAULT_ADDRESS) {
        tw_buffer_print(text, "It used a %s pointer (0x%" PRIxPTR ")\n",
                        fault->address < near_null ? "null" : "bad", fault->address);
    } else {
        tw_buffer_print(text, "%s\n", causes[fault->kind]);
    }
}

typedef struct Listing {
    const char *folder;
    tw_buffer *text;
} Listing;

static void explain_place(void *user, int index, const char *function, const char *file, int line) {
    (void)index;
    const Listing *listing = user;
    const size_t length = strlen(listing->folder);
    if (length > 0 && strncmp(file, listing->folder, length) == 0 && file[length] == '/') {
        file += length + 1;
    }
    tw_buffer_print(listing->text, "  in %s, at %s:%d\n", function[0] != '\0' ? function : "?",
                    file[0] != '\0' ? file : "?", line);
}

void tw_crash_explain(const tw_crash *crash, const tw_shared_library *game, const char *folder,
                      tw_buffer *text) {
    uint64_t addresses[MAX_PLACES];
    int count = 0;
    for (int i = 0; i < crash->fault.depth && count < MAX_PLACES; i++) {
        bool recursion = i > 0 && crash->fault.trace[i] == crash->fault.trace[i - 1];
        count += !recursion && tw_shared_library_locate(game, crash->fault.trace[i], &addresses[count]);
    }
    explain_cause(crash, text);
    if (!tw_source_lines_find(game->path, addresses, count, explain_place, &(Listing){folder, text})) {
        tw_buffer_print(text, "  at 0x%" PRIx64 " in the game; with addr2line on PATH, this names the line\n",
                        addresses[0]);
    }
}
