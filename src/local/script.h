/* An --input file: device events as text, each after the tick at which it arrives. docs/input.md has the
 * syntax. */
#ifndef TW_LOCAL_SCRIPT_H
#define TW_LOCAL_SCRIPT_H

#include <tickwell/math.h>

#include "base/buffer.h"
#include "platform/platform.h"

typedef struct tw_script_event {
    uint32_t tick;
    tw_device_event event; /* Unless it has one of the next two. */
    uint32_t language;
    tw_rect area;
    size_t path; /* Where that of a dropped file starts in `paths`. */
} tw_script_event;

/* Zeroed, it is empty. */
typedef struct tw_script {
    tw_buffer events; /* Of tw_script_event, in the order of their ticks. */
    tw_buffer paths;
    size_t played;
    /* The last of each that was passed, which stands for the machine's own; or zero. */
    uint32_t language;
    tw_rect area;
} tw_script;

extern const char *const tw_edit_key_names[TW_EDIT_ENTER + 1];

/* An error starts with `name` and the line. */
bool tw_script_parse(tw_script *script, const char *name, const uint8_t *bytes, size_t size, tw_error *error);
/* In script_line.c. It writes over `text`, and its error gives the cause alone. */
bool tw_script_parse_line(tw_script *script, char *text, tw_error *error);
void tw_script_free(tw_script *script);

/* The next event that has arrived by `tick`, or NULL. */
const tw_device_event *tw_script_next(tw_script *script, uint32_t tick);
bool tw_script_ended(const tw_script *script);

#endif
