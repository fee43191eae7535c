#include "sim/fields/table.h"

#include <string.h>

#include "base/hash.h"
#include "sim/private.h"

tw_id tw_root_id(const tw_root *root) {
    return tw_site_id(root->name);
}

const tw_root *tw_fields_root(const tw_field_table *fields, tw_id id) {
    for (uint32_t i = 0; fields != NULL && id != 0 && i < fields->root_count; i++) {
        const tw_root *root = &fields->roots[i];
        if ((root->role == TW_ROOT_SITE || root->role == TW_ROOT_LOOSE) && tw_root_id(root) == id) {
            return root;
        }
    }
    return NULL;
}

/* The root of that name and size, or else the only type that roots with no name have at that size. */
static const tw_type *find_sized(const tw_field_table *fields, tw_root_role role, const char *name,
                                 uint32_t size) {
    const tw_type *unnamed = NULL;
    bool is_ambiguous = false;
    for (uint32_t i = 0; fields != NULL && i < fields->root_count; i++) {
        const tw_root *root = &fields->roots[i];
        if (root->role != role || root->type->size != size) {
            continue;
        }
        if (name != NULL && strcmp(root->name, name) == 0) {
            return root->type;
        }
        if (name == NULL || root->name[0] == '\0') {
            is_ambiguous = is_ambiguous || (unnamed != NULL && unnamed != root->type);
            unnamed = root->type;
        }
    }
    return is_ambiguous ? NULL : unnamed;
}

const tw_type *tw_fields_game(const tw_field_table *fields, const tw_game *game) {
    return find_sized(fields, TW_ROOT_GAME, game->internal.state_name, game->state_size);
}

const tw_type *tw_fields_scene(const tw_field_table *fields, const tw_scene *scene) {
    return find_sized(fields, TW_ROOT_SCENE, scene->name, scene->state_size);
}

static uint64_t add_row(uint64_t hash, const char *name, int64_t first, int64_t second) {
    const int64_t numbers[] = {first, second};
    return tw_hash(numbers, sizeof numbers, tw_hash(name, strlen(name), hash));
}

uint64_t tw_fields_hash(const tw_field_table *fields) {
    uint64_t hash = 0;
    for (uint32_t i = 0; fields != NULL && i < fields->type_count; i++) {
        const tw_type *type = &fields->types[i];
        hash = add_row(hash ^ type->source_hash, type->name, type->kind << 8 | type->form, type->size);
        hash = add_row(hash, "", type->item != NULL ? type->item - fields->types : -1,
                       type->key != NULL ? type->key - fields->types : -1);
        for (uint32_t at = 0; type->members != NULL && at < type->count; at++) {
            const tw_member *member = &type->members[at];
            hash = add_row(hash, member->name, member->offset, member->type - fields->types);
        }
        for (uint32_t at = 0; type->constants != NULL && at < type->count; at++) {
            hash = add_row(hash, type->constants[at].name, type->constants[at].value, 0);
        }
    }
    return hash;
}

const tw_member *tw_type_member(const tw_type *type, const char *name) {
    for (uint32_t i = 0; type->members != NULL && i < type->count; i++) {
        if (strcmp(type->members[i].name, name) == 0) {
            return &type->members[i];
        }
    }
    return NULL;
}

const char *tw_type_constant_name(const tw_type *type, int64_t value) {
    for (uint32_t i = 0; type->constants != NULL && i < type->count; i++) {
        if (type->constants[i].value == value) {
            return type->constants[i].name;
        }
    }
    return NULL;
}

static bool is_open_array(const tw_type *type) {
    return type->kind == TW_TYPE_ARRAY && type->count == 0;
}

bool tw_type_is_open(const tw_type *type) {
    return is_open_array(type) || (type->kind == TW_TYPE_STRUCT && type->count > 0 &&
                                   is_open_array(type->members[type->count - 1].type));
}

bool tw_type_fits(const tw_type *type, uint32_t size) {
    if (is_open_array(type)) {
        return type->item->size > 0 && size % type->item->size == 0;
    }
    return tw_type_is_open(type) ? size >= type->members[type->count - 1].offset : size == type->size;
}

bool tw_type_is_whole(const tw_type *type) {
    return type->kind >= TW_TYPE_BOOL && type->kind <= TW_TYPE_ENUM && type->kind != TW_TYPE_FLOAT &&
           type->size > 0 && type->size <= sizeof(int64_t);
}

/* A compiler gives an enum a sign only if one of its constants has one. A char is given none, so that it
 * reads the same on every target. */
static bool has_sign(const tw_type *type) {
    bool is_signed =
        type->kind == TW_TYPE_SIGNED || (type->kind == TW_TYPE_ENUM && type->size >= sizeof(int32_t));
    for (uint32_t i = 0; type->kind == TW_TYPE_ENUM && !is_signed && i < type->count; i++) {
        is_signed = type->constants[i].value < 0;
    }
    return is_signed;
}

/* Every target is little-endian. */
int64_t tw_read_whole(const tw_type *type, const void *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, type->size);
    const uint64_t sign = has_sign(type) ? UINT64_C(1) << (8 * type->size - 1) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

void tw_write_whole(const tw_type *type, void *bytes, int64_t value) {
    memcpy(bytes, &value, type->size);
}

const tw_type *tw_type_enum(const tw_type *type) {
    return type->kind == TW_TYPE_ENUM ? type : tw_type_is_whole(type) ? type->item : NULL;
}
