/* A game whose frames are stepped by the program's own loop. */
#include <tickwell/host.h>
#include <tickwell/memory.h>

#include "app/program.h"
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
    runner->program = tw_program_start(&tw_this_program, game, argc, argv);
    tw_app *app = runner->program.app;
    if (app != NULL && !tw_own_loop_check(app->backend, &app->error)) {
        app->failed = true;
    }
    runner->over = app == NULL || app->failed;
    return runner;
}

bool tw_runner_next_frame(tw_runner *runner) {
    if (runner == NULL || runner->over) {
        return false;
    }
    const tw_loop_callbacks loop = runner->program.loop;
    const bool may_go_on = tw_own_loop_begin_frame(runner->program.app->backend);
    runner->over = !loop.frame(loop.user) || !may_go_on;
    return !runner->over;
}

int tw_runner_close(tw_runner *runner) {
    if (runner == NULL) {
        fputs("There is not enough memory to start.\n", stderr);
        return 1;
    }
    const tw_started_program *program = &runner->program;
    const int status = program->app != NULL ? program->loop.finish(program->loop.user) : program->status;
    tw_free(runner, sizeof *runner);
    return status;
}

static tw_app *app_of(const tw_runner *runner) {
    return runner != NULL ? runner->program.app : NULL;
}

tw_sim *tw_runner_sim(tw_runner *runner) {
    return app_of(runner) != NULL ? tw_app_sim(app_of(runner)) : NULL;
}

tw_native_window tw_runner_native(const tw_runner *runner) {
    return app_of(runner) != NULL ? tw_backend_native_window(app_of(runner)->backend) : (tw_native_window){0};
}
