/* The bytes of a phrase (see language.h), which depend on no language and no table:
 *
 *     phrase   = [context CONTEXT] key [PLURAL key] {argument}
 *     argument = OPEN kind name VALUE value CLOSE
 *
 * A value is text, a decimal number, or another phrase. No text holds any of these marks, so none can pass
 * for more than text. Any string at all can be read as a phrase. */
#ifndef TW_BASE_PHRASE_H
#define TW_BASE_PHRASE_H

#include <string.h>

#include <tickwell/language.h>

enum {
    TW_PHRASE_CONTEXT = 4, /* As in gettext. */
    TW_PHRASE_OPEN = 0x1C,
    TW_PHRASE_VALUE = 0x1D,
    TW_PHRASE_CLOSE = 0x1E,
    TW_PHRASE_PLURAL = 0x1F
};

enum { TW_MAX_PHRASE_ARGUMENTS = 32, TW_MAX_PHRASE_DEPTH = 32, TW_MAX_TRANSLATED = 1 << 20 };

/* Text with no terminator. */
typedef struct tw_chars {
    const char *start;
    size_t size;
} tw_chars;

static inline tw_chars tw_chars_of(const char *text) {
    return (tw_chars){text, strlen(text)};
}

static inline bool tw_chars_same(tw_chars a, tw_chars b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.start, b.start, a.size) == 0);
}

/* What a table's row is found by. */
typedef struct tw_phrase_key {
    tw_chars context, singular;
    tw_chars plural; /* Empty unless the source has two forms. */
} tw_phrase_key;

typedef struct tw_phrase_argument {
    tw_argument_kind kind;
    tw_chars name, value;
} tw_phrase_argument;

/* Whether the byte is one of the marks above, or one of marked_text.h. */
bool tw_is_phrase_mark(char byte);

/* Writes as much as fits, with a terminator unless `size` is zero, and returns the length of the whole. */
size_t tw_phrase_write(char *out, size_t size, const char *key, const tw_argument *arguments, int count);

/* tw_fail, for an error that a player may see: its message is a phrase, which tw_phrase_to_text makes fit for
 * a log. Returns false. */
#define TW_FAIL_PHRASE(error, key, ...)                                   \
    tw_fail_phrase((error), (key), TW_ARRAY_OF(tw_argument, __VA_ARGS__), \
                   TW_COUNT_OF(tw_argument, __VA_ARGS__))
bool tw_fail_phrase(tw_error *error, const char *key, const tw_argument *arguments, int count);

/* Takes the key off the front of a phrase. */
tw_phrase_key tw_phrase_take_key(tw_chars *phrase);
/* And then each argument; false after the last. */
bool tw_phrase_take_argument(tw_chars *phrase, tw_phrase_argument *argument);

/* Finds the next "{name}" in a key or a translation, and moves `text` past it. False if there is none. */
bool tw_phrase_take_name(tw_chars *text, tw_chars *name);
/* Whether it has a letter outside its names, and so something to translate. */
bool tw_phrase_has_words(tw_chars text);

#endif
