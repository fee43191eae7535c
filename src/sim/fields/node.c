/* The children of structs, unions and arrays, and the way to those of every other node. */
#include "sim/fields/node_parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/grid.h>
#include <tickwell/internal/kept.h>
#include <tickwell/pool.h>

#include "base/hash.h"

static const tw_type unknown_bytes = {"", TW_TYPE_OPAQUE};

static bool is_container(const tw_type *type) {
    return type->form >= TW_FORM_REF;
}

static bool is_record(const tw_type *type) {
    return (type->kind == TW_TYPE_STRUCT || type->kind == TW_TYPE_UNION) && type->members != NULL;
}

static bool has_within(const tw_type *type, bool (*is_wanted)(const tw_type *)) {
    bool found = is_wanted(type) || (type->kind == TW_TYPE_ARRAY && has_within(type->item, is_wanted));
    for (uint32_t i = 0; !found && is_record(type) && i < type->count; i++) {
        found = has_within(type->members[i].type, is_wanted);
    }
    return found;
}

bool tw_type_holds_containers(const tw_type *type) {
    return has_within(type, is_container);
}

static bool follows_rules(const tw_type *type) {
    return type->form != TW_FORM_PLAIN || type->kind == TW_TYPE_POINTER || type->kind == TW_TYPE_OPAQUE ||
           (is_record(type) && tw_type_member(type, "internal") != NULL);
}

tw_node tw_node_within(const tw_node *parent, const tw_type *type, const void *bytes, uint32_t size) {
    return (tw_node){.type = type != NULL && tw_type_fits(type, size) ? type : &unknown_bytes,
                     .bytes = bytes,
                     .size = size,
                     .is_protected = parent->is_protected || (type != NULL && type->form == TW_FORM_OFFSET),
                     .grid = parent->grid,
                     .x = parent->x,
                     .y = parent->y,
                     .place = parent->place};
}

void tw_node_name(tw_node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(node->name, sizeof node->name, format, arguments);
    va_end(arguments);
}

static tw_node member_of(const tw_node *parent, const tw_member *member) {
    const uint32_t size = tw_type_is_open(member->type) ? parent->size - member->offset : member->type->size;
    tw_node child = tw_node_within(parent, member->type, parent->bytes + member->offset, size);
    /* Setting one member of a union sets the others. */
    child.is_protected = child.is_protected || strcmp(member->name, "internal") == 0 ||
                         (parent->type->kind == TW_TYPE_UNION && has_within(parent->type, follows_rules));
    const bool is_games = strncmp(parent->type->name, "tw_", 3) != 0 && parent->type->form == TW_FORM_PLAIN;
    child.place = is_games && member->place.file != NULL ? member->place : parent->place;
    tw_node_name(&child, "%s", member->name);
    return child;
}

/* The members of an anonymous one count as its parent's. */
static uint64_t count_members(const tw_type *type) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const tw_member *member = &type->members[i];
        count += member->name[0] == '\0' && is_record(member->type) ? count_members(member->type) : 1;
    }
    return count;
}

static bool member_at(const tw_node *parent, uint64_t position, tw_node *child) {
    for (uint32_t i = 0; i < parent->type->count; i++) {
        const tw_member *member = &parent->type->members[i];
        const bool is_anonymous = member->name[0] == '\0' && is_record(member->type);
        const uint64_t count = is_anonymous ? count_members(member->type) : 1;
        if (position < count) {
            const tw_node found = member_of(parent, member);
            *child = found;
            return is_anonymous ? member_at(&found, position, child) : strcmp(member->name, "unused") != 0;
        }
        position -= count;
    }
    return false;
}

bool tw_node_is_text(const tw_node *node) {
    const tw_type *type = node->type;
    return type != NULL && (type->form == TW_FORM_STRING || type->form == TW_FORM_KEPT ||
                            (type->kind == TW_TYPE_ARRAY && type->item->kind == TW_TYPE_CHAR));
}

tw_bytes tw_node_text(const tw_sim *sim, const tw_node *node) {
    if (node->type->form == TW_FORM_STRING) {
        return tw_string_node_text(sim, node);
    }
    if (node->type->form == TW_FORM_KEPT) {
        tw_kept kept;
        memcpy(&kept, node->bytes, sizeof kept);
        return tw_kept_bytes(sim, kept);
    }
    const uint8_t *end = memchr(node->bytes, 0, node->size);
    return (tw_bytes){node->bytes, end != NULL ? (size_t)(end - node->bytes) : node->size};
}

