#include "base/values.h"

#include <string.h>

enum { HEAD = 6, OVERHEAD = HEAD + 2 };

bool tw_values_next(const uint8_t *bytes, size_t size, size_t *at, tw_value *value) {
    if (size - *at < OVERHEAD) {
        return false;
    }
    const uint8_t *head = bytes + *at;
    size_t key_length = head[1];
    uint32_t value_size = 0;
    for (int i = 0; i < 4; i++) {
        value_size |= (uint32_t)head[2 + i] << (8 * i);
    }
    if ((uint64_t)key_length + value_size > size - *at - OVERHEAD) {
        return false;
    }
    const uint8_t *key = head + HEAD;
    *value = (tw_value){(const char *)key, (tw_value_type)head[0], key + key_length + 1, value_size};
    if (key_length == 0 || memchr(key, 0, key_length + 1) != key + key_length ||
        value->bytes[value_size] != 0) {
        return false;
    }
    *at += OVERHEAD + key_length + value_size;
    return true;
}

bool tw_values_valid(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (tw_value value; tw_values_next(bytes, size, &at, &value);) {
    }
    return at == size;
}

bool tw_values_find(tw_values values, const char *key, tw_value *value) {
    for (size_t at = 0; tw_values_next(values.bytes, *values.size, &at, value);) {
        if (strcmp(value->key, key) == 0) {
            return true;
        }
    }
    return false;
}

static uint64_t entry_size(tw_value value) {
    return (uint64_t)OVERHEAD + strlen(value.key) + value.size;
}

bool tw_values_remove(tw_values values, const char *key) {
    tw_value old;
    if (!tw_values_find(values, key, &old)) {
        return false;
    }
    size_t start = (size_t)((const uint8_t *)old.key - HEAD - values.bytes);
    uint32_t size = (uint32_t)entry_size(old);
    *values.size -= size;
    memmove(values.bytes + start, values.bytes + start + size, *values.size - start);
    return true;
}

tw_values_result tw_values_set(tw_values values, tw_value value) {
    tw_value old;
    bool replaces = tw_values_find(values, value.key, &old);
    if (replaces && old.type == value.type && old.size == value.size &&
        memcmp(old.bytes, value.bytes, value.size) == 0) {
        return TW_VALUES_SAME;
    }
    if (*values.size + entry_size(value) - (replaces ? entry_size(old) : 0) > values.capacity) {
        return TW_VALUES_FULL;
    }
    tw_values_remove(values, value.key);
    uint8_t *head = values.bytes + *values.size;
    size_t key_length = strlen(value.key);
    head[0] = (uint8_t)value.type;
    head[1] = (uint8_t)key_length;
    for (int i = 0; i < 4; i++) {
        head[2 + i] = (uint8_t)(value.size >> (8 * i));
    }
    uint8_t *data = head + HEAD + key_length + 1;
    memcpy(head + HEAD, value.key, key_length + 1);
    memcpy(data, value.bytes, value.size);
    data[value.size] = 0;
    *values.size += (uint32_t)entry_size(value);
    return TW_VALUES_CHANGED;
}
