/* One line of an --input file. */
#include "local/script.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/input.h>

#include "base/text.h"

typedef struct Line {
    tw_script *script;
    char *rest;
    uint32_t tick;
    tw_error *error;
} Line;

const char *const tw_edit_key_names[TW_EDIT_ENTER + 1] = {
    "",          "left",           "right",       "up",         "down",
    "word_left", "word_right",     "home",        "end",        "backspace",
    "delete",    "word_backspace", "word_delete", "select_all", "enter"};

static const char blanks[] = " \t";

/* Empty at the end of the line, or at a comment. */
static const char *next_word(Line *line) {
    char *word = line->rest + strspn(line->rest, blanks);
    if (*word == '#') {
        *word = '\0';
    }
    line->rest = word + strcspn(word, blanks);
    if (*line->rest != '\0') {
        *line->rest++ = '\0';
    }
    return word;
}

static bool expected(const Line *line, const char *what, const char *found) {
    if (found[0] == '\0') {
        return tw_fail(line->error, "expected %s, but the line ends", what);
    }
    return tw_fail(line->error, "expected %s, not \"%.60s\"", what, found);
}

static bool add_timed(const Line *line, tw_script_event timed) {
    timed.tick = line->tick;
    return tw_buffer_append(&line->script->events, &timed, sizeof timed) ||
           tw_fail(line->error, "not enough memory");
}

static bool add(const Line *line, tw_device_event event) {
    return add_timed(line, (tw_script_event){.event = event});
}

static bool read_number(Line *line, float *value, double least, double most) {
    const char *word = next_word(line);
    double number;
    if (!tw_text_to_number(word, &number) || number < least || number > most) {
        char what[64];
        snprintf(what, sizeof what, "a number from %.0f to %.0f", least, most);
        return expected(line, what, word);
    }
    *value = (float)number;
    return true;
}

static bool read_point(Line *line, float *x, float *y) {
    return read_number(line, x, -1e6, 1e6) && read_number(line, y, -1e6, 1e6);
}

static bool parse_point(Line *line, tw_device_event_kind kind) {
    tw_device_event event = {kind};
    return read_point(line, &event.x, &event.y) && add(line, event);
}

static bool parse_tap(Line *line) {
    tw_device_event event = {TW_DEVICE_TOUCH, .down = true, .finger = TW_MAX_FINGERS - 1};
    return read_point(line, &event.x, &event.y) && add(line, event) &&
           add(line, (tw_device_event){TW_DEVICE_TOUCH, .x = event.x, .y = event.y, .finger = event.finger});
}

static bool parse_finger(Line *line) {
    const char *word = next_word(line);
    uint64_t finger;
    if (!tw_text_to_count(word, &finger) || finger >= TW_MAX_FINGERS) {
        return expected(line, "a finger from 0 to 9", word);
    }
    word = next_word(line);
    tw_device_event event = {TW_DEVICE_TOUCH, .finger = (int)finger,
                             .cancelled = tw_text_same(word, "cancel"),
                             .down = tw_text_same(word, "down") || tw_text_same(word, "move")};
    if (!event.down && !event.cancelled && !tw_text_same(word, "up")) {
        return expected(line, "down, move, up or cancel", word);
    }
    return (event.cancelled || read_point(line, &event.x, &event.y)) && add(line, event);
}

static bool parse_edit(Line *line, bool selects) {
    const char *word = next_word(line);
    for (int key = TW_EDIT_LEFT; key <= (selects ? TW_EDIT_END : TW_EDIT_ENTER); key++) {
        if (tw_text_same(word, tw_edit_key_names[key])) {
            return add(line, (tw_device_event){TW_DEVICE_EDIT, .edit = (tw_edit_key)key, .selects = selects});
        }
    }
    return expected(
        line, selects ? "a move, such as left or end" : "an editing key, such as left or backspace", word);
}

