#include "base/text.h"

#include <string.h>

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

static Encoding marked_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0) {
        return UTF16_LITTLE;
    }
    return size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0 ? UTF16_BIG : UTF8;
}

static uint32_t utf16_unit(const uint8_t *bytes, Encoding encoding) {
    int high = encoding == UTF16_LITTLE;
    return ((uint32_t)bytes[high] << 8) | bytes[1 - high];
}

/* The length of the well-formed character at `bytes`, or zero. */
static size_t read_character(const uint8_t *bytes, size_t size, Encoding encoding, uint32_t *codepoint) {
    if (encoding == UTF8) {
        return tw_utf8_decode(bytes, size, codepoint);
    }
    if (size < 2) {
        return 0;
    }
    *codepoint = utf16_unit(bytes, encoding);
    uint32_t trail = size >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if ((*codepoint & 0xFC00) == 0xD800 && (trail & 0xFC00) == 0xDC00) {
        *codepoint = 0x10000 + ((*codepoint & 0x3FF) << 10) + (trail & 0x3FF);
        return 4;
    }
    return (*codepoint & 0xF800) == 0xD800 ? 0 : 2;
}

static size_t printable_ascii(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    while (count < size && bytes[count] >= ' ' && bytes[count] < 0x80) {
        count++;
    }
    return count;
}

static bool refuse_text(const char *name, size_t line, const char *cause, tw_error *error) {
    return tw_fail(error, "%s%s%llu: %s; save the file as UTF-8", name != NULL ? name : "",
                   name != NULL ? ":" : "line ", (unsigned long long)line, cause);
}

static bool append_text(const char *name, const uint8_t *bytes, size_t size, bool takes_any_byte,
                        tw_buffer *text, tw_error *error) {
    const Encoding encoding = marked_encoding(bytes, size);
    bool fits = tw_buffer_reserve(text, size);
    uint32_t previous = 0;
    for (size_t at = 0, line = 1; fits && at < size;) {
        size_t length = encoding == UTF8 ? printable_ascii(bytes + at, size - at) : 0;
        uint32_t codepoint = ' ';
        if (length > 0) {
            fits = tw_buffer_append(text, bytes + at, length);
        } else if ((length = read_character(bytes + at, size - at, encoding, &codepoint)) == 0) {
            if (encoding != UTF8) {
                return refuse_text(name, line, "the UTF-16 text is damaged", error);
            }
            if (!takes_any_byte) {
                return refuse_text(name, line, "the text is not UTF-8", error);
            }
            length = 1;
            fits = tw_buffer_append(text, bytes + at, length);
        } else if (codepoint == 0) {
            return refuse_text(name, line, "the text has a zero byte, as UTF-32 and unmarked UTF-16 do",
                               error);
        } else if (codepoint != 0xFEFF && !(codepoint == '\n' && previous == '\r')) {
            char encoded[4];
            const int count = tw_utf8_encode(codepoint == '\r' ? '\n' : codepoint, encoded);
            fits = tw_buffer_append(text, encoded, (size_t)count);
            line += encoded[0] == '\n';
        }
        at += length;
        previous = codepoint;
    }
    return fits ||
           tw_fail(error, "%s%snot enough memory", name != NULL ? name : "", name != NULL ? ": " : "");
}

static bool decode(const char *name, const uint8_t *bytes, size_t size, bool takes_any_byte, tw_buffer *text,
                   tw_error *error) {
    const size_t start = text->size;
    const bool decoded = append_text(name, bytes, size, takes_any_byte, text, error);
    if (!decoded && text->size > start) {
        text->size = start;
        text->bytes[start] = '\0';
    }
    return decoded;
}

bool tw_text_decode(const char *name, const uint8_t *bytes, size_t size, tw_buffer *text, tw_error *error) {
    return decode(name, bytes, size, false, text, error);
}

bool tw_text_decode_keeping_bytes(const char *name, const uint8_t *bytes, size_t size, tw_buffer *text,
                                  tw_error *error) {
    return decode(name, bytes, size, true, text, error);
}

bool tw_utf8_is_valid(const char *text) {
    uint32_t codepoint;
    size_t length = 1;
    for (; *text != '\0' && length > 0; text += length) {
        length = tw_utf8_decode((const uint8_t *)text, 4, &codepoint);
    }
    return length > 0;
}

const char *tw_utf8_shown(const char *text, char shown[TW_SHOWN_TEXT]) {
    int size = 0;
    while (*text != '\0' && size + 4 < TW_SHOWN_TEXT) {
        size += tw_utf8_encode(tw_utf8_next(&text), shown + size);
    }
    shown[size] = '\0';
    return shown;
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
