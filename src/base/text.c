#include "base/text.h"

#include <string.h>

static bool is_surrogate(uint32_t codepoint) {
    return codepoint >= 0xD800 && codepoint <= 0xDFFF;
}

/* The length of the well-formed character at `bytes`, or zero. It reads nothing past a terminator. */
static size_t decode(const uint8_t *bytes, size_t size, uint32_t *codepoint) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = bytes[0];
    *codepoint = lead;
    if (lead < 0x80) {
        return 1;
    }
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || length > size) {
        return 0;
    }
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = (value << 6) | (bytes[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || is_surrogate(value)) {
        return 0;
    }
    *codepoint = value;
    return length;
}

uint32_t tw_utf8_next(const char **text) {
    if (**text == '\0') {
        return 0;
    }
    uint32_t codepoint;
    size_t length = decode((const uint8_t *)*text, 4, &codepoint);
    *text += length > 0 ? length : 1;
    return length > 0 ? codepoint : TW_REPLACEMENT_CHARACTER;
}

int tw_utf8_encode(uint32_t codepoint, char bytes[4]) {
    static const uint32_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (codepoint > 0x10FFFF || is_surrogate(codepoint)) {
        codepoint = TW_REPLACEMENT_CHARACTER;
    }
    int length = 1 + (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (codepoint & 0x3F));
        codepoint >>= 6;
    }
    bytes[0] = (char)(leads[length] | codepoint);
    return length;
}

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* Without a byte order mark, UTF-16 shows by the zero byte of its first, ASCII, character. */
static Encoding encoding_of(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return UTF8;
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || bytes[1] == 0) {
        return UTF16_LITTLE;
    }
    return (bytes[0] == 0xFE && bytes[1] == 0xFF) || bytes[0] == 0 ? UTF16_BIG : UTF8;
}

static uint32_t utf16_unit(const uint8_t *bytes, Encoding encoding) {
    int high = encoding == UTF16_LITTLE;
    return ((uint32_t)bytes[high] << 8) | bytes[1 - high];
}

static size_t read_character(const uint8_t *bytes, size_t size, Encoding encoding, uint32_t *codepoint) {
    if (encoding == UTF8 || size < 2) {
        /* A byte that is not UTF-8 keeps its own value, which is what it means in Latin-1. */
        size_t length = decode(bytes, size, codepoint);
        return length > 0 ? length : 1;
    }
    *codepoint = utf16_unit(bytes, encoding);
    uint32_t trail = size >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if ((*codepoint & 0xFC00) == 0xD800 && (trail & 0xFC00) == 0xDC00) {
        *codepoint = 0x10000 + ((*codepoint & 0x3FF) << 10) + (trail & 0x3FF);
        return 4;
    }
    return 2;
}

bool tw_text_normalize(const uint8_t *bytes, size_t size, tw_buffer *text) {
    Encoding encoding = encoding_of(bytes, size);
    bool fits = tw_buffer_reserve(text, size);
    uint32_t previous = 0;
    for (size_t at = 0; fits && at < size;) {
        size_t plain = 0;
        while (encoding == UTF8 && at + plain < size && bytes[at + plain] >= ' ' &&
               bytes[at + plain] < 0x80) {
            plain++;
        }
        if (plain > 0) {
            fits = tw_buffer_append(text, bytes + at, plain);
            at += plain;
            previous = ' ';
            continue;
        }
        uint32_t codepoint;
        at += read_character(bytes + at, size - at, encoding, &codepoint);
        if (codepoint != 0xFEFF && !(codepoint == '\n' && previous == '\r')) {
            /* A zero would end the string early, and silently drop the rest of the file. */
            uint32_t kept = codepoint == 0 ? TW_REPLACEMENT_CHARACTER : codepoint;
            char encoded[4];
            fits =
                tw_buffer_append(text, encoded, (size_t)tw_utf8_encode(kept == '\r' ? '\n' : kept, encoded));
        }
        previous = codepoint;
    }
    return fits;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool tw_text_same(const char *a, const char *b) {
    for (; *a != '\0' && lower(*a) == lower(*b); a++, b++) {
    }
    return lower(*a) == lower(*b);
}

static const char *past_separators(const char *text) {
    while (*text == ' ' || *text == '-' || *text == '_') {
        text++;
    }
    return text;
}

bool tw_text_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a = past_separators(a);
        b = past_separators(b);
        if (lower(*a) != lower(*b) || *a == '\0') {
            return lower(*a) == lower(*b);
        }
    }
}

char *tw_text_trim(char *text) {
    size_t start = 0;
    size_t end = 0;
    for (const char *next = text; *next != '\0';) {
        size_t at = (size_t)(next - text);
        uint32_t letter = tw_utf8_next(&next);
        if (letter > ' ' && letter != 0xA0 && letter != 0x202F && letter != 0x3000) {
            start = end == 0 ? at : start;
            end = (size_t)(next - text);
        }
    }
    text[end] = '\0';
    return text + start;
}

/* Returns -1 after a minus, and otherwise 1. */
static int skip_sign(const char **text) {
    int sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

bool tw_text_to_number(const char *text, double *number) {
    int sign = skip_sign(&text);
    double digits = 0;
    int64_t tens = 0;
    bool any_digit = false;
    for (bool fraction = false; is_digit(*text) || (!fraction && (*text == '.' || *text == ',')); text++) {
        if (is_digit(*text)) {
            digits = digits * 10 + (*text - '0');
            tens -= fraction;
            any_digit = true;
        } else {
            fraction = true;
        }
    }
    if (lower(*text) == 'e') {
        text++;
        int direction = skip_sign(&text);
        uint64_t exponent;
        if (!tw_text_to_count(text, &exponent) || exponent > 300) {
            return false;
        }
        tens += direction * (int64_t)exponent;
        text += strlen(text);
    }
    double scale = 1;
    for (int64_t i = tens < 0 ? -tens : tens; i > 0; i--) {
        scale *= 10;
    }
    double value = tens < 0 ? digits / scale : digits * scale;
    if (!any_digit || *text != '\0' || !(value < 1e308)) {
        return false;
    }
    *number = sign * value;
    return true;
}

bool tw_text_to_count(const char *text, uint64_t *count) {
    uint64_t value = 0;
    do {
        uint64_t digit = (uint64_t)(*text - '0');
        if (!is_digit(*text) || value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    } while (*++text != '\0');
    *count = value;
    return true;
}
