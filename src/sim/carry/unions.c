/* Nothing in a union says which member it holds. An enum beside it does, if its constants end in the members'
 * names, as SHAPE_CIRCLE does in `circle`. Any other union is carried as bytes, for as long as that is right
 * for some member. */
#include "base/text.h"
#include "sim/carry/plan.h"

static bool has_room(const tw_member_plan *member) {
    return member->plan != NULL && member->plan->operation != TW_CARRY_NOTHING;
}

static const tw_member *find_namesake(tw_carrier *carrier, const tw_type *type, const tw_member *member) {
    for (uint32_t i = 0; i < type->count && tw_carrier_spend(carrier, 1); i++) {
        if (tw_are_namesakes(carrier, &type->members[i], member)) {
            return &type->members[i];
        }
    }
    return NULL;
}

/* The old member that the new one at `index` is: its namesake, or else a renamed one at the same index. */
static const tw_member *find_old(tw_carrier *carrier, const tw_plan *plan, uint32_t index) {
    const tw_member *member = &plan->to->members[index];
    const tw_member *beside = index < plan->from->count ? &plan->from->members[index] : NULL;
    if (beside != NULL && tw_are_namesakes(carrier, beside, member)) {
        return beside;
    }
    const tw_member *namesake = find_namesake(carrier, plan->from, member);
    if (namesake != NULL || beside == NULL || find_namesake(carrier, plan->to, beside) != NULL) {
        return namesake;
    }
    return tw_types_are_kin(carrier, beside->type, member->type) ? beside : NULL;
}

void tw_plan_union(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail) {
    plan->members =
        tw_carrier_allocate(carrier, (size_t)plan->to->count + plan->from->count, sizeof *plan->members);
    bool *is_taken = tw_carrier_allocate(carrier, plan->from->count, sizeof *is_taken);
    if (plan->members == NULL || is_taken == NULL) {
        return;
    }
    plan->is_in_place = true;
    plan->is_alike = plan->from->size == plan->to->size;
    for (uint32_t i = 0; i < plan->to->count; i++) {
        const tw_member *new = &plan->to->members[i];
        const tw_member *old = find_old(carrier, plan, i);
        tw_member_plan *member = &plan->members[plan->member_count++];
        *member =
            (tw_member_plan){.name = old != NULL ? new->name : tw_name_to_show(new), .is_added = old == NULL};
        if (old != NULL) {
            is_taken[old - plan->from->members] = true;
            member->old_name = strcmp(old->name, new->name) != 0 ? old->name : NULL;
            member->plan = tw_plan_for(carrier, old->type, new->type, &(tw_trail){trail, new->name});
            plan->is_in_place = plan->is_in_place && has_room(member) && member->plan->is_in_place;
        }
        plan->is_alike =
            plan->is_alike && has_room(member) && member->plan->is_alike && member->old_name == NULL;
        plan->operation = has_room(member) ? TW_CARRY_UNION : plan->operation;
    }
    for (uint32_t i = 0; i < plan->from->count; i++) {
        if (!is_taken[i]) {
            plan->members[plan->member_count++] =
                (tw_member_plan){.name = tw_name_to_show(&plan->from->members[i]), .is_gone = true};
            plan->is_in_place = plan->is_alike = false;
        }
    }
}

/* The member whose name is the longest ending of the constant's, in whole words; or NULL. */
static const tw_member_plan *member_named_by(const tw_plan *plan, const char *constant) {
    for (const char *ending = constant; *ending != '\0'; ending++) {
        const bool starts_word = ending == constant || ending[-1] == '_' ||
                                 (ending[-1] >= 'a' && *ending >= 'A' && *ending <= 'Z');
        for (uint32_t i = 0; starts_word && i < plan->to->count; i++) {
            if (plan->members[i].name[0] != '\0' && tw_text_same_name(ending, plan->members[i].name)) {
                return &plan->members[i];
            }
        }
    }
    return NULL;
}

