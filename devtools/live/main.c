/* The live host: the whole engine as a program, with which `tickwell run` runs a game's library. */
#include <stdlib.h>

#include "common/build_feed.h"
#include "host.h"
#include "platform/os.h"

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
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
