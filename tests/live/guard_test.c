/* Not a cmocka program, since cmocka catches these crashes itself. */
#include <stdio.h>
#include <stdlib.h>

#include "platform/guard.h"
#include "platform/os.h"

#define RECKLESS __attribute__((noinline, no_sanitize("address", "undefined")))

static int *volatile nowhere;
static void (*volatile nothing)(void);
static volatile int zero;
static int failures;

static void expect(bool holds, const char *what) {
    printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    failures += !holds;
}

RECKLESS static void write_to_null(void *user) {
    (void)user;
    nowhere[2] = 1;
}

RECKLESS static void call_null(void *user) {
    (void)user;
    nothing();
    zero = 0;
}

RECKLESS static void divide(void *user) {
    *(int *)user /= zero;
}

static void trap(void *user) {
    (void)user;
    __builtin_trap();
}

static void give_up(void *user) {
    (void)user;
    abort();
}

RECKLESS static void recurse(void *user) { /* NOLINT(misc-no-recursion) */
    volatile unsigned char room[200] = {0};
    if (zero == 0) {
        recurse(user);
    }
    zero = room[0];
}

static void count(void *user) {
    ++*(int *)user;
}

static bool crashes(void (*run)(void *), tw_fault_kind kind, tw_fault *fault) {
    int number = 7;
    return !tw_guard_call(run, &number, fault) && fault->kind == kind;
}

static bool passes_through(const tw_fault *fault, void (*function)(void *)) {
    for (int i = 0; i < fault->depth; i++) {
        if ((uintptr_t)fault->trace[i] - (uintptr_t)function < 64) {
            return true;
        }
    }
    return false;
}

static void crash_in_every_way(void *user) {
    (void)user;
    tw_fault fault;
    expect(crashes(write_to_null, TW_FAULT_ADDRESS, &fault) && fault.address == 2 * sizeof(int),
           "a null pointer");
    expect(passes_through(&fault, write_to_null), "its function is in the trace");
    expect(crashes(call_null, TW_FAULT_ADDRESS, &fault), "a call through a null pointer");
#ifdef __x86_64__
    expect(passes_through(&fault, call_null), "its caller is in the trace");
    expect(crashes(divide, TW_FAULT_DIVISION, &fault), "a division by zero");
#else
    (void)divide;
#endif
    expect(crashes(trap, TW_FAULT_INSTRUCTION, &fault), "a trap");
    expect(crashes(give_up, TW_FAULT_ABORT, &fault), "abort");
    expect(crashes(recurse, TW_FAULT_STACK, &fault), "endless recursion");
    int calls = 0;
    expect(tw_guard_call(count, &calls, &fault) && calls == 1, "a call that returns");
}

int main(void) {
    tw_guard_install();
    tw_fault fault;
    crash_in_every_way(NULL);
    expect(tw_guard_call(crash_in_every_way, NULL, &fault), "all of that again, inside another guard");
    tw_thread *thread = tw_thread_start(crash_in_every_way, NULL);
    expect(thread != NULL, "and on another thread");
    tw_thread_join(thread);
    return failures > 0;
}
