#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/containers/keys.h"

static tw_bytes bytes_of(tw_heap_shape shape, const void *key) {
    if (!shape.has_text_keys) {
        return (tw_bytes){key, shape.key_size};
    }
    const char *text = *(const char *const *)key;
    text = text != NULL ? text : "";
    return (tw_bytes){(const uint8_t *)text, strlen(text)};
}

static bool find(const tw_sim *sim, const tw_heap_block *block, const void *key, uint32_t *row) {
    if (block == NULL) {
        return false;
    }
    const tw_bytes bytes = bytes_of(tw_heap_shape_of(block), key);
    return tw_keys_find(sim, block, bytes, tw_key_hash(bytes), row);
}

void *tw_untyped_dictionary_get(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *key) {
    const tw_heap_block *block = tw_heap_open(sim, name, shape, "tw_dictionary_get");
    uint32_t row;
    return find(sim, block, key, &row) ? tw_heap_row(sim, block, row) : NULL;
}

static bool check_new_key(const tw_sim *sim, tw_heap_shape shape, tw_bytes key) {
    if (shape.key_size == 0) {
        TW_MISUSE("tw_dictionary_put", "a key may have at most %d bytes", UINT16_MAX);
        return false;
    }
    const tw_heap_block *named;
    for (size_t at = 0; !shape.has_text_keys && (named = tw_heap_next_named(sim, key, &at)) != NULL;) {
        if (named->form == TW_FORM_STRING) {
            TW_MISUSE("tw_dictionary_put",
                      "a tw_string inside a key is not compared by its text; make it the "
                      "whole key, or use tw_id_of");
            return false;
        }
    }
    return true;
}

void *tw_untyped_dictionary_put(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *key) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_dictionary_put");
    const tw_bytes bytes = bytes_of(shape, key);
    const uint32_t hash = tw_key_hash(bytes);
    uint32_t row;
    if (block != NULL && tw_keys_find(sim, block, bytes, hash, &row)) {
        return tw_heap_row(sim, block, row);
    }
    return check_new_key(sim, shape, bytes) ? tw_keys_add(sim, name, shape, block, bytes, hash) : NULL;
}

bool tw_untyped_dictionary_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *key) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_dictionary_remove");
    uint32_t row;
    if (!find(sim, block, key, &row)) {
        return false;
    }
    tw_keys_remove(sim, block, row);
    return true;
}

void *tw_untyped_dictionary_key(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *item,
                                void *key) {
    const tw_heap_block *block = tw_heap_open(sim, name, shape, "tw_dictionary_key");
    uint32_t row;
    const void *own = NULL;
    if (block != NULL && tw_rows_find(sim, block, item, &row)) {
        own = tw_key_at(block, row);
    } else {
        TW_MISUSE("tw_dictionary_key", "the item is not in this dictionary");
    }
    if (shape.has_text_keys) {
        *(const char **)key = own != NULL ? tw_string_text(sim, *(const tw_string *)own) : "";
    } else if (own != NULL) {
        memcpy(key, own, shape.key_size);
    }
    return key;
}

void tw_untyped_dictionary_clear(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_dictionary_clear");
    if (block != NULL && tw_loops_tell(sim, block, TW_SHIFT_CUT, 0)) {
        tw_keys_clear(sim, block);
    }
}