bool tw_node_items(const tw_node *node, tw_node *array) {
    const tw_type *type = node->type;
    if (type != NULL && type->form >= TW_FORM_POOL && type->form <= TW_FORM_PARTICLES) {
        *array = member_of(node, &type->members[type->count - 1]);
        return true;
    }
    *array = *node;
    return type != NULL && type->kind == TW_TYPE_ARRAY && type->item->size > 0 && !tw_node_is_text(node);
}

static int32_t read_count(const uint8_t *bytes) {
    int32_t count;
    memcpy(&count, bytes, sizeof count);
    return count;
}

/* A stray write may have damaged the count, and that is when someone looks. */
static uint64_t count_items(const tw_node *node, const tw_node *array) {
    const uint32_t capacity = array->size / array->type->item->size;
    if (node->type->kind == TW_TYPE_ARRAY) {
        return capacity;
    }
    const int32_t count =
        read_count(node->bytes + (node->type->form == TW_FORM_POOL ? offsetof(tw_slots, end) : 0));
    return count < 0 ? 0 : (uint32_t)count < capacity ? (uint32_t)count : capacity;
}

static bool item_at(const tw_node *node, const tw_node *array, uint64_t index, tw_node *child) {
    if (index >= count_items(node, array) ||
        (node->type->form == TW_FORM_POOL &&
         (read_count(node->bytes + sizeof(tw_slots) + index * sizeof(uint32_t)) & 1) == 0)) {
        return false;
    }
    const tw_type *item = array->type->item;
    *child = tw_node_within(array, item, array->bytes + index * item->size, item->size);
    const char *constant =
        array->type->key != NULL ? tw_type_constant_name(array->type->key, (int64_t)index) : NULL;
    if (constant != NULL) {
        tw_node_name(child, "[%s]", constant);
    } else {
        tw_node_name(child, "[%u]", (unsigned)index);
    }
    return true;
}

static bool follow_offset(const tw_sim *sim, const tw_node *node, tw_node *target) {
    if (!tw_offset_target(sim, (tw_offset)tw_read_whole(node->type, node->bytes), target, NULL)) {
        return false;
    }
    target->is_link = true;
    tw_node_name(target, "*");
    return true;
}

bool tw_node_is_branch(const tw_node *node) {
    const tw_type *type = node->type;
    return type == NULL || node->group != TW_GROUP_NONE ||
           (!tw_node_is_text(node) && (type->kind >= TW_TYPE_ARRAY || type->form == TW_FORM_OFFSET));
}

uint64_t tw_node_span(const tw_sim *sim, const tw_node *parent) {
    tw_node array;
    if (parent->group != TW_GROUP_NONE) {
        return parent->group == TW_GROUP_CHUNK ? TW_CHUNK_CELLS : tw_group_span(sim, parent);
    }
    if (!tw_node_is_branch(parent)) {
        return 0;
    }
    if (is_container(parent->type)) {
        return parent->type->form == TW_FORM_GRID ? tw_grid_node_count(sim, parent)
                                                  : tw_container_node_span(sim, parent);
    }
    if (tw_node_items(parent, &array)) {
        return count_items(parent, &array);
    }
    return is_record(parent->type) ? count_members(parent->type) : parent->type->form == TW_FORM_OFFSET;
}

static bool find_child(const tw_sim *sim, const tw_node *parent, uint64_t position, tw_node *child) {
    tw_node array;
    if (parent->group != TW_GROUP_NONE) {
        return parent->group == TW_GROUP_CHUNK ? tw_chunk_node_child(parent, position, child)
                                               : tw_group_child(sim, parent, position, child);
    }
    if (!tw_node_is_branch(parent)) {
        return false;
    }
    if (is_container(parent->type)) {
        return (parent->type->form == TW_FORM_GRID ? tw_grid_node_child
                                                   : tw_container_node_child)(sim, parent, position, child);
    }
    if (tw_node_items(parent, &array)) {
        return item_at(parent, &array, position, child);
    }
    return is_record(parent->type)
               ? member_at(parent, position, child)
               : parent->type->form == TW_FORM_OFFSET && position == 0 && follow_offset(sim, parent, child);
}

