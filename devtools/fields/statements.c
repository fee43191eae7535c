#include "parser.h"

static void parse_statement(Parser *p);

static Scope *begin_scope(Parser *p) {
    Scope *outer = p->scope;
    p->scope = new_scope(p->unit, outer);
    p->scope->is_block = true;
    return outer;
}

/* In `for (auto &enemy : enemies)`, the variable that was just declared takes the type of an item. */
static void parse_range(Parser *p) {
    const Token *name = p->at - 2;
    Symbol *symbol = find_own(p->unit, p->scope, name->word, false);
    Type *item = pointee(parse_expression(p)->type);
    if (symbol != NULL && symbol->role == ROLE_VALUE && item != NULL &&
        (symbol->type == p->unit->unknown ||
         (symbol->type->is_reference && symbol->type->base == p->unit->unknown))) {
        symbol->type = item;
    }
}

/* The brackets after `if`, `for` and the like. Returns the last expression in them, or NULL. */
static Expr *parse_head(Parser *p) {
    Expr *last = NULL;
    p->at++;
    take(p, K_CONSTEXPR);
    if (p->at->code != '(') {
        return NULL;
    }
    const Token *open = enter(p);
    do {
        if (starts_type(p, p->at)) {
            parse_declaration(p);
        } else if (p->at->code != ';' && !ends_group(p->at)) {
            last = parse_expression(p);
        }
        if (!p->failed && take(p, ':')) {
            parse_range(p);
        }
    } while (!p->failed && take(p, ';'));
    leave(p, open);
    return last;
}

static void parse_controlled(Parser *p) {
    Scope *outer = begin_scope(p);
    Expr *switched = p->switched;
    /* A loop, so that a long chain of `else if` does not count as deep. */
    for (bool goes_on = true; goes_on;) {
        const int code = p->at->code;
        Expr *subject = parse_head(p);
        p->switched = code == K_SWITCH ? subject : p->switched;
        parse_statement(p);
        const bool has_else = code == K_IF && take(p, K_ELSE);
        goes_on = has_else && p->at->code == K_IF;
        if (has_else && !goes_on) {
            parse_statement(p);
        }
    }
    p->switched = switched;
    p->scope = outer;
}

static void parse_labels(Parser *p) {
    while (!p->failed) {
        Attribute *ignored = NULL;
        if (take(p, K_CASE)) {
            Expr *value = parse_constant(p, ":");
            if (p->switched != NULL) {
                note_use(p, NOTE_CASE, p->switched, value);
            }
            take(p, ':');
        } else if ((p->at->code == T_NAME || p->at->code == K_LABEL) && p->at[1].code == ':') {
            p->at += 2;
        } else if (p->at->code == '[' && starts_attribute(p->at)) {
            parse_attributes(p, &ignored);
        } else if (!take(p, K_PREFIX)) {
            return;
        }
    }
}

/* False if it was not understood. */
static bool parse_simple_statement(Parser *p) {
    if (take(p, K_RETURN)) {
        if (p->at->code != ';' && p->at->code != '{') {
            Expr *result = parse_expression(p);
            note_conversion(p, result, p->result);
            note_flow(p, flow_of(p->function, 0), p->result, result);
        } else if (p->at->code == '{') {
            parse_list(p, new_expr(p->unit, EXPR_UNKNOWN, p->result));
        }
    } else if (starts_type(p, p->at)) {
        if (parse_declaration(p)) {
            return true;
        }
    } else if (p->at->code != ';') {
        parse_expression(p);
    }
    return !p->failed && take(p, ';');
}

static void parse_statement(Parser *p) {
    if (!descend(p)) {
        skip_declaration(p);
        return;
    }
    parse_labels(p);
    const Token *first = p->at;
    if (first->code == '{') {
        parse_block(p);
    } else if (first->code == K_IF || first->code == K_LOOP || first->code == K_SWITCH) {
        parse_controlled(p);
    } else if (!(p->is_cpp && parse_cpp_declaration(p)) && !parse_simple_statement(p)) {
        p->at = first;
        skip_declaration(p);
    }
    ascend(p);
}

void parse_block(Parser *p) {
    Scope *outer = begin_scope(p);
    const Token *open = enter(p);
    while (!ends_group(p->at)) {
        parse_statement(p);
    }
    leave(p, open);
    p->scope = outer;
}

void parse_body(Parser *p, const Body *body) {
    Parser inner = *p;
    inner.at = body->open;
    inner.scope = body->scope;
    inner.function = body->name;
    inner.result = body->type->base;
    inner.record = NULL;
    inner.bodies = NULL;
    inner.switched = NULL;
    inner.failed = inner.in_angles = false;
    begin_scope(&inner);
    if (body->scope->record != NULL) {
        declare(p->unit, inner.scope, ROLE_VALUE, intern(&p->unit->tokens, p->arena, "this", 4),
                new_type(p->unit, SHAPE_POINTER, body->scope->record));
    }
    uint64_t place = 1;
    for (const Member *parameter = body->type->members; parameter != NULL; parameter = parameter->next) {
        Symbol *symbol = declare(p->unit, inner.scope, ROLE_VALUE, parameter->name, parameter->type);
        symbol->is_parameter = true;
        symbol->writes = 1;
        symbol->flow = flow_of(body->name, place++);
    }
    parse_block(&inner);
    p->last_note = inner.last_note;
    p->last_enum = inner.last_enum;
}
