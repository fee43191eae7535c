#include "source.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "platform/file.h"

enum { LARGEST_SOURCE = 256 << 20, LONGEST_EDIT = 256 };

/* The texts are places in `added`, where zero is none. */
typedef struct Edit {
    size_t prefix, replacement;
    bool loses_space_before;
} Edit;

static Edit *edit_at(const tw_source *source, int index) {
    return (Edit *)(void *)source->edits.bytes + (index < 0 || index > source->count ? 0 : index);
}

bool tw_source_read(tw_source *source, const char *path, tw_error *error) {
    *source = (tw_source){path};
    if (!tw_file_read(path, LARGEST_SOURCE, &source->text, error)) {
        return false;
    }
    if (strlen(tw_buffer_text(&source->text)) != source->text.size) {
        return tw_fail(error, "%s: it has zero bytes, as UTF-16 does; save it as UTF-8", path);
    }
    tw_c_tokenize_source(tw_buffer_text(&source->text), &source->tokens);
    source->count = (int)(source->tokens.size / sizeof(tw_c_token)) - 1;
    for (int i = 0; i <= source->count; i++) {
        tw_buffer_append(&source->edits, &(Edit){0}, sizeof(Edit));
    }
    tw_buffer_append(&source->added, "", 1);
    return !(source->tokens.failed || source->edits.failed || source->added.failed) ||
           tw_fail(error, "%s: not enough memory", path);
}

void tw_source_free(tw_source *source) {
    tw_buffer_free(&source->text);
    tw_buffer_free(&source->tokens);
    tw_buffer_free(&source->edits);
    tw_buffer_free(&source->added);
}

static void append_added(const tw_source *source, size_t place, tw_buffer *text) {
    tw_buffer_print(text, "%s", (const char *)source->added.bytes + place);
}

void tw_source_write(const tw_source *source, tw_buffer *text) {
    const char *copied = tw_buffer_text(&source->text);
    text->failed = text->failed || source->added.failed;
    for (int i = 1; i < source->count; i++) {
        const tw_c_token token = tw_source_token(source, i);
        const Edit *edit = edit_at(source, i);
        const size_t gap = (size_t)(token.text - copied);
        if (!edit->loses_space_before || strspn(copied, " \t") < gap) {
            tw_buffer_append(text, copied, gap);
        }
        append_added(source, edit->prefix, text);
        append_added(source, edit->replacement, text);
        tw_buffer_append(text, token.text, edit->replacement == 0 ? token.length : 0);
        copied = token.text + token.length;
    }
    tw_buffer_append(text, copied, strlen(copied));
}

tw_c_token tw_source_token(const tw_source *source, int index) {
    return ((const tw_c_token *)(const void *)
                source->tokens.bytes)[index < 0 || index > source->count ? 0 : index];
}

bool tw_source_is(const tw_source *source, int index, const char *choices) {
    const tw_c_token token = tw_source_token(source, index);
    while (*choices != '\0') {
        const size_t length = strcspn(choices, " ");
        if (length == token.length && memcmp(choices, token.text, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == ' ');
    }
    return false;
}

bool tw_source_is_name(const tw_source *source, int index) {
    const tw_c_token token = tw_source_token(source, index);
    return token.word && !isdigit((unsigned char)token.text[0]);
}

int tw_source_partner(const tw_source *source, int index) {
    const int step = tw_source_is(source, index, "( [ {") ? 1 : -1;
    for (int depth = 0; index > 0 && index < source->count; index += step) {
        depth += tw_source_is(source, index, "( [ {") - tw_source_is(source, index, ") ] }");
        if (depth == 0) {
            break;
        }
    }
    return index;
}

int tw_source_end_of_expression(const tw_source *source, int first) {
    int at = first;
    while (at < source->count && !tw_source_is(source, at, ", ; ) ] }")) {
        at = 1 + (tw_source_is(source, at, "( [ {") ? tw_source_partner(source, at) : at);
    }
    return at;
}

bool tw_source_same(const tw_source *source, int first, int second) {
    const tw_c_token a = tw_source_token(source, first);
    const tw_c_token b = tw_source_token(source, second);
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

int tw_source_accessor_before(const tw_source *source, int name) {
    const bool is_arrow = tw_source_is(source, name - 1, ">") && tw_source_is(source, name - 2, "-");
    return is_arrow ? name - 2 : tw_source_is(source, name - 1, ".") ? name - 1 : 0;
}

static size_t add_text(tw_source *source, const char *earlier, const char *format, va_list arguments) {
    char text[LONGEST_EDIT];
    const int length = snprintf(text, sizeof text, "%s", earlier);
    vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    const size_t place = source->added.size;
    return tw_buffer_append(&source->added, text, strlen(text) + 1) ? place : 0;
}

void tw_source_replace(tw_source *source, tw_token_span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t text = add_text(source, "", format, arguments);
    va_end(arguments);
    const size_t nothing = source->added.size - 1;
    for (int at = span.first; at < span.end; at++) {
        Edit *edit = edit_at(source, at);
        edit->replacement = at == span.first ? text : nothing;
        edit->loses_space_before = edit->loses_space_before || at > span.first;
    }
    /* What is simply taken out leaves one space behind, and not two. */
    if (text == nothing && !tw_source_is(source, span.first, ",")) {
        edit_at(source, span.end)->loses_space_before = true;
    }
}

void tw_source_prefix(tw_source *source, int index, const char *format, ...) {
    Edit *edit = edit_at(source, index);
    va_list arguments;
    va_start(arguments, format);
    edit->prefix = add_text(source, (const char *)source->added.bytes + edit->prefix, format, arguments);
    va_end(arguments);
}

bool tw_source_is_replaced(const tw_source *source, int index) {
    return edit_at(source, index)->replacement != 0;
}

void tw_source_note(tw_source *source, int index, const char *format, ...) {
    int line = 1;
    for (const char *at = tw_buffer_text(&source->text); at < tw_source_token(source, index).text; at++) {
        line += *at == '\n';
    }
    printf("%s:%d: ", source->path, line);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    source->notes++;
}
