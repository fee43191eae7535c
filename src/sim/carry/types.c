#include "sim/carry/types.h"

#include <tickwell/containers.h>
#include <tickwell/grid.h>
#include <tickwell/internal/particle_set.h>
#include <tickwell/pool.h>

/* Every walk through a value recurses no deeper than its type. C promises 63 levels of structs. */
enum { MAX_HEIGHT = 64 };

static const tw_type_facts *examine(tw_carrier *carrier, const tw_type *type, const tw_trail *trail,
                                    int depth);

static tw_shape shape_of_handle(const tw_type *type) {
    const bool has_item = type->item != NULL;
    switch (type->form) {
    case TW_FORM_VECTOR:
        return has_item && type->size == sizeof(tw_vector_head) ? TW_SHAPE_VECTOR : TW_SHAPE_OPAQUE;
    case TW_FORM_DICTIONARY:
        return has_item && type->key != NULL && type->size == sizeof(tw_dictionary_head) ? TW_SHAPE_DICTIONARY
                                                                                         : TW_SHAPE_OPAQUE;
    case TW_FORM_STRING:
        return type->size == sizeof(tw_string) ? TW_SHAPE_STRING : TW_SHAPE_OPAQUE;
    case TW_FORM_REF:
        return type->size == sizeof(tw_ref) ? TW_SHAPE_REF : TW_SHAPE_OPAQUE;
    default:
        return has_item && type->size == sizeof(tw_grid_head) ? TW_SHAPE_GRID : TW_SHAPE_OPAQUE;
    }
}

static tw_shape shape_of_struct(const tw_type *type) {
    const tw_member *members = type->members;
    const tw_type *items = type->count >= 2 && members[0].offset == 0 ? members[type->count - 1].type : NULL;
    if (items == NULL || items->kind != TW_TYPE_ARRAY || items->count == 0 || items->item->size == 0) {
        return TW_SHAPE_STRUCT;
    }
    const uint32_t header = members[0].type->size;
    if (type->form == TW_FORM_POOL && type->count == 3 && header == sizeof(tw_slots) &&
        members[1].offset == header && members[1].type->size / sizeof(uint32_t) >= items->count) {
        return TW_SHAPE_POOL;
    }
    if (type->form == TW_FORM_PARTICLES && type->count == 2 && header >= sizeof(int32_t)) {
        return TW_SHAPE_PARTICLES;
    }
    return type->form == TW_FORM_LIST && header == sizeof(int32_t) ? TW_SHAPE_LIST : TW_SHAPE_STRUCT;
}

static bool add_inner(tw_carrier *carrier, tw_type_facts *facts, const tw_type *inner, const tw_trail *trail,
                      int depth) {
    const tw_type_facts *found = examine(carrier, inner, trail, depth + 1);
    if (found != NULL) {
        facts->traits |= found->traits;
        facts->height = found->height >= facts->height ? found->height + 1 : facts->height;
    }
    return found != NULL;
}

/* Each of these gives NULL, or what is wrong. */

static const char *examine_members(tw_carrier *carrier, const tw_type *type, tw_type_facts *facts,
                                   const tw_trail *trail, int depth) {
    if ((type->count > 0 && type->members == NULL) || !tw_carrier_spend(carrier, type->count)) {
        return "has no members";
    }
    uint64_t end = 0;
    uint64_t filled = 0;
    for (const tw_member *member = type->members; member != NULL && member < type->members + type->count;
         member++) {
        const tw_trail step = {trail, member->name};
        if (!add_inner(carrier, facts, member->type, member->name[0] != '\0' ? &step : trail, depth)) {
            return "has a bad member";
        }
        if (type->kind == TW_TYPE_STRUCT ? member->offset < end : member->offset != 0) {
            return "has members that overlap";
        }
        end = (uint64_t)member->offset + member->type->size;
        filled += member->type->size;
        if (end > type->size) {
            return "has a member beyond its end";
        }
    }
    facts->traits |= filled < type->size ? TW_HAS_RANGE : 0;
    facts->shape = type->kind == TW_TYPE_UNION ? TW_SHAPE_UNION : shape_of_struct(type);
    facts->rule = facts->shape == TW_SHAPE_STRUCT ? tw_engine_rule_for(type) : NULL;
    if (facts->shape >= TW_SHAPE_LIST) {
        const tw_member *items = &type->members[type->count - 1];
        facts->item = items->type->item;
        facts->capacity = items->type->count;
        facts->items_at = items->offset;
    }
    facts->traits |= facts->shape >= TW_SHAPE_LIST || facts->rule != NULL ? TW_HAS_COUNT : 0;
    return NULL;
}

