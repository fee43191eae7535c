#include "platform/pad_mapping.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

#define GUID_DIGITS 32

/* In the order of TW_PAD_A onwards, and of tw_axis. */
static const char *const button_names[TW_PAD_BUTTON_COUNT] = {
    "a",     "b",         "x",          "y",    "leftshoulder", "rightshoulder", "back",   "start",
    "guide", "leftstick", "rightstick", "dpup", "dpdown",       "dpleft",        "dpright"};
static const char *const axis_names[TW_PAD_AXIS_COUNT] = {"leftx",  "lefty",       "rightx",
                                                          "righty", "lefttrigger", "righttrigger"};

typedef struct field {
    char text[96];
    const char *value; /* After the first colon, which ends `text`; NULL if there is none. */
} field;

static bool ends_line(char character) {
    return character == '\0' || character == '\n' || character == '\r';
}

/* Takes what is before the next comma, without its spaces. False at the end of the line. */
static bool next_field(const char **line, field *next) {
    const char *at = *line;
    size_t length = 0;
    next->value = NULL;
    for (; !ends_line(*at) && *at != ','; at++) {
        if (*at == ' ' || *at == '\t' || length + 1 == sizeof next->text) {
            continue;
        }
        next->text[length++] = *at;
        if (*at == ':' && next->value == NULL) {
            next->text[length - 1] = '\0';
            next->value = next->text + length;
        }
    }
    next->text[length] = '\0';
    *line = *at == ',' ? at + 1 : at;
    return length > 0 || *at == ',';
}

static int take_sign(const char **text) {
    int sign = (**text == '+') - (**text == '-');
    *text += sign != 0;
    return sign;
}

/* Returns -1 unless there is a number below `limit`. */
static int take_number(const char **text, int limit) {
    int number = -1;
    for (; **text >= '0' && **text <= '9' && number < limit; ++*text) {
        number = (number < 0 ? 0 : number * 10) + (**text - '0');
    }
    return number < limit ? number : -1;
}

static int index_of(const char *name, const char *const *names, int count) {
    while (count > 0 && !tw_text_same(name, names[count - 1])) {
        count--;
    }
    return count - 1;
}

static bool parse_target(const char *name, tw_pad_binding *binding) {
    binding->target_half = take_sign(&name);
    int button = index_of(name, button_names, TW_PAD_BUTTON_COUNT);
    int axis = index_of(name, axis_names, TW_PAD_AXIS_COUNT);
    binding->button = button >= 0 ? (tw_control)(TW_PAD_A + button) : TW_CONTROL_NONE;
    binding->axis = axis >= 0 ? (tw_axis)axis : TW_AXIS_LEFT_X;
    return button >= 0 || axis >= 0;
}

static bool parse_source(const char *text, tw_pad_binding *binding) {
    binding->source_half = take_sign(&text);
    binding->source = *text++;
    if (binding->source == 'b') {
        binding->index = take_number(&text, TW_RAW_BUTTONS);
    } else if (binding->source == 'a') {
        binding->index = take_number(&text, TW_RAW_AXES);
        binding->inverted = *text == '~';
        text += binding->inverted;
    } else if (binding->source == 'h') {
        binding->index = take_number(&text, TW_RAW_HATS);
        if (*text++ != '.') {
            return false;
        }
        binding->hat_mask = take_number(&text, 16);
    } else {
        return false;
    }
    return binding->index >= 0 && binding->hat_mask >= 0 && *text == '\0';
}

bool tw_pad_mapping_parse(const char *fields, tw_pad_mapping *mapping, tw_error *error) {
    field next;
    while (next_field(&fields, &next)) {
        tw_pad_binding binding = {0};
        if (next.value == NULL && next.text[0] != '\0') {
            return tw_fail(error, "\"%s\" has no colon; a field looks like a:b0", next.text);
        }
        if (next.value == NULL || next.value[0] == '\0' || !parse_target(next.text, &binding)) {
            continue;
        }
        if (!parse_source(next.value, &binding)) {
            return tw_fail(error, "\"%s:%s\" names no button, axis or hat, as b0, -a1 or h0.4 would",
                           next.text, next.value);
        }
        if (mapping->count == TW_MAX_PAD_BINDINGS) {
            return tw_fail(error, "a mapping has at most %d fields", TW_MAX_PAD_BINDINGS);
        }
        mapping->bindings[mapping->count++] = binding;
    }
    return mapping->count > 0 || tw_fail(error, "the mapping has no buttons or axes");
}

