/* Chooses how one type becomes another. */
#include "sim/carry/plan.h"

static const tw_type *enum_in(const tw_type *type) {
    const tw_type *held = tw_type_enum(type);
    return held != NULL && held->kind == TW_TYPE_ENUM ? held : NULL;
}

static const tw_enum_map *map_enums(tw_carrier *carrier, const tw_type *from, const tw_type *to) {
    tw_remember(carrier, TW_MEMO_ENUM_IS_SEEN, (uintptr_t)to, 0, to);
    return tw_enum_map_for(carrier, from, to);
}

static bool has_arithmetic(const tw_type *type) {
    return tw_type_is_whole(type) ||
           (type->kind == TW_TYPE_FLOAT && (type->size == sizeof(float) || type->size == sizeof(double)));
}

static bool is_byte(const tw_type *type) {
    return type->size == 1 && type->kind >= TW_TYPE_CHAR && type->kind <= TW_TYPE_UNSIGNED;
}

static void plan_number(tw_carrier *carrier, tw_plan *plan) {
    const tw_type *from = plan->from;
    const tw_type *to = plan->to;
    /* A char has a sign on some targets only. */
    const bool is_char =
        is_byte(from) && is_byte(to) && (from->kind == TW_TYPE_CHAR || to->kind == TW_TYPE_CHAR);
    plan->is_in_place = plan->is_alike = is_char || (from->kind == to->kind && from->size == to->size);
    if (!has_arithmetic(from) || !has_arithmetic(to)) {
        plan->operation = plan->is_alike && to->kind != TW_TYPE_BOOL ? TW_CARRY_BYTES : TW_CARRY_NOTHING;
        return;
    }
    plan->operation = TW_CARRY_NUMBER;
    /* A plain number that becomes an enum has only that enum's range to keep to. */
    const tw_type *old_enum = enum_in(from) != NULL ? enum_in(from) : to->kind == TW_TYPE_ENUM ? to : NULL;
    if (old_enum != NULL && enum_in(to) != NULL &&
        (plan->enums = map_enums(carrier, old_enum, enum_in(to))) != NULL) {
        plan->is_in_place = plan->is_in_place && plan->enums->keeps_numbers;
        plan->is_alike = plan->is_in_place && !plan->enums->has_renames;
    }
}

static bool is_row(tw_shape shape) {
    return shape == TW_SHAPE_ARRAY || shape == TW_SHAPE_LIST || shape == TW_SHAPE_POOL ||
           shape == TW_SHAPE_VECTOR;
}

/* An array of another depth is one value, and the first item of the deeper one. */
static bool is_single(const tw_type_facts *facts) {
    return !is_row(facts->shape) && facts->shape != TW_SHAPE_PARTICLES;
}

static void plan_items(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail) {
    const tw_type_facts *from = plan->from_facts;
    const tw_type_facts *to = plan->to_facts;
    plan->operation = TW_CARRY_ITEMS;
    if (from->shape == TW_SHAPE_VECTOR || to->shape == TW_SHAPE_VECTOR) {
        plan->is_in_place = plan->is_alike = from->shape == to->shape;
        return;
    }
    plan->item = tw_plan_for(carrier, is_single(from) ? plan->from : from->item,
                             is_single(to) ? plan->to : to->item, &(tw_trail){trail});
    if (from->key != NULL && to->key != NULL) {
        plan->enums = map_enums(carrier, from->key, to->key);
    }
    if (from->shape == TW_SHAPE_PARTICLES) {
        plan->header = tw_plan_for(carrier, plan->from->members[0].type, plan->to->members[0].type, trail);
    }
    if (plan->item == NULL || carrier->has_failed || plan->item->operation == TW_CARRY_NOTHING) {
        plan->operation = TW_CARRY_NOTHING;
        return;
    }
    plan->is_in_place = from->shape == to->shape && from->items_at == to->items_at &&
                        from->capacity <= to->capacity && plan->item->is_in_place &&
                        from->item->size == to->item->size &&
                        (plan->enums == NULL || plan->enums->keeps_numbers) &&
                        (plan->header == NULL || plan->header->is_alike);
    plan->is_alike = plan->is_in_place && plan->item->is_alike && from->capacity == to->capacity &&
                     plan->from->size == plan->to->size;
}

