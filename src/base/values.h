/* Values by key, packed into bytes with no pointers, so that the same bytes serve in state, in a message
 * and in a save file. An entry is its type, the key's length, the value's size in four little-endian bytes,
 * then the key and the value, each followed by a zero. */
#ifndef TW_BASE_VALUES_H
#define TW_BASE_VALUES_H

#include <tickwell/core.h>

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

typedef struct tw_values {
    uint8_t *bytes;
    uint32_t *size;
    uint32_t capacity;
} tw_values;

/* Reads the entry at `*at` and moves past it. False at the end, and at bytes that are no entry. */
bool tw_values_next(const uint8_t *bytes, size_t size, size_t *at, tw_value *value);
bool tw_values_valid(const uint8_t *bytes, size_t size);
bool tw_values_find(tw_values values, const char *key, tw_value *value);

typedef enum tw_values_result { TW_VALUES_SAME, TW_VALUES_CHANGED, TW_VALUES_FULL } tw_values_result;

/* The key must have 1 to 255 bytes. Neither it nor the value may lie in the table. */
tw_values_result tw_values_set(tw_values values, tw_value value);
/* Returns whether it was there. */
bool tw_values_remove(tw_values values, const char *key);

#endif
