#include "sim/containers/container.h"

#include <string.h>

#include "sim/containers/keys.h"

static tw_heap_name name_in(const void *holder) {
    tw_heap_name name;
    memcpy(&name, holder, sizeof name);
    return name;
}

uint32_t tw_holder_id(const void *holder, tw_type_form form) {
    return name_in(holder).mark == tw_heap_mark(form) ? name_in(holder).id : 0;
}

static tw_container describe(const tw_sim *sim, const tw_heap_block *block) {
    return (tw_container){.id = block->id,
                          .form = (tw_type_form)block->form,
                          .count = block->rows - block->holes,
                          .rows = block->rows,
                          .item_size = block->item_size,
                          .key_size = block->key_size,
                          .has_text_keys = tw_heap_shape_of(block).has_text_keys,
                          .site = block->form == TW_FORM_REF ? *tw_ref_site(sim, block) : 0,
                          .block = block};
}

bool tw_container_open(const tw_sim *sim, const void *holder, tw_type_form form, tw_container *container) {
    *container = (tw_container){0};
    const tw_heap_block *block = tw_heap_find_id(sim, tw_holder_id(holder, form));
    tw_string string = {0};
    memcpy(&string, holder, tw_holder_size(form));
    if (block == NULL || block->form != form || string.internal_length > block->rows) {
        return false;
    }
    *container = describe(sim, block);
    if (form == TW_FORM_STRING) {
        container->count = container->rows = string.internal_length;
    }
    return true;
}

bool tw_container_open_id(const tw_sim *sim, uint32_t id, tw_container *container) {
    const tw_heap_block *block = tw_heap_find_id(sim, id);
    *container = block != NULL ? describe(sim, block) : (tw_container){0};
    return block != NULL;
}

uint32_t tw_container_total(const tw_sim *sim) {
    return sim->heap.size > 0 ? tw_heap_head_of(sim)->blocks : 0;
}

bool tw_container_next(const tw_sim *sim, uint32_t *cursor, tw_container *container) {
    *cursor = *cursor > 0 ? *cursor : sizeof(tw_heap_head);
    while (*cursor < sim->heap.size) {
        const tw_heap_block *block = tw_heap_block_at(sim, *cursor);
        *cursor += (uint32_t)tw_heap_room(block);
        if (block->id != 0) {
            *container = describe(sim, block);
            return true;
        }
    }
    return false;
}

static bool has_row(const tw_container *container, uint32_t row) {
    return row < container->rows && !tw_row_is_hole(container->block, row);
}

const uint8_t *tw_container_item(const tw_sim *sim, const tw_container *container, uint32_t row) {
    return has_row(container, row) ? tw_heap_row(sim, container->block, row) : NULL;
}

const uint8_t *tw_container_key(const tw_container *container, uint32_t row) {
    return container->key_size > 0 && has_row(container, row) ? tw_key_at(container->block, row) : NULL;
}

bool tw_container_find_key(const tw_sim *sim, const tw_container *container, tw_bytes key, uint32_t *row) {
    return container->key_size > 0 && tw_keys_find(sim, container->block, key, tw_key_hash(key), row);
}

static tw_heap_block *make_vector(tw_sim *sim, const tw_container_desc *desc) {
    tw_heap_block *block = tw_heap_make(sim, tw_vector_shape(desc->item_size), desc->count, desc->id);
    if (block != NULL) {
        tw_rows_resize(sim, block, desc->count);
    }
    return block;
}

static tw_heap_block *make_dictionary(tw_sim *sim, const tw_container_desc *desc) {
    uint64_t capacity = 1;
    while (capacity < desc->count) {
        capacity *= 2;
    }
    const size_t key_size = desc->has_text_keys ? sizeof(tw_string) : desc->key_size;
    return tw_heap_make(sim, tw_dictionary_shape(desc->item_size, key_size, desc->has_text_keys), capacity,
                        desc->id);
}

static tw_heap_block *make(tw_sim *sim, const tw_container_desc *desc) {
    switch (desc->form) {
    case TW_FORM_REF:
        return tw_ref_make(sim, desc->count, desc->site, desc->id);
    case TW_FORM_STRING:
        return tw_string_make(sim, desc->count, desc->id);
    case TW_FORM_VECTOR:
        return make_vector(sim, desc);
    case TW_FORM_DICTIONARY:
        return make_dictionary(sim, desc);
    default:
        return NULL;
    }
}

uint8_t *tw_container_make(tw_sim *sim, const tw_container_desc *desc, void *holder) {
    const tw_heap_block *block = make(sim, desc);
    if (block == NULL) {
        return NULL;
    }
    memcpy(holder, &(tw_string){tw_heap_name_of(block), block->rows}, tw_holder_size(desc->form));
    return tw_heap_body(block);
}

uint8_t *tw_container_put(tw_sim *sim, const void *holder, tw_bytes key) {
    tw_heap_name name = name_in(holder);
    tw_heap_block *block = tw_heap_find(sim, name);
    if (block == NULL || block->form != TW_FORM_DICTIONARY) {
        return NULL;
    }
    const tw_heap_shape shape = tw_heap_shape_of(block);
    if (!shape.has_text_keys && key.size != shape.key_size) {
        return NULL;
    }
    const uint32_t hash = tw_key_hash(key);
    uint32_t row;
    return tw_keys_find(sim, block, key, hash, &row) ? tw_heap_row(sim, block, row)
                                                     : tw_keys_add(sim, &name, shape, block, key, hash);
}