/* Eight little-endian words: the bus, a checksum of the name, then the vendor, product and version, each
 * followed by zero. A device with no vendor has the start of its name in their place. */
static void write_guid(const tw_pad_identity *device, char guid[GUID_DIGITS + 1]) {
    const uint16_t words[8] = {device->bus, 0, device->vendor, 0, device->product, 0, device->version, 0};
    size_t name_length = strlen(device->name);
    for (size_t at = 0; at < GUID_DIGITS / 2; at++) {
        unsigned byte = (unsigned)words[at / 2] >> (at % 2 * 8) & 0xFFU;
        if (device->vendor == 0 && at >= 4) {
            byte = at - 4 < name_length ? (uint8_t)device->name[at - 4] : 0;
        }
        snprintf(guid + at * 2, 3, "%02x", byte);
    }
}

static bool same_digits(const char *written, const char *guid, int from, int to) {
    for (int at = from; at < to; at++) {
        if ((written[at] | 0x20) != guid[at]) {
            return false;
        }
    }
    return true;
}

/* The checksum is not compared, because most lines have none; nor is the last byte, which tells of SDL's
 * driver or ends the name. */
static tw_pad_match match_guid(const char *written, const char *guid, bool has_version) {
    if (strlen(written) != GUID_DIGITS || !same_digits(written, guid, 0, 4) ||
        !same_digits(written, guid, 8, 24)) {
        return TW_PAD_NO_MATCH;
    }
    if (same_digits(written, guid, 24, 30)) {
        return TW_PAD_EXACT_MATCH;
    }
    return has_version && same_digits(written, guid, 28, 30) ? TW_PAD_OTHER_VERSION : TW_PAD_NO_MATCH;
}

/* Our buttons are named by position, so a line that goes by their labels does not apply. */
static bool applies(const char *fields, const char *platform) {
    field next;
    while (next_field(&fields, &next)) {
        if (next.value != NULL && tw_text_same(next.text, "platform") &&
            !tw_text_same(next.value, platform)) {
            return false;
        }
        if (next.value != NULL && strcmp(next.value, "SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1") == 0) {
            return false;
        }
    }
    return true;
}

tw_pad_match tw_pad_mapping_find(const char *text, const char *source, const char *platform,
                                 const tw_pad_identity *device, tw_pad_mapping *mapping, tw_error *error) {
    char guid[GUID_DIGITS + 1];
    write_guid(device, guid);
    tw_pad_match best = TW_PAD_NO_MATCH;
    for (int number = 1; text != NULL; number++) {
        field next = {0};
        next_field(&text, &next);
        tw_pad_match match = match_guid(next.text, guid, device->vendor != 0);
        if (match != TW_PAD_NO_MATCH && match >= best && next_field(&text, &next) &&
            applies(text, platform)) {
            tw_pad_mapping parsed = {0};
            tw_error fault;
            if (tw_pad_mapping_parse(text, &parsed, &fault)) {
                *mapping = parsed;
                best = match;
            } else {
                tw_fail(error, "%s:%d: %s", source, number, fault.message);
            }
        }
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    return best;
}

/* How far the source is along its travel, from 0 to 1. */
static float travel(const tw_pad_binding *binding, const tw_raw_pad *raw) {
    if (binding->source == 'b') {
        return raw->buttons[binding->index] ? 1.0F : 0.0F;
    }
    if (binding->source == 'h') {
        return (raw->hats[binding->index] & binding->hat_mask) != 0 ? 1.0F : 0.0F;
    }
    float value = raw->axes[binding->index];
    float along = binding->source_half == 0 ? (value + 1) / 2 : value * (float)binding->source_half;
    return fmaxf(binding->inverted && along >= 0 ? 1 - along : along, 0);
}

tw_pad_state tw_pad_mapping_apply(const tw_pad_mapping *mapping, const tw_raw_pad *raw) {
    tw_pad_state state = {0};
    for (int index = 0; index < mapping->count; index++) {
        const tw_pad_binding *binding = &mapping->bindings[index];
        float along = travel(binding, raw);
        if (binding->button != TW_CONTROL_NONE) {
            state.buttons |= along > 0.5F ? TW_PAD_BIT(binding->button) : 0;
        } else if (binding->target_half != 0) {
            state.axes[binding->axis] += along * (float)binding->target_half;
        } else {
            bool whole_stick = binding->source == 'a' && binding->axis < TW_AXIS_LEFT_TRIGGER;
            state.axes[binding->axis] += whole_stick ? along * 2 - 1 : along;
        }
    }
    return state;
}