static const char *examine_array(tw_carrier *carrier, const tw_type *type, tw_type_facts *facts,
                                 const tw_trail *trail, int depth) {
    if (!add_inner(carrier, facts, type->item, trail, depth) ||
        (type->key != NULL && examine(carrier, type->key, trail, depth + 1) == NULL)) {
        return "has bad items";
    }
    if ((uint64_t)type->count * type->item->size != type->size) {
        return "is not the size of its items";
    }
    facts->shape = TW_SHAPE_ARRAY;
    facts->item = type->item;
    facts->key = type->key != NULL && type->key->kind == TW_TYPE_ENUM ? type->key : NULL;
    facts->capacity = type->item->size > 0 ? type->count : 0;
    facts->traits |= tw_is_text(type) ? TW_HAS_TEXT : 0;
    /* A game may copy a struct into one, as the collectors allow. */
    const bool is_bytes = tw_is_text(type) || (type->item->kind == TW_TYPE_UNSIGNED && type->item->size == 1);
    facts->traits |= is_bytes && type->size >= sizeof(tw_ref) ? TW_HAS_HANDLE : 0;
    return NULL;
}

static const char *examine_number(tw_carrier *carrier, const tw_type *type, tw_type_facts *facts,
                                  const tw_trail *trail, int depth) {
    const bool is_enum = type->kind == TW_TYPE_ENUM;
    if (type->size == 0 ||
        (is_enum && (type->size > sizeof(int64_t) || (type->count > 0 && type->constants == NULL)))) {
        return "is no number";
    }
    if (!is_enum && type->item != NULL && examine(carrier, type->item, trail, depth + 1) == NULL) {
        return "holds a bad enum";
    }
    const bool is_offset =
        type->form == TW_FORM_OFFSET && type->kind == TW_TYPE_UNSIGNED && type->size == sizeof(tw_offset);
    facts->shape = is_offset ? TW_SHAPE_OFFSET : TW_SHAPE_NUMBER;
    facts->traits = is_offset ? TW_HAS_OFFSET : is_enum || type->kind == TW_TYPE_BOOL ? TW_HAS_RANGE : 0;
    return NULL;
}

static const char *examine_kind(tw_carrier *carrier, const tw_type *type, tw_type_facts *facts,
                                const tw_trail *trail, int depth) {
    if ((unsigned)type->kind > TW_TYPE_UNION || (unsigned)type->form > TW_FORM_GRID) {
        return "is of a kind that this engine does not have";
    }
    if (type->form >= TW_FORM_REF && type->kind >= TW_TYPE_STRUCT) {
        *facts = (tw_type_facts){shape_of_handle(type), TW_HAS_HANDLE | TW_HAS_CONTAINER, .item = type->item};
        return facts->shape == TW_SHAPE_OPAQUE ? "is no container" : NULL;
    }
    switch (type->kind) {
    case TW_TYPE_OPAQUE:
        facts->traits = TW_HAS_HANDLE;
        return NULL;
    case TW_TYPE_POINTER:
        *facts = (tw_type_facts){TW_SHAPE_POINTER, TW_HAS_RANGE};
        return NULL;
    case TW_TYPE_ARRAY:
        return examine_array(carrier, type, facts, trail, depth);
    case TW_TYPE_STRUCT:
    case TW_TYPE_UNION:
        return examine_members(carrier, type, facts, trail, depth);
    default:
        return examine_number(carrier, type, facts, trail, depth);
    }
}

static const tw_type_facts *examine(tw_carrier *carrier, const tw_type *type, const tw_trail *trail,
                                    int depth) {
    tw_type_facts *facts = tw_recall(carrier, TW_MEMO_FACTS, (uintptr_t)type, 0);
    const char *fault = NULL;
    if (depth + (facts != NULL ? facts->height : 0) > MAX_HEIGHT) {
        fault = "is nested too deeply, or holds itself";
    } else if (type == NULL) {
        fault = "is missing";
    } else if (facts == NULL && (facts = tw_carrier_allocate(carrier, 1, sizeof *facts)) != NULL) {
        fault = examine_kind(carrier, type, facts, trail, depth);
        tw_remember(carrier, TW_MEMO_FACTS, (uintptr_t)type, 0, facts);
    }
    if (fault != NULL) {
        char path[TW_MAX_TRAIL_TEXT];
        const int leniency = carrier->leniency;
        carrier->leniency = 0;
        tw_trail_print(trail, false, path);
        tw_refuse(carrier, path[0] != '\0' ? &(tw_trail){NULL, path} : NULL, "its type %s", fault);
        carrier->leniency = leniency;
    }
    return carrier->has_failed ? NULL : facts;
}

const tw_type_facts *tw_facts_of(tw_carrier *carrier, const tw_type *type, const tw_trail *trail) {
    return examine(carrier, type, trail, 0);
}

const tw_type *tw_type_tail(const tw_type *type, uint32_t *offset) {
    const bool has_last = type->kind == TW_TYPE_STRUCT && type->form == TW_FORM_PLAIN && type->count > 0;
    const tw_type *tail = has_last ? type->members[type->count - 1].type : type;
    *offset = has_last ? type->members[type->count - 1].offset : 0;
    return tail->kind == TW_TYPE_ARRAY && tail->item->size > 0 ? tail : NULL;
}

