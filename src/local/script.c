#include "local/script.h"

#include <string.h>

#include "base/text.h"

/* Text pasted from a web page or a word processor has these where it shows spaces. */
static void replace_no_break_spaces(char *text) {
    for (; *text != '\0'; text++) {
        if (strncmp(text, "\xC2\xA0", 2) == 0) {
            memset(text, ' ', 2);
        }
    }
}

static int by_tick(const void *a, const void *b, void *user) {
    (void)user;
    uint32_t first = ((const tw_script_event *)a)->tick;
    uint32_t second = ((const tw_script_event *)b)->tick;
    return (first > second) - (first < second);
}

static size_t event_count(const tw_script *script) {
    return script->events.size / sizeof(tw_script_event);
}

bool tw_script_parse(tw_script *script, const char *name, const uint8_t *bytes, size_t size,
                     tw_error *error) {
    tw_buffer text = {0};
    bool parsed = tw_text_decode(name, bytes, size, &text, error);
    char *start = (char *)text.bytes;
    for (int number = 1; parsed && start != NULL; number++) {
        char *end = strchr(start, '\n');
        if (end != NULL) {
            *end++ = '\0';
        }
        replace_no_break_spaces(start);
        tw_error cause;
        parsed = tw_script_parse_line(script, start, &cause) ||
                 tw_fail(error, "%s:%d: %s", name, number, cause.message);
        start = end;
    }
    tw_buffer_free(&text);
    if (!parsed) {
        tw_script_free(script);
    }
    tw_sort(script->events.bytes, event_count(script), sizeof(tw_script_event), by_tick, NULL);
    return parsed;
}

void tw_script_free(tw_script *script) {
    tw_buffer_free(&script->events);
    tw_buffer_free(&script->paths);
    *script = (tw_script){0};
}

bool tw_script_ended(const tw_script *script) {
    return script->played == event_count(script);
}

const tw_device_event *tw_script_next(tw_script *script, uint32_t tick) {
    tw_script_event *events = (tw_script_event *)(void *)script->events.bytes;
    while (!tw_script_ended(script) && events[script->played].tick <= tick) {
        tw_script_event *next = &events[script->played++];
        if (next->language != 0) {
            script->language = next->language;
        } else if (next->area.width > 0) {
            script->area = next->area;
        } else {
            next->event.text =
                next->event.kind == TW_DEVICE_DROP ? tw_buffer_text(&script->paths) + next->path : NULL;
            return &next->event;
        }
    }
    return NULL;
}
