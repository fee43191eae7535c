/* The live host: the whole engine as a program, with which `tickwell run` builds and runs a game's library.
 */
#include <stdlib.h>
#include <string.h>

#include "common/build_feed.h"
#include "game_library.h"
#include "host.h"

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    if (argc == 5 && strcmp(argv[1], "--describe") == 0) {
        tw_error error;
        bool described = tw_describe_library(argv[2], argv[3], argv[4], &error);
        if (!described) {
            fprintf(stderr, "error: %s\n", error.message);
        }
        return !described;
    }
    if (argc < 2 || argv[1][0] == '-') {
        fputs("This program is a part of \"tickwell run\"; use that.\n", stderr);
        return 2;
    }
    int status = tw_live_host_run(argv[1], argc - 1, argv + 1);
    /* Threads that were never stopped may still use what the exit handlers would free. */
    if (status == TW_LIVE_CRASHED) {
        fflush(NULL);
        _Exit(status);
    }
    return status;
}
