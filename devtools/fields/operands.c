/* Reads names, literals and brackets, and the calls, indexes and members that follow them. */
#include <string.h>

#include "parser.h"

static Expr *unknown(Parser *p) {
    return new_expr(p->unit, EXPR_UNKNOWN, NULL);
}

/* Its word has all the literals that stand side by side, for the compiler to join. */
static Expr *parse_strings(Parser *p) {
    Text text = {0};
    bool is_plain = true;
    for (; p->at->code == T_STRING; p->at++) {
        is_plain = is_plain && p->at->word->text[0] == '"';
        text_add(&text, text.size > 0 ? " " : "");
        text_add(&text, p->at->word->text);
    }
    Expr *expr = unknown(p);
    if (is_plain) {
        Expr *length = new_expr(p->unit, EXPR_LITERAL, NULL);
        const char *size = arena_print(p->arena, "sizeof(%s)", text.bytes);
        length->word = intern(&p->unit->tokens, p->arena, size, strlen(size));
        length->is_constant = length->is_unsigned = true;
        expr->form = EXPR_STRING;
        expr->word = intern(&p->unit->tokens, p->arena, text.bytes, text.size);
        expr->type = array_type(p->unit, number_type(p->unit, "char", TW_TYPE_CHAR), length);
    }
    text_free(&text);
    return expr;
}

static Member *take_member(Parser *p, const Type *type) {
    const bool has_members = type != NULL && type->bare->shape == SHAPE_RECORD && p->at->code == T_NAME;
    const Symbol *symbol = has_members ? find_inside(p->unit, type->bare->scope, p->at++->word, false) : NULL;
    return symbol != NULL ? symbol->member : NULL;
}

/* It becomes a sum, with a term for each step. */
static Expr *parse_offsetof(Parser *p) {
    const Token *open = enter(p);
    Type *type = parse_type_name(p);
    Expr *sum = NULL;
    while (!p->failed && !ends_group(p->at)) {
        Expr *term = NULL;
        if (p->at->code == '[' && type->bare->shape == SHAPE_ARRAY && sum != NULL) {
            const Token *bracket = enter(p);
            type = pointee(type);
            term = arithmetic(p->unit, "*", parse_constant(p, ""), measure_expr(p->unit, EXPR_SIZEOF, type));
            sum = arithmetic(p->unit, "+", sum, term);
            leave(p, bracket);
            continue;
        }
        Member *named = take(p, ',') || take(p, '.') ? take_member(p, type) : NULL;
        p->failed = named == NULL || named->width != NULL || !has_size(type);
        for (Member *member = p->failed ? NULL : named; member != NULL;
             member = member->owner != type->bare ? member->owner->holder : NULL) {
            term = measure_expr(p->unit, EXPR_OFFSETOF, member->owner);
            term->member = member;
            sum = sum != NULL ? arithmetic(p->unit, "+", sum, term) : term;
        }
        type = named != NULL ? named->type : type;
    }
    return leave(p, open) && sum != NULL ? sum : unknown(p);
}

/* But for qualifiers, which are not kept. */
static bool are_alike(const Type *one, const Type *other) {
    for (int depth = 0;
         one->bare->shape == SHAPE_POINTER && other->bare->shape == SHAPE_POINTER && depth < MAX_DEPTH;
         depth++) {
        one = pointee(one);
        other = pointee(other);
    }
    return one->bare == other->bare || (one->bare->shape == SHAPE_VOID && other->bare->shape == SHAPE_VOID);
}

/* It has a type only if all its choices do. The engine's macros choose between a pointer and a const one. */
static Expr *parse_generic(Parser *p) {
    const Token *open = enter(p);
    Type *type = NULL;
    parse_constant(p, ",");
    while (take(p, ',')) {
        while (!ends_group(p->at) && !take(p, ':')) {
            skip(p);
        }
        Type *choice = parse_constant(p, ",")->type;
        type = type == NULL || are_alike(type, choice) ? choice : p->unit->unknown;
    }
    return new_expr(p->unit, EXPR_UNKNOWN, leave(p, open) ? type : NULL);
}

static Expr *parse_bracketed(Parser *p) {
    const bool was_in_angles = p->in_angles;
    const Token *open = enter(p);
    Expr *expr = NULL;
    p->in_angles = false;
    if (p->at->code == '{' && open->code == '(') {
        Type *record = p->record;
        p->record = NULL;
        parse_block(p);
        p->record = record;
    } else {
        expr = parse_expression(p);
    }
    p->in_angles = was_in_angles;
    return leave(p, open) && expr != NULL ? expr : unknown(p);
}

/* As in `int(x)`, `Wave{1, 2}` or what follows `static_cast<int>`. */
static Expr *parse_conversion(Parser *p, Type *type) {
    const Shape shape = type->bare->shape;
    if (p->at->code == '{' && shape != SHAPE_NUMBER && shape != SHAPE_ENUM) {
        Expr *literal = new_expr(p->unit, EXPR_UNKNOWN, type);
        parse_list(p, literal);
        return literal;
    }
    if (p->at->code != '(' && p->at->code != '{') {
        return lost(p);
    }
    Expr *operand = parse_bracketed(p);
    note_conversion(p, operand, type);
    return cast_expr(p->unit, type->bare->is_reference ? type->bare->base : type, operand);
}

static Expr *parse_named_cast(Parser *p) {
    const Token *end = p->at[1].code == '<' ? after_angles(p->at + 1) : NULL;
    if (end == NULL) {
        return lost(p);
    }
    p->at += 2;
    Type *type = parse_type_name(p);
    type = !p->failed && p->at + 1 == end ? type : p->unit->unknown;
    p->failed = false;
    p->at = end;
    return parse_conversion(p, type);
}

