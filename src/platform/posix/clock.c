#define _POSIX_C_SOURCE 200809L
#include "platform/os.h"

#include <time.h>
#include <unistd.h>

#include "base/hash.h"

#define NANOSECONDS 1000000000U

static uint64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

uint64_t tw_os_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

/* Relative sleeps, because macOS has no clock_nanosleep; the loop also resumes after a signal. */
void tw_os_sleep_until(uint64_t time) {
    for (uint64_t now = tw_os_now(); now < time; now = tw_os_now()) {
        uint64_t left = time - now;
        nanosleep(&(struct timespec){(time_t)(left / NANOSECONDS), (long)(left % NANOSECONDS)}, NULL);
    }
}

uint64_t tw_os_entropy(void) {
    uint64_t sources[] = {read_clock(CLOCK_REALTIME), tw_os_now(), (uint64_t)getpid()};
    return tw_hash(sources, sizeof sources, (uintptr_t)sources);
}