static bool is_union(const tw_member_plan *member) {
    return member->plan != NULL && member->plan->operation == TW_CARRY_UNION;
}

/* The members of a nested struct may be listed with those of the outer one. */
static bool are_siblings(const tw_member_plan *tag, const tw_member_plan *member) {
    const char *dot = strrchr(tag->name, '.');
    const size_t length = dot != NULL ? (size_t)(dot - tag->name) : 0;
    return strncmp(tag->name, member->name, length) == 0 &&
           (dot == NULL || member->name[length] == '\0' || member->name[length] == '.') &&
           strchr(member->name + length + (dot != NULL && member->name[length] != '\0'), '.') == NULL;
}

/* It must name more than half of the members. If it misses one and names another twice, as KEY and NAMED_KEY
 * would `key` and `named`, it may be wrong about which is which. */
static bool names_members(tw_carrier *carrier, const tw_type *tag, const tw_plan *plan) {
    const uint32_t count = plan->to->count;
    bool *is_named = tw_carrier_allocate(carrier, count, sizeof *is_named);
    uint32_t named = 0;
    bool repeats = false;
    for (uint32_t i = 0; is_named != NULL && i < tag->count && tw_carrier_spend(carrier, count); i++) {
        const tw_member_plan *member = member_named_by(plan, tag->constants[i].name);
        if (member != NULL) {
            repeats = repeats || is_named[member - plan->members];
            named += !is_named[member - plan->members];
            is_named[member - plan->members] = true;
        }
    }
    return named == count || (2 * named > count && !repeats);
}

/* The one enum that names its members. */
static const tw_member_plan *find_tag(tw_carrier *carrier, const tw_plan *outer,
                                      const tw_member_plan *member) {
    const tw_member_plan *found = NULL;
    int rivals = 0;
    for (const tw_member_plan *tag = outer->members; tag < outer->members + outer->member_count; tag++) {
        if (tag->plan == NULL || tag->plan->operation != TW_CARRY_NUMBER || tag->plan->enums == NULL ||
            !tw_type_is_whole(tag->plan->from) || !are_siblings(tag, member)) {
            continue;
        }
        if (names_members(carrier, tag->plan->enums->to, member->plan)) {
            found = tag;
            rivals++;
        }
    }
    return rivals == 1 ? found : NULL;
}

static int unions_last(const void *a, const void *b, void *unused) {
    (void)unused;
    return is_union(a) - is_union(b);
}

void tw_plan_tags(tw_carrier *carrier, tw_plan *plan) {
    tw_sort(plan->members, plan->member_count, sizeof *plan->members, unions_last, NULL);
    for (tw_member_plan *member = plan->members; member < plan->members + plan->member_count; member++) {
        if (is_union(member) && tw_carrier_spend(carrier, plan->member_count)) {
            member->tag = find_tag(carrier, plan, member);
        }
    }
}

/* It goes by the new tag, so that whatever the old types say, the member that the game will read is checked.
 */
void tw_convert_tagged(tw_carrier *carrier, const tw_member_plan *member, const tw_span *span) {
    const tw_plan *tag = member->tag->plan;
    const tw_enum_pair *old =
        tw_enum_find(tag->enums, tw_read_whole(tag->from, span->from + member->tag->from));
    if (old != NULL && old->to == NULL) {
        return;
    }
    const char *name =
        tw_type_constant_name(tag->enums->to, tw_read_whole(tag->to, span->to + member->tag->to));
    const tw_trail step = {span->trail, member->name};
    tw_span inner = *span;
    inner.from += member->from;
    inner.to += member->to;
    inner.trail = member->name[0] != '\0' ? &step : span->trail;
    if (member->old_name != NULL) {
        tw_note_change(carrier, inner.trail, "was %.100s", member->old_name);
    }
    tw_convert_union(carrier, member->plan, name != NULL ? member_named_by(member->plan, name) : NULL, inner);
}

