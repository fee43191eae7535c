/* The arguments of `tickwell shrink`. */
#include "command.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "shrink.h"

enum { MOST_SECONDS = 86400 };

static bool set_option(tw_shrink_request *request, const char *name, size_t length, const char *value,
                       tw_error *error) {
    if (tw_text_is_word(name, length, "--game")) {
        request->game = value;
        return true;
    }
    uint64_t *number = tw_text_is_word(name, length, "--seconds")    ? &request->seconds
                       : tw_text_is_word(name, length, "--patience") ? &request->patience
                                                                     : NULL;
    if (number == NULL) {
        return tw_fail(error, "there is no option \"%.*s\"", (int)length, name);
    }
    const uint64_t least = number == &request->patience;
    return (tw_text_to_count(value, number) && *number >= least && *number <= MOST_SECONDS) ||
           tw_fail(error, "%.*s takes a whole number from %" PRIu64 " to %d, not \"%s\"", (int)length, name,
                   least, MOST_SECONDS, value);
}

static bool parse(tw_shrink_request *request, int count, char **arguments, tw_error *error) {
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (word[0] != '-') {
            if (request->folder != NULL) {
                return tw_fail(error, "\"%s\" is an argument too many", word);
            }
            *(request->recording == NULL ? &request->recording : &request->folder) = word;
            continue;
        }
        const size_t length = strcspn(word, "=");
        const char *value = word[length] == '=' ? word + length + 1 : ++i < count ? arguments[i] : "";
        if (!set_option(request, word, length, value, error)) {
            return false;
        }
    }
    return request->recording != NULL || tw_fail(error, "name the recording of the crash");
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    tw_shrink_request request = {.seconds = 120, .patience = 10};
    if (!parse(&request, count, arguments, error)) {
        return TW_WRONG_CALL;
    }
    return tw_shrink(&request, error) ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_shrink = {
    "shrink",
    "RECORDING [DIR] [--game NAME] [--seconds N] [--patience SECONDS]",
    "Cuts the recording of a crash or a hang down to the input that it needs.",
    "It builds the game as `tickwell check` does, and replays the recording with ever less of its input and\n"
    "of its idle time, for as long as it crashes in the same way at the same line. It prints what is left,\n"
    "and writes that beside the recording, as NAME-shrunk.twr.\n\n"
    "  --game NAME          Which game made the recording, if the project has several.\n"
    "  --seconds N          When to stop searching, and write the best so far; 120 by default. Ctrl+C\n"
    "                       does the same.\n"
    "  --patience SECONDS   How long a tick may take before it counts as a hang; 10 by default.\n",
    run,
};
