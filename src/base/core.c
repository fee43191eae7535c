/* Ids from names, and errors. */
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

static bool continues_a_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* A message starts with a path, which may be long, and ends with the cause, so it is cut in the middle. */
static void fit_message(tw_error *error, const char *text) {
    const size_t half = sizeof error->message / 2 - 2;
    size_t length = strlen(text);
    if (length < sizeof error->message) {
        memcpy(error->message, text, length + 1);
        return;
    }
    size_t head = half;
    const char *tail = text + length - half;
    while (head > 0 && continues_a_character(text[head])) {
        head--;
    }
    while (continues_a_character(*tail)) {
        tail++;
    }
    memcpy(error->message, text, head);
    memcpy(error->message + head, "...", 3);
    memcpy(error->message + head + 3, tail, strlen(tail) + 1);
}

bool tw_fail(tw_error *error, const char *format, ...) {
    if (error != NULL) {
        /* Through a copy, so that the old message may be one of the arguments. */
        char text[8 * sizeof error->message];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        fit_message(error, text);
    }
    return false;
}