static bool parse_area(Line *line) {
    tw_rect area = {0};
    return read_point(line, &area.x, &area.y) && read_number(line, &area.width, 1, 1e6) &&
           read_number(line, &area.height, 1, 1e6) && add_timed(line, (tw_script_event){.area = area});
}

static bool parse_language(Line *line) {
    const char *tag = next_word(line);
    return tag[0] != '\0' ? add_timed(line, (tw_script_event){.language = tw_id_of(tag)})
                          : expected(line, "a language's tag, such as ja", tag);
}

static bool parse_click(Line *line) {
    return parse_point(line, TW_DEVICE_POINTER) &&
           add(line, (tw_device_event){TW_DEVICE_BUTTON, .control = TW_MOUSE_LEFT, .down = true}) &&
           add(line, (tw_device_event){TW_DEVICE_BUTTON, .control = TW_MOUSE_LEFT});
}

static bool parse_key(Line *line, bool down) {
    const char *name = next_word(line);
    tw_control key = tw_control_named(name);
    if (key == TW_CONTROL_NONE || key >= TW_PAD_A) {
        return expected(line, "a key or mouse button, such as w, left_shift or mouse_left", name);
    }
    return add(line, (tw_device_event){TW_DEVICE_BUTTON, .control = key, .down = down});
}

/* Ours without "pad_", or SDL's. */
static tw_control pad_button_named(const char *name) {
    char full[32];
    bool sdl_direction = (name[0] == 'd' || name[0] == 'D') && (name[1] == 'p' || name[1] == 'P');
    snprintf(full, sizeof full, "pad_%.24s", name + (sdl_direction ? 2 : 0));
    tw_control button = tw_control_named(full);
    return button >= TW_PAD_A && button <= TW_PAD_RIGHT ? button : TW_CONTROL_NONE;
}

static bool parse_pad_button(Line *line, int pad, const char *word) {
    const char *second = next_word(line);
    bool verb_first = (tw_text_same(word, "down") || tw_text_same(word, "up")) &&
                      pad_button_named(second) != TW_CONTROL_NONE;
    const char *verb = verb_first ? word : second;
    tw_device_event event = {TW_DEVICE_BUTTON, .control = pad_button_named(verb_first ? second : word),
                             .pad = pad, .down = tw_text_same(verb, "down") || tw_text_same(verb, "1")};
    if (event.control == TW_CONTROL_NONE) {
        return expected(line, "an axis such as leftx, down or up and a button, connect or disconnect", word);
    }
    if (!event.down && !tw_text_same(verb, "up") && !tw_text_same(verb, "0")) {
        return expected(line, "a button such as a or start after down or up, or 1 or 0 after a button",
                        second);
    }
    return add(line, event);
}

static bool parse_pad(Line *line) {
    static const char *const axes[] = {"leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"};
    const char *word = next_word(line);
    uint64_t pad;
    if (!tw_text_to_count(word, &pad) || pad >= TW_MAX_PADS) {
        return expected(line, "a pad from 0 to 4", word);
    }
    word = next_word(line);
    for (int axis = 0; axis < TW_COUNT(axes); axis++) {
        if (tw_text_same(word, axes[axis])) {
            tw_device_event event = {TW_DEVICE_AXIS, .axis = (tw_axis)axis, .pad = (int)pad};
            return read_number(line, &event.x, axis < TW_AXIS_LEFT_TRIGGER ? -1 : 0, 1) && add(line, event);
        }
    }
    if (tw_text_same(word, "connect") || tw_text_same(word, "disconnect")) {
        return add(line,
                   (tw_device_event){TW_DEVICE_PAD, .pad = (int)pad, .down = tw_text_same(word, "connect")});
    }
    return parse_pad_button(line, (int)pad, word);
}

static bool parse_lost_or_gained(Line *line, tw_device_event_kind kind) {
    const char *word = next_word(line);
    if (!tw_text_same(word, "lost") && !tw_text_same(word, "gained")) {
        return expected(line, "lost or gained", word);
    }
    return add(line, (tw_device_event){kind, .down = tw_text_same(word, "gained")});
}

