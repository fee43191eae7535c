#include "base/values.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"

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

uint64_t tw_value_room(tw_value value) {
    return value.type != 0 ? (uint64_t)OVERHEAD + strlen(value.key) + value.size : 0;
}

bool tw_value_pack(tw_buffer *entries, tw_value value) {
    uint8_t head[HEAD] = {(uint8_t)value.type, (uint8_t)strlen(value.key)};
    for (int i = 0; i < 4; i++) {
        head[2 + i] = (uint8_t)(value.size >> (8 * i));
    }
    return tw_buffer_reserve(entries, (size_t)OVERHEAD + head[1] + value.size) &&
           tw_buffer_append(entries, head, HEAD) && tw_buffer_append(entries, value.key, head[1] + 1U) &&
           tw_buffer_append(entries, value.bytes, value.size) && tw_buffer_append(entries, "", 1);
}

static uint32_t hash_of(const char *key) {
    return (uint32_t)tw_hash(key, strlen(key), 0);
}

/* Where the index has the key's latest entry, even if that was removed. */
static uint32_t *place_of(const tw_values *values, const char *key) {
    const uint32_t hash = hash_of(key);
    uint32_t cursor = 0;
    uint32_t *place;
    do {
        place = tw_index_next(&values->index, hash, &cursor);
    } while (place != NULL && strcmp((const char *)values->entries.bytes + *place + HEAD, key) != 0);
    return place;
}

static tw_value value_at(const tw_values *values, const uint32_t *place) {
    tw_value value = {0};
    if (place != NULL) {
        tw_values_next(values->entries.bytes, values->entries.size, &(size_t){*place}, &value);
    }
    return value.type != 0 ? value : (tw_value){0};
}

tw_value tw_values_find(const tw_values *values, const char *key) {
    return value_at(values, place_of(values, key));
}

/* Of entries with one key, which only a file can have, the first is kept. */
static void pack(tw_values *values) {
    tw_buffer *entries = &values->entries;
    tw_index_clear(&values->index);
    values->size = 0;
    tw_value value;
    for (size_t at = 0, start = 0; tw_values_next(entries->bytes, entries->size, &at, &value); start = at) {
        if (value.type != 0 && place_of(values, value.key) == NULL) {
            tw_index_add(&values->index, hash_of(value.key), (uint32_t)values->size);
            memmove(entries->bytes + values->size, entries->bytes + start, at - start);
            values->size += at - start;
        }
    }
    entries->size = values->size;
}

tw_bytes tw_values_packed(tw_values *values) {
    if (values->size < values->entries.size) {
        pack(values);
    }
    return (tw_bytes){values->entries.bytes, values->size};
}

bool tw_values_reserve(tw_values *values, size_t size, size_t keys) {
    return tw_buffer_reserve(&values->entries,
                             size > values->entries.size ? size - values->entries.size : 0) &&
           tw_index_reserve(&values->index, keys);
}

static bool append(tw_values *values, tw_value value) {
    TW_ASSERT(value.key[0] != '\0' && strlen(value.key) <= UINT8_MAX,
              "a key's length must fit in its one byte");
    tw_buffer *entries = &values->entries;
    /* The key or the value may lie in the entries, which may move. */
    const uintptr_t key_at = (uintptr_t)value.key - (uintptr_t)entries->bytes;
    const uintptr_t bytes_at = (uintptr_t)value.bytes - (uintptr_t)entries->bytes;
    const uint64_t size = entries->size + tw_value_room(value);
    if (size > INT32_MAX || !tw_values_reserve(values, (size_t)size, values->index.count + 1)) {
        return false;
    }
    value.key = key_at < entries->size ? (const char *)entries->bytes + key_at : value.key;
    value.bytes = bytes_at < entries->size ? entries->bytes + bytes_at : value.bytes;
    uint32_t *place = place_of(values, value.key);
    if (place != NULL) {
        *place = (uint32_t)entries->size;
    } else {
        tw_index_add(&values->index, hash_of(value.key), (uint32_t)entries->size);
    }
    values->size += (size_t)tw_value_room(value);
    return tw_value_pack(entries, value);
}

tw_values_result tw_values_set(tw_values *values, tw_value value) {
    const uint32_t *place = place_of(values, value.key);
    const tw_value old = value_at(values, place);
    const size_t old_at = old.type != 0 ? *place : 0;
    const size_t old_room = (size_t)tw_value_room(old);
    const bool same_shape = old.type == value.type && (old.type == 0 || old.size == value.size);
    if (same_shape && (old.size == 0 || memcmp(old.bytes, value.bytes, value.size) == 0)) {
        return TW_VALUES_SAME;
    }
    if (same_shape) {
        memmove(values->entries.bytes + (old.bytes - values->entries.bytes), value.bytes, value.size);
        return TW_VALUES_CHANGED;
    }
    if (value.type != 0 && !append(values, value)) {
        return TW_VALUES_NO_MEMORY;
    }
    if (old_room > 0) {
        values->entries.bytes[old_at] = 0;
        TW_ASSERT(old_room <= values->size, "the entry was not counted");
        values->size -= old_room;
    }
    if (values->entries.size > 2 * values->size) {
        pack(values);
    }
    return TW_VALUES_CHANGED;
}

static size_t count_keys(tw_bytes entries) {
    size_t keys = 0;
    tw_value value;
    for (size_t at = 0; tw_values_next(entries.bytes, entries.size, &at, &value);) {
        keys++;
    }
    return keys;
}

tw_values_result tw_values_update(tw_values *values, tw_bytes entries) {
    const uint64_t size = (uint64_t)values->entries.size + entries.size;
    if (size > INT32_MAX ||
        !tw_values_reserve(values, (size_t)size, values->index.count + count_keys(entries))) {
        return TW_VALUES_NO_MEMORY;
    }
    bool changed = false;
    tw_value value;
    for (size_t at = 0; tw_values_next(entries.bytes, entries.size, &at, &value);) {
        changed = tw_values_set(values, value) == TW_VALUES_CHANGED || changed;
    }
    return changed ? TW_VALUES_CHANGED : TW_VALUES_SAME;
}

bool tw_values_prepare_load(tw_values *values, tw_bytes entries) {
    return tw_values_reserve(values, entries.size, count_keys(entries));
}

bool tw_values_load(tw_values *values, tw_bytes entries) {
    if (!tw_values_prepare_load(values, entries)) {
        return false;
    }
    tw_buffer_clear(&values->entries);
    tw_buffer_append(&values->entries, entries.bytes, entries.size);
    pack(values);
    return true;
}

void tw_values_clear(tw_values *values) {
    tw_buffer_clear(&values->entries);
    tw_index_clear(&values->index);
    values->size = 0;
}

void tw_values_free(tw_values *values) {
    tw_buffer_free(&values->entries);
    tw_index_free(&values->index);
    values->size = 0;
}
