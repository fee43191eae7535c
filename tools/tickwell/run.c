/* `tickwell run`: keeps a game built, and runs it in the live host, which is another process. A build then
 * never holds up a frame, and a game that is stopped in a debugger never holds up a build. */
#include <string.h>

#include <tickwell/memory.h>

#include "app/flags.h"
#include "builder.h"
#include "command.h"
#include "common/build_feed.h"
#include "platform/interrupt.h"
#include "platform/machine.h"

enum { STEP_MILLISECONDS = 10, PATIENCE_SECONDS = 10 };

typedef struct Runner {
    tw_builder builder;
    tw_flags flags;
    tw_command_line command;
    tw_child *host;
    int tried; /* How many libraries there had been when the host last ended in a crash. */
} Runner;

static bool find_host(Runner *runner, tw_error *error) {
    const char *name = strcmp(tw_os_name(), "windows") == 0 ? "tickwell-live.exe" : "tickwell-live";
    const char *home = runner->builder.home;
    tw_command_line_add(&runner->command, "%s/%s", home, name);
    tw_command_line_add(&runner->command, "%s", runner->builder.feed_path);
    return tw_path_exists(home, name) ||
           tw_fail(error,
                   "%s is not in %s; it is built and installed with this program, on Linux and with MinGW",
                   name, home);
}

/* Asks first, so that the game saves and ends its recording. */
static void stop_host(Runner *runner, tw_child_end *end) {
    tw_feed_write(runner->builder.feed, TW_FEED_QUIT, tw_os_now(), "");
    int interrupts = tw_os_interrupts();
    for (int waited = 0; !tw_child_wait(runner->host, STEP_MILLISECONDS, NULL, end);
         waited += STEP_MILLISECONDS) {
        if (tw_os_interrupts() > interrupts || waited > PATIENCE_SECONDS * 1000) {
            tw_child_stop(runner->host, true);
        }
    }
}

/* The host has said why it failed, unless it was killed. */
static tw_outcome outcome_of(const tw_child_end *end, tw_error *error) {
    if (end->status == 0) {
        return TW_DONE;
    }
    tw_fail(error, "the game ended with %s", end->status == TW_LIVE_CRASHED ? "a crash" : end->text);
    return TW_FAILED;
}

/* Whether a failure should wait for a fix. */
static bool is_attended(const Runner *runner) {
    return !runner->flags.headless && !runner->flags.help && !runner->flags.print_options;
}

static tw_outcome supervise(Runner *runner, tw_error *error) {
    tw_builder *builder = &runner->builder;
    bool waiting = false;
    tw_child_end end;
    while (tw_os_interrupts() == 0) {
        tw_builder_work(builder, STEP_MILLISECONDS);
        if (runner->host == NULL && builder->libraries > runner->tried) {
            runner->host = tw_command_line_start(&runner->command, &(tw_child_desc){0}, error);
            if (runner->host == NULL) {
                return TW_FAILED;
            }
        }
        int pause = builder->running != NULL ? 0 : STEP_MILLISECONDS;
        if (runner->host != NULL && tw_child_wait(runner->host, pause, NULL, &end)) {
            if (end.status != TW_LIVE_CRASHED || !is_attended(runner)) {
                return outcome_of(&end, error);
            }
            tw_child_free(runner->host);
            runner->host = NULL;
            runner->tried = builder->libraries;
        }
        bool idle = runner->host == NULL && builder->running == NULL;
        if (idle && !is_attended(runner)) {
            tw_fail(error, "%s: the build failed", builder->project.folder);
            return TW_FAILED;
        }
        if (idle && !waiting) {
            fputs("Waiting for a fix. Ctrl+C gives up.\n", stderr);
        }
        if (idle) {
            tw_os_sleep_until(tw_os_now() + (uint64_t)STEP_MILLISECONDS * 1000000);
        }
        waiting = idle;
    }
    if (runner->host == NULL) {
        tw_fail(error, "stopped while the game was not running");
        return TW_FAILED;
    }
    stop_host(runner, &end);
    return outcome_of(&end, error);
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    int own = 0;
    while (own < count && strcmp(arguments[own], "--") != 0) {
        if (arguments[own][0] == '-') {
            tw_fail(error, "the game's flags go after \"--\", as in: tickwell run -- %s", arguments[own]);
            return TW_WRONG_CALL;
        }
        own++;
    }
    if (own > 1) {
        tw_fail(error, "run takes one folder, and \"%s\" is a second", arguments[1]);
        return TW_WRONG_CALL;
    }
    tw_flags flags = {0};
    /* Now, and not after a build. The "--" stands where a program's name would. */
    if (own < count && !tw_flags_parse(&flags, count - own, arguments + own, error)) {
        return TW_WRONG_CALL;
    }
    Runner *runner = tw_alloc(sizeof *runner);
    if (runner == NULL) {
        tw_fail(error, "there is not enough memory");
        return TW_FAILED;
    }
    runner->flags = flags;
    tw_os_catch_interrupts();
    tw_outcome outcome = TW_FAILED;
    if (tw_builder_open(&runner->builder, own > 0 ? arguments[0] : NULL, error) && find_host(runner, error)) {
        for (int i = own + 1; i < count; i++) {
            tw_command_line_add(&runner->command, "%s", arguments[i]);
        }
        outcome = supervise(runner, error);
    }
    tw_child_free(runner->host);
    tw_builder_close(&runner->builder);
    tw_free(runner, sizeof *runner);
    return outcome;
}

const tw_command tw_command_run = {
    "run", "[DIR] [-- GAME FLAGS]", "Runs a game, and takes in its code and assets as they are saved.",
    "DIR holds the game's CMakeLists.txt, and is the working folder by default. \"tickwell run -- --help\"\n"
    "lists the game's flags. F1 opens the timeline.\n\n"
    "New code takes over the running state. If the state's types have changed, the game starts again and\n"
    "the recorded input is run through the new code. After a compile error the old code goes on, and after\n"
    "a crash the game waits at its last good tick. With --headless, a crash ends it with status 1.\n",
    run};
