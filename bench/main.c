#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <string.h>
#include <time.h>

#include "platform/os.h"

static char **wanted_rows;
static int rows_reported;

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

const char *bench_beside(const char *name) {
    static char path[2 * TW_MAX_PATH];
    char folder[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", tw_os_program_folder(folder, NULL) ? folder : ".", name);
    return path;
}

bool bench_wants(const char *row) {
    for (char **wanted = wanted_rows; *wanted != NULL; wanted++) {
        if (strcmp(*wanted, row) == 0) {
            return true;
        }
    }
    return wanted_rows[0] == NULL;
}

void bench_report(const char *row, double ours, double peer, const char *unit) {
    printf("%s\t%.2f %s\t%.2f %s\t%.2f\n", row, ours, unit, peer, unit, peer / ours);
    fflush(stdout);
    rows_reported++;
}

int main(int argc, char **argv) {
    wanted_rows = argv + 1;
    bool is_sound = bench_drawing();
    is_sound = bench_maps() && is_sound;
    is_sound = bench_mixing() && is_sound;
    is_sound = bench_collision() && is_sound;
    is_sound = bench_replay() && is_sound;
    if (is_sound && rows_reported < argc - 1) {
        fprintf(stderr, "Usage: bench [ROW...]\ndocs/performance.md lists the rows.\n");
        return 2;
    }
    return is_sound ? 0 : 1;
}