static Expr *parse_lambda(Parser *p) {
    skip(p);
    Body body = {.name = p->function, .scope = p->scope};
    body.type = p->at->code == '(' ? parse_parameters(p, p->unit->unknown)
                                   : new_type(p->unit, SHAPE_FUNCTION, p->unit->unknown);
    while (!ends_group(p->at) && p->at->code != '{' && p->at->code != ';') {
        skip(p);
    }
    if (p->at->code != '{') {
        return lost(p);
    }
    body.open = p->at;
    skip(p);
    parse_body(p, &body);
    return unknown(p);
}

static Expr *parse_name(Parser *p) {
    const Path path = read_path(p, p->at);
    if (path.last == NULL) {
        return lost(p);
    }
    p->at = path.end;
    const Role role = path.symbol != NULL ? path.symbol->role : ROLE_TEMPLATE;
    if (role == ROLE_TYPE) {
        return p->is_cpp ? parse_conversion(p, path.symbol->type) : lost(p);
    }
    if (role == ROLE_TEMPLATE && p->is_cpp && p->at->code == '{') {
        return parse_conversion(p, p->unit->unknown);
    }
    return role == ROLE_TEMPLATE || role == ROLE_NAMESPACE ? unknown(p) : name_expr(p->unit, path.symbol);
}

Expr *parse_operand(Parser *p) {
    const int code = p->at->code;
    if (code == T_NUMBER || code == T_CHARACTER || code == K_TRUTH) {
        return read_literal(p->unit, p->at++);
    }
    if (code == K_OFFSETOF && p->at[1].code == '(') {
        p->at++;
        return parse_offsetof(p);
    }
    if (code == K_GENERIC && p->at[1].code == '(') {
        p->at++;
        return parse_generic(p);
    }
    if (p->is_cpp && code >= K_VOID && code <= K_WIDE_CHAR) {
        return parse_conversion(p, parse_specifiers(p).type);
    }
    switch (code) {
    case T_STRING:
        return parse_strings(p);
    case '(':
        return parse_bracketed(p);
    case '[':
        return p->is_cpp ? parse_lambda(p) : lost(p);
    case K_CAST:
        return parse_named_cast(p);
    default:
        return parse_name(p);
    }
}

static bool is_site(const Expr *argument) {
    return argument->form == EXPR_STRING &&
           strncmp(argument->word->text, "\"tw_site:", strlen("\"tw_site:")) == 0;
}

/* Its `left` is the function, and its `right` the last argument. A site's text is its `word`. */
static Expr *parse_call(Parser *p, Expr *callee) {
    const Type *function = (pointee(callee->type) != NULL ? pointee(callee->type) : callee->type)->bare;
    Type *result = function->shape == SHAPE_FUNCTION ? function->base : p->unit->unknown;
    const Member *parameter = function->shape == SHAPE_FUNCTION ? function->members : NULL;
    Expr *call = new_expr(p->unit, EXPR_CALL, result->bare->is_reference ? result->bare->base : result);
    Expr *previous = NULL;
    call->left = callee;
    const bool was_in_angles = p->in_angles;
    const Token *open = enter(p);
    p->in_angles = false;
    const Word *name = callee->form == EXPR_NAME && callee->symbol->flow != 0 ? callee->symbol->name : NULL;
    for (uint64_t place = 1; !ends_group(p->at); take(p, ','), place++) {
        Type *wanted = parameter != NULL ? parameter->type : p->unit->unknown;
        const Token *first = p->at;
        Expr *argument = first->code == '{' ? parse_conversion(p, wanted) : parse_constant(p, ",");
        if (p->at == first && first->code != ',') {
            skip(p);
        }
        call->word = call->right == NULL && is_site(argument) ? argument->word : call->word;
        note_conversion(p, argument, wanted);
        note_flow(p, flow_of(name, place), wanted, argument);
        if (wanted->bare->is_reference && argument->form == EXPR_NAME && !argument->symbol->is_const) {
            argument->symbol->writes++;
        }
        parameter = parameter != NULL ? parameter->next : NULL;
        previous = call->right;
        call->right = argument;
    }
    p->in_angles = was_in_angles;
    leave(p, open);
    if (call->word != NULL && previous != NULL) {
        Note *note = add_note(p, NOTE_SITE, call, call->right);
        note->extra = previous;
        note->token = open;
    }
    return call;
}

static Expr *parse_member(Parser *p, const Expr *whole) {
    const Type *type = p->at++->code == T_ARROW ? pointee(whole->type) : whole->type;
    if (p->at->code != T_NAME) {
        return lost(p);
    }
    const Word *name = p->at++->word;
    const bool is_record = type != NULL && type->bare->shape == SHAPE_RECORD;
    Symbol *symbol = is_record ? find_inside(p->unit, type->bare->scope, name, false) : NULL;
    const Token *end =
        symbol != NULL && symbol->role == ROLE_TEMPLATE && p->at->code == '<' ? after_angles(p->at) : NULL;
    p->at = end != NULL ? end : p->at;
    return symbol != NULL && symbol->role != ROLE_TYPE && symbol->type != NULL ? name_expr(p->unit, symbol)
                                                                               : unknown(p);
}

Expr *parse_postfix(Parser *p, Expr *expr) {
    while (!p->failed) {
        const int code = p->at->code;
        if (code == '(') {
            expr = parse_call(p, expr);
        } else if (code == '[') {
            expr = index_expr(p, expr, parse_bracketed(p));
        } else if (code == '.' || code == T_ARROW) {
            expr = parse_member(p, expr);
        } else {
            break;
        }
    }
    return expr;
}