/* The rest of the line, without the blanks around it; quotes keep those. */
static char *rest_of(Line *line) {
    char *start = tw_text_trim(line->rest);
    char *end = start + strlen(start);
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start++;
        end--;
    }
    *end = '\0';
    line->rest = end;
    return start;
}

static bool parse_text(Line *line) {
    const char *text = rest_of(line);
    bool added = *text != '\0' || expected(line, "text to type", "");
    while (added && *text != '\0') {
        added = add(line, (tw_device_event){TW_DEVICE_TEXT, .codepoint = tw_utf8_next(&text)});
    }
    return added;
}

static bool parse_drop(Line *line) {
    tw_script_event drop = {.event.kind = TW_DEVICE_DROP, .path = line->script->paths.size};
    if (!read_point(line, &drop.event.x, &drop.event.y)) {
        return false;
    }
    char *path = rest_of(line);
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return (*path != '\0' || expected(line, "a file's path", "")) &&
           (tw_buffer_append(&line->script->paths, path, strlen(path) + 1) ||
            tw_fail(line->error, "not enough memory")) &&
           add_timed(line, drop);
}

static bool parse_event(Line *line, const char *verb) {
    if (tw_text_same(verb, "down") || tw_text_same(verb, "up")) {
        return parse_key(line, tw_text_same(verb, "down"));
    }
    if (tw_text_same(verb, "pointer") || tw_text_same(verb, "wheel")) {
        return parse_point(line, tw_text_same(verb, "wheel") ? TW_DEVICE_WHEEL : TW_DEVICE_POINTER);
    }
    if (tw_text_same(verb, "click")) {
        return parse_click(line);
    }
    if (tw_text_same(verb, "pad")) {
        return parse_pad(line);
    }
    if (tw_text_same(verb, "focus") || tw_text_same(verb, "capture")) {
        return parse_lost_or_gained(line, tw_text_same(verb, "focus") ? TW_DEVICE_FOCUS : TW_DEVICE_CAPTURE);
    }
    if (tw_text_same(verb, "motion")) {
        return parse_point(line, TW_DEVICE_MOTION);
    }
    if (tw_text_same(verb, "finger")) {
        return parse_finger(line);
    }
    if (tw_text_same(verb, "tap")) {
        return parse_tap(line);
    }
    if (tw_text_same(verb, "edit") || tw_text_same(verb, "select")) {
        return parse_edit(line, tw_text_same(verb, "select"));
    }
    if (tw_text_same(verb, "area")) {
        return parse_area(line);
    }
    if (tw_text_same(verb, "language")) {
        return parse_language(line);
    }
    if (tw_text_same(verb, "drop")) {
        return parse_drop(line);
    }
    if (tw_text_same(verb, "text")) {
        return parse_text(line);
    }
    if (tw_text_same(verb, "close") || tw_text_same(verb, "leave")) {
        return add(line,
                   (tw_device_event){tw_text_same(verb, "close") ? TW_DEVICE_CLOSE : TW_DEVICE_POINTER_LEFT});
    }
    return expected(line,
                    "down, up, pointer, click, leave, wheel, motion, capture, finger, tap, text, edit, "
                    "select, drop, pad, language, area, focus or close",
                    verb);
}

bool tw_script_parse_line(tw_script *script, char *text, tw_error *error) {
    Line *line = &(Line){script, text, 0, error};
    const char *word = next_word(line);
    if (word[0] == '\0') {
        return true;
    }
    uint64_t tick;
    if (!tw_text_to_count(word, &tick) || tick >= UINT32_MAX) {
        return expected(line, "a tick, as in \"10 down space\"", word);
    }
    line->tick = (uint32_t)tick;
    if (!parse_event(line, next_word(line))) {
        return false;
    }
    word = next_word(line);
    return word[0] == '\0' || expected(line, "the end of the line", word);
}
