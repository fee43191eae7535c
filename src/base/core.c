#include <tickwell/core.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* FNV-1a: names are short, so a hash with no set-up is the fastest. */
tw_id tw_id_of(const char *name) {
    if (name == NULL) {
        return 0;
    }
    uint32_t hash = 2166136261U;
    for (const uint8_t *byte = (const uint8_t *)name; *byte != 0; byte++) {
        hash = (hash ^ *byte) * 16777619U;
    }
    return hash != 0 ? hash : 1;
}

bool tw_fail(tw_error *error, const char *format, ...) {
    if (error != NULL) {
        /* Through a copy, so that the old message may be one of the arguments. */
        tw_error fresh;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
        va_end(arguments);
        memcpy(error->message, fresh.message, strlen(fresh.message) + 1);
    }
    return false;
}
