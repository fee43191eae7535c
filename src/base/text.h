/* Strings, and text files as people save them. */
#ifndef TW_BASE_TEXT_H
#define TW_BASE_TEXT_H

#include <string.h>

#include "base/buffer.h"
#include "base/unicode.h"

bool tw_utf8_is_valid(const char *text);

#define TW_SHOWN_TEXT 96

/* For a message: fills and returns `shown` with the start of `text`, its malformed bytes replaced. */
const char *tw_utf8_shown(const char *text, char shown[TW_SHOWN_TEXT]);

/* Appends a file's text to `text` as UTF-8 with line feeds and no byte order mark. The file is UTF-8 unless
 * its byte order mark says UTF-16. If it is not, nothing is appended, and the error has the line, after
 * `name` unless that is NULL. */
bool tw_text_decode(const char *name, const uint8_t *bytes, size_t size, tw_buffer *text, tw_error *error);
/* The same for a format that has no encoding, whose names are only matched: bytes that are not UTF-8 stay as
 * they are. */
bool tw_text_decode_keeping_bytes(const char *name, const uint8_t *bytes, size_t size, tw_buffer *text,
                                  tw_error *error);

static inline bool tw_text_starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether the first `length` bytes of `text` are all of `word`. */
static inline bool tw_text_is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

/* Compares without regard to the case of ASCII letters. */
bool tw_text_same(const char *a, const char *b);
/* Also without regard to spaces, hyphens and underscores, so that "Left Shift" is "left_shift". */
bool tw_text_same_name(const char *a, const char *b);
/* Ends the text before its last blanks and returns where it starts after its first. No-break spaces count. */
char *tw_text_trim(char *text);
/* Reads a whole string as a finite decimal number with a point or a comma, whatever the locale. */
bool tw_text_to_number(const char *text, double *number);
/* Reads a whole string of decimal digits. */
bool tw_text_to_count(const char *text, uint64_t *count);

#endif
