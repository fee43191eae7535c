/* A game whose frames are stepped by the program's own loop. */
#include <tickwell/host.h>
#include <tickwell/memory.h>

#include "host/program.h"
#include "platform/own_loop.h"

struct tw_runner {
    tw_started_program program;
    bool over;
};

tw_runner *tw_runner_open(const tw_game *game, int argc, char **argv) {
    tw_runner *runner = tw_alloc(sizeof *runner);
    if (runner == NULL) {
        return NULL;
    }
    runner->program = tw_program_start(game, argc, argv, tw_linked_tools);
    tw_host *host = runner->program.host;
    if (host != NULL && !tw_own_loop_check(host->backend, &host->error)) {
        host->failed = true;
    }
    runner->over = host == NULL || host->failed;
    return runner;
}

bool tw_runner_next_frame(tw_runner *runner) {
    if (runner == NULL || runner->over) {
        return false;
    }
    const tw_loop_callbacks loop = runner->program.loop;
    const bool may_go_on = tw_own_loop_begin_frame(runner->program.host->backend);
    runner->over = !loop.frame(loop.user) || !may_go_on;
    return !runner->over;
}

int tw_runner_close(tw_runner *runner) {
    if (runner == NULL) {
        fputs("There is not enough memory to start.\n", stderr);
        return 1;
    }
    const tw_started_program *program = &runner->program;
    const int status = program->host != NULL ? program->loop.finish(program->loop.user) : program->status;
    tw_free(runner, sizeof *runner);
    return status;
}

static tw_host *host_of(const tw_runner *runner) {
    return runner != NULL ? runner->program.host : NULL;
}

tw_sim *tw_runner_sim(tw_runner *runner) {
    return host_of(runner) != NULL ? host_of(runner)->run.sim : NULL;
}

tw_native_window tw_runner_native(const tw_runner *runner) {
    return host_of(runner) != NULL ? tw_backend_native_window(host_of(runner)->backend)
                                   : (tw_native_window){0};
}
