/* `tickwell setup`: installs the compilers that Debian lacks, through scripts/toolchain. */
#include <string.h>

#include "command.h"
#include "target.h"

static tw_outcome run(int count, char **arguments, tw_error *error) {
    if (count != 1 || (strcmp(arguments[0], "emscripten") != 0 && strcmp(arguments[0], "zig") != 0)) {
        tw_fail(error, "name one tool: emscripten or zig");
        return TW_WRONG_CALL;
    }
    if (strcmp(tw_os_name(), "linux") != 0) {
        tw_fail(error, "this works only on Linux; install %s yourself and put it on PATH", arguments[0]);
        return TW_FAILED;
    }
    tw_engine engine;
    char script[TW_MAX_PATH];
    tw_child_end end;
    bool installed = tw_engine_find(&engine, error) &&
                     tw_path_join(script, engine.source, "scripts/toolchain", error) &&
                     tw_child_run(&(tw_child_desc){(const char *const[]){script, arguments[0], NULL}}, NULL,
                                  &end, error) &&
                     (end.status == 0 || tw_fail(error, "%s could not be installed", arguments[0]));
    return installed ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_setup = {
    "setup", "emscripten|zig", "Installs the compiler for the web, or the one for older Linux systems.",
    "It comes from conda-forge, through micromamba, and goes in ~/.cache/tickwell, or under XDG_CACHE_HOME.\n"
    "The folder is printed; delete it to remove the tool. Emscripten takes about 2 GB.\n",
    run};
