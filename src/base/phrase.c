#include "base/phrase.h"

#include <inttypes.h>
#include <stdio.h>

#include <tickwell/internal/marked_text.h>

/* In the order of tw_argument_kind. */
static const char kinds[] = "tpnc";

bool tw_is_phrase_mark(char byte) {
    return byte == TW_ARGUMENT_START || byte == TW_ARGUMENT_END || byte == TW_PHRASE_CONTEXT ||
           (byte >= TW_PHRASE_OPEN && byte <= TW_PHRASE_PLURAL);
}

typedef struct Writer {
    char *out;
    size_t size, length;
} Writer;

static void put(Writer *writer, char byte) {
    if (writer->length + 1 < writer->size) {
        writer->out[writer->length] = byte;
    }
    writer->length++;
}

static void put_text(Writer *writer, const char *text) {
    for (; text != NULL && *text != '\0'; text++) {
        if (!tw_is_phrase_mark(*text)) {
            put(writer, *text);
        }
    }
}

/* With its marks balanced, so that whatever it is, it ends where it should. */
static void put_phrase(Writer *writer, const char *phrase) {
    size_t depth = 0;
    for (; phrase != NULL && *phrase != '\0'; phrase++) {
        if (*phrase != TW_PHRASE_CLOSE || depth > 0) {
            depth += *phrase == TW_PHRASE_OPEN;
            depth -= *phrase == TW_PHRASE_CLOSE;
            put(writer, *phrase);
        }
    }
    for (; depth > 0; depth--) {
        put(writer, TW_PHRASE_CLOSE);
    }
}

static void put_argument(Writer *writer, const tw_argument *argument) {
    const tw_argument_kind kind =
        (unsigned)argument->kind <= TW_ARGUMENT_COUNT ? argument->kind : TW_ARGUMENT_TEXT;
    put(writer, TW_PHRASE_OPEN);
    put(writer, kinds[kind]);
    put_text(writer, argument->name);
    put(writer, TW_PHRASE_VALUE);
    if (kind == TW_ARGUMENT_PHRASE) {
        put_phrase(writer, argument->text);
    } else if (kind == TW_ARGUMENT_TEXT) {
        put_text(writer, argument->text);
    } else {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRId64, argument->number);
        put_text(writer, digits);
    }
    put(writer, TW_PHRASE_CLOSE);
}

size_t tw_phrase_write(char *out, size_t size, const char *key, const tw_argument *arguments, int count) {
    Writer writer = {out, size};
    put_phrase(&writer, key);
    for (int i = 0; i < count; i++) {
        put_argument(&writer, &arguments[i]);
    }
    if (size > 0) {
        out[writer.length < size ? writer.length : size - 1] = '\0';
    }
    return writer.length;
}

bool tw_fail_phrase(tw_error *error, const char *key, const tw_argument *arguments, int count) {
    /* An argument may be the old message. */
    tw_error whole;
    tw_phrase_write(whole.message, sizeof whole.message, key, arguments, count);
    return tw_fail(error, "%s", whole.message);
}

static void skip(tw_chars *text, size_t size) {
    size = size < text->size ? size : text->size;
    *text = (tw_chars){text->start + size, text->size - size};
}

/* What comes before `mark`, or else all of it. The mark stays. */
static tw_chars take_until(tw_chars *text, char mark) {
    const char *found = memchr(text->start, mark, text->size);
    const tw_chars before = {text->start, found != NULL ? (size_t)(found - text->start) : text->size};
    skip(text, before.size);
    return before;
}

tw_phrase_key tw_phrase_take_key(tw_chars *phrase) {
    tw_chars rest = take_until(phrase, TW_PHRASE_OPEN);
    tw_phrase_key key = {{rest.start, 0}};
    if (memchr(rest.start, TW_PHRASE_CONTEXT, rest.size) != NULL) {
        key.context = take_until(&rest, TW_PHRASE_CONTEXT);
        skip(&rest, 1);
    }
    key.singular = take_until(&rest, TW_PHRASE_PLURAL);
    skip(&rest, 1);
    key.plural = rest;
    return key;
}

bool tw_phrase_take_argument(tw_chars *phrase, tw_phrase_argument *argument) {
    take_until(phrase, TW_PHRASE_OPEN);
    if (phrase->size < 2) {
        return false;
    }
    const char *kind = memchr(kinds, phrase->start[1], sizeof kinds - 1);
    argument->kind = kind != NULL ? (tw_argument_kind)(kind - kinds) : TW_ARGUMENT_TEXT;
    skip(phrase, 2);
    argument->name = take_until(phrase, TW_PHRASE_VALUE);
    skip(phrase, 1);
    size_t size = 0;
    for (size_t depth = 0; size < phrase->size && (phrase->start[size] != TW_PHRASE_CLOSE || depth > 0);
         size++) {
        depth += phrase->start[size] == TW_PHRASE_OPEN;
        depth -= phrase->start[size] == TW_PHRASE_CLOSE;
    }
    argument->value = (tw_chars){phrase->start, size};
    skip(phrase, size + 1);
    return true;
}

static bool is_letter(char byte) {
    return (uint8_t)byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static bool is_in_name(char byte) {
    return is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_';
}

bool tw_phrase_take_name(tw_chars *text, tw_chars *name) {
    for (take_until(text, '{'); text->size > 0; take_until(text, '{')) {
        skip(text, 1);
        *name = (tw_chars){text->start, 0};
        while (name->size < text->size && is_in_name(text->start[name->size])) {
            name->size++;
        }
        if (name->size > 0 && name->size < text->size && text->start[name->size] == '}') {
            skip(text, name->size + 1);
            return true;
        }
    }
    return false;
}

static size_t count_letters(tw_chars text) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++) {
        count += is_letter(text.start[at]);
    }
    return count;
}

bool tw_phrase_has_words(tw_chars text) {
    size_t letters = count_letters(text);
    for (tw_chars name; tw_phrase_take_name(&text, &name);) {
        letters -= count_letters(name);
    }
    return letters > 0;
}
