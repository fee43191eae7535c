#include "functions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/file.h"

enum { MAX_SOURCE_BYTES = 1 << 30 };

bool tw_token_is(const tw_c_token *token, const char *text) {
    return tw_text_is_word(token->text, token->length, text);
}

bool tw_token_is_any(const tw_c_token *token, const char *words) {
    for (; *words != '\0'; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->text, length) == 0) {
            return true;
        }
        words += length;
    }
    return false;
}

bool tw_tokens_match(const tw_c_token *a, const tw_c_token *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

bool tw_token_opens(const tw_c_token *token) {
    return token->length == 1 && strchr("([{", token->text[0]) != NULL;
}

const tw_c_token *tw_token_skip(const tw_c_token *token) {
    for (int depth = 0; token->length > 0;) {
        depth += tw_token_opens(token) - (token->length == 1 && strchr(")]}", token->text[0]) != NULL);
        token++;
        if (depth <= 0) {
            break;
        }
    }
    return token;
}

tw_token_span tw_token_inside(const tw_c_token *bracket) {
    return (tw_token_span){bracket + 1, tw_token_skip(bracket) - 1};
}

const tw_c_token *tw_span_find(tw_token_span span, const char *words) {
    while (span.first < span.end && !tw_token_is_any(span.first, words)) {
        span.first = tw_token_skip(span.first);
    }
    return span.first < span.end ? span.first : span.end;
}

/* clang writes a byte that is not ASCII in octal. */
static const char *unquote(tw_heap *heap, const char *quoted) {
    tw_buffer text = {0};
    for (const char *at = quoted + 1; *at != '"' && *at != '\0'; at++) {
        char letter = *at;
        if (letter == '\\' && strspn(at + 1, "01234567") >= 3) {
            letter = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
            at += 3;
        } else if (letter == '\\' && at[1] != '\0') {
            letter = *++at;
        }
        tw_buffer_append(&text, &letter, 1);
    }
    return tw_heap_adopt(heap, &text);
}

/* It counts lines back to a marker, such as `# 12 "game.c"`, which gives the number of the line after it. */
tw_place tw_token_place(tw_heap *heap, const tw_unit *unit, const tw_c_token *token) {
    int lines = -1;
    for (const char *at = token->text; at > unit->text; at--) {
        if (at[-1] != '\n') {
            continue;
        }
        if (tw_text_starts(at, "# ") && isdigit((unsigned char)at[2])) {
            char *rest = NULL;
            const int line = (int)strtol(at + 2, &rest, 10);
            return (tw_place){unquote(heap, rest + 1), line + lines};
        }
        lines++;
    }
    return (tw_place){0};
}

/* It looks inside other braces too, which in C++ may be a class or a namespace. */
static void find_definitions(tw_functions *functions, tw_heap *heap, const tw_unit *unit,
                             const tw_c_token *at) {
    while (at->length > 0) {
        if (!at->own || !at->word || !tw_token_is(at + 1, "(")) {
            at++;
            continue;
        }
        const tw_c_token *body = tw_token_skip(at + 1);
        while (tw_token_is_any(body, "const noexcept override final")) {
            body++;
        }
        if (tw_token_is(body, "{")) {
            *tw_grow(heap, functions) = (tw_function){tw_heap_print(heap, "%.*s", (int)at->length, at->text),
                                                      unit, tw_token_inside(at + 1), tw_token_inside(body)};
            at = tw_token_skip(body);
        } else {
            at++;
        }
    }
}

/* For game.c.o, gcc leaves game.c.i and clang game.i. C++ has .ii, and assembly nothing. */
static bool read_unit(tw_functions *functions, tw_heap *heap, const char *object) {
    char *stem = (char *)tw_heap_print(heap, "%s", object);
    const char *language = "";
    for (int endings = 0; endings < 2 && strrchr(stem, '.') != NULL; endings++) {
        language = strrchr(stem, '.') + 1;
        *strrchr(stem, '.') = '\0';
        for (int is_cpp = 0; is_cpp < 2; is_cpp++) {
            tw_buffer file = {0};
            if (tw_file_read(tw_heap_print(heap, "%s.%s", stem, is_cpp ? "ii" : "i"), MAX_SOURCE_BYTES, &file,
                             NULL)) {
                tw_unit *unit = tw_heap_take(heap, sizeof *unit);
                *unit = (tw_unit){tw_heap_adopt(heap, &file), is_cpp};
                tw_buffer tokens = {0};
                tw_c_tokenize(unit->text, &tokens);
                find_definitions(functions, heap, unit, (const tw_c_token *)tw_heap_adopt(heap, &tokens) + 1);
                return true;
            }
        }
    }
    return language[0] != 'c';
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const tw_function *)a)->name, ((const tw_function *)b)->name);
}

bool tw_functions_read(tw_functions *functions, tw_heap *heap, const char *const *objects, int count) {
    bool all = true;
    for (int i = 0; i < count; i++) {
        all = read_unit(functions, heap, objects[i]) && all;
    }
    if (functions->count > 0) {
        qsort(functions->items, (size_t)functions->count, sizeof *functions->items, compare_names);
    }
    return all;
}

static bool is_static(const tw_function *function) {
    const tw_c_token *at = function->parameters.first;
    while (at->length > 0 && !tw_token_is_any(at, "; } static")) {
        at--;
    }
    return tw_token_is(at, "static");
}

int tw_functions_find(const tw_functions *functions, const tw_unit *unit, const tw_c_token *name) {
    int low = 0;
    for (int high = functions->count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (strncmp(functions->items[middle].name, name->text, name->length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int found = -1;
    for (; low < functions->count && tw_token_is(name, functions->items[low].name); low++) {
        if (functions->items[low].unit == unit) {
            return low;
        }
        found = is_static(&functions->items[low]) ? found : low;
    }
    return found;
}
