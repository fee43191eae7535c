#include "request.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

static const tw_target peers[] = {TW_TARGET_GCC, TW_TARGET_CLANG, TW_TARGET_WINDOWS, TW_TARGET_WEB,
                                  TW_TARGET_ARM64};

typedef struct Number {
    const char *name;
    size_t field;
    uint64_t least, most;
} Number;

static const Number numbers[] = {
    {"--runs", offsetof(tw_check_request, runs), 0, 100000},
    {"--ticks", offsetof(tw_check_request, ticks), 1, 10000000},
    {"--seed", offsetof(tw_check_request, seed), 0, UINT64_MAX},
    {"--patience", offsetof(tw_check_request, patience), 1, 86400},
};

static bool choose_targets(tw_check_request *request, const char *list, tw_error *error) {
    if (!request->targets_chosen) {
        memset(request->targets, 0, sizeof request->targets);
    }
    request->targets_chosen = true;
    for (bool more = strcmp(list, "none") != 0; more;) {
        size_t length = strcspn(list, ",");
        int peer = 0;
        while (peer < TW_COUNT(peers) && !tw_text_is_word(list, length, tw_target_name(peers[peer]))) {
            peer++;
        }
        if (peer == TW_COUNT(peers)) {
            return tw_fail(error,
                           "--target takes gcc, clang, windows, web and arm64, with commas between, or none; "
                           "not \"%.*s\"",
                           (int)length, list);
        }
        request->targets[peers[peer]] = true;
        more = list[length] == ',';
        list += length + 1;
    }
    return true;
}

static bool set_option(tw_check_request *request, const char *name, size_t length, const char *value,
                       tw_error *error) {
    if (tw_text_is_word(name, length, "--target")) {
        return choose_targets(request, value, error);
    }
    for (const Number *number = numbers; number < numbers + TW_COUNT(numbers); number++) {
        if (tw_text_is_word(name, length, number->name)) {
            uint64_t *field = (uint64_t *)(void *)((char *)request + number->field);
            return (tw_text_to_count(value, field) && *field >= number->least && *field <= number->most) ||
                   tw_fail(error, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                           number->name, number->least, number->most, value);
        }
    }
    return tw_fail(error, "there is no option \"%.*s\"", (int)length, name);
}

bool tw_check_request_parse(tw_check_request *request, int count, char **arguments, tw_error *error) {
    *request = (tw_check_request){.runs = 4, .ticks = 3600, .seed = 1, .patience = 10};
    for (int peer = 0; peer < TW_COUNT(peers); peer++) {
        request->targets[peers[peer]] = true;
    }
    const char *other_option = NULL;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (word[0] != '-') {
            if (request->folder != NULL) {
                return tw_fail(error, "\"%s\" is an argument too many", word);
            }
            request->folder = word;
            continue;
        }
        size_t length = strcspn(word, "=");
        if (tw_text_is_word(word, length, "--desync")) {
            if (word[length] == '=' || count - i <= 2 || arguments[i + 1][0] == '-' ||
                arguments[i + 2][0] == '-') {
                return tw_fail(error, "--desync takes two files: --desync desync-1.state desync-2.state");
            }
            request->desync[0] = arguments[++i];
            request->desync[1] = arguments[++i];
            continue;
        }
        other_option = word;
        const char *value = word[length] == '=' ? word + length + 1 : ++i < count ? arguments[i] : "";
        if (!set_option(request, word, length, value, error)) {
            return false;
        }
    }
    return request->desync[0] == NULL || other_option == NULL ||
           tw_fail(error, "--desync plays nothing, so it can't go with %s", other_option);
}
