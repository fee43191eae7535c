#include "base/accents.h"

#include "base/decompositions.h"
#include "base/text.h"

/* Hangul syllables come apart by arithmetic, into a lead, a vowel and maybe a tail. */
enum { SYLLABLE = 0xAC00, LEAD = 0x1100, VOWEL = 0x1161, TAIL = 0x11A7, LEADS = 19, VOWELS = 21, TAILS = 28 };

static uint32_t whole_at(int row) {
    return (uint32_t)(WHOLE_LESS_ROW[row] + row);
}

static bool split(uint32_t character, uint32_t *first, uint32_t *second) {
    uint32_t syllable = character - SYLLABLE;
    if (syllable < LEADS * VOWELS * TAILS) {
        uint32_t tail = syllable % TAILS;
        *first = tail != 0 ? character - tail : LEAD + syllable / (VOWELS * TAILS);
        *second = tail != 0 ? TAIL + tail : VOWEL + syllable / TAILS % VOWELS;
        return true;
    }
    int low = 0;
    for (int high = TW_COUNT(FIRST_PART) - 1; low < high;) {
        int middle = (low + high) / 2;
        if (whole_at(middle) < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *first = FIRST_PART[low];
    *second = SECOND_PART[low];
    return whole_at(low) == character;
}

/* Returns zero if the two make no single character. */
static uint32_t join(uint32_t first, uint32_t second) {
    if (first - LEAD < LEADS && second - VOWEL < VOWELS) {
        return SYLLABLE + ((first - LEAD) * VOWELS + second - VOWEL) * TAILS;
    }
    if (first - SYLLABLE < LEADS * VOWELS * TAILS && (first - SYLLABLE) % TAILS == 0 &&
        second - TAIL - 1 < TAILS - 1) {
        return first + second - TAIL;
    }
    /* Every second part is in one of these, which spares most text the search. */
    bool is_part = second - 0x300 < 0x70 || second - 0x653 < 3 || second - 0x93C < 0x4A4 ||
                   second == 0x102E || second == 0x1B35 || second - 0x3099 < 2;
    for (int row = 0; is_part && row < TW_COUNT(FIRST_PART); row++) {
        if (FIRST_PART[row] == first && SECOND_PART[row] == second) {
            return whole_at(row);
        }
    }
    return 0;
}

size_t tw_utf8_decompose(uint32_t character, char out[TW_MAX_DECOMPOSED]) {
    uint32_t marks[3];
    int count = 0;
    for (uint32_t first, second; count < TW_COUNT(marks) && split(character, &first, &second);) {
        character = first;
        if (second != 0) {
            marks[count++] = second;
        }
    }
    int size = tw_utf8_encode(character, out);
    while (count > 0) {
        size += tw_utf8_encode(marks[--count], out + size);
    }
    return (size_t)size;
}

uint32_t tw_utf8_next_composed(const char **text) {
    uint32_t character = tw_utf8_next(text);
    while ((uint8_t) * *text >= 0x80) {
        const char *after = *text;
        uint32_t joined = join(character, tw_utf8_next(&after));
        if (joined == 0) {
            break;
        }
        character = joined;
        *text = after;
    }
    return character;
}
