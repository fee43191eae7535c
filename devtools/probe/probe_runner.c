/* The probe's way into a program that owns its loop. It has a file to itself so that no other links the
 * runner. */
#include <stdlib.h>

#include <tickwell/host.h>

#include "probe/probe.h"

tw_runner *tw_probe_runner_open(const tw_game *game, int argc, char **argv) {
    if (tw_probe_is_asked(argc, argv)) {
        exit(tw_probe_run(game, argc, argv));
    }
    return tw_runner_open(game, argc, argv);
}
