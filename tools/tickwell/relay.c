/* `tickwell relay`: hands over to the program tickwell-relay, which lies beside this one. */
#include <string.h>

#include "command.h"
#include "command_line.h"
#include "paths.h"
#include "relay/usage.h"

static tw_outcome run(int count, char **arguments, tw_error *error) {
    char folder[TW_MAX_PATH];
    if (strcmp(tw_os_name(), "linux") != 0) {
        tw_fail(error, "a relay runs only on Linux; on a LAN, a desktop game can be its own");
        return TW_FAILED;
    }
    if (!tw_os_program_folder(folder, error)) {
        return TW_FAILED;
    }
    if (!tw_path_exists(folder, "tickwell-relay")) {
        tw_fail(error,
                "%.250s has no tickwell-relay, which is built only where OpenSSL 3 and usrsctp are. Install "
                "them (on Debian, libssl-dev and libusrsctp-dev), and build Tickwell again",
                folder);
        return TW_FAILED;
    }
    tw_command_line line = {0};
    tw_command_line_add(&line, "%s/tickwell-relay", folder);
    for (int i = 0; i < count; i++) {
        tw_command_line_add(&line, "%s", arguments[i]);
    }
    if (line.overflowed) {
        tw_fail(error, "the arguments are too many or too long");
        return TW_WRONG_CALL;
    }
    tw_os_become(line.list, error);
    return TW_FAILED;
}

const tw_command tw_command_relay = {"relay", TW_RELAY_ARGUMENTS, TW_RELAY_SUMMARY, TW_RELAY_DETAILS, run};
