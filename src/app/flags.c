#include "app/flags.h"

#include <inttypes.h>
#include <string.h>

#include "base/language_tag.h"
#include "base/text.h"
#include <tickwell/internal/description.h>

typedef enum Kind { SWITCH, TEXT, TICKS, SEED, RENDERER, LANGUAGE, WINDOW } Kind;

typedef struct Flag {
    const char *name;
    const char *value;
    Kind kind;
    size_t field;
    const char *help;
} Flag;

#define FIELD(name) offsetof(tw_flags, name)

static const Flag table[] = {
    {"--headless", "", SWITCH, FIELD(headless), "No window or sound device, as fast as it can"},
    {"--ticks", "N", TICKS, FIELD(ticks), "Stop after N ticks"},
    {"--seed", "N", SEED, FIELD(seed), "Fix the random seed"},
    {"--input", "FILE", TEXT, FIELD(input), "Play device events from a text file, such as \"10 down space\""},
    {"--monkey", "", SWITCH, FIELD(monkey), "Play seeded random input that never quits"},
    {"--record", "FILE", TEXT, FIELD(record), "Record the run"},
    {"--replay", "FILE", TEXT, FIELD(replay), "Replay a recording; exit 1 if it diverges"},
    {"--hash", "", SWITCH, FIELD(hash), "Print \"tick N hash HEX\" last"},
    {"--renderer", "gl|soft", RENDERER, FIELD(renderer),
     "Draw with OpenGL or in software (the default if headless)"},
    {"--window", "WxH", WINDOW, FIELD(window), "Open at this size; also phone, or phone-upright"},
    {"--screenshot", "FILE.png", TEXT, FIELD(screenshot), "Save the last frame"},
    {"--audio-out", "FILE.wav", TEXT, FIELD(audio_out), "Save the whole mix"},
    {"--options", "FILE", TEXT, FIELD(options), "Keep the options in this file"},
    {"--language", "TAG", LANGUAGE, FIELD(language), "Show this language, such as ja or pt-BR"},
    {"--print-options", "", SWITCH, FIELD(print_options), "Print every option as XML, and exit"},
    {"--print-state", "", SWITCH, FIELD(print_state), "Print the last tick's state as JSON"},
    {"--timeline", "", SWITCH, FIELD(timeline), "Start with the timeline showing"},
    {"--gif", "FILE.gif", TEXT, FIELD(gif), "Film the window, or if headless the canvas"},
    {"--gif-from", "N", TICKS, FIELD(gif_from), "Start filming at tick N"},
    {"--trace", "FILE.json", TEXT, FIELD(trace), "Save the last frames' times, for Perfetto"},
    {"--help", "", SWITCH, FIELD(help), "Show this"},
    {"--relay", "ADDRESS:PORT/KEY", TEXT, FIELD(room.relay), "Use this relay; bars go between several"},
    {"--host", "", SWITCH, FIELD(room.host), "Make a room, and print \"room CODE\""},
    {"--lan", "", SWITCH, FIELD(room.lan), "Be that room's relay, for the local network"},
    {"--wait-for", "N", TICKS, FIELD(room.wait_for), "Start when N players are in it"},
    {"--join", "CODE", TEXT, FIELD(room.join), "Play in a room"},
    {"--watch", "CODE", TEXT, FIELD(room.watch), "Watch one"},
    {"--seats", "N", TICKS, FIELD(room.seats), "Have N players at this machine"},
    {"--name", "NAME", TEXT, FIELD(room.name), "Go by this name"},
    {"--net", "SETTINGS", TEXT, FIELD(room.net), "Worsen each way by delay=MS,jitter=MS,loss=PERCENT"},
};

static bool is_for_rooms(const Flag *flag) {
    return flag->field >= FIELD(room);
}

static const Flag *find_flag(const char *argument) {
    argument = strcmp(argument, "-h") == 0 ? "--help" : argument;
    size_t length = strcspn(argument, "=");
    for (int i = 0; i < TW_COUNT(table); i++) {
        if (tw_text_is_word(argument, length, table[i].name)) {
            return &table[i];
        }
    }
    return NULL;
}

static bool set_number(tw_flag_number *number, const Flag *flag, const char *value, uint64_t most,
                       tw_error *error) {
    number->given = tw_text_to_count(value, &number->value) && number->value <= most;
    return number->given || tw_fail(error, "%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"",
                                    flag->name, most, value);
}

/* The phone is 844 by 390 CSS pixels, with a notch at one end and a bar at the bottom. */
static bool set_window(tw_window_shape *window, const char *value, tw_error *error) {
    if (tw_text_same(value, "phone") || tw_text_same(value, "phone-upright")) {
        *window = tw_text_same(value, "phone") ? (tw_window_shape){1688, 780, {94, 0, 94, 42}, 2, true}
                                               : (tw_window_shape){780, 1688, {0, 94, 0, 68}, 2, true};
        return true;
    }
    char width[8] = "";
    const size_t digits = strcspn(value, "xX");
    uint64_t sides[2] = {0};
    snprintf(width, sizeof width, "%.*s", (int)digits, value);
    if (digits >= sizeof width || value[digits] == '\0' || !tw_text_to_count(width, &sides[0]) ||
        !tw_text_to_count(value + digits + 1, &sides[1]) || sides[0] - 1 >= TW_MAX_BITMAP_SIDE ||
        sides[1] - 1 >= TW_MAX_BITMAP_SIDE) {
        return tw_fail(error, "--window takes phone, phone-upright, or a size from 1x1 to %dx%d, not \"%s\"",
                       TW_MAX_BITMAP_SIDE, TW_MAX_BITMAP_SIDE, value);
    }
    *window = (tw_window_shape){(int)sides[0], (int)sides[1]};
    return true;
}

