#include "scan.h"

#include "base/text.h"
#include "language/language.h"

/* Which argument of these is a key, and which has keys with bars between them. Zero is none. */
static const struct {
    const char *calls;
    int key, choices;
} takers[] = {
    {"tw_draw_phrase tw_translate tw_menu_text tw_menu_option tw_menu_binding", 3},
    {"tw_measure_phrase tw_menu_begin", 4},
    {"TW_PHRASE TW_FAIL_PHRASE tw_phrase TW_PHRASE_ARG", 2},
    {"tw_menu_label tw_menu_button tw_menu_item tw_menu_toggle tw_menu_slider tw_menu_note", 2},
    {"tw_menu_item", 3},
    {"tw_ui_label tw_ui_button tw_ui_toggle tw_ui_slider tw_ui_field tw_ui_dialog tw_ui_language", 2},
    {"tw_menu_list tw_ui_list", 2, 4},
    {"tw_ui_tabs", 0, 3},
};

static const struct {
    const char *names;
    unsigned uses;
} parts[] = {
    {"TW_ONLINE", ~(unsigned)TW_USES_PROMPTS},
    {"TW_PAUSE_SCENE TW_OPTIONS_SCENE", ~(unsigned)(TW_USES_ONLINE | TW_USES_PROMPTS)},
    {"tw_menu_binding tw_describe_bindings tw_bindings_phrase tw_control_phrase", TW_USES_BINDINGS},
    {"tw_ui_language", TW_USES_LANGUAGE_LIST},
    {"tw_menu_begin tw_ui_begin TW_LOCAL_UI", TW_USES_MENUS},
};

static int line_of(tw_scan *scan, int at) {
    const char *text = tw_buffer_text(&scan->source->text);
    const size_t place = (size_t)(tw_source_token(scan->source, at).text - text);
    for (; scan->counted < place && scan->counted < scan->source->text.size; scan->counted++) {
        scan->line += text[scan->counted] == '\n';
    }
    while (scan->counted > place) {
        scan->line -= text[--scan->counted] == '\n';
    }
    return scan->line;
}

static tw_word *add(tw_scan *scan, int at, tw_chars text) {
    const int known = scan->words->list.count;
    tw_word *word = tw_words_add(scan->words, tw_phrase_take_key(&text));
    if (word != NULL && scan->words->list.count > known) {
        word->place = (tw_place){scan->source->path, line_of(scan, at)};
        word->is_engines = scan->is_engines;
    }
    return word;
}

static void add_choices(tw_scan *scan, int at, const char *choices) {
    while (*choices != '\0') {
        const size_t length = strcspn(choices, "|");
        add(scan, at, (tw_chars){choices, length});
        choices += length + (choices[length] == '|');
    }
}

/* `at` is the comma after the key. */
static void add_arguments(tw_scan *scan, tw_word *word, int at) {
    const tw_source *source = scan->source;
    for (; tw_source_is(source, at, ","); at = tw_source_end_of_expression(source, at + 1)) {
        int name_at = at + 3;
        const char *name =
            tw_source_is(source, at + 1, "TW_TEXT_ARG TW_PHRASE_ARG TW_NUMBER_ARG TW_COUNT_ARG")
                ? tw_scan_string(scan, &name_at)
                : NULL;
        if (name != NULL) {
            tw_word_add_argument(scan->words, word, tw_chars_of(name),
                                 tw_source_is(source, at + 1, "TW_COUNT_ARG"));
        }
    }
}

/* The strings that it may come to, as in `is_on ? "On" : "Off"`, but not those that it passes to a call. */
static void scan_expression(tw_scan *scan, int at, bool has_choices) {
    const tw_source *source = scan->source;
    for (const int end = tw_source_end_of_expression(source, at); at < end;) {
        const int start = at;
        const char *text = tw_scan_string(scan, &at);
        if (text == NULL) {
            const bool is_inner = tw_source_is(source, at, "[ {") ||
                                  (tw_source_is(source, at, "(") && tw_source_is_name(source, at - 1));
            at = (is_inner ? tw_source_partner(source, at) : at) + 1;
        } else if (has_choices) {
            add_choices(scan, start, text);
        } else if (tw_source_is(source, at, ", ) : }")) {
            tw_word *word = add(scan, start, tw_chars_of(text));
            if (word != NULL) {
                add_arguments(scan, word, end);
            }
        }
    }
}

