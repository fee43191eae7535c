#include "watchdog.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "platform/code_fence.h"
#include "platform/guard.h"
#include "platform/watchpoint.h"
#include "sim/pulse.h"

enum { MILLISECOND = 1000000, LOOK_MS = 50, FENCE_MS = 50, LONGEST_INSTRUCTION = 15 };

/* Never changed or freed once it is listed, since fault handlers read the list. */
typedef struct Code {
    const struct Code *older;
    tw_code_range range;
    bool is_games; /* And not of a library that it links. */
} Code;

/* The fault handler takes no argument of ours. */
static struct {
    tw_thread *thread;
    tw_thread_clock clock;
    const atomic_uint *pulse;
    const Code *_Atomic code;
    atomic_bool quits;
    tw_patience least;
    /* Both by whether the call is a first one. */
    atomic_uint patience[2], longest[2];
    atomic_uint doomed; /* The pulse of the call that is to be stopped, or zero. */
    atomic_bool stopped_a_first;
} dog;

static bool is_inside(tw_code_range range, uintptr_t address) {
    return address - (uintptr_t)range.start < range.size;
}

/* In a fault handler, on any thread. Code in the list can fail to run only because it is, or just was,
 * fenced. */
static tw_fence_verdict judge(uintptr_t instruction, uintptr_t address, bool may_stop) {
    const Code *code = atomic_load(&dog.code);
    while (code != NULL && !is_inside(code->range, address)) {
        code = code->older;
    }
    if (code == NULL || address - instruction > LONGEST_INSTRUCTION) {
        return TW_FENCE_NOT_MET;
    }
    unsigned pulse = atomic_load(dog.pulse);
    return may_stop && pulse != 0 && atomic_compare_exchange_strong(&dog.doomed, &pulse, 0) ? TW_FENCE_STOP
                                                                                            : TW_FENCE_WAIT;
}

static void fence(const Code *newest, bool with_libraries, bool fenced) {
    for (const Code *code = newest; code != NULL; code = code->older) {
        if (code->is_games || with_libraries) {
            tw_fence_code(code->range, fenced);
        }
    }
}

static void nap(uint64_t milliseconds) {
    tw_os_sleep_until(tw_os_now() + milliseconds * MILLISECOND);
}

/* The fence comes down again soon, since the call may be waiting for another thread that has met it. */
static bool try_to_stop(unsigned pulse, bool with_libraries) {
    const Code *newest = atomic_load(&dog.code);
    atomic_store(&dog.doomed, pulse);
    fence(newest, with_libraries, true);
    for (int i = 0; i < FENCE_MS && atomic_load(&dog.doomed) == pulse && atomic_load(dog.pulse) == pulse;
         i++) {
        nap(1);
    }
    const bool stopped = atomic_exchange(&dog.doomed, 0) == 0;
    fence(newest, with_libraries, false);
    return stopped;
}

static void watch(void *unused) {
    (void)unused;
    unsigned watched = 0;
    uint64_t since = 0;
    uint32_t taken = 0;
    while (!atomic_load(&dog.quits)) {
        nap(LOOK_MS);
        const unsigned pulse = atomic_load(dog.pulse);
        const bool is_first = (watched & TW_PULSE_FIRST) != 0;
        const uint64_t now = tw_thread_clock_read(dog.clock);
        if (pulse != watched || (pulse & TW_PULSE_BUSY) == 0) {
            if (taken > atomic_load(&dog.longest[is_first])) {
                atomic_store(&dog.longest[is_first], taken);
            }
            watched = pulse;
            since = now;
            taken = 0;
            continue;
        }
        taken = (uint32_t)((now - since) / MILLISECOND);
        if (taken < atomic_load(&dog.patience[is_first])) {
            continue;
        }
        atomic_store(&dog.stopped_a_first, is_first);
        /* The game's own code is tried first: a line of that says more, and it holds no library's lock. */
        if (tw_debugger_is_attached() || try_to_stop(pulse, false) || try_to_stop(pulse, true)) {
            watched = taken = 0;
        }
    }
}

uint32_t tw_watchdog_last_patience(void) {
    return atomic_load(&dog.patience[atomic_load(&dog.stopped_a_first)]);
}

void tw_watchdog_extend_patience(void) {
    const uint32_t last = tw_watchdog_last_patience();
    atomic_store(&dog.patience[atomic_load(&dog.stopped_a_first)], last < UINT32_MAX / 4 ? last * 4 : last);
}

void tw_watchdog_reset_patience(void) {
    for (int is_first = 0; is_first < 2; is_first++) {
        const uint32_t least = is_first ? dog.least.first : dog.least.usual;
        const uint32_t needed = 2 * atomic_load(&dog.longest[is_first]);
        atomic_store(&dog.patience[is_first], needed > least ? needed : least);
    }
}

bool tw_watchdog_start(tw_patience patience) {
    if (!tw_thread_clock_open(&dog.clock)) {
        return false;
    }
    dog.pulse = tw_pulse();
    dog.least = patience;
    tw_watchdog_reset_patience();
    tw_guard_judge_fences(judge);
    atomic_store(&dog.quits, false);
    dog.thread = tw_thread_start(watch, NULL);
    if (dog.thread == NULL) {
        tw_thread_clock_close(dog.clock);
    }
    return dog.thread != NULL;
}

void tw_watchdog_stop(void) {
    if (dog.thread != NULL) {
        atomic_store(&dog.quits, true);
        tw_thread_join(dog.thread);
        tw_thread_clock_close(dog.clock);
        dog.thread = NULL;
    }
}

typedef struct Loading {
    const tw_shared_library *library;
    tw_buffer before; /* Of tw_code_range. */
} Loading;

static void note_old(void *user, tw_code_range range) {
    tw_buffer_append(&((Loading *)user)->before, &range, sizeof range);
}

static void list_if_new(void *user, tw_code_range range) {
    const Loading *loading = user;
    const tw_code_range *old = (const tw_code_range *)(const void *)loading->before.bytes;
    for (size_t i = 0; i < loading->before.size / sizeof *old; i++) {
        if (is_inside(old[i], (uintptr_t)range.start)) {
            return;
        }
    }
    Code *code = malloc(sizeof *code);
    if (code != NULL) {
        uint64_t unused;
        *code = (Code){atomic_load(&dog.code), range,
                       tw_shared_library_locate(loading->library, range.start, &unused)};
        atomic_store(&dog.code, code);
    }
}

bool tw_watchdog_load(tw_shared_library *library, const char *path, tw_error *error) {
    Loading loading = {library};
    tw_list_loaded_code(note_old, &loading);
    const bool loaded = tw_shared_library_load(library, path, error);
    if (loaded && !loading.before.failed) {
        tw_list_loaded_code(list_if_new, &loading);
    }
    tw_buffer_free(&loading.before);
    return loaded;
}
