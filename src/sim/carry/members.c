/* Which member of a new struct each one of an old struct is. Both are laid out as trees, so that a member can
 * be found in a nested struct. Those with a namesake are paired first. The rest are *orphans*, and are paired
 * if they have moved or were renamed. */
#include <stdio.h>

#include "sim/carry/plan.h"

typedef struct Field {
    const char *name;
    const tw_type *type;
    uint32_t offset; /* In the outermost struct. */
    struct Field *parent, *first_child, *previous, *next;
    struct Field *following; /* In the list of the whole tree. */
    struct Field *partner;
    bool is_opened;    /* Its children are in the tree. */
    bool is_descended; /* They are paired with its partner's, so it needs no plan. */
    bool has_paired_child;
} Field;

typedef struct Tree {
    Field root;
    Field *last;
} Tree;

typedef struct Matcher {
    tw_carrier *carrier;
    const tw_trail *trail;
    Tree from, to;
    uint32_t field_count;
} Matcher;

static bool is_anonymous(const tw_member *member) {
    return member->name[0] == '\0' && member->type->members != NULL && member->type->count > 0;
}

bool tw_are_namesakes(tw_carrier *carrier, const tw_member *from, const tw_member *to) {
    if (!is_anonymous(from) || !is_anonymous(to)) {
        return strcmp(from->name, to->name) == 0;
    }
    for (uint32_t i = 0; i < from->type->count; i++) {
        for (uint32_t j = 0; j < to->type->count && tw_carrier_spend(carrier, 1); j++) {
            if (tw_are_namesakes(carrier, &from->type->members[i], &to->type->members[j])) {
                return true;
            }
        }
    }
    return false;
}

const char *tw_name_to_show(const tw_member *member) {
    while (is_anonymous(member)) {
        member = member->type->members;
    }
    return member->name;
}

static bool is_plain_struct(Matcher *matcher, const tw_type *type) {
    const tw_type_facts *facts = tw_facts_of(matcher->carrier, type, matcher->trail);
    return facts != NULL && facts->shape == TW_SHAPE_STRUCT && facts->rule == NULL &&
           type->form == TW_FORM_PLAIN;
}

/* Returns the last child so far. */
static Field *add_members(Matcher *matcher, Tree *tree, Field *parent, const tw_type *type, uint32_t offset,
                          Field *previous) {
    for (uint32_t i = 0; i < type->count && tw_carrier_spend(matcher->carrier, 1); i++) {
        const tw_member *member = &type->members[i];
        if (member->name[0] == '\0' && is_plain_struct(matcher, member->type)) {
            previous = add_members(matcher, tree, parent, member->type, offset + member->offset, previous);
            continue;
        }
        Field *field = tw_carrier_allocate(matcher->carrier, 1, sizeof *field);
        if (field != NULL) {
            *field =
                (Field){member->name, member->type, offset + member->offset, parent, .previous = previous};
            *(previous != NULL ? &previous->next : &parent->first_child) = field;
            tree->last = tree->last->following = previous = field;
            matcher->field_count++;
        }
    }
    return previous;
}

static void open_field(Matcher *matcher, Tree *tree, Field *field) {
    if (!field->is_opened) {
        field->is_opened = true;
        add_members(matcher, tree, field, field->type, field->offset, NULL);
    }
}

static bool is_filler(const Field *field) {
    return strcmp(field->name, "unused") == 0;
}

static const tw_plan *plan_of(Matcher *matcher, const Field *from, const Field *to) {
    return tw_plan_for(matcher->carrier, from->type, to->type, &(tw_trail){matcher->trail, to->name});
}

static bool are_namesakes(Matcher *matcher, const Field *from, const Field *to) {
    if (!tw_are_namesakes(matcher->carrier, &(tw_member){from->name, from->type},
                          &(tw_member){to->name, to->type})) {
        return false;
    }
    const tw_plan *plan = plan_of(matcher, from, to);
    return plan != NULL && plan->operation != TW_CARRY_NOTHING;
}

static void pair_children(Matcher *matcher, Field *from, Field *to);

static void pair(Matcher *matcher, Field *from, Field *to) {
    from->partner = to;
    to->partner = from;
    for (Field *side = from; side != NULL; side = side == from ? to : NULL) {
        for (Field *outer = side->parent; outer != NULL; outer = outer->parent) {
            outer->has_paired_child = true;
        }
    }
    const tw_plan *plan = plan_of(matcher, from, to);
    if (plan != NULL && plan->has_orphans && is_plain_struct(matcher, from->type) &&
        is_plain_struct(matcher, to->type)) {
        pair_children(matcher, from, to);
    }
}

static void pair_children(Matcher *matcher, Field *from, Field *to) {
    open_field(matcher, &matcher->from, from);
    open_field(matcher, &matcher->to, to);
    from->is_descended = to->is_descended = true;
    /* The search starts after the last find, which is where the next usually is. */
    Field *start = from->first_child;
    for (Field *field = to->first_child; field != NULL && start != NULL; field = field->next) {
        Field *tried = start;
        do {
            Field *after = tried->next != NULL ? tried->next : from->first_child;
            if (tried->partner == NULL && are_namesakes(matcher, tried, field)) {
                pair(matcher, tried, field);
                start = after;
            }
            tried = after;
        } while (tried != start && tw_carrier_spend(matcher->carrier, 1));
    }
}

