/* From a path to its node, and from an address to its path. */
#include "sim/fields/node_parts.h"

#include <stdio.h>

#include "base/text.h"
#include "sim/private.h"

void tw_path_add_step(tw_buffer *path, const tw_node *child) {
    tw_buffer_print(path, "%s%s", path->size > 0 && child->name[0] != '[' ? "." : "", child->name);
}

/* A bracket between quotes is part of a key. NULL if the step is not closed. */
static const char *end_of_step(const char *step) {
    if (*step != '[') {
        return step + strcspn(step, ".[");
    }
    bool is_quoted = false;
    for (const char *at = step; *at != '\0'; at++) {
        if (*at == ']' && !is_quoted) {
            return at + 1;
        }
        is_quoted = is_quoted != (*at == '"');
        at += *at == '\\' && at[1] != '\0';
    }
    return NULL;
}

static bool find_named(const tw_sim *sim, const tw_node *parent, const char *name, tw_node *child) {
    for (uint64_t cursor = 0; tw_node_next(sim, parent, &cursor, child);) {
        if (strcmp(child->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_index(const tw_node *parent, const char *key, uint64_t *index) {
    tw_node array;
    const tw_type *names =
        parent->group == TW_GROUP_NONE && tw_node_items(parent, &array) ? array.type->key : NULL;
    for (uint32_t i = 0; names != NULL && i < names->count; i++) {
        if (strcmp(names->constants[i].name, key) == 0) {
            *index = (uint64_t)names->constants[i].value;
            return true;
        }
    }
    return tw_text_to_count(key, index);
}

static bool has_indexes(const tw_node *node) {
    tw_node array;
    return node->group != TW_GROUP_NONE ? node->group != TW_GROUP_ROOT
                                        : node->type->form >= TW_FORM_VECTOR || tw_node_items(node, &array);
}

static bool find_item(const tw_sim *sim, const tw_node *parent, const char *key, tw_node *child) {
    if (parent->type != NULL && parent->type->form >= TW_FORM_DICTIONARY) {
        return (parent->type->form == TW_FORM_GRID ? tw_grid_node_find : tw_dictionary_node_find)(sim, parent,
                                                                                                  key, child);
    }
    uint64_t index;
    if (!read_index(parent, key, &index)) {
        return false;
    }
    if (parent->group == TW_GROUP_PROCESSES) {
        const uint32_t *position = index <= UINT32_MAX
                                       ? tw_index_next(&sim->processes.by_id, (uint32_t)index, &(uint32_t){0})
                                       : NULL;
        index = position != NULL ? *position : UINT64_MAX;
    }
    if (parent->group == TW_GROUP_HEAP && index <= UINT32_MAX) {
        index = tw_heap_node_position(sim, (uint32_t)index);
    }
    return tw_node_child(sim, parent, index, child);
}

static bool take_step(const tw_sim *sim, tw_node *node, char *step) {
    const tw_node parent = *node;
    if (step[0] != '[') {
        return !has_indexes(&parent) && find_named(sim, &parent, step, node);
    }
    step[strlen(step) - 1] = '\0';
    return has_indexes(&parent) && find_item(sim, &parent, tw_text_trim(step + 1), node);
}

bool tw_node_find(const tw_sim *sim, const char *path, tw_node *node, tw_error *error) {
    *node = tw_root_node(sim);
    for (const char *at = path; *at != '\0';) {
        const int known = (int)(at - path);
        at += *at == '.' && at != path;
        const char *end = end_of_step(at);
        char step[TW_MAX_NODE_NAME];
        if (end == NULL || end == at || end - at >= (ptrdiff_t)sizeof step) {
            return tw_fail(error, "\"%.200s\" is not a path, such as enemies[3].health", path);
        }
        const int length = (int)(end - at);
        snprintf(step, sizeof step, "%.*s", length, at);
        if (!take_step(sim, node, step)) {
            return tw_fail(error, "%.*s has no %s %.*s", known > 0 ? known : INT16_MAX,
                           known > 0 ? path : "the state", *at == '[' ? "item" : "field", length, at);
        }
        at = end;
    }
    return true;
}

static bool may_hide_it(const tw_node *node) {
    return node->group != TW_GROUP_NONE || (!node->is_link && tw_type_holds_containers(node->type));
}

static bool search(const tw_sim *sim, const uint8_t *address, int depth, tw_node *node, tw_buffer *path) {
    const tw_node parent = *node;
    const tw_type_form form = parent.group == TW_GROUP_NONE ? parent.type->form : TW_FORM_PLAIN;
    if (form != TW_FORM_REF && form != TW_FORM_OFFSET && tw_node_child_around(sim, &parent, address, node)) {
        tw_path_add_step(path, node);
        return search(sim, address, depth, node, path);
    }
    if (parent.group == TW_GROUP_NONE && (uintptr_t)address - (uintptr_t)parent.bytes < parent.size) {
        *node = parent;
        return true;
    }
    const size_t length = path->size;
    for (uint64_t cursor = 0;
         depth < TW_MAX_NODE_DEPTH && form != TW_FORM_GRID && tw_node_next(sim, &parent, &cursor, node);) {
        if (may_hide_it(node)) {
            tw_path_add_step(path, node);
            if (search(sim, address, depth + 1, node, path)) {
                return true;
            }
            path->size = length;
        }
    }
    return false;
}

bool tw_node_at_address(const tw_sim *sim, const void *address, tw_node *node, tw_buffer *path) {
    tw_buffer_clear(path);
    *node = tw_root_node(sim);
    return search(sim, address, 0, node, path) && !path->failed;
}