/* The token at which it starts, counting from 1; zero if there are too few. */
static int argument_of(const tw_source *source, int call, int number) {
    int at = call + 2;
    for (int passed = 1; passed < number; passed++) {
        at = tw_source_end_of_expression(source, at);
        if (!tw_source_is(source, at++, ",")) {
            return 0;
        }
    }
    return number > 0 ? at : 0;
}

/* Where the value of one of these fields next starts, after `at` and before the bracket that `open` opens is
 * closed; or zero. */
static int field_of(const tw_source *source, int open, int at, const char *fields) {
    for (const int end = tw_source_partner(source, open); at < end;
         at = tw_source_end_of_expression(source, at) + 1) {
        if (tw_source_is(source, at, ".") && tw_source_is(source, at + 1, fields)) {
            return at + 3;
        }
    }
    return 0;
}

static void scan_call(tw_scan *scan, int call) {
    const tw_source *source = scan->source;
    for (int i = 0; i < TW_COUNT(takers); i++) {
        for (int is_list = 0; is_list < 2 && tw_source_is(source, call, takers[i].calls); is_list++) {
            const int at = argument_of(source, call, is_list ? takers[i].choices : takers[i].key);
            if (at != 0) {
                scan_expression(scan, at, is_list);
            }
        }
    }
    if (tw_source_is(source, call, "TW_WIDGET TW_WIDGET_INIT")) {
        for (int at = call + 2; (at = field_of(source, call + 1, at, "tooltip detail")) != 0;) {
            scan_expression(scan, at, false);
        }
    } else if (tw_source_is(source, call, "TW_GAME") && !scan->is_engines) {
        int at = field_of(source, call + 1, call + 2, "language");
        scan->words->language = at != 0 ? tw_scan_string(scan, &at) : scan->words->language;
    }
}

static void scan_action(tw_scan *scan, int row) {
    int at = field_of(scan->source, row, row + 1, "name");
    at = at != 0 ? at : row + 1;
    char *name = tw_scan_string(scan, &at);
    if (name != NULL) {
        tw_name_to_key(name);
        add(scan, row, tw_chars_of(name));
    }
}

/* Of an option, or of a control on screen. */
static void scan_labelled(tw_scan *scan, int row) {
    const int label = field_of(scan->source, row, row + 1, "label");
    const int choices = field_of(scan->source, row, row + 1, "choices");
    if (label != 0) {
        scan_expression(scan, label, false);
    }
    if (label != 0 && choices != 0) {
        scan_expression(scan, choices, true);
    }
}

/* At the type in `tw_action actions[] = {{...}, {...}}`. */
static void scan_table(tw_scan *scan, int type) {
    const tw_source *source = scan->source;
    const int size = type + 2 + tw_source_is(source, type + 1, "const");
    const int open = tw_source_is(source, size, "[") ? tw_source_partner(source, size) + 2 : 0;
    if (!tw_source_is(source, open, "{") || !tw_source_is(source, open - 1, "=")) {
        return;
    }
    for (int at = open + 1, end = tw_source_partner(source, open); at < end; at++) {
        if (tw_source_is(source, at, "{")) {
            (tw_source_is(source, type, "tw_action") ? scan_action : scan_labelled)(scan, at);
            at = tw_source_partner(source, at);
        }
    }
}

void tw_scan_keys(tw_scan *scan, const tw_source *source) {
    scan->source = source;
    scan->counted = 0;
    scan->line = 1;
    if (!scan->is_engines && strstr(tw_buffer_text(&source->text), "[button=") != NULL) {
        scan->words->uses |= TW_USES_PROMPTS;
    }
    for (int at = 1; at < source->count; at++) {
        const char *token = tw_source_token(source, at).text;
        if (!tw_text_starts(token, "tw_") && !tw_text_starts(token, "TW_")) {
            continue;
        }
        for (int i = 0; i < TW_COUNT(parts) && !scan->is_engines; i++) {
            scan->words->uses |= tw_source_is(source, at, parts[i].names) ? parts[i].uses : 0;
        }
        int end = at;
        const char *marked = tw_source_is(source, at, "TW_TRANSLATABLE TW_PLURAL TW_IN_CONTEXT")
                                 ? tw_scan_string(scan, &end)
                                 : NULL;
        if (marked != NULL) {
            if (tw_source_is(source, at, "TW_PLURAL")) {
                add(scan, at, tw_chars_of(marked));
            } else {
                add_choices(scan, at, marked);
            }
            at = end - 1;
        } else if (tw_source_is(source, at + 1, "(")) {
            scan_call(scan, at);
        } else if (tw_source_is(source, at, "tw_action tw_option tw_touch_control")) {
            scan_table(scan, at);
        }
    }
}
