/* A string is the first so many bytes of a block. Bytes that are in a block never change, so copies can share
 * it, and the longest of them can append in place. A zero follows the block's last byte. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/containers/heap.h"

enum { USUAL_LENGTH = 256 };

static tw_bytes bytes_in(const tw_heap_block *block, tw_string string) {
    return block != NULL && block->form == TW_FORM_STRING && string.internal_length <= block->rows
               ? (tw_bytes){tw_heap_body(block), string.internal_length}
               : (tw_bytes){(const uint8_t *)"", 0};
}

tw_bytes tw_string_bytes(const tw_sim *sim, tw_string string) {
    return bytes_in(tw_heap_find(sim, string.internal), string);
}

static tw_heap_block *open_string(const tw_sim *sim, tw_string string, const char *call) {
    tw_heap_block *block = tw_heap_open(sim, string.internal, tw_bytes_shape(TW_FORM_STRING), call);
    if (block != NULL && string.internal_length > block->rows) {
        TW_MISUSE(call, "the string has been written over");
        return NULL;
    }
    return block;
}

static tw_bytes read_string(const tw_sim *sim, tw_string string, const char *call) {
    return bytes_in(open_string(sim, string, call), string);
}

static tw_bytes bytes_of(const char *text) {
    text = text != NULL ? text : "";
    return (tw_bytes){(const uint8_t *)text, strlen(text)};
}

static bool are_equal(tw_bytes a, tw_bytes b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* If a copy has appended to the block, no zero ends this string. Kept bytes serve then, even in `draw`. */
const char *tw_string_text(const tw_sim *sim, tw_string string) {
    const tw_bytes text = read_string(sim, string, __func__);
    return text.bytes[text.size] == 0 ? (const char *)text.bytes
                                      : tw_kept_text(sim, tw_keep((tw_sim *)sim, text.bytes, text.size));
}

int tw_string_length(const tw_sim *sim, tw_string string) {
    return (int)read_string(sim, string, __func__).size;
}

bool tw_string_equals(const tw_sim *sim, tw_string string, const char *text) {
    return are_equal(read_string(sim, string, __func__), bytes_of(text));
}

int tw_string_compare(const tw_sim *sim, tw_string a, tw_string b) {
    const tw_bytes left = read_string(sim, a, __func__);
    const tw_bytes right = read_string(sim, b, __func__);
    const int order = memcmp(left.bytes, right.bytes, left.size < right.size ? left.size : right.size);
    /* Only memcmp's sign is the same on every platform. */
    return order != 0 ? (order > 0) - (order < 0) : (left.size > right.size) - (left.size < right.size);
}

static tw_heap_block *make(tw_sim *sim, size_t length, uint64_t spare, uint32_t id) {
    tw_heap_block *block = length < sim->heap.limit ? tw_heap_make(sim, tw_bytes_shape(TW_FORM_STRING),
                                                                   tw_piece_size(length + spare + 1), id)
                                                    : NULL;
    if (block != NULL) {
        block->rows = (uint32_t)length;
    }
    return block;
}

tw_heap_block *tw_string_make(tw_sim *sim, size_t length, uint32_t id) {
    return make(sim, length, 0, id);
}

static bool join(tw_sim *sim, tw_string *string, tw_bytes start, tw_bytes end, const char *call) {
    const tw_heap_block *block =
        tw_heap_warn_if_refused(sim, make(sim, start.size + end.size, start.size, 0), call);
    if (block != NULL) {
        memcpy(tw_heap_body(block), start.bytes, start.size);
        memcpy(tw_heap_body(block) + start.size, end.bytes, end.size);
        *string = (tw_string){tw_heap_name_of(block), block->rows};
    }
    return block != NULL;
}

/* A label that is set to the same text on every tick makes no garbage. */
static bool set(tw_sim *sim, tw_string *string, tw_bytes text, const char *call) {
    if (text.size == 0) {
        *string = (tw_string){0};
        return true;
    }
    return are_equal(tw_string_bytes(sim, *string), text) || join(sim, string, bytes_of(""), text, call);
}

static bool append(tw_sim *sim, tw_string *string, tw_bytes text, const char *call) {
    tw_heap_block *block = open_string(sim, *string, call);
    if (block != NULL && string->internal_length == block->rows &&
        text.size < block->capacity - block->rows) {
        memcpy(tw_heap_body(block) + block->rows, text.bytes, text.size);
        block->rows += (uint32_t)text.size;
        string->internal_length = block->rows;
        return true;
    }
    return text.size == 0 || join(sim, string, bytes_in(block, *string), text, call);
}

bool tw_string_set(tw_sim *sim, tw_string *string, const char *text) {
    return set(sim, string, bytes_of(text), __func__);
}

bool tw_string_set_part(tw_sim *sim, tw_string *string, const char *text, int length) {
    tw_bytes part = {(const uint8_t *)(text != NULL ? text : ""), 0};
    while ((int)part.size < length && part.bytes[part.size] != 0) {
        part.size++;
    }
    while (part.size > 0 && (part.bytes[part.size] & 0xC0U) == 0x80U) {
        part.size--;
    }
    return set(sim, string, part, __func__);
}

bool tw_string_append(tw_sim *sim, tw_string *string, const char *text) {
    return append(sim, string, bytes_of(text), __func__);
}

/* Into `usual`, or if that is too small into scratch memory. NULL if there is no room. */
static const char *print(tw_sim *sim, char usual[USUAL_LENGTH], const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(usual, USUAL_LENGTH, format, arguments);
    char *text = length < 0 ? NULL : length < USUAL_LENGTH ? usual : tw_scratch(sim, (size_t)length + 1);
    if (text != NULL && text != usual) {
        vsnprintf(text, (size_t)length + 1, format, again);
    }
    va_end(again);
    return text;
}

bool tw_string_format(tw_sim *sim, tw_string *string, const char *format, ...) {
    char usual[USUAL_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    const char *text = print(sim, usual, format, arguments);
    va_end(arguments);
    return text != NULL && set(sim, string, bytes_of(text), __func__);
}

bool tw_string_append_format(tw_sim *sim, tw_string *string, const char *format, ...) {
    char usual[USUAL_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    const char *text = print(sim, usual, format, arguments);
    va_end(arguments);
    return text != NULL && append(sim, string, bytes_of(text), __func__);
}
