/* The rows that run whole programs. `replay` is the shooter replaying ten minutes of random play, headless,
 * against the time that they last; the time is the whole process's, with the recording's hashes checked.
 * `seek` is in game_seek.c, `online` in game_online.c, `relay` in relay.c, and the others are in programs.py.
 */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TICKS "36000"
#define PLAY_SECONDS 600.0

enum { ROUNDS = 5 };

extern char **environ;

static double children_seconds(void) {
    struct rusage use;
    getrusage(RUSAGE_CHILDREN, &use);
    return (double)(use.ru_utime.tv_sec + use.ru_stime.tv_sec) +
           (double)(use.ru_utime.tv_usec + use.ru_stime.tv_usec) * 1e-6;
}

static bool run(const char *const *arguments) {
    pid_t child = 0;
    int status = 0;
    return posix_spawn(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) == 0 &&
           waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool bench_replay(void) {
    if (!bench_wants("replay")) {
        return true;
    }
    char recording[] = "/tmp/tickwell-bench-XXXXXX";
    const int file = mkstemp(recording);
    const char *shooter = bench_beside("shooter");
    bool has_run = file >= 0 && close(file) == 0 &&
                   run((const char *[]){shooter, "--headless", "--monkey", "--seed", "1", "--ticks", TICKS,
                                        "--record", recording, NULL});
    double least = PLAY_SECONDS;
    for (int round = 0; has_run && round < ROUNDS; round++) {
        const double before = children_seconds();
        has_run = run((const char *[]){shooter, "--headless", "--replay", recording, NULL});
        const double spent = children_seconds() - before;
        least = spent < least ? spent : least;
    }
    remove(recording);
    if (has_run) {
        bench_report("replay", least * 1e3, PLAY_SECONDS * 1e3, "ms");
    } else {
        fprintf(stderr, "replay: %s could not record and replay\n", shooter);
    }
    return has_run;
}

static bool run_seeks(void) {
    static const char *const programs[] = {"bench_seek_asteroids", "bench_seek_platformer",
                                           "bench_seek_shooter"};
    char recording[] = "/tmp/tickwell-bench-XXXXXX";
    const int file = mkstemp(recording);
    bool has_run = file >= 0 && close(file) == 0;
    for (size_t i = 0; has_run && i < sizeof programs / sizeof *programs; i++) {
        has_run =
            run((const char *[]){bench_beside(programs[i]), programs[i] + sizeof "bench", recording, NULL});
    }
    remove(recording);
    return has_run;
}

static bool run_matches(void) {
    static const char *const programs[] = {"bench_online_asteroids", "bench_online_platformer",
                                           "bench_online_shooter"};
    bool has_run = true;
    for (size_t i = 0; has_run && i < sizeof programs / sizeof *programs; i++) {
        has_run = run((const char *[]){bench_beside(programs[i]), programs[i] + sizeof "bench_online", NULL});
    }
    return has_run;
}

bool bench_programs(void) {
    static const char *const rows[] = {"frame", "size", "start", "idle"};
    bool has_run = !bench_wants("seek") || run_seeks();
    has_run = (!bench_wants("online") || run_matches()) && has_run;
    has_run = (!bench_wants("relay") || run((const char *[]){bench_beside("bench_relay"), NULL})) && has_run;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        if (bench_wants(rows[i])) {
            has_run =
                run((const char *[]){SOURCE_FOLDER "/scripts/with-desktop", "/usr/bin/python3",
                                     SOURCE_FOLDER "/bench/programs.py", bench_beside(""), rows[i], NULL}) &&
                has_run;
        }
    }
    return has_run;
}