/* Whether it still needs a partner: it has none, and is not inside a struct that is carried whole. */
static bool is_orphan(const Field *field) {
    const Field *outer = field->parent;
    while (outer != NULL && outer->partner == NULL) {
        outer = outer->parent;
    }
    return field->partner == NULL && (outer == NULL || outer->is_descended);
}

static bool is_free(const Field *field) {
    return is_orphan(field) && !field->has_paired_child && !is_filler(field);
}

static void open_orphans(Matcher *matcher, Tree *tree) {
    for (Field *field = tree->root.following; field != NULL; field = field->following) {
        if (is_orphan(field) && is_plain_struct(matcher, field->type)) {
            open_field(matcher, tree, field);
        }
    }
}

/* The only free field of that name, or NULL. `count` says how many there are. */
static Field *find_free(Matcher *matcher, Tree *tree, const char *name, int *count) {
    Field *found = NULL;
    *count = 0;
    for (Field *field = tree->root.following; field != NULL && tw_carrier_spend(matcher->carrier, 1);
         field = field->following) {
        if (strcmp(field->name, name) == 0 && is_free(field)) {
            found = field;
            ++*count;
        }
    }
    return *count == 1 ? found : NULL;
}

static void pair_moved(Matcher *matcher) {
    for (Field *field = matcher->to.root.following; field != NULL; field = field->following) {
        int count;
        Field *old = is_free(field) ? find_free(matcher, &matcher->from, field->name, &count) : NULL;
        if (old != NULL && find_free(matcher, &matcher->to, field->name, &count) == field &&
            tw_types_are_kin(matcher->carrier, old->type, field->type)) {
            pair(matcher, old, field);
        }
    }
}

/* The free fields between two that stayed in their struct. */
typedef struct Gap {
    Field *first, *end;
} Gap;

static bool has_stayed(const Field *field) {
    return field->partner != NULL && field->partner->parent == field->parent->partner && !is_filler(field);
}

static Gap gap_from(Matcher *matcher, Field *first) {
    Gap gap = {first, first};
    while (gap.end != NULL && !has_stayed(gap.end) && tw_carrier_spend(matcher->carrier, 1)) {
        gap.end = gap.end->next;
    }
    return gap;
}

static Field *next_free(Field *field, Gap gap) {
    while (field != gap.end && !is_free(field)) {
        field = field->next;
    }
    return field != gap.end ? field : NULL;
}

#define EACH_FREE(field, gap)                                           \
    for (Field *field = next_free((gap).first, (gap)); (field) != NULL; \
         (field) = next_free((field)->next, (gap)))

static bool may_be_renamed(Matcher *matcher, Field *from, Field *to, bool only_structs) {
    if (!tw_carrier_spend(matcher->carrier, 16) || (only_structs && !is_plain_struct(matcher, to->type)) ||
        !tw_types_are_kin(matcher->carrier, from->type, to->type)) {
        return false;
    }
    int with_old_name = 0;
    int with_new_name = 0;
    if (only_structs) {
        find_free(matcher, &matcher->to, from->name, &with_old_name);
        find_free(matcher, &matcher->from, to->name, &with_new_name);
    }
    return with_old_name == 0 && with_new_name == 0;
}

/* Gaps of one length pair off in order. In others, only a field with one possible partner is paired. */
static void pair_in_gap(Matcher *matcher, Gap old, Gap new, bool only_structs) {
    int difference = 0;
    EACH_FREE(field, old) {
        difference++;
    }
    EACH_FREE(field, new) {
        difference--;
    }
    for (Field *from = next_free(old.first, old), *to = next_free(new.first, new);
         difference == 0 && from != NULL && to != NULL;
         from = next_free(from->next, old), to = next_free(to->next, new)) {
        if (may_be_renamed(matcher, from, to, only_structs)) {
            pair(matcher, from, to);
        }
    }
    for (Field *to = next_free(new.first, new); difference != 0 && to != NULL;
         to = next_free(to->next, new)) {
        Field *found = NULL;
        int rivals = 0;
        EACH_FREE(from, old) {
            if (may_be_renamed(matcher, from, to, only_structs)) {
                found = from;
                rivals++;
            }
        }
        EACH_FREE(other, new) {
            rivals += found != NULL && other != to && may_be_renamed(matcher, found, other, only_structs);
        }
        if (rivals == 1) {
            pair(matcher, found, to);
        }
    }
}

static void pair_renamed(Matcher *matcher, bool only_structs) {
    for (Field *parent = &matcher->to.root; parent != NULL; parent = parent->following) {
        if (!parent->is_descended) {
            continue;
        }
        for (Field *before = NULL; !matcher->carrier->has_failed;) {
            const Gap new = gap_from(matcher, before != NULL ? before->next : parent->first_child);
            const Gap old =
                gap_from(matcher, before != NULL ? before->partner->next : parent->partner->first_child);
            if (old.end == (new.end != NULL ? new.end->partner : NULL)) {
                pair_in_gap(matcher, old, new, only_structs);
            }
            if ((before = new.end) == NULL) {
                break;
            }
        }
    }
}