static void plan_same_shape(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail) {
    const bool same_size = plan->from->size == plan->to->size;
    switch (plan->to_facts->shape) {
    case TW_SHAPE_OPAQUE:
        plan->is_in_place = plan->is_alike = same_size && plan->from->source_hash == plan->to->source_hash;
        plan->operation = plan->is_alike ? TW_CARRY_BYTES : TW_CARRY_NOTHING;
        break;
    case TW_SHAPE_POINTER:
        plan->is_in_place = plan->is_alike = same_size;
        plan->operation = TW_CARRY_POINTER;
        break;
    case TW_SHAPE_STRUCT:
        tw_plan_struct(carrier, plan, trail);
        break;
    case TW_SHAPE_UNION:
        tw_plan_union(carrier, plan, trail);
        break;
    case TW_SHAPE_PARTICLES:
        plan_items(carrier, plan, trail);
        break;
    default:
        plan->is_in_place = plan->is_alike = true;
        plan->operation = TW_CARRY_HANDLE;
    }
}

static bool is_like_offset(const tw_type *type) {
    return (type->kind == TW_TYPE_UNSIGNED || type->kind == TW_TYPE_SIGNED) &&
           type->size == sizeof(tw_offset);
}

static void choose(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail) {
    const tw_shape from = plan->from_facts->shape;
    const tw_shape to = plan->to_facts->shape;
    /* Chars that an enum indexes are a table. */
    const bool is_table = plan->from_facts->key != NULL && plan->to_facts->key != NULL;
    if ((from == TW_SHAPE_STRING || tw_is_text(plan->from)) &&
        (to == TW_SHAPE_STRING || tw_is_text(plan->to)) && !is_table &&
        (from != TW_SHAPE_ARRAY || to != TW_SHAPE_ARRAY || enum_in(plan->to->item) == NULL)) {
        plan->operation = TW_CARRY_TEXT;
        plan->is_in_place = from == to && plan->from->size <= plan->to->size;
        plan->is_alike = from == to && plan->from->size == plan->to->size;
    } else if ((from == TW_SHAPE_OFFSET || to == TW_SHAPE_OFFSET) && is_like_offset(plan->from) &&
               is_like_offset(plan->to)) {
        plan->operation = TW_CARRY_OFFSET;
        plan->is_in_place = plan->is_alike = from == to;
    } else if ((from == TW_SHAPE_NUMBER || from == TW_SHAPE_OFFSET) && to == TW_SHAPE_NUMBER) {
        plan_number(carrier, plan);
    } else if ((is_row(from) && is_row(to)) || (from == TW_SHAPE_ARRAY && is_single(plan->to_facts)) ||
               (to == TW_SHAPE_ARRAY && is_single(plan->from_facts))) {
        plan_items(carrier, plan, trail);
    } else if (from == to) {
        plan_same_shape(carrier, plan, trail);
    }
}

const tw_plan *tw_plan_for(tw_carrier *carrier, const tw_type *from, const tw_type *to,
                           const tw_trail *trail) {
    tw_plan *plan = tw_recall(carrier, TW_MEMO_PLAN, (uintptr_t)from, (uintptr_t)to);
    if (plan == NULL) {
        const tw_type_facts *from_facts = tw_facts_of(carrier, from, trail);
        const tw_type_facts *to_facts = tw_facts_of(carrier, to, trail);
        plan = tw_carrier_allocate(carrier, 1, sizeof *plan);
        if (from_facts == NULL || to_facts == NULL || plan == NULL) {
            return NULL;
        }
        *plan = (tw_plan){from, to, from_facts, to_facts};
        choose(carrier, plan, trail);
        if (plan->operation == TW_CARRY_NOTHING) {
            plan->is_in_place = plan->is_alike = false;
        }
        tw_remember(carrier, TW_MEMO_PLAN, (uintptr_t)from, (uintptr_t)to, plan);
    }
    return carrier->has_failed ? NULL : plan;
}