bool tw_node_child(const tw_sim *sim, const tw_node *parent, uint64_t position, tw_node *child) {
    tw_node found;
    if (!find_child(sim, parent, position, &found)) {
        return false;
    }
    *child = found;
    child->position = position;
    return true;
}

bool tw_node_next(const tw_sim *sim, const tw_node *parent, uint64_t *cursor, tw_node *child) {
    for (const uint64_t span = tw_node_span(sim, parent); *cursor < span;) {
        if (tw_node_child(sim, parent, (*cursor)++, child)) {
            return true;
        }
    }
    return false;
}

static bool surrounds(const tw_node *node, const uint8_t *address) {
    return (uintptr_t)address - (uintptr_t)node->bytes < node->size;
}

bool tw_node_child_around(const tw_sim *sim, const tw_node *parent, const uint8_t *address, tw_node *child) {
    tw_node array;
    if (parent->group == TW_GROUP_NONE && tw_node_items(parent, &array)) {
        return surrounds(&array, address) &&
               tw_node_child(sim, parent, (uint64_t)(address - array.bytes) / array.type->item->size, child);
    }
    const bool is_elsewhere = parent->type != NULL && parent->group == TW_GROUP_NONE &&
                              parent->type->form != TW_FORM_PLAIN && surrounds(parent, address);
    for (uint64_t cursor = 0; !is_elsewhere && tw_node_next(sim, parent, &cursor, child);) {
        if (surrounds(child, address)) {
            return true;
        }
    }
    return false;
}

bool tw_node_number(const tw_sim *sim, const tw_node *node, double *number) {
    const tw_type *type = node->group == TW_GROUP_NONE ? node->type : NULL;
    float single;
    if (type == NULL) {
        return false;
    }
    if (tw_type_is_whole(type)) {
        const int64_t whole = tw_read_whole(type, node->bytes);
        *number = type->kind == TW_TYPE_UNSIGNED ? (double)(uint64_t)whole : (double)whole;
    } else if (type->kind == TW_TYPE_FLOAT && type->size == sizeof single) {
        memcpy(&single, node->bytes, sizeof single);
        *number = single;
    } else if (type->kind == TW_TYPE_FLOAT && type->size == sizeof *number) {
        memcpy(number, node->bytes, sizeof *number);
    } else if (type->form >= TW_FORM_POOL && type->form <= TW_FORM_PARTICLES) {
        /* Each starts with its count. */
        *number = read_count(node->bytes);
    } else if (type->form >= TW_FORM_VECTOR) {
        *number =
            (double)(type->form == TW_FORM_GRID ? tw_grid_node_count : tw_container_node_count)(sim, node);
    } else {
        return false;
    }
    return true;
}

static uint64_t add_to_hash(const tw_sim *sim, const tw_node *node, int depth, uint64_t hash) {
    const tw_type *type = node->group == TW_GROUP_NONE ? node->type : NULL;
    if (node->group == TW_GROUP_CHUNK) {
        return tw_hash(node->bytes, node->size, hash);
    }
    bool descends = type == NULL;
    if (type != NULL && is_container(type)) {
        const uint64_t contents =
            (type->form == TW_FORM_GRID ? tw_grid_node_hash : tw_container_node_hash)(sim, node);
        hash = tw_hash(&contents, sizeof contents, hash);
        descends = (type->form == TW_FORM_VECTOR || type->form == TW_FORM_DICTIONARY) &&
                   tw_type_holds_containers(type->item);
    } else if (type != NULL) {
        hash = tw_hash(node->bytes, node->size, hash);
        descends = tw_type_holds_containers(type);
    }
    tw_node child;
    for (uint64_t cursor = 0;
         descends && depth < TW_MAX_NODE_DEPTH && tw_node_next(sim, node, &cursor, &child);) {
        if (type == NULL || tw_type_holds_containers(child.type)) {
            hash = add_to_hash(sim, &child, depth + 1, hash);
        }
    }
    return hash;
}

uint64_t tw_node_hash(const tw_sim *sim, const tw_node *node) {
    return add_to_hash(sim, node, 0, 0);
}
