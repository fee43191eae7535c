/* A game as a process, for a caller that brings its own loop. */
#ifndef TW_APP_PROGRAM_H
#define TW_APP_PROGRAM_H

#include <tickwell/internal/description.h>

#include "app/app.h"

/* It has an app, whose `loop` must be run to its finish, or else it is over already, with `status`. */
typedef struct tw_started_program {
    tw_app *app;
    tw_loop_callbacks loop;
    int status;
} tw_started_program;

/* `description` must outlive the run. */
tw_started_program tw_program_start(const tw_program *description, const tw_game *game, int argc,
                                    char **argv);
/* tw_run, with any description. */
int tw_program_run(const tw_program *description, const tw_game *game, int argc, char **argv);

#endif