static bool set_value(tw_flags *flags, const Flag *flag, const char *value, tw_error *error) {
    void *field = (char *)flags + flag->field;
    if (flag->kind == SWITCH) {
        *(bool *)field = true;
        return value == NULL || tw_fail(error, "%s takes no value", flag->name);
    }
    if (value == NULL || value[0] == '\0') {
        return tw_fail(error, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    }
    if (flag->kind == TEXT || flag->kind == LANGUAGE) {
        *(const char **)field = value;
        return flag->kind == TEXT || tw_language_tag_parse(tw_chars_of(value), &(tw_language_tag){""}) ||
               tw_fail(error, "%s takes a tag, such as ja or pt-BR, not \"%s\"", flag->name, value);
    }
    if (flag->kind == WINDOW) {
        return set_window(field, value, error);
    }
    if (flag->kind == RENDERER) {
        flags->renderer = tw_text_same(value, "gl") ? TW_RENDERER_GL : TW_RENDERER_SOFT;
        return tw_text_same(value, "gl") || tw_text_same(value, "soft") ||
               tw_fail(error, "%s takes gl or soft, not \"%s\"", flag->name, value);
    }
    return set_number(field, flag, value, flag->kind == TICKS ? UINT32_MAX : UINT64_MAX, error);
}

/* Few desktops have room for two pixels to each of a phone's, and one that cut the window would change its
 * shape. */
static tw_window_shape halved(tw_window_shape phone) {
    const tw_edges unsafe = {phone.unsafe.left / 2, phone.unsafe.top / 2, phone.unsafe.right / 2,
                             phone.unsafe.bottom / 2};
    return (tw_window_shape){phone.width / 2, phone.height / 2, unsafe, phone.density / 2, true};
}

bool tw_flags_parse(tw_flags *flags, int argc, char **argv, tw_error *error) {
    *flags = (tw_flags){0};
    for (int i = 1; i < argc; i++) {
        const Flag *flag = find_flag(argv[i]);
        if (flag == NULL) {
            return tw_fail(error, "there is no flag \"%s\"", argv[i]);
        }
        const char *equals = strchr(argv[i], '=');
        const char *value = equals != NULL ? equals + 1 : NULL;
        if (value == NULL && flag->kind != SWITCH && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0) {
            value = argv[++i];
        }
        if (!set_value(flags, flag, value, error)) {
            return false;
        }
        flags->room.is_any_given = flags->room.is_any_given || is_for_rooms(flag);
    }
    if (flags->window.imitates_phone && !flags->headless) {
        flags->window = halved(flags->window);
    }
    if (flags->replay != NULL && (flags->input != NULL || flags->monkey || flags->seed.given)) {
        return tw_fail(
            error,
            "a recording has its own seed and input: --replay can't go with --seed, --input or --monkey");
    }
    if (flags->gif_from.given && flags->gif == NULL) {
        return tw_fail(error, "--gif-from needs --gif");
    }
    if (flags->replay != NULL && flags->record != NULL) {
        return tw_fail(error, "--replay can't go with --record; copy the file instead");
    }
    return true;
}

void tw_flags_program_name(char *name, size_t size, int argc, char **argv) {
    const char *path = tw_this_executable.name != NULL ? tw_this_executable.name
                       : argc > 0                      ? argv[0]
                                                       : "game";
    for (const char *letter = path; *letter != '\0'; letter++) {
        path = *letter == '/' || *letter == '\\' ? letter + 1 : path;
    }
    snprintf(name, size, "%s", path);
    char *ending = strrchr(name, '.');
    if (ending != NULL && (tw_text_same(ending, ".exe") || tw_text_same(ending, ".js"))) {
        *ending = '\0';
    }
}

void tw_flags_print_one(FILE *file, const char *name) {
    const Flag *flag = find_flag(name);
    if (flag != NULL) {
        fprintf(file, "  %s %-*s %s\n", name, 22 - (int)strlen(name), flag->value, flag->help);
    }
}

tw_driver tw_flags_driver(const tw_flags *flags) {
    return flags->replay != NULL ? TW_DRIVER_RECORDING
           : flags->monkey       ? TW_DRIVER_MONKEY
           : flags->headless     ? TW_DRIVER_SCRIPT
                                 : TW_DRIVER_PLAYER;
}

bool tw_flags_for_player(const tw_flags *flags) {
    return tw_flags_driver(flags) == TW_DRIVER_PLAYER;
}

bool tw_flags_follow_system(const tw_flags *flags) {
    return !flags->headless && !flags->monkey && flags->input == NULL;
}

bool tw_flags_attended(const tw_flags *flags) {
    return tw_flags_for_player(flags) && !flags->ticks.given && flags->input == NULL;
}

void tw_flags_print_help(FILE *file, const char *program, const char *title, bool goes_online) {
    fprintf(file, "%s\n\nUsage: %s [FLAG]...\n\n", title, program);
    for (int i = 0; i < TW_COUNT(table) && (goes_online || !is_for_rooms(&table[i])); i++) {
        tw_flags_print_one(file, table[i].name);
    }
    fputs("\nF1 shows the timeline. It and its five flags are only in a build that has it.\n"
          "F11 or Alt+Enter toggles fullscreen. On a pad, hold Back and press Y for that,\n"
          "or hold Back and Start for a second to quit.\n",
          file);
}
