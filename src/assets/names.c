#include "assets/names.h"

#include <string.h>

#include "assets/decompositions.h"
#include "base/text.h"

/* Hangul syllables come apart by arithmetic, into a lead, a vowel and maybe a tail. */
enum { SYLLABLE = 0xAC00, LEAD = 0x1100, VOWEL = 0x1161, TAIL = 0x11A7, LEADS = 19, VOWELS = 21, TAILS = 28 };

/* The most bytes that one character comes apart into. */
#define MAX_PARTS_SIZE 16

static bool split(uint32_t character, uint32_t *first, uint32_t *second) {
    uint32_t syllable = character - SYLLABLE;
    if (syllable < LEADS * VOWELS * TAILS) {
        uint32_t tail = syllable % TAILS;
        *first = tail != 0 ? character - tail : LEAD + syllable / (VOWELS * TAILS);
        *second = tail != 0 ? TAIL + tail : VOWEL + syllable / TAILS % VOWELS;
        return true;
    }
    int low = 0;
    for (int high = TW_COUNT(DECOMPOSITIONS) - 1; low < high;) {
        int middle = (low + high) / 2;
        if (DECOMPOSITIONS[middle][0] < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *first = DECOMPOSITIONS[low][1];
    *second = DECOMPOSITIONS[low][2];
    return DECOMPOSITIONS[low][0] == character;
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
    for (int row = 0; second >= 0x300 && row < TW_COUNT(DECOMPOSITIONS); row++) {
        if (DECOMPOSITIONS[row][1] == first && DECOMPOSITIONS[row][2] == second) {
            return DECOMPOSITIONS[row][0];
        }
    }
    return 0;
}

static size_t write_decomposed(uint32_t character, char *out) {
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

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* Appends the part of a path that `*at` starts, and moves past it. */
static bool append_part(const char **at, char name[TW_MAX_NAME], size_t *size) {
    if (*size > 0) {
        name[(*size)++] = '/';
    }
    while (**at != '\0' && !is_separator(**at)) {
        if (*size + MAX_PARTS_SIZE + 2 > TW_MAX_NAME) {
            return false;
        }
        if ((uint8_t) * *at < 0x80) {
            name[(*size)++] = *(*at)++;
        } else {
            *size += write_decomposed(tw_utf8_next(at), name + *size);
        }
    }
    return true;
}

static bool part_is(const char *at, const char *part) {
    size_t size = strlen(part);
    return strncmp(at, part, size) == 0 && (at[size] == '\0' || is_separator(at[size]));
}

bool tw_name_clean(const char *path, char name[TW_MAX_NAME], tw_error *error) {
    if (is_separator(path[0]) || (path[0] != '\0' && path[1] == ':')) {
        return tw_fail(error, "%s: the path is absolute; name the file from inside its folder", path);
    }
    size_t size = 0;
    for (const char *at = path; *at != '\0';) {
        if (is_separator(*at) || part_is(at, ".")) {
            at++;
        } else if (part_is(at, "..")) {
            if (size == 0) {
                return tw_fail(error, "%s: the path leads out of its folder", path);
            }
            while (size > 0 && name[--size] != '/') {
            }
            at += 2;
        } else if (!append_part(&at, name, &size)) {
            return tw_fail(error, "%.60s...: the path is longer than the limit of %d bytes", path,
                           TW_MAX_NAME - MAX_PARTS_SIZE - 1);
        }
    }
    name[size] = '\0';
    return true;
}

void tw_name_compose(const char *name, char composed[TW_MAX_NAME]) {
    int size = 0;
    for (uint32_t pending = tw_utf8_next(&name); pending != 0;) {
        uint32_t next = tw_utf8_next(&name);
        uint32_t joined = join(pending, next);
        if (joined == 0) {
            size += tw_utf8_encode(pending, composed + size);
        }
        pending = joined != 0 ? joined : next;
    }
    composed[size] = '\0';
}

/* Accents are apart by now, so only plain letters need a rule. */
static uint32_t lower(uint32_t c) {
    static const struct {
        uint16_t first, last, step, distance;
    } capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xDE, 1, 32},   {0x100, 0x136, 2, 1}, {0x139, 0x147, 2, 1},
                    {0x14A, 0x176, 2, 1},  {0x391, 0x3A9, 1, 32}, {0x3C2, 0x3C2, 1, 1}, {0x400, 0x40F, 1, 80},
                    {0x410, 0x42F, 1, 32}, {0x48A, 0x4BE, 2, 1},  {0x531, 0x556, 1, 48}};
    for (int i = 0; i < TW_COUNT(capitals) && c >= capitals[i].first; i++) {
        if (c <= capitals[i].last && (c - capitals[i].first) % capitals[i].step == 0) {
            return c + capitals[i].distance;
        }
    }
    return c;
}

bool tw_name_alike(const char *a, const char *b) {
    while (*a != '\0' && *b != '\0') {
        if (lower(tw_utf8_next(&a)) != lower(tw_utf8_next(&b))) {
            return false;
        }
    }
    return *a == *b;
}

bool tw_name_ends(const char *path, const char *extension) {
    size_t size = strlen(path);
    size_t wanted = strlen(extension);
    return size >= wanted && tw_text_same(path + size - wanted, extension);
}
