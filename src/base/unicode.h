/* Characters: UTF-8, accents and letter case.
 *
 * Unicode can spell an accented letter, a voiced kana or a Hangul syllable as one character (NFC, as people
 * type it) or as several (NFD, as macOS saves names). Two of these functions turn either into the other. */
#ifndef TW_BASE_UNICODE_H
#define TW_BASE_UNICODE_H

#include <tickwell/core.h>

#define TW_REPLACEMENT_CHARACTER 0xFFFDU
/* The most bytes that one character comes apart into. */
#define TW_MAX_DECOMPOSED 16

/* The length of the well-formed character at `bytes`, or zero. It reads nothing past a terminator. */
size_t tw_utf8_decode(const uint8_t *bytes, size_t size, uint32_t *codepoint);
/* Decodes one character and moves past it; at the terminator it returns zero and stays. A malformed byte
 * gives TW_REPLACEMENT_CHARACTER. */
uint32_t tw_utf8_next(const char **text);
/* Returns how many bytes it wrote. */
int tw_utf8_encode(uint32_t codepoint, char bytes[4]);

/* Writes the parts that tw_utf8_next_composed joins into one character again, and returns how many bytes. */
size_t tw_utf8_decompose(uint32_t character, char out[TW_MAX_DECOMPOSED]);
/* tw_utf8_next, which also takes the parts that follow, as long as they make one character with it. */
uint32_t tw_utf8_next_composed(const char **text);

/* The same value for a letter in every case. */
uint32_t tw_fold_case(uint32_t character);

#endif
