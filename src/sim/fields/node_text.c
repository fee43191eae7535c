/* A node's value as a person reads and types it. */
#include "sim/fields/node_parts.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/doubles.h"
#include "base/text.h"

enum { LONGEST_SUMMARY = 60, SHOWN_BYTES = 8 };

static bool is_real(const tw_type *type) {
    return type->kind == TW_TYPE_FLOAT && (type->size == sizeof(float) || type->size == sizeof(double));
}

static void print_real(double value, bool is_single, tw_buffer *text) {
    if (!tw_is_finite(value)) {
        tw_buffer_print(text, "%s", tw_is_nan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return;
    }
    char digits[40];
    double read = 0;
    /* With fewer digits than these, a round number would get an exponent. */
    for (int count = is_single ? FLT_DIG : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, value);
        if (tw_text_to_number(digits, &read) &&
            (is_single ? fabs(read) <= FLT_MAX && (float)read == (float)value : read == value)) {
            break;
        }
    }
    /* The game may have chosen a locale. */
    char *comma = strchr(digits, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    tw_buffer_print(text, "%s", digits);
}

static void print_whole(const tw_type *type, int64_t value, tw_buffer *text) {
    const tw_type *names = tw_type_enum(type);
    const char *name = names != NULL ? tw_type_constant_name(names, value) : NULL;
    if (name != NULL) {
        tw_buffer_print(text, "%s", name);
    } else if (type->kind == TW_TYPE_BOOL && (value == 0 || value == 1)) {
        tw_buffer_print(text, "%s", value != 0 ? "true" : "false");
    } else {
        tw_buffer_print(text, type->kind == TW_TYPE_UNSIGNED ? "%" PRIu64 : "%" PRId64, value);
    }
}

void tw_print_quoted(tw_bytes text, tw_buffer *quoted) {
    tw_buffer_print(quoted, "\"");
    for (size_t at = 0; at < text.size;) {
        char character[5] = "";
        const uint8_t first = text.bytes[at];
        const size_t wanted = first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        memcpy(character, text.bytes + at, wanted < text.size - at ? wanted : text.size - at);
        const bool is_valid = tw_utf8_is_valid(character);
        if (first == '"' || first == '\\' || first == '\n') {
            tw_buffer_print(quoted, "\\%c", first == '\n' ? 'n' : first);
        } else if (first < ' ' || !is_valid) {
            tw_buffer_print(quoted, "\\u%04x", is_valid ? first : 0xFFFDU);
        } else {
            tw_buffer_append(quoted, character, wanted);
        }
        at += is_valid ? wanted : 1;
    }
    tw_buffer_print(quoted, "\"");
}

bool tw_read_quoted(const char *quoted, tw_buffer *text) {
    const size_t length = strlen(quoted);
    if (length < 2 || quoted[0] != '"' || quoted[length - 1] != '"') {
        return tw_buffer_append(text, quoted, length);
    }
    for (size_t at = 1; at < length - 1; at++) {
        char letter = quoted[at];
        if (letter == '\\' && tw_text_starts(quoted + at + 1, "u00") && at + 6 < length) {
            letter = (char)strtol((char[]){quoted[at + 4], quoted[at + 5], '\0'}, NULL, 16);
            at += 5;
        } else if (letter == '\\' && at + 2 < length) {
            at++;
            letter = (char)(quoted[at] == 'n' ? '\n' : quoted[at]);
        }
        tw_buffer_append(text, &letter, 1);
    }
    return !text->failed;
}

static void print_bytes(const tw_node *node, tw_buffer *text) {
    if (node->size == 0 || node->size > SHOWN_BYTES) {
        tw_buffer_print(text, node->size > 0 ? "%u bytes" : "no data", (unsigned)node->size);
        return;
    }
    for (uint32_t at = 0; at < node->size; at++) {
        tw_buffer_print(text, at > 0 ? " %02x" : "bytes %02x", node->bytes[at]);
    }
}

/* As many of its children as fit. */
static void print_summary(const tw_sim *sim, const tw_node *node, tw_buffer *text) {
    const size_t start = text->size;
    tw_buffer_print(text, "{");
    tw_node child;
    for (uint64_t cursor = 0; tw_node_next(sim, node, &cursor, &child);) {
        tw_buffer_print(text, "%s", text->size > start + 1 ? ", " : "");
        const size_t before = text->size;
        tw_node_print(sim, &child, text);
        if (text->size > start + LONGEST_SUMMARY || text->failed) {
            text->size = before;
            tw_buffer_print(text, "...");
            break;
        }
    }
    tw_buffer_print(text, "}");
}

static void print_text(tw_bytes whole, tw_buffer *text) {
    enum { LONGEST = 200 };
    size_t size = whole.size < LONGEST ? whole.size : LONGEST;
    while (size > 0 && size < whole.size && (whole.bytes[size] & 0xC0) == 0x80) {
        size--;
    }
    tw_print_quoted((tw_bytes){whole.bytes, size}, text);
    tw_buffer_print(text, "%s", size < whole.size ? "..." : "");
}

static void print_link(const tw_sim *sim, const tw_node *node, tw_buffer *text) {
    tw_node target;
    tw_buffer path = {0};
    if (node->type->form == TW_FORM_REF && tw_ref_node_id(sim, node) != 0) {
        tw_buffer_print(text, "@heap[%" PRIu32 "]", tw_ref_node_id(sim, node));
    } else if (node->type->form == TW_FORM_REF || tw_read_whole(node->type, node->bytes) == 0) {
        tw_buffer_print(text, "none");
    } else if (tw_offset_target(sim, (tw_offset)tw_read_whole(node->type, node->bytes), &target, &path)) {
        tw_buffer_print(text, "%s", tw_buffer_text(&path));
    } else {
        tw_buffer_print(text, "released (%" PRId64 ")", tw_read_whole(node->type, node->bytes));
    }
    tw_buffer_free(&path);
}

void tw_node_print(const tw_sim *sim, const tw_node *node, tw_buffer *text) {
    const tw_type *type = node->type;
    tw_node array;
    double number = 0;
    const bool has_number = tw_node_number(sim, node, &number);
    if (node->group != TW_GROUP_NONE) {
        return;
    }
    if (tw_node_is_text(node)) {
        print_text(tw_node_text(sim, node), text);
    } else if (type->form == TW_FORM_OFFSET || type->form == TW_FORM_REF) {
        print_link(sim, node, text);
    } else if (tw_type_is_whole(type)) {
        print_whole(type, tw_read_whole(type, node->bytes), text);
    } else if (is_real(type)) {
        print_real(number, type->size == sizeof(float), text);
    } else if (has_number && tw_node_items(node, &array)) {
        tw_buffer_print(text, "%.0f of %u", number, (unsigned)array.type->count);
    } else if (has_number) {
        tw_buffer_print(text, "%.0f %s%s", number, type->form == TW_FORM_GRID ? "chunk" : "item",
                        number != 1 ? "s" : "");
    } else if (tw_node_is_branch(node)) {
        print_summary(sim, node, text);
    } else {
        print_bytes(node, text);
    }
}

bool tw_node_is_editable(const tw_node *node) {
    const tw_type *type = node->type;
    return node->group == TW_GROUP_NONE && !node->is_protected && type->form == TW_FORM_PLAIN &&
           node->size > 0 && (tw_type_is_whole(type) || is_real(type) || tw_node_is_text(node));
}

static bool parse_text(const tw_node *node, const char *typed, uint8_t *bytes, tw_error *error) {
    tw_buffer text = {0};
    const bool fits = (tw_read_quoted(typed, &text) || tw_fail(error, "there is not enough memory")) &&
                      (text.size < node->size || tw_fail(error, "%s holds at most %u bytes of text",
                                                         node->name, (unsigned)node->size - 1));
    if (fits) {
        memset(bytes, 0, node->size);
        memcpy(bytes, tw_buffer_text(&text), text.size);
    }
    tw_buffer_free(&text);
    return fits;
}

static bool parse_real(const tw_node *node, const char *typed, uint8_t *bytes, tw_error *error) {
    double number;
    if (!tw_text_to_number(typed, &number) || (node->size == sizeof(float) && fabs(number) > FLT_MAX)) {
        return tw_fail(error, "%s takes a number, such as 0.25", node->name);
    }
    if (node->size == sizeof(float)) {
        memcpy(bytes, &(float){(float)number}, sizeof(float));
    } else {
        memcpy(bytes, &number, sizeof number);
    }
    return true;
}

static bool read_integer(const tw_type *type, const char *typed, int64_t *value) {
    const bool is_negative = typed[0] == '-';
    const char *digits = typed + (is_negative || typed[0] == '+');
    char *end = NULL;
    errno = 0;
    const uint64_t size = strtoull(digits, &end, tw_text_starts(digits, "0x") ? 16 : 10);
    uint8_t bytes[sizeof *value];
    *value = (int64_t)(is_negative ? 0 - size : size);
    tw_write_whole(type, bytes, *value);
    const bool keeps_sign =
        size == 0 || (type->kind == TW_TYPE_UNSIGNED ? !is_negative : (*value < 0) == is_negative);
    return digits[0] >= '0' && digits[0] <= '9' && *end == '\0' && errno == 0 && keeps_sign &&
           tw_read_whole(type, bytes) == *value;
}

static bool read_whole(const tw_type *type, const char *typed, int64_t *value) {
    const tw_type *names = tw_type_enum(type);
    for (uint32_t i = 0; names != NULL && i < names->count; i++) {
        *value = names->constants[i].value;
        if (strcmp(names->constants[i].name, typed) == 0) {
            return true;
        }
    }
    if (type->kind == TW_TYPE_BOOL) {
        *value = tw_text_same(typed, "true") || strcmp(typed, "1") == 0;
        return *value != 0 || tw_text_same(typed, "false") || strcmp(typed, "0") == 0;
    }
    return read_integer(type, typed, value);
}

static bool refuse_whole(const tw_node *node, tw_error *error) {
    const tw_type *type = node->type;
    const tw_type *names = tw_type_enum(type);
    const uint64_t most = UINT64_MAX >> (64 - 8 * type->size);
    if (names != NULL && names->count > 0) {
        return tw_fail(error, "%s takes a constant, such as %s", node->name, names->constants[0].name);
    }
    if (type->kind == TW_TYPE_SIGNED) {
        return tw_fail(error, "%s takes a whole number from -%" PRIu64 " to %" PRIu64, node->name,
                       most / 2 + 1, most / 2);
    }
    return type->kind == TW_TYPE_BOOL
               ? tw_fail(error, "%s takes true or false", node->name)
               : tw_fail(error, "%s takes a whole number from 0 to %" PRIu64, node->name, most);
}

bool tw_node_parse(const tw_node *node, const char *text, uint8_t *bytes, tw_error *error) {
    if (!tw_node_is_editable(node)) {
        return tw_fail(error,
                       node->is_protected ? "%s is the engine's, and can't be set"
                                          : "%s has no single value to set",
                       node->name);
    }
    if (tw_node_is_text(node)) {
        return parse_text(node, text, bytes, error);
    }
    char copy[TW_MAX_NODE_NAME];
    snprintf(copy, sizeof copy, "%s", strlen(text) < sizeof copy ? text : "");
    const char *typed = tw_text_trim(copy);
    if (is_real(node->type)) {
        return parse_real(node, typed, bytes, error);
    }
    int64_t value;
    if (!read_whole(node->type, typed, &value)) {
        return refuse_whole(node, error);
    }
    tw_write_whole(node->type, bytes, value);
    return true;
}
