/* Linked with each game, this records an hour of random play, opens it as a replay, indexes it, and seeks
 * about in it. Its row has the slowest seek, against that of running from the start. */
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "sim/snapshot.h"
#include "timeline/rewinder.h"

enum { HOUR = 216000, ROUNDS = 3 };

static tw_session session;
static tw_rewinder rewinder;

static bool record(const char *path, uint64_t *hash, tw_error *error) {
    const tw_flags flags = {
        .headless = true, .monkey = true, .seed = {true, 1}, .ticks = {true, HOUR}, .record = path};
    bool recorded = tw_session_open(&session, tw_this_game(), &flags, error);
    while (recorded && !tw_session_over(&session)) {
        recorded = tw_session_tick(&session, error);
    }
    recorded = recorded && tw_session_finish(&session, error);
    *hash = recorded ? tw_sim_hash(session.run.sim) : 0;
    tw_session_close(&session);
    return recorded;
}

/* Each goes to the tick before a snapshot, which is as far as any can be from the one before. */
static bool time_seeks(double *slowest, double *total, tw_error *error) {
    for (int index = 1; index < rewinder.run->snapshots->count; index++) {
        double least = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            if (!tw_rewinder_seek(&rewinder, 0, TW_UNHURRIED, error)) {
                return false;
            }
            const double start = bench_cpu_seconds();
            if (!tw_rewinder_seek(&rewinder, rewinder.run->snapshots->items[index].tick - 1, TW_UNHURRIED,
                                  error)) {
                return false;
            }
            least = fmin(least, bench_cpu_seconds() - start);
        }
        *slowest = fmax(*slowest, least);
        *total += least;
    }
    return true;
}

int main(int argc, char **argv) {
    tw_error error = {"usage: bench_seek_GAME ROW SCRATCH_FILE"};
    const tw_flags flags = {.headless = true, .replay = argc == 3 ? argv[2] : NULL};
    uint64_t hash = 0;
    bool is_sound = argc == 3 && record(flags.replay, &hash, &error) &&
                    tw_session_prepare(&session, tw_this_game(), &flags, &error) &&
                    tw_rewinder_start(&rewinder, &session, TW_SNAPSHOT_BUDGET, &error) &&
                    tw_sim_keep_history(session.run.sim, &error);
    double indexing = bench_cpu_seconds();
    double slowest = 0;
    double total = 0;
    if (is_sound) {
        tw_rewinder_index(&rewinder, TW_UNHURRIED);
        indexing = bench_cpu_seconds() - indexing;
        /* Or a slow seek would leave a snapshot that quickens its next round. */
        rewinder.settled = UINT32_MAX;
    }
    is_sound =
        is_sound && time_seeks(&slowest, &total, &error) &&
        tw_rewinder_seek(&rewinder, HOUR, TW_UNHURRIED, &error) &&
        (tw_sim_hash(session.run.sim) == hash || tw_fail(&error, "seeking gave another state than playing"));
    if (!is_sound) {
        fprintf(stderr, "%s: %s\n", argv[0], error.message);
        return 1;
    }
    printf("%s\t%.2f ms\t%.2f ms\t%.2f\n", argv[1], slowest * 1e3, indexing * 1e3, indexing / slowest);
    fprintf(stderr,
            "%s: %d snapshots of a %u KB state in %.1f MiB; crossing a gap takes %.2f ms on average\n",
            argv[1], rewinder.run->snapshots->count, (unsigned)(tw_sim_saved_size(session.run.sim) / 1000),
            (double)tw_snapshots_bytes(rewinder.run->snapshots) / (1 << 20),
            total * 1e3 / rewinder.run->snapshots->count);
    tw_rewinder_close(&rewinder);
    tw_session_close(&session);
    return 0;
}
