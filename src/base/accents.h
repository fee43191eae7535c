/* Unicode can spell an accented letter, a voiced kana or a Hangul syllable as one character (NFC, as people
 * type it) or as several (NFD, as macOS saves names). These turn either into the other. */
#ifndef TW_BASE_ACCENTS_H
#define TW_BASE_ACCENTS_H

#include <tickwell/core.h>

/* The most bytes that one character comes apart into. */
#define TW_MAX_DECOMPOSED 16

/* Returns how many bytes it wrote. */
size_t tw_utf8_decompose(uint32_t character, char out[TW_MAX_DECOMPOSED]);
/* tw_utf8_next, which also takes the parts that follow, as long as they make one character with it. */
uint32_t tw_utf8_next_composed(const char **text);

#endif
