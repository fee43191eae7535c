/* The nodes of what lies in the containers' heap. */
#include "sim/fields/node_parts.h"

#include "base/hash.h"
#include "base/text.h"
#include "sim/containers/heap.h"
#include "sim/sim.h"

/* It is zeroed unless the block is what the type says. */
static tw_container open_container(const tw_sim *sim, const tw_node *node) {
    const tw_type *type = node->type;
    tw_container container;
    const bool fits = tw_container_open(sim, node->bytes, type->form, &container) &&
                      (type->form < TW_FORM_VECTOR || container.item_size == type->item->size) &&
                      (type->form != TW_FORM_DICTIONARY || container.key_size == type->key->size);
    return fits ? container : (tw_container){0};
}

uint64_t tw_container_node_span(const tw_sim *sim, const tw_node *container) {
    const tw_container open = open_container(sim, container);
    return container->type->form == TW_FORM_REF ? open.id != 0 : open.rows;
}

uint64_t tw_container_node_count(const tw_sim *sim, const tw_node *container) {
    return open_container(sim, container).count;
}

static tw_node block_node(const tw_sim *sim, const tw_node *parent, const tw_container *block) {
    const tw_root *root = tw_fields_root(tw_game_of(sim)->internal.fields, block->site);
    return tw_node_within(parent, root != NULL ? root->type : NULL, tw_container_item(sim, block, 0),
                          block->count);
}

uint32_t tw_ref_node_id(const tw_sim *sim, const tw_node *ref) {
    return open_container(sim, ref).id;
}

bool tw_dictionary_node_key(const tw_sim *sim, const tw_node *dictionary, uint64_t row, tw_node *key) {
    const tw_container open = open_container(sim, dictionary);
    const uint8_t *bytes = row < open.rows ? tw_container_key(&open, (uint32_t)row) : NULL;
    *key = tw_node_within(dictionary, dictionary->type->key, bytes, open.key_size);
    return bytes != NULL;
}

/* A key that can't be written out whole gives way to its row. */
static void name_by_key(const tw_sim *sim, const tw_node *dictionary, uint64_t row, tw_node *item) {
    tw_node key;
    tw_buffer text = {0};
    if (tw_dictionary_node_key(sim, dictionary, row, &key)) {
        tw_node_print(sim, &key, &text);
    }
    const char *printed = tw_buffer_text(&text);
    const bool is_whole =
        text.size > 0 && text.size + sizeof "[]" <= sizeof item->name && strstr(printed, "\\ufffd") == NULL &&
        (tw_node_is_text(&key) || (strstr(printed, "...") == NULL && key.type->kind != TW_TYPE_OPAQUE));
    if (is_whole) {
        tw_node_name(item, "[%s]", printed);
    } else {
        tw_node_name(item, "[#%u]", (unsigned)row);
    }
    tw_buffer_free(&text);
}

bool tw_container_node_child(const tw_sim *sim, const tw_node *container, uint64_t position, tw_node *child) {
    const tw_container open = open_container(sim, container);
    const tw_type *type = container->type;
    if (type->form == TW_FORM_REF) {
        if (open.id == 0 || position != 0) {
            return false;
        }
        *child = block_node(sim, container, &open);
        child->is_link = true;
        tw_node_name(child, "*");
        return true;
    }
    const uint8_t *item = position < open.rows ? tw_container_item(sim, &open, (uint32_t)position) : NULL;
    if (item == NULL) {
        return false;
    }
    *child = tw_node_within(container, type->item, item, open.item_size);
    if (type->form == TW_FORM_DICTIONARY) {
        name_by_key(sim, container, position, child);
    } else {
        tw_node_name(child, "[%u]", (unsigned)position);
    }
    return true;
}

static bool find_row(const tw_sim *sim, const tw_node *dictionary, const char *key, uint32_t *row) {
    const tw_container open = open_container(sim, dictionary);
    const tw_node model = {dictionary->type->key, .size = open.key_size};
    tw_buffer bytes = {0};
    bool is_read = false;
    if (open.has_text_keys) {
        is_read = tw_read_quoted(key, &bytes);
    } else if (tw_buffer_reserve(&bytes, open.key_size)) {
        bytes.size = open.key_size;
        is_read = tw_node_parse(&model, key, bytes.bytes, NULL);
    }
    const bool found = open.id != 0 && is_read &&
                       tw_container_find_key(
                           sim, &open, (tw_bytes){(const uint8_t *)tw_buffer_text(&bytes), bytes.size}, row);
    tw_buffer_free(&bytes);
    return found;
}

bool tw_dictionary_node_find(const tw_sim *sim, const tw_node *dictionary, const char *key, tw_node *child) {
    const tw_node model = {dictionary->type->key};
    uint64_t position = 0;
    uint32_t row;
    if (key[0] == '#') {
        return tw_text_to_count(key + 1, &position) && tw_node_child(sim, dictionary, position, child);
    }
    if (!tw_node_is_branch(&model)) {
        return find_row(sim, dictionary, key, &row) && tw_node_child(sim, dictionary, row, child);
    }
    /* A struct is known only by how it prints. */
    while (tw_node_next(sim, dictionary, &position, child)) {
        if (tw_text_is_word(child->name + 1, strlen(child->name) - 2, key)) {
            return true;
        }
    }
    return false;
}

tw_bytes tw_string_node_text(const tw_sim *sim, const tw_node *string) {
    const tw_container open = open_container(sim, string);
    return open.count > 0 ? (tw_bytes){tw_container_item(sim, &open, 0), open.count}
                          : (tw_bytes){(const uint8_t *)"", 0};
}

uint64_t tw_container_node_hash(const tw_sim *sim, const tw_node *container) {
    const tw_container open = open_container(sim, container);
    if (container->type->form < TW_FORM_VECTOR) {
        return tw_hash(open.count > 0 ? tw_container_item(sim, &open, 0) : NULL, open.count,
                       container->type->form == TW_FORM_REF ? open.id : 0);
    }
    uint64_t hash = 0;
    for (uint32_t row = 0; row < open.rows; row++) {
        const uint8_t *item = tw_container_item(sim, &open, row);
        if (item != NULL) {
            hash = tw_hash(item, open.item_size, hash);
            hash = open.key_size > 0 ? tw_hash(tw_container_key(&open, row), open.key_size, hash) : hash;
        }
    }
    return hash;
}

/* Ids are never used twice, so they lie too far apart for positions. The rows of the heap's index serve. */
uint64_t tw_heap_node_span(const tw_sim *sim) {
    const uint32_t index = sim->heap.size > 0 ? tw_heap_head_of(sim)->index : 0;
    return index != 0 ? tw_heap_block_at(sim, index)->capacity : 0;
}

static uint32_t id_at(const tw_sim *sim, uint64_t position) {
    const uint32_t offset =
        ((const uint32_t *)(tw_heap_block_at(sim, tw_heap_head_of(sim)->index) + 1))[position];
    return offset != 0 ? tw_heap_block_at(sim, offset)->id : 0;
}

bool tw_heap_node_child(const tw_sim *sim, const tw_node *group, uint64_t position, tw_node *child) {
    tw_container block;
    if (!tw_container_open_id(sim, id_at(sim, position), &block) || block.form != TW_FORM_REF) {
        return false;
    }
    *child = block_node(sim, group, &block);
    tw_node_name(child, "[%u]", (unsigned)block.id);
    return true;
}

uint64_t tw_heap_node_position(const tw_sim *sim, uint32_t id) {
    return tw_heap_node_span(sim) > 0 && id != 0 ? tw_heap_index_row(sim, id) : UINT64_MAX;
}
