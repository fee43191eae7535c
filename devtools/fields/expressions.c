/* Reads operators, and notes what they say about the members that they are used on. */
#include <string.h>

#include "parser.h"

Expr *lost(Parser *p) {
    p->failed = true;
    return new_expr(p->unit, EXPR_UNKNOWN, NULL);
}

void note_use(Parser *p, Deed deed, Expr *subject, Expr *value) {
    const Expr *whole = without_casts(subject);
    for (int depth = 0; whole->form == EXPR_INDEX && depth < MAX_DEPTH; depth++) {
        whole = whole->left;
    }
    if (whole->form == EXPR_MEMBER) {
        add_note(p, deed, without_casts(subject), value);
    }
}

uint64_t flow_of(const Word *name, uint64_t place) {
    return name != NULL ? mix(hash_string(name->text), place) : 0;
}

void note_flow(Parser *p, uint64_t flow, const Type *type, Expr *value) {
    if (flow != 0 && type != NULL && is_whole(type) && p->at->origin == ORIGIN_OWN) {
        add_note(p, NOTE_FLOW, NULL, value)->flow = flow;
    }
}

void note_bound(Expr *bound) {
    bound = without_casts(bound);
    if (bound->form == EXPR_NAME) {
        bound->symbol->is_bound = true;
    }
}

void note_conversion(Parser *p, Expr *value, Type *type) {
    const Type *from = pointee(value->type != p->unit->unknown ? value->type : without_casts(value)->type);
    if (type != NULL && type->bare->shape == SHAPE_POINTER && from != NULL &&
        from->bare->shape == SHAPE_VOID && pointee(type)->bare->shape != SHAPE_VOID) {
        add_note(p, NOTE_CONVERT, NULL, value)->type = pointee(type);
    }
}

static void note_write(Expr *target, Expr *value) {
    if (target->form == EXPR_NAME && target->symbol->role == ROLE_VALUE) {
        Symbol *symbol = target->symbol;
        /* One that is const has no second write, but its address may be taken. */
        if (!symbol->is_const || symbol->writes == 0 || value != NULL) {
            symbol->writes++;
            symbol->value = value;
        }
    }
}

void note_store(Parser *p, Expr *target, Expr *value) {
    note_write(target, value);
    note_conversion(p, value, target->type);
    note_use(p, NOTE_STORE, target, value);
    note_flow(p, flow_in(target), target->type, value);
}

static Expr *change(Parser *p, Expr *target, bool is_step) {
    note_write(target, NULL);
    note_use(p, is_step ? NOTE_STEP : NOTE_COMPUTE, target, NULL);
    note_flow(p, is_step ? 0 : flow_in(target), target->type, NULL);
    return new_expr(p->unit, EXPR_CHANGE, target->type);
}

static Expr *parse_measure(Parser *p) {
    const Token *keyword = p->at++;
    Type *type = NULL;
    bool is_part = false;
    if (p->at->code == '(' && starts_type(p, p->at + 1) && after(p->at)->code != '{') {
        const Token *open = enter(p);
        type = parse_type_name(p);
        type = leave(p, open) ? type : unknown_type(p->unit, span_from(p, open));
    } else {
        const Expr *operand = parse_unary(p);
        /* In C a constant is an int, whatever the size of its enum. */
        const bool is_int =
            !p->is_cpp && operand->form == EXPR_NAME && operand->symbol->role == ROLE_CONSTANT;
        type = is_int ? number_type(p->unit, "int", TW_TYPE_SIGNED) : operand->type;
        for (int depth = 0; (operand->form == EXPR_INDEX || operand->form == EXPR_UNARY) &&
                            depth < MAX_DEPTH && operand->left->type->bare->shape == SHAPE_ARRAY;
             depth++) {
            operand = operand->left;
        }
        const Expr *carrier = operand->form == EXPR_UNARY ? operand->left : operand;
        is_part = operand->form == EXPR_MEMBER ||
                  (carrier->form == EXPR_MEMBER && is_container(form_of(carrier->member->owner)));
    }
    Expr *expr = measure_expr(p->unit, keyword->code == K_SIZEOF ? EXPR_SIZEOF : EXPR_ALIGNOF, type);
    /* The macros of pools and lists take the size of a member, which is no sign of bytes without a type. */
    if (expr->form == EXPR_SIZEOF && keyword->origin == ORIGIN_OWN && !is_part) {
        add_note(p, NOTE_SIZEOF, expr, NULL)->token = keyword;
    }
    return expr;
}

static Expr *parse_cast(Parser *p) {
    const Token *open = enter(p);
    Type *type = parse_type_name(p);
    if (!leave(p, open)) {
        return parse_postfix(p, new_expr(p->unit, EXPR_UNKNOWN, NULL));
    }
    if (p->at->code == '{') {
        Expr *literal = new_expr(p->unit, EXPR_UNKNOWN, type);
        literal->type = parse_list(p, literal);
        return parse_postfix(p, literal);
    }
    Expr *operand = parse_unary(p);
    note_conversion(p, operand, type);
    return cast_expr(p->unit, type, operand);
}

