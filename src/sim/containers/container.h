/* Containers for tools, which know their types only from the field table. A *holder* is the bytes of a
 * TW_VECTOR, a TW_DICTIONARY, a tw_string or a tw_ref, at any alignment. It names a *block* of the heap, and
 * several holders may name the same one. No call here warns or asserts about a damaged holder.
 *
 * Pointers last until a tick ends or begins, or a snapshot is loaded. Making more blocks moves none. */
#ifndef TW_SIM_CONTAINERS_CONTAINER_H
#define TW_SIM_CONTAINERS_CONTAINER_H

#include <tickwell/asset.h>
#include <tickwell/containers.h>
#include <tickwell/internal/fields.h>

typedef struct tw_container {
    uint32_t id; /* Of its block; never zero. Strings of different lengths may share one. */
    tw_type_form form;
    uint32_t count;     /* Of its items; for a string or a ref, of its bytes. */
    uint32_t rows;      /* The same, but that a dictionary also counts the rows of keys that were removed. */
    uint32_t item_size; /* One for a string or a ref. */
    uint32_t key_size;
    bool has_text_keys; /* Each key is then a tw_string. */
    tw_id site;         /* Of the call that last gave a ref its size. */
    const struct tw_heap_block *block;
} tw_container;

/* False, with `container` zeroed, if the holder is empty, stale or damaged, or not of that form. The caller
 * compares the sizes with those of its type. */
bool tw_container_open(const tw_sim *sim, const void *holder, tw_type_form form, tw_container *container);
bool tw_container_open_id(const tw_sim *sim, uint32_t id, tw_container *container);
/* How many blocks tw_container_next would give. */
uint32_t tw_container_total(const tw_sim *sim);
/* Walks all blocks, from a `cursor` of zero, whether or not anything names them. Those that are made
 * meanwhile come last. */
bool tw_container_next(const tw_sim *sim, uint32_t *cursor, tw_container *container);
/* NULL past the last row, and for the row of a removed key. Rows are in the order of a loop. The bytes of a
 * string or a ref all follow its row zero, and a string's need not end in a zero. */
const uint8_t *tw_container_item(const tw_sim *sim, const tw_container *container, uint32_t row);
const uint8_t *tw_container_key(const tw_container *container, uint32_t row);
/* Looks up a dictionary's key: its bytes, or with text keys its text without the terminator. */
bool tw_container_find_key(const tw_sim *sim, const tw_container *container, tw_bytes key, uint32_t *row);

/* The id of the block that it names or named, or zero. */
uint32_t tw_holder_id(const void *holder, tw_type_form form);
/* The size of a holder: 12 bytes for a string, and 8 for the others. */
size_t tw_holder_size(tw_type_form form);
/* Finds the first holder at or after `*at` in bytes of unknown type, and sets `*at` to its start. It goes by
 * the mark alone, so the holder may be stale. */
bool tw_holder_find(tw_bytes bytes, size_t *at, tw_type_form *form);

typedef struct tw_container_desc {
    tw_type_form form;
    uint32_t count;
    uint32_t item_size; /* Ignored for a string or a ref. */
    uint32_t key_size;
    bool has_text_keys;
    tw_id site;
    /* Zero for a new one. Otherwise it takes the place of the block that has this id, so that holders stay
     * good. A tw_container of the old block can still be read. */
    uint32_t id;
} tw_container_desc;

/* Makes a block, writes its name to `holder`, and returns its `count` zeroed items in a row, to be filled in.
 * A dictionary starts empty, with room for that many. NULL past the heap's limit, if memory is short, or if
 * a size is zero. What state does not name when a tick begins may be collected. */
uint8_t *tw_container_make(tw_sim *sim, const tw_container_desc *desc, void *holder);
/* tw_dictionary_put, for a dictionary that has a block. `key` is as for tw_container_find_key. */
uint8_t *tw_container_put(tw_sim *sim, const void *holder, tw_bytes key);

#endif