static const tw_type *with_count(tw_carrier *carrier, tw_type array, uint32_t count) {
    tw_type *made = tw_carrier_allocate(carrier, 1, sizeof *made);
    if (made != NULL) {
        *made = array;
        made->count = count;
        made->size = count * array.item->size;
    }
    return made;
}

const tw_type *tw_type_repeated(tw_carrier *carrier, const tw_type *item, uint32_t count) {
    const uint64_t key = UINT64_C(1) << 32 | count;
    const tw_type *array = tw_recall(carrier, TW_MEMO_CLOSED, (uintptr_t)item, key);
    if (array == NULL) {
        array = with_count(carrier, (tw_type){"", TW_TYPE_ARRAY, .item = item}, count);
        tw_remember(carrier, TW_MEMO_CLOSED, (uintptr_t)item, key, array);
    }
    return array;
}

const tw_type *tw_type_closed(tw_carrier *carrier, const tw_type *type, uint32_t size) {
    uint32_t offset;
    const tw_type *tail = tw_type_tail(type, &offset);
    if (tail == NULL || tail->count > 0 || size < offset) {
        return type;
    }
    const tw_type *closed = tw_recall(carrier, TW_MEMO_CLOSED, (uintptr_t)type, size);
    if (closed != NULL) {
        return closed;
    }
    closed = with_count(carrier, *tail, (size - offset) / tail->item->size);
    if (tail != type) {
        tw_member *members = tw_carrier_allocate(carrier, type->count, sizeof *members);
        tw_type *whole = tw_carrier_allocate(carrier, 1, sizeof *whole);
        if (members == NULL || whole == NULL) {
            return NULL;
        }
        memcpy(members, type->members, type->count * sizeof *members);
        members[type->count - 1].type = closed;
        *whole = *type;
        whole->members = members;
        whole->size = size;
        closed = whole;
    }
    tw_remember(carrier, TW_MEMO_CLOSED, (uintptr_t)type, size, closed);
    return carrier->has_failed ? NULL : closed;
}

const tw_type *tw_type_unknown(tw_carrier *carrier, uint32_t size) {
    tw_type *type = tw_recall(carrier, TW_MEMO_UNKNOWN, size, 0);
    if (type == NULL && (type = tw_carrier_allocate(carrier, 1, sizeof *type)) != NULL) {
        *type = (tw_type){"", TW_TYPE_OPAQUE, .size = size};
        tw_remember(carrier, TW_MEMO_UNKNOWN, size, 0, type);
        carrier->largest_unknown = size > carrier->largest_unknown ? size : carrier->largest_unknown;
    }
    return type;
}

const tw_type *tw_type_unknown_holder(tw_carrier *carrier, tw_type_form form, uint32_t item_size,
                                      uint32_t key_size) {
    static const tw_type string = {"tw_string", TW_TYPE_STRUCT, TW_FORM_STRING, sizeof(tw_string)};
    static const tw_type ref = {"tw_ref", TW_TYPE_STRUCT, TW_FORM_REF, sizeof(tw_ref)};
    if (form == TW_FORM_STRING || form == TW_FORM_REF) {
        return form == TW_FORM_STRING ? &string : &ref;
    }
    const uint64_t sizes = (uint64_t)key_size << 32 | item_size;
    tw_type *type = tw_recall(carrier, TW_MEMO_HOLDER, form, sizes);
    if (type == NULL && (type = tw_carrier_allocate(carrier, 1, sizeof *type)) != NULL) {
        *type = (tw_type){"", TW_TYPE_UNION, form,
                          form == TW_FORM_GRID ? sizeof(tw_grid_head) : sizeof(tw_vector_head),
                          .item = tw_type_unknown(carrier, item_size)};
        if (form == TW_FORM_DICTIONARY) {
            type->key = key_size == TW_TEXT_KEYS ? &string : tw_type_unknown(carrier, key_size);
        }
        tw_remember(carrier, TW_MEMO_HOLDER, form, sizes, type);
    }
    return carrier->has_failed ? NULL : type;
}

const char *tw_type_words(const tw_type *type) {
    static const char *const forms[] = {[TW_FORM_POOL] = "a pool",
                                        [TW_FORM_LIST] = "a list",
                                        [TW_FORM_PARTICLES] = "particles",
                                        [TW_FORM_VECTOR] = "a vector",
                                        [TW_FORM_DICTIONARY] = "a dictionary",
                                        [TW_FORM_GRID] = "a grid"};
    static const char *const kinds[] = {
        [TW_TYPE_OPAQUE] = "unread bytes", [TW_TYPE_ENUM] = "an enum",    [TW_TYPE_POINTER] = "a pointer",
        [TW_TYPE_ARRAY] = "an array",      [TW_TYPE_STRUCT] = "a struct", [TW_TYPE_UNION] = "a union"};
    return type->name[0] != '\0'       ? type->name
           : forms[type->form] != NULL ? forms[type->form]
           : kinds[type->kind] != NULL ? kinds[type->kind]
                                       : "a number";
}
