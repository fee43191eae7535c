#include "base/unicode.h"

#include <utf8proc.h>

/* Characters from here on are neither taken apart nor made. That is where new versions of Unicode add such,
 * and the ids of assets, which `update` sees, must not depend on the library's
 * version. */
enum { FIRST_LEFT_ALONE = 0xF900, MAX_PARTS = TW_MAX_DECOMPOSED / 4 };

size_t tw_utf8_decode(const uint8_t *bytes, size_t size, uint32_t *codepoint) {
    utf8proc_int32_t decoded;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, size < 4 ? (utf8proc_ssize_t)size : 4, &decoded);
    *codepoint = length > 0 ? (uint32_t)decoded : TW_REPLACEMENT_CHARACTER;
    return length > 0 ? (size_t)length : 0;
}

uint32_t tw_utf8_next(const char **text) {
    uint32_t codepoint = (uint8_t) * *text;
    if (codepoint < 0x80) {
        *text += codepoint != 0;
        return codepoint;
    }
    const size_t length = tw_utf8_decode((const uint8_t *)*text, 4, &codepoint);
    *text += length > 0 ? length : 1;
    return codepoint;
}

int tw_utf8_encode(uint32_t codepoint, char bytes[4]) {
    const utf8proc_int32_t given = (utf8proc_int32_t)codepoint;
    return (int)utf8proc_encode_char(utf8proc_codepoint_valid(given) ? given : (int)TW_REPLACEMENT_CHARACTER,
                                     (uint8_t *)bytes);
}

/* The one character that the parts make, or zero. They are spoilt. */
static uint32_t join(utf8proc_int32_t *parts, utf8proc_ssize_t count) {
    const bool is_one = utf8proc_normalize_utf32(parts, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE) == 1;
    return is_one ? (uint32_t)parts[0] : 0;
}

size_t tw_utf8_decompose(uint32_t character, char out[TW_MAX_DECOMPOSED]) {
    utf8proc_int32_t parts[MAX_PARTS];
    const utf8proc_ssize_t count =
        utf8proc_decompose_char((utf8proc_int32_t)character, parts, MAX_PARTS, UTF8PROC_DECOMPOSE, NULL);
    if (character < FIRST_LEFT_ALONE && count >= 1 && count <= MAX_PARTS) {
        int size = 0;
        for (int i = 0; i < count; i++) {
            size += tw_utf8_encode((uint32_t)parts[i], out + size);
        }
        if (join(parts, count) != 0) {
            return (size_t)size;
        }
    }
    return (size_t)tw_utf8_encode(character, out);
}

uint32_t tw_utf8_next_composed(const char **text) {
    uint32_t character = tw_utf8_next(text);
    while (character != 0 && (uint8_t) * *text >= 0x80) {
        const char *after = *text;
        const uint32_t joined = join(
            (utf8proc_int32_t[]){(utf8proc_int32_t)character, (utf8proc_int32_t)tw_utf8_next(&after)}, 2);
        /* Some versions let a Hangul syllable swallow U+11A7, and stay as it is. */
        if (joined == 0 || joined == character || joined >= FIRST_LEFT_ALONE) {
            break;
        }
        character = joined;
        *text = after;
    }
    return character;
}

/* Through the capital, which both of Greek's small sigmas have. */
uint32_t tw_fold_case(uint32_t character) {
    return (uint32_t)utf8proc_tolower(utf8proc_toupper((utf8proc_int32_t)character));
}
