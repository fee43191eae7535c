/* Reads lists in braces, and follows which member or item each value goes to. */
#include "parser.h"

typedef struct List {
    Expr *target;
    Type *type;
    Member *next;   /* Of a struct. */
    Expr *runs;     /* Of an array: see EXPR_LIST_LENGTH. The latest is first. */
    bool is_adrift; /* Braces were left out, so where the next value goes is not known. */
    bool was_adrift;
    Expr *name, *state_size;
} List;

static Expr *member_expr(Parser *p, Member *member) {
    Expr *expr = new_expr(p->unit, EXPR_MEMBER, member->type);
    expr->member = member;
    return expr;
}

Expr *index_expr(Parser *p, Expr *array, Expr *index) {
    Expr *expr = new_expr(p->unit, EXPR_INDEX, pointee(array->type));
    expr->left = array;
    if (index != NULL && array->type->bare->shape == SHAPE_ARRAY) {
        note_use(p, NOTE_INDEX, array, index);
    }
    return expr;
}

void note_state_size(Parser *p, const Type *owner, Expr *size, Expr *name) {
    const bool is_game = word_is(owner->name, "tw_game");
    if (is_game || word_is(owner->name, "tw_scene")) {
        add_note(p, is_game ? NOTE_GAME : NOTE_SCENE, NULL, size)->extra = name;
    }
}

static void start_run(Parser *p, List *list, Expr *index) {
    Expr *run = new_expr(p->unit, EXPR_LIST_LENGTH, NULL);
    run->left = index;
    run->right = list->runs;
    list->runs = run;
}

static Member *next_named(Member *member) {
    while (member != NULL && member->name == NULL && member->width != NULL) {
        member = member->next;
    }
    return member;
}

static Expr *parse_designators(Parser *p, List *list) {
    Expr *place = list->target;
    for (int count = 0; p->at->code == '[' || (p->at->code == '.' && p->at[1].code == T_NAME); count++) {
        list->is_adrift = count > 0;
        if (take(p, '.')) {
            const Type *record = place->type->bare;
            const Word *name = p->at++->word;
            const Symbol *symbol =
                record->shape == SHAPE_RECORD ? find_inside(p->unit, record->scope, name, false) : NULL;
            Member *member = symbol != NULL ? symbol->member : NULL;
            place = member != NULL ? member_expr(p, member) : new_expr(p->unit, EXPR_UNKNOWN, NULL);
            list->next = member != NULL && member->owner == list->type ? member->next : NULL;
            continue;
        }
        const Token *open = enter(p);
        Expr *index = parse_assignment(p);
        index = take(p, T_ELLIPSIS) ? parse_assignment(p) : index;
        index = leave(p, open) ? index : new_expr(p->unit, EXPR_UNKNOWN, NULL);
        place = index_expr(p, place, index);
        if (count == 0) {
            start_run(p, list, index);
            list->runs->value = 1;
        }
    }
    take(p, '=');
    return place;
}

static Expr *next_place(Parser *p, List *list) {
    Member *member = next_named(list->next);
    list->was_adrift = list->was_adrift || list->is_adrift;
    if (!list->is_adrift && list->type->shape == SHAPE_ARRAY) {
        list->runs->value++;
        return index_expr(p, list->target, NULL);
    }
    if (!list->is_adrift && member != NULL) {
        list->next = member->next;
        return member_expr(p, member);
    }
    const bool is_scalar = list->type->shape != SHAPE_ARRAY && list->type->shape != SHAPE_RECORD;
    return is_scalar ? list->target : new_expr(p->unit, EXPR_UNKNOWN, NULL);
}

/* Whether a value fills only the first part of what it is given to. */
static bool lacks_braces(const Parser *p, const Type *type, const Expr *value) {
    if (type->shape == SHAPE_ARRAY) {
        return value->form != EXPR_STRING || !is_whole(type->base);
    }
    const bool is_made = p->is_cpp && !has_size(type);
    return type->shape == SHAPE_RECORD && value->type->bare != type && !is_made;
}

static void parse_entry(Parser *p, List *list) {
    const bool is_designated =
        p->at->code == '.' || (p->at->code == '[' && (!p->is_cpp || after(p->at)->code == '='));
    Expr *place = is_designated ? parse_designators(p, list) : next_place(p, list);
    const Word *name = place->form == EXPR_MEMBER ? place->member->name : NULL;
    if (p->at->code == '{') {
        /* TW_GAME gives the struct's name first in this one. */
        if (word_is(name, "internal") && p->at[1].code == T_STRING) {
            const Token *open = enter(p);
            list->name = parse_operand(p);
            p->at = open;
        }
        parse_list(p, place);
        return;
    }
    Expr *value = parse_constant(p, ",");
    if (lacks_braces(p, place->type->bare, value)) {
        list->is_adrift = true;
        return;
    }
    note_store(p, place, value);
    if (word_is(name, "state_size")) {
        list->state_size = value;
    } else if (word_is(name, "name") && word_is(list->type->name, "tw_scene")) {
        list->name = value;
    }
}

static Expr *length_of(Parser *p, const List *list) {
    Expr *length = list->runs;
    int64_t highest = 0;
    bool is_known = true;
    length->is_constant = !list->was_adrift;
    for (const Expr *run = length; run != NULL; run = run->right) {
        length->is_constant = length->is_constant && run->left->is_constant;
        is_known = is_known && run->left->is_known;
        highest = run->left->value + run->value > highest ? run->left->value + run->value : highest;
        deepen(&length->depth, NULL, run->left, NULL);
    }
    length->is_constant = length->is_constant && length->depth < MAX_DEPTH;
    return length->is_constant && is_known ? whole_literal(p->unit, highest) : length;
}

Type *parse_list(Parser *p, Expr *target) {
    if (!descend(p)) {
        return target->type;
    }
    List list = {.target = target, .type = target->type->bare};
    list.next = list.type->shape == SHAPE_RECORD ? list.type->members : NULL;
    start_run(p, &list, whole_literal(p->unit, 0));
    const Token *open = enter(p);
    while (!p->failed && !ends_group(p->at)) {
        /* A file's bytes may be embedded as millions of these. */
        if (p->at->code == T_NUMBER && p->at[1].code == ',' && target->form == EXPR_NAME &&
            list.type->shape == SHAPE_ARRAY && list.type->base->bare->shape == SHAPE_NUMBER) {
            list.runs->value++;
            p->at++;
        } else {
            parse_entry(p, &list);
        }
        if (!take(p, ',')) {
            break;
        }
    }
    list.was_adrift = !leave(p, open) || list.was_adrift;
    ascend(p);
    if (list.state_size != NULL) {
        note_state_size(p, list.type, list.state_size, list.name);
    }
    if (!is_flexible(list.type)) {
        return target->type;
    }
    const bool is_text = open[1].code == T_STRING && is_whole(list.type->base);
    Type *array = array_type(p->unit, list.type->base,
                             is_text ? new_expr(p->unit, EXPR_UNKNOWN, NULL) : length_of(p, &list));
    array->span = span_from(p, open);
    return array;
}
