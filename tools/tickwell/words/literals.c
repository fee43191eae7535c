#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "scan.h"

enum { DEEPEST = 8 };

/* `at` is after the backslash. Returns where the escape ends. */
static const char *append_escape(tw_buffer *text, const char *at) {
    static const char letters[] = "abfnrtv";
    const bool is_character = *at == 'u' || *at == 'U';
    char bytes[4] = {*at};
    int size = *at != '\n' && *at != '\r';
    if (is_character || *at == 'x' || (*at >= '0' && *at <= '7')) {
        const int most = *at == 'u' ? 4 : *at == 'U' || *at == 'x' ? 8 : 3;
        const bool is_octal = most == 3;
        char digits[9] = "";
        at += !is_octal;
        for (int i = 0; i < most && isxdigit((unsigned char)*at) && (!is_octal || *at <= '7'); i++) {
            digits[i] = *at++;
        }
        const uint32_t value = (uint32_t)strtoul(digits, NULL, is_octal ? 8 : 16);
        bytes[0] = (char)value;
        size = is_character && value <= 0x10FFFF ? tw_utf8_encode(value, bytes) : 1;
    } else {
        bytes[0] =
            (char)(strchr(letters, *at) != NULL ? "\a\b\f\n\r\t\v"[strchr(letters, *at) - letters] : *at);
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
    tw_buffer_append(text, bytes, (size_t)size);
    return at;
}

static void append_literal(tw_buffer *text, tw_c_token token) {
    const char *end = token.text + token.length - 1;
    for (const char *at = token.text + 1; at < end;) {
        if (*at == '\\') {
            at = append_escape(text, at + 1);
        } else {
            tw_buffer_append(text, at++, 1);
        }
    }
}

static const char *find_macro(const tw_scan *scan, tw_c_token token) {
    const char *text = NULL;
    for (int i = 0; token.word && i < scan->macros.count; i++) {
        const tw_text_macro *macro = &scan->macros.items[i];
        const bool is_own = strcmp(macro->file, scan->source->path) == 0;
        if (tw_text_is_word(token.text, token.length, macro->name) &&
            (is_own || (text == NULL && strrchr(macro->file, '.')[1] != 'c'))) {
            text = macro->text;
        }
    }
    return text;
}

static bool append_string(const tw_scan *scan, int *at, tw_buffer *text, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static bool append_marked(const tw_scan *scan, int *at, tw_buffer *text, int depth) {
    const tw_source *source = scan->source;
    const char mark = (char)(tw_source_is(source, *at, "TW_PLURAL")       ? TW_PHRASE_PLURAL
                             : tw_source_is(source, *at, "TW_IN_CONTEXT") ? TW_PHRASE_CONTEXT
                                                                          : 0);
    *at += 2;
    return depth < DEEPEST && append_string(scan, at, text, depth + 1) &&
           (mark == 0 || (tw_source_is(source, (*at)++, ",") && tw_buffer_append(text, &mark, 1) &&
                          append_string(scan, at, text, depth + 1))) &&
           tw_source_is(source, (*at)++, ")");
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static bool append_string(const tw_scan *scan, int *at, tw_buffer *text, int depth) {
    const int first = *at;
    for (;;) {
        *at += tw_source_is(scan->source, *at, "u8") && tw_source_token(scan->source, *at + 1).text[0] == '"';
        const tw_c_token token = tw_source_token(scan->source, *at);
        const char *macro = find_macro(scan, token);
        if (token.text[0] == '"') {
            append_literal(text, token);
            ++*at;
        } else if (macro != NULL) {
            tw_buffer_print(text, "%s", macro);
            ++*at;
        } else if (!tw_source_is(scan->source, *at, "TW_TRANSLATABLE TW_PLURAL TW_IN_CONTEXT")) {
            return *at > first;
        } else if (!append_marked(scan, at, text, depth)) {
            return false;
        }
    }
}

char *tw_scan_string(const tw_scan *scan, int *at) {
    tw_buffer text = {0};
    int end = *at;
    if (!append_string(scan, &end, &text, 0)) {
        tw_buffer_free(&text);
        return NULL;
    }
    *at = end;
    return tw_heap_adopt(scan->words->heap, &text);
}

void tw_scan_macros(tw_scan *scan, const tw_source *source) {
    scan->source = source;
    for (int at = 1; at < source->count; at++) {
        int end = at + 3;
        const char *text = tw_source_is(source, at, "#") && tw_source_is(source, at + 1, "define")
                               ? tw_scan_string(scan, &end)
                               : NULL;
        if (text != NULL) {
            const tw_c_token name = tw_source_token(source, at + 2);
            *tw_grow(scan->words->heap, &scan->macros) = (tw_text_macro){
                tw_heap_print(scan->words->heap, "%.*s", (int)name.length, name.text), text, source->path};
        }
    }
}