const tw_plan *tw_item_plan(tw_carrier *carrier, const tw_plan *plan, const tw_trail *trail) {
    return plan->item != NULL
               ? plan->item
               : tw_plan_for(carrier, plan->from_facts->item, plan->to_facts->item, &(tw_trail){trail});
}

/* Containers may lead back to a pair that is being compared, and through any number of others. */
bool tw_types_are_alike(tw_carrier *carrier, const tw_type *from, const tw_type *to) {
    const tw_plan *first = tw_plan_for(carrier, from, to, NULL);
    /* Each comparison has an address of its own, under which it remembers what it has seen. */
    const void *comparison = tw_carrier_allocate(carrier, 1, 1);
    tw_buffer due = {0};
    bool is_alike = tw_carrier_append(carrier, &due, (const void *)&first, sizeof(const tw_plan *));
    while (is_alike && due.size > 0) {
        const tw_plan *plan;
        due.size -= sizeof(const tw_plan *);
        memcpy((void *)&plan, due.bytes + due.size, sizeof(const tw_plan *));
        is_alike = plan != NULL && plan->is_alike && tw_carrier_spend(carrier, 16);
        if (!is_alike || (plan->to_facts->traits & TW_HAS_CONTAINER) == 0 ||
            tw_recall(carrier, TW_MEMO_COMPARED, (uintptr_t)plan, (uintptr_t)comparison) != NULL) {
            continue;
        }
        tw_remember(carrier, TW_MEMO_COMPARED, (uintptr_t)plan, (uintptr_t)comparison, plan);
        for (uint32_t i = 0; i < plan->member_count; i++) {
            if (plan->members[i].plan != NULL) {
                tw_carrier_append(carrier, &due, (const void *)&plan->members[i].plan,
                                  sizeof(const tw_plan *));
            }
        }
        const bool has_keys = plan->to_facts->shape == TW_SHAPE_DICTIONARY;
        const tw_plan *held[] = {plan->to_facts->item != NULL ? tw_item_plan(carrier, plan, NULL) : plan,
                                 has_keys ? tw_plan_for(carrier, plan->from->key, plan->to->key, NULL)
                                          : plan};
        tw_carrier_append(carrier, &due, (const void *)held, sizeof held);
    }
    tw_buffer_free(&due);
    return is_alike && !carrier->has_failed;
}

static bool has_same_name(const tw_type *from, const tw_type *to) {
    return from->name[0] != '\0' && strcmp(from->name, to->name) == 0;
}

/* Whether half of the members of each have a namesake in the other. */
static bool shares_members(tw_carrier *carrier, const tw_type *from, const tw_type *to) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < to->count && tw_carrier_spend(carrier, from->count); i++) {
        shared += tw_type_member(from, to->members[i].name) != NULL;
    }
    return shared > 0 && 2 * shared >= from->count && 2 * shared >= to->count;
}

static bool are_kin(tw_carrier *carrier, const tw_type *from, const tw_type *to, int depth) {
    const tw_plan *plan = tw_plan_for(carrier, from, to, NULL);
    if (plan == NULL || plan->operation == TW_CARRY_NOTHING ||
        plan->from_facts->shape != plan->to_facts->shape) {
        return false;
    }
    if (plan->to_facts->item != NULL) {
        /* Containers may hold themselves. */
        return depth == 8 || are_kin(carrier, plan->from_facts->item, plan->to_facts->item, depth + 1);
    }
    if (plan->operation == TW_CARRY_STRUCT || plan->operation == TW_CARRY_UNION) {
        return plan->is_alike || has_same_name(from, to) || shares_members(carrier, from, to);
    }
    if (from->kind == TW_TYPE_ENUM && to->kind == TW_TYPE_ENUM) {
        return has_same_name(from, to) || (plan->enums != NULL && plan->enums->namesakes > 0);
    }
    return from->kind == to->kind && (from->size == to->size || has_same_name(from, to));
}

bool tw_types_are_kin(tw_carrier *carrier, const tw_type *from, const tw_type *to) {
    return are_kin(carrier, from, to, 0);
}