static const char *path_of(Matcher *matcher, const Field *field) {
    const char *name =
        field->partner != NULL ? field->name : tw_name_to_show(&(tw_member){field->name, field->type});
    if (field->parent->parent == NULL) {
        return name;
    }
    const char *outer = path_of(matcher, field->parent);
    char text[TW_MAX_TRAIL_TEXT];
    const int length = snprintf(text, sizeof text, "%.120s%s%.70s", outer, name[0] != '\0' ? "." : "", name);
    char *path = tw_carrier_allocate(matcher->carrier, (size_t)length + 1, 1);
    return path != NULL ? memcpy(path, text, (size_t)length) : "";
}

/* Only the outermost of what is wholly added or gone is listed. */
static bool is_listed_alone(const Field *field) {
    return is_free(field) && (field->parent->is_descended || field->parent->has_paired_child);
}

/* The old member that has its name but could not become it. */
static Field *find_unfit(const Field *field) {
    Field *old =
        field->parent->is_descended && field->name[0] != '\0' ? field->parent->partner->first_child : NULL;
    while (old != NULL && !(strcmp(old->name, field->name) == 0 && is_free(old))) {
        old = old->next;
    }
    return old;
}

static void list_members(Matcher *matcher, tw_plan *plan) {
    for (Field *field = matcher->to.root.following; field != NULL; field = field->following) {
        Field *old = is_listed_alone(field) ? find_unfit(field) : NULL;
        if (old != NULL) {
            old->partner = field;
            field->partner = old;
        }
        old = field->partner;
        if (old == NULL && !is_listed_alone(field)) {
            continue;
        }
        tw_member_plan *member = &plan->members[plan->member_count++];
        *member =
            (tw_member_plan){.name = path_of(matcher, field), .to = field->offset, .is_added = old == NULL};
        if (old != NULL) {
            const bool is_same = old->parent == field->parent->partner && strcmp(old->name, field->name) == 0;
            member->old_name = is_same ? NULL : path_of(matcher, old);
            member->from = old->offset;
            member->plan = field->is_descended ? NULL : plan_of(matcher, old, field);
        }
    }
    for (Field *field = matcher->from.root.following; field != NULL; field = field->following) {
        if (is_listed_alone(field) && field->type->size > 0) {
            plan->members[plan->member_count++] =
                (tw_member_plan){.name = path_of(matcher, field), .is_gone = true};
        }
    }
}

static void sum_up(tw_plan *plan) {
    bool has_any = plan->from->size == 0;
    plan->is_in_place = true;
    plan->is_alike = plan->from->size == plan->to->size;
    for (const tw_member_plan *member = plan->members; member < plan->members + plan->member_count;
         member++) {
        const bool is_orphan = member->is_added || member->is_gone || member->old_name != NULL;
        const tw_plan *inner = member->plan;
        has_any = has_any || inner != NULL;
        plan->has_orphans = plan->has_orphans || is_orphan;
        plan->is_in_place = plan->is_in_place && !member->is_gone &&
                            (inner == NULL || (inner->is_in_place && member->from == member->to));
        plan->is_alike = plan->is_alike && !is_orphan && (inner == NULL || inner->is_alike);
    }
    plan->is_alike = plan->is_alike && plan->is_in_place;
    /* Two structs with nothing in common, but for a name, are taken for different things. */
    const bool is_same = has_any || plan->member_count == 0 || strcmp(plan->from->name, plan->to->name) == 0;
    plan->operation = is_same ? TW_CARRY_STRUCT : TW_CARRY_NOTHING;
}

static bool has_orphan(const Tree *tree) {
    const Field *field = tree->root.following;
    while (field != NULL && !is_free(field)) {
        field = field->following;
    }
    return field != NULL;
}

void tw_plan_struct(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail) {
    Matcher matcher = {carrier, trail, {{"", plan->from}}, {{"", plan->to}}};
    matcher.from.last = matcher.to.root.partner = &matcher.from.root;
    matcher.to.last = matcher.from.root.partner = &matcher.to.root;
    pair_children(&matcher, &matcher.from.root, &matcher.to.root);
    if (has_orphan(&matcher.from) && has_orphan(&matcher.to)) {
        open_orphans(&matcher, &matcher.from);
        open_orphans(&matcher, &matcher.to);
        /* A renamed struct comes first, or each of its members would seem to have moved. */
        pair_renamed(&matcher, true);
        pair_moved(&matcher);
        pair_renamed(&matcher, false);
    }
    plan->members = tw_carrier_allocate(carrier, matcher.field_count, sizeof *plan->members);
    if (plan->members != NULL) {
        list_members(&matcher, plan);
        sum_up(plan);
        tw_plan_tags(carrier, plan);
    }
}
