#include "flags.h"

#include "base/text.h"

enum { USUAL_PORT = 7777, USUAL_DRAIN_SECONDS = 600, LONGEST_DRAIN_SECONDS = 7 * 24 * 3600 };
enum { LISTEN, KEYS, ADVERTISE, METRICS, DRAIN, FLAG_COUNT };

static const char *const names[FLAG_COUNT] = {"--listen", "--keys", "--advertise", "--metrics", "--drain"};

static bool read_address(int flag, const char *value, tw_address *address, tw_error *error) {
    return tw_address_read(value, strlen(value), address) ||
           tw_fail(error,
                   "%s: \"%.80s\" is not an address and a port in numbers, such as 192.0.2.1:7777 or "
                   "[2001:db8::1]:7777",
                   names[flag], value);
}

static bool read_value(int flag, const char *value, tw_relay_flags *flags, tw_error *error) {
    switch (flag) {
    case LISTEN:
        return read_address(flag, value, &flags->listen, error);
    case KEYS:
        flags->keys = value;
        return true;
    case ADVERTISE:
        flags->advertises = true;
        return read_address(flag, value, &flags->advertise, error) &&
               (!tw_address_is_any(&flags->advertise) ||
                tw_fail(error, "--advertise: no player can reach %s; give this machine's public address",
                        value));
    case METRICS:
        flags->has_metrics = true;
        return read_address(flag, value, &flags->metrics, error);
    default:
        return (tw_text_to_count(value, &flags->drain_seconds) &&
                flags->drain_seconds <= LONGEST_DRAIN_SECONDS) ||
               tw_fail(error, "--drain: \"%.80s\" is not a whole number of seconds from 0 to %d", value,
                       LONGEST_DRAIN_SECONDS);
    }
}

bool tw_relay_flags_read(int count, char **arguments, tw_relay_flags *flags, tw_error *error) {
    *flags = (tw_relay_flags){tw_ipv4(127, 0, 0, 1, USUAL_PORT), .drain_seconds = USUAL_DRAIN_SECONDS};
    bool is_given[FLAG_COUNT] = {false};
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            flags->wants_help = true;
            return true;
        }
        const size_t length = strcspn(argument, "=");
        int flag = 0;
        while (flag < FLAG_COUNT && !tw_text_is_word(argument, length, names[flag])) {
            flag++;
        }
        if (flag == FLAG_COUNT) {
            return tw_fail(error, "\"%.80s\" is not an option here", argument);
        }
        const char *value = argument[length] == '='                                    ? argument + length + 1
                            : i + 1 < count && !tw_text_starts(arguments[i + 1], "--") ? arguments[++i]
                                                                                       : "";
        if (value[0] == '\0' || is_given[flag]) {
            return tw_fail(error, is_given[flag] ? "%s is given twice" : "%s needs a value", names[flag]);
        }
        is_given[flag] = true;
        if (!read_value(flag, value, flags, error)) {
            return false;
        }
    }
    return true;
}
