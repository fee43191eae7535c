#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}
