/* Values by key, packed into bytes with no pointers, so that the same bytes serve in state, in a message
 * and in a save file. An entry is its type, the key's length, the value's size in four little-endian bytes,
 * then the key and the value, each followed by a zero. */
#ifndef TW_BASE_VALUES_H
#define TW_BASE_VALUES_H

#include <tickwell/asset.h>

#include "base/buffer.h"
#include "base/index.h"

typedef enum tw_value_type {
    TW_VALUE_INT = 1,
    TW_VALUE_FLOAT = 2,
    TW_VALUE_TEXT = 3,
    TW_VALUE_BYTES = 4
} tw_value_type;

typedef struct tw_value {
    const char *key;
    tw_value_type type;
    const uint8_t *bytes; /* Not aligned. */
    uint32_t size;
} tw_value;

/* Reads the entry at `*at` and moves past it. False at the end, and at bytes that are no entry. */
bool tw_values_next(const uint8_t *bytes, size_t size, size_t *at, tw_value *value);
bool tw_values_valid(const uint8_t *bytes, size_t size);
/* The bytes of its entry; none if its type is zero. */
uint64_t tw_value_room(tw_value value);

/* Appends its entry, or nothing if memory is short. One of type zero says that the key is removed. */
bool tw_value_pack(tw_buffer *entries, tw_value value);

/* A table of them that grows, in which a key is found or set in constant time. Zeroed, it is empty. */
typedef struct tw_values {
    tw_buffer entries; /* One that was replaced or removed has the type zero until the next packing. */
    size_t size;       /* Of the others. */
    tw_index index;
} tw_values;

/* Its type is zero if it is missing. It lasts until the table next changes. */
tw_value tw_values_find(const tw_values *values, const char *key);

typedef enum tw_values_result { TW_VALUES_SAME, TW_VALUES_CHANGED, TW_VALUES_NO_MEMORY } tw_values_result;

/* The key must have 1 to 255 bytes. It and the value may lie in the table. The type zero removes the key. */
tw_values_result tw_values_set(tw_values *values, tw_value value);
/* Its entries in a row, as a file holds them. They last until the table next changes. */
tw_bytes tw_values_packed(tw_values *values);

/* Makes room for that many bytes and keys in all. */
bool tw_values_reserve(tw_values *values, size_t size, size_t keys);
/* Replaces the contents with valid entries. If memory is short, nothing changes. */
bool tw_values_load(tw_values *values, tw_bytes entries);
/* Makes room for those, so that loading them can't fail. */
bool tw_values_prepare_load(tw_values *values, tw_bytes entries);
/* Sets or removes each key of valid entries. If memory is short, nothing changes. */
tw_values_result tw_values_update(tw_values *values, tw_bytes entries);
/* Keeps its room. */
void tw_values_clear(tw_values *values);
void tw_values_free(tw_values *values);

#endif
