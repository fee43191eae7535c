/* libFuzzer's entry. TICKWELL_FUZZ names the parser to run; see scripts/fuzz. */
#include <stdlib.h>
#include <string.h>

#include "parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *chosen = getenv("TICKWELL_FUZZ");
    for (const parser *each = parsers; chosen != NULL && each->name != NULL; each++) {
        tw_error error = {""};
        if (strcmp(chosen, each->name) == 0 &&
            (each->parse(bytes, size, &error) || strstr(error.message, PARSED_FILE) == error.message)) {
            return 0;
        }
    }
    abort();
}
