/* A game as a process, for a caller that brings its own loop. */
#ifndef TW_HOST_PROGRAM_H
#define TW_HOST_PROGRAM_H

#include "host/host.h"

/* It has a host, whose `loop` must be run to its finish, or else it is over already, with `status`. */
typedef struct tw_started_program {
    tw_host *host;
    tw_loop_callbacks loop;
    int status;
} tw_started_program;

tw_started_program tw_program_start(const tw_game *game, int argc, char **argv, const tw_tools *tools);

#endif
