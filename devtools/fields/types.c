#include <string.h>

#include "syntax.h"

static void raise_to(uint16_t *depth, int other) {
    if (other >= *depth) {
        *depth = (uint16_t)(other < MAX_DEPTH ? other + 1 : MAX_DEPTH);
    }
}

void deepen(uint16_t *depth, const Type *type, const Expr *expr, const Attribute *attributes) {
    if (type != NULL) {
        /* A typedef may have been made before its struct was defined. */
        raise_to(depth, type->depth + (type->bare != type ? type->bare->depth : 0));
    }
    if (expr != NULL) {
        raise_to(depth, expr->depth);
    }
    for (; attributes != NULL; attributes = attributes->next) {
        raise_to(depth, attributes->argument != NULL ? attributes->argument->depth : 0);
    }
}

Type *new_type(Unit *unit, Shape shape, Type *base) {
    Type *type = NEW(&unit->arena, Type);
    type->shape = shape;
    type->base = base;
    type->bare = type;
    type->is_sized = shape == SHAPE_POINTER || shape == SHAPE_NUMBER;
    return type;
}

Type *number_type(Unit *unit, const char *spelling, tw_type_kind kind) {
    const Word *name = intern(&unit->tokens, &unit->arena, spelling, strlen(spelling));
    const uint64_t key = mix(name->hash, SHAPE_NUMBER);
    Type *type = map_get(&unit->symbols, key);
    if (type == NULL) {
        type = new_type(unit, SHAPE_NUMBER, NULL);
        type->name = name;
        type->kind = kind;
        map_set(&unit->symbols, key, type);
    }
    return type;
}

Type *unknown_type(Unit *unit, Span span) {
    Type *type = new_type(unit, SHAPE_UNKNOWN, NULL);
    type->span = span;
    return type;
}

Type *array_type(Unit *unit, Type *item, Expr *length) {
    Type *type = new_type(unit, SHAPE_ARRAY, item);
    type->length = length;
    deepen(&type->depth, item, length, NULL);
    type->has_containers = item->bare->has_containers;
    type->is_sized = has_size(item) && !is_flexible(item) && type->depth < MAX_DEPTH &&
                     (length == NULL || (length->is_constant && !(length->is_known && length->value < 0)));
    return type;
}

bool are_readable(const Attribute *attributes) {
    for (; attributes != NULL; attributes = attributes->next) {
        if (attributes->name == NULL ||
            (attributes->argument != NULL && !attributes->argument->is_constant)) {
            return false;
        }
    }
    return true;
}

Type *alias_type(Unit *unit, const Word *name, Type *base, Attribute *attributes) {
    Type *type = new_type(unit, SHAPE_ALIAS, base);
    type->name = name;
    type->attributes = attributes;
    type->bare = base->bare;
    type->depth = base->shape == SHAPE_ALIAS ? base->depth : 0;
    raise_to(&type->depth, type->depth);
    deepen(&type->depth, NULL, NULL, attributes);
    type->is_sized = are_readable(attributes) && (base->shape != SHAPE_ALIAS || base->is_sized);
    return type->depth < MAX_DEPTH ? type : unit->unknown;
}

bool has_size(const Type *type) {
    return type->is_sized && type->bare->is_sized;
}

Type *pointee(const Type *type) {
    return type->bare->shape == SHAPE_POINTER || type->bare->shape == SHAPE_ARRAY ? type->bare->base : NULL;
}

bool is_whole(const Type *type) {
    const tw_type_kind kind = type->bare->kind;
    return type->bare->shape == SHAPE_NUMBER &&
           (kind == TW_TYPE_CHAR || kind == TW_TYPE_SIGNED || kind == TW_TYPE_UNSIGNED);
}

bool is_flexible(const Type *type) {
    return type->bare->shape == SHAPE_ARRAY && type->bare->length == NULL;
}

static tw_type_form form_of_record(const Type *record) {
    static const struct {
        const char *first_type;
        tw_type_form form;
        uint32_t count;
    } forms[] = {{"tw_slots", TW_FORM_POOL, 3},
                 {"tw_particle_set", TW_FORM_PARTICLES, 2},
                 {"tw_vector_head", TW_FORM_VECTOR, 2},
                 {"tw_dictionary_head", TW_FORM_DICTIONARY, 3},
                 {"tw_grid_head", TW_FORM_GRID, 2}};
    const Member *first = record->members;
    const Member *last = first;
    if (first == NULL || first->next == NULL || record->count > 3) {
        return TW_FORM_PLAIN;
    }
    while (last->next != NULL) {
        last = last->next;
    }
    const bool has_items = word_is(last->name, "items") && last->type->bare->shape == SHAPE_ARRAY;
    const bool has_pointers = first->next->type->shape == SHAPE_POINTER && last->type->shape == SHAPE_POINTER;
    for (size_t i = 0; i < COUNT(forms); i++) {
        if (record->count == forms[i].count && word_is(first->type->bare->name, forms[i].first_type) &&
            (is_container(forms[i].form) ? has_pointers : has_items)) {
            return forms[i].form;
        }
    }
    const bool is_list = record->count == 3 && has_items && word_is(first->name, "count") &&
                         word_is(first->type->name, "int32_t") && word_is(first->next->name, "unused");
    return is_list ? TW_FORM_LIST : TW_FORM_PLAIN;
}

tw_type_form form_of(const Type *type) {
    static const struct {
        const char *name;
        tw_type_form form;
    } forms[] = {{"tw_offset", TW_FORM_OFFSET},
                 {"tw_kept", TW_FORM_KEPT},
                 {"tw_ref", TW_FORM_REF},
                 {"tw_string", TW_FORM_STRING}};
    for (;; type = type->base) {
        for (size_t i = 0; i < COUNT(forms); i++) {
            if (word_is(type->name, forms[i].name)) {
                return forms[i].form;
            }
        }
        if (type->shape != SHAPE_ALIAS) {
            return type->shape == SHAPE_RECORD ? form_of_record(type) : TW_FORM_PLAIN;
        }
    }
}

bool is_container(tw_type_form form) {
    return form == TW_FORM_VECTOR || form == TW_FORM_DICTIONARY || form == TW_FORM_GRID;
}
