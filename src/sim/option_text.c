#include "sim/option_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static const double largest = 2147483647;

void tw_option_write_number(double number, char text[TW_MAX_OPTION_TEXT]) {
    double size = number < 0 ? -number : number;
    uint64_t millionths = (uint64_t)((size <= 1e12 ? size : 1e12) * 1e6 + 0.5);
    int length =
        snprintf(text, TW_MAX_OPTION_TEXT, "%s%" PRIu64 ".%06" PRIu64,
                 number < 0 && millionths > 0 ? "-" : "", millionths / 1000000, millionths % 1000000);
    while (text[length - 1] == '0') {
        length--;
    }
    text[length - (text[length - 1] == '.')] = '\0';
}

/* Copies the next of some items that have one of `separators` between them, without the blanks around it.
 * Returns where the one after starts, or NULL after the last. */
static const char *next_item(const char *list, const char *separators, char item[TW_MAX_OPTION_TEXT]) {
    size_t length = strcspn(list, separators);
    snprintf(item, TW_MAX_OPTION_TEXT, "%.*s", (int)length, list);
    const char *trimmed = tw_text_trim(item);
    memmove(item, trimmed, strlen(trimmed) + 1);
    return list[length] != '\0' ? list + length + 1 : NULL;
}

static bool find_choice(const char *choices, const char *text, char choice[TW_MAX_OPTION_TEXT]) {
    while (choices != NULL) {
        choices = next_item(choices, "|", choice);
        if (tw_text_same(choice, text)) {
            return true;
        }
    }
    return false;
}

static bool clean_flag(const char *text, char clean[TW_MAX_OPTION_TEXT], tw_error *error) {
    bool yes = find_choice("true|yes|y|on|1|enabled", text, clean);
    if (!yes && !find_choice("false|no|n|off|0|disabled", text, clean)) {
        return tw_fail(error, "expected true or false");
    }
    snprintf(clean, TW_MAX_OPTION_TEXT, "%s", yes ? "true" : "false");
    return true;
}

static bool clean_number(const tw_option *row, const char *text, char clean[TW_MAX_OPTION_TEXT],
                         tw_error *error) {
    bool ranged = row->low != 0 || row->high != 0;
    bool whole = row->kind == TW_OPTION_INT;
    char digits[TW_MAX_OPTION_TEXT];
    const char *after_percent = next_item(text, whole ? "" : "%", digits);
    /* "1,000" and "1.000" are a thousand to some people and one to others. */
    const char *mark = strpbrk(digits, ".,");
    bool ambiguous = whole && mark != NULL && strlen(mark + 1) == 3;
    double number = 0;
    bool read =
        !ambiguous && tw_text_to_number(digits, &number) && (after_percent == NULL || *after_percent == '\0');
    number /= after_percent != NULL ? 100 : 1;
    if (read && number >= -largest && number <= largest && (!whole || number == (double)(int64_t)number) &&
        (!ranged || ((float)number >= row->low && (float)number <= row->high))) {
        tw_option_write_number(number, clean);
        return true;
    }
    tw_option_write_number(ranged ? row->low : -largest, digits);
    tw_option_write_number(ranged ? row->high : largest, clean);
    return tw_fail(error, "expected a %snumber from %s to %s", whole ? "whole " : "", digits, clean);
}

/* XML can hold no others, and the file must read back as it was set. */
static bool is_plain_text(const char *text) {
    for (uint32_t letter; (letter = tw_utf8_next(&text)) != 0;) {
        if ((letter < ' ' && letter != '\n' && letter != '\t') ||
            (letter >= TW_REPLACEMENT_CHARACTER && letter <= 0xFFFF)) {
            return false;
        }
    }
    return true;
}

bool tw_option_clean(const tw_option *row, const char *text, char clean[TW_MAX_OPTION_TEXT],
                     tw_error *error) {
    char trimmed[TW_MAX_OPTION_TEXT];
    if (strlen(text) >= sizeof trimmed || !is_plain_text(text)) {
        return tw_fail(error, "expected plain text of at most %d bytes", TW_MAX_OPTION_TEXT - 1);
    }
    next_item(text, "", trimmed);
    if (row->kind == TW_OPTION_BOOL) {
        return clean_flag(trimmed, clean, error);
    }
    if (row->choices != NULL) {
        char number[TW_MAX_OPTION_TEXT];
        return find_choice(row->choices, trimmed, clean) ||
               (row->kind != TW_OPTION_TEXT && clean_number(row, trimmed, number, NULL) &&
                find_choice(row->choices, number, clean)) ||
               tw_fail(error, "expected one of %s", row->choices);
    }
    if (row->kind != TW_OPTION_TEXT) {
        return clean_number(row, trimmed, clean, error);
    }
    memcpy(clean, trimmed, strlen(trimmed) + 1);
    return true;
}

bool tw_option_initial(const tw_option *row, char clean[TW_MAX_OPTION_TEXT], tw_error *error) {
    char least[TW_MAX_OPTION_TEXT];
    if (row->kind == TW_OPTION_TEXT || (row->kind != TW_OPTION_BOOL && row->choices != NULL)) {
        next_item(row->choices != NULL ? row->choices : "", "|", least);
    } else {
        tw_option_write_number(row->low, least);
    }
    return tw_option_clean(row, row->initial != NULL ? row->initial : least, clean, error);
}

bool tw_bindings_read(const char *text, tw_bindings *bindings, tw_error *error) {
    *bindings = (tw_bindings){0};
    for (int count = 0; text != NULL;) {
        char name[TW_MAX_OPTION_TEXT];
        text = next_item(text, ",;\n", name);
        if (name[0] == '\0' || tw_text_same(name, "none")) {
            continue;
        }
        if (count == TW_MAX_BINDINGS) {
            return tw_fail(error, "expected at most %d controls", TW_MAX_BINDINGS);
        }
        bindings->controls[count] = tw_control_named(name);
        if (bindings->controls[count++] == TW_CONTROL_NONE) {
            return tw_fail(error,
                           "expected controls with commas between them, such as \"w, mouse_left, pad_a\"; "
                           "there is no \"%s\"",
                           name);
        }
    }
    return true;
}

void tw_bindings_write(const tw_bindings *bindings, char text[TW_MAX_OPTION_TEXT]) {
    int length = 0;
    text[0] = '\0';
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        const char *name = tw_control_name(bindings->controls[i]);
        if (name != NULL) {
            length += snprintf(text + length, (size_t)(TW_MAX_OPTION_TEXT - length), "%s%s",
                               length > 0 ? ", " : "", name);
        }
    }
}