static bool has_links_or_counts(const tw_plan *plan) {
    return (plan->to_facts->traits & (TW_HAS_OFFSET | TW_HAS_CONTAINER | TW_HAS_COUNT)) != 0;
}

/* Whether the old bytes will do as they are, if they are this member's. */
static bool keeps_bytes(const tw_member_plan *member) {
    return has_room(member) &&
           (member->plan->is_alike || (member->plan->is_in_place && !has_links_or_counts(member->plan)));
}

/* Copies it, and mends whatever looks like an offset or a container. */
static void carry_bytes(tw_carrier *carrier, const tw_plan *plan, tw_span span) {
    const uint32_t size = plan->from->size < plan->to->size ? plan->from->size : plan->to->size;
    const unsigned visited = carrier->visited;
    const bool was_guess = span.is_guess;
    if (!span.is_copied) {
        memcpy(span.to, span.from, size);
    }
    span.is_copied = span.is_guess = true;
    carrier->visited &= TW_HAS_OFFSET | TW_HAS_HANDLE | (carrier->is_trusted ? TW_HAS_TEXT : 0U);
    for (const tw_member_plan *member = plan->members; member < plan->members + plan->to->count; member++) {
        if (has_room(member) && member->plan->is_alike) {
            tw_convert_member(carrier, member, span);
        }
    }
    carrier->visited = visited;
    const bool is_checked = !carrier->is_trusted && (plan->to_facts->traits & TW_HAS_COUNT) != 0;
    if (!was_guess && (is_checked || (visited & plan->to_facts->traits & TW_HAS_HANDLE) != 0)) {
        carrier->links->bytes(carrier, &span, size, is_checked ? plan->to : NULL);
    }
}

static const char *name_of(const tw_plan *plan, const tw_member_plan *member) {
    return member->is_gone ? member->name : tw_name_to_show(&plan->to->members[member - plan->members]);
}

static void guess_changed(tw_carrier *carrier, const tw_plan *plan, tw_span span) {
    const tw_member_plan *kept = NULL;
    const tw_member_plan *spoiled = NULL;
    bool is_risky = false;
    for (const tw_member_plan *member = plan->members; member < plan->members + plan->member_count;
         member++) {
        if (keeps_bytes(member)) {
            kept = member;
        } else if (!member->is_added) {
            spoiled = spoiled == NULL || has_room(member) ? member : spoiled;
            is_risky = is_risky || (member->plan != NULL && has_links_or_counts(member->plan));
        }
    }
    if (spoiled == NULL) {
        tw_note_change(carrier, span.trail, "the union has changed, and keeps its bytes");
        carry_bytes(carrier, plan, span);
    } else if (kept != NULL && !is_risky) {
        tw_note_loss(carrier, span.trail, "the union keeps its bytes, which is wrong if it held `%.60s`",
                     name_of(plan, spoiled));
        carry_bytes(carrier, plan, span);
    } else {
        tw_note_loss(carrier, span.trail,
                     "the union is zeroed, since `%.60s` has changed and no enum says what it held",
                     name_of(plan, spoiled));
    }
}

void tw_convert_union(tw_carrier *carrier, const tw_plan *plan, const tw_member_plan *member, tw_span span) {
    if (member != NULL) {
        /* What lies beyond the member is kept too, so that a state that has not changed keeps its hash. */
        const uint32_t size = member->plan != NULL ? member->plan->to->size : 0;
        if (plan->is_alike && !span.is_copied) {
            memcpy(span.to + size, span.from + size, plan->to->size - size);
        }
        tw_convert_member(carrier, member, span);
    } else if (plan->is_alike) {
        carry_bytes(carrier, plan, span);
    } else if (!tw_all_zero(span.from, plan->from->size)) {
        guess_changed(carrier, plan, span);
    }
}