static Expr *parse_prefixed(Parser *p) {
    const Token *token = p->at;
    switch (token->code) {
    case K_SIZEOF:
    case K_ALIGNOF:
        return parse_measure(p);
    case K_EXTENSION:
        p->at++;
        return parse_unary(p);
    case T_STEP:
        p->at++;
        return change(p, parse_unary(p), true);
    case '&':
    case '*':
    case '+':
    case '-':
    case '~':
    case '!': {
        p->at++;
        Expr *operand = parse_unary(p);
        if (token->code == '&') {
            note_write(operand, NULL);
        } else if (token->code == '~' || token->code == '-') {
            note_use(p, NOTE_COMPUTE, operand, NULL);
        }
        return unary_expr(p->unit, token->word, operand);
    }
    default:
        break;
    }
    Expr *expr =
        token->code == '(' && starts_type(p, token + 1) ? parse_cast(p) : parse_postfix(p, parse_operand(p));
    while (!p->failed && take(p, T_STEP)) {
        expr = parse_postfix(p, change(p, expr, true));
    }
    return expr;
}

Expr *parse_unary(Parser *p) {
    if (!descend(p)) {
        return lost(p);
    }
    Expr *expr = parse_prefixed(p);
    ascend(p);
    return expr;
}

/* Zero if it is no binary operator. */
static int precedence(const Parser *p) {
    static const uint8_t levels[][4] = {{T_OR},
                                        {T_AND},
                                        {'|'},
                                        {'^'},
                                        {'&'},
                                        {T_EQUAL, T_UNEQUAL},
                                        {'<', '>', T_AT_MOST, T_AT_LEAST},
                                        {T_SHIFT_LEFT, T_SHIFT_RIGHT},
                                        {'+', '-'},
                                        {'*', '/', '%'}};
    const int code = p->at->code;
    if (code == T_END || (p->in_angles && (code == '>' || code == T_SHIFT_RIGHT))) {
        return 0;
    }
    for (int level = 0; level < (int)COUNT(levels); level++) {
        if (memchr(levels[level], code, sizeof levels[level]) != NULL) {
            return level + 1;
        }
    }
    return 0;
}

static void note_operands(Parser *p, int code, Expr *left, Expr *right) {
    if (code == '<' || code == '%') {
        note_bound(right);
    }
    const bool is_equality = code == T_EQUAL || code == T_UNEQUAL;
    if (is_equality || code == '<' || code == '>' || code == T_AT_MOST || code == T_AT_LEAST) {
        note_use(p, is_equality ? NOTE_EQUALS : NOTE_ORDERS, left, right);
        note_use(p, is_equality ? NOTE_EQUALS : NOTE_ORDERS, right, left);
    } else if (code == '&' || code == '|' || code == '^') {
        note_use(p, NOTE_COMPUTE, left, NULL);
        note_use(p, NOTE_COMPUTE, right, NULL);
    } else if (code == T_SHIFT_RIGHT) {
        note_use(p, NOTE_COMPUTE, left, NULL);
    }
}

static Expr *parse_binary(Parser *p, int lowest) {
    Expr *left = parse_unary(p);
    for (int level = precedence(p); !p->failed && level >= lowest; level = precedence(p)) {
        const Word *sign = p->at++->word;
        Expr *right = parse_binary(p, level + 1);
        note_operands(p, sign->code, left, right);
        left = binary_expr(p->unit, sign, left, right);
    }
    return left;
}

static Expr *parse_assigned(Parser *p, Expr *target) {
    const Token *sign = p->at++;
    if (p->at->code == '{') {
        parse_list(p, target);
        note_write(target, NULL);
        return target;
    }
    Expr *value = parse_assignment(p);
    if (sign->code != '=') {
        return change(p, target, sign->code == T_ADD_TO && value->is_known && value->value == 1);
    }
    note_store(p, target, value);
    if (target->form == EXPR_MEMBER && word_is(target->member->name, "state_size")) {
        note_state_size(p, target->member->owner, value, NULL);
    }
    Expr *result = cast_expr(p->unit, target->type, value);
    result->is_constant = result->is_known = false;
    return result;
}

Expr *parse_assignment(Parser *p) {
    if (!descend(p)) {
        return lost(p);
    }
    Expr *expr = parse_binary(p, 1);
    const int code = p->failed ? T_END : p->at->code;
    if (code == '?') {
        p->at++;
        Expr *left = p->at->code == ':' ? expr : parse_expression(p);
        expr = choice_expr(p->unit, expr, left, take(p, ':') ? parse_assignment(p) : lost(p));
    } else if (code == '=' || code == T_ADD_TO || code == T_CHANGE_BY) {
        expr = parse_assigned(p, expr);
    }
    ascend(p);
    return expr;
}

Expr *parse_expression(Parser *p) {
    Expr *expr = parse_assignment(p);
    while (!p->failed && take(p, ',')) {
        expr = parse_assignment(p);
    }
    return expr;
}

static bool is_at_end(const Parser *p, const char *ends) {
    return ends_group(p->at) || (p->at->code < T_NAME && strchr(ends, p->at->code) != NULL) ||
           (p->at->code == K_ATTRIBUTE && starts_attribute(p->at));
}

Expr *parse_constant(Parser *p, const char *ends) {
    Expr *expr = parse_assignment(p);
    if (!p->failed && is_at_end(p, ends)) {
        return expr;
    }
    while (!is_at_end(p, ends)) {
        skip(p);
    }
    p->failed = false;
    return new_expr(p->unit, EXPR_UNKNOWN, NULL);
}
