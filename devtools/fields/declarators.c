/* Reads a declarator: a name, and the pointers, arrays and parameters around it. */
#include "parser.h"

static void parse_parameter(Parser *p, Member ***last) {
    const Specifiers specifiers = parse_specifiers(p);
    const Declarator declarator = parse_declarator(p, &specifiers);
    Member *parameter = NEW(p->arena, Member);
    parameter->name = declarator.name != NULL ? declarator.name->word : NULL;
    parameter->type = p->failed ? p->unit->unknown : declarator.type;
    /* A std::array is passed whole. */
    const bool is_plain_array =
        parameter->type->bare->shape == SHAPE_ARRAY && (!p->is_cpp || p->at[-1].code == ']');
    if (is_plain_array) {
        parameter->type = new_type(p->unit, SHAPE_POINTER, pointee(parameter->type));
    } else if (parameter->type->bare->shape == SHAPE_ARRAY) {
        parameter->type = p->unit->unknown;
    }
    declare(p->unit, p->scope, ROLE_VALUE, parameter->name, parameter->type);
    **last = parameter;
    *last = &parameter->next;
}

Type *parse_parameters(Parser *p, Type *result) {
    Type *function = new_type(p->unit, SHAPE_FUNCTION, result);
    if (p->at->origin == ORIGIN_SYSTEM) {
        skip(p);
        return function;
    }
    Scope *outer = p->scope;
    Type *record = p->record;
    p->scope = new_scope(p->unit, outer);
    p->record = NULL;
    const Token *open = enter(p);
    for (Member **last = &function->members; !ends_group(p->at); take(p, ',')) {
        parse_parameter(p, &last);
        while (!ends_group(p->at) && p->at->code != ',') {
            skip(p);
        }
        p->failed = false;
    }
    leave(p, open);
    p->scope = outer;
    p->record = record;
    return function;
}

/* What C++ allows after parameters. */
static void parse_function_suffixes(Parser *p, Type *function) {
    while (!p->failed) {
        const int code = p->at->code;
        if (code == K_EXCEPTIONS && p->at[1].code == '(') {
            p->at = after(p->at + 1);
        } else if (code == K_CONST || code == K_QUALIFIER || code == K_EXCEPTIONS || code == '&' ||
                   code == T_AND || word_is(p->at->word, "override") || word_is(p->at->word, "final")) {
            p->at++;
        } else if (take(p, T_ARROW)) {
            function->base = parse_type_name(p);
        } else {
            return;
        }
    }
}

static bool starts_parameters(const Parser *p, const Token *open) {
    return open[1].code == ')' || open[1].code == T_ELLIPSIS || starts_type(p, open + 1);
}

static Type *parse_suffixes(Parser *p, Type *type) {
    /* In C++, brackets after a variable's name may hold its first value. */
    if (p->at->code == '(' && (!p->is_cpp || p->record != NULL || starts_parameters(p, p->at))) {
        type = parse_parameters(p, type);
        if (p->is_cpp) {
            parse_function_suffixes(p, type);
        }
        return type;
    }
    if (p->at->code != '[' || starts_attribute(p->at) || !descend(p)) {
        return type;
    }
    const Token *open = enter(p);
    const bool was_in_angles = p->in_angles;
    p->in_angles = false;
    Expr *length = ends_group(p->at) ? NULL : parse_constant(p, "");
    p->in_angles = was_in_angles;
    if (length != NULL) {
        note_bound(length);
    }
    leave(p, open);
    const Span span = span_from(p, open);
    type = array_type(p->unit, parse_suffixes(p, type), length);
    type->span = span;
    ascend(p);
    return type;
}

static Type *parse_pointers(Parser *p, Type *type, Declarator *declarator) {
    while (!p->failed) {
        const int code = p->at->code;
        if (code == '*' || (p->is_cpp && (code == '&' || code == T_AND))) {
            type = new_type(p->unit, SHAPE_POINTER, type);
            type->is_reference = code != '*';
            p->at++;
        } else if (code == K_CONST || code == K_QUALIFIER || code == K_ATOMIC) {
            p->at++;
        } else if (starts_attribute(p->at)) {
            parse_attributes(p, &declarator->attributes);
        } else {
            break;
        }
    }
    return type;
}

static void parse_name(Parser *p, Declarator *declarator) {
    if (p->is_cpp && p->at->code == '~' && p->at[1].code == T_NAME) {
        declarator->name = p->at;
        p->at += 2;
    } else if (p->at->code == K_OPERATOR) {
        declarator->name = p->at++;
        do {
            skip(p);
        } while (!ends_group(p->at) && p->at->code != '(' && p->at->code != ';');
    } else if (p->at->code == T_NAME && (!p->is_cpp || p->at[1].code != T_SCOPE)) {
        declarator->name = p->at++;
    } else if (p->at->code == T_NAME) {
        const Path path = read_path(p, p->at);
        declarator->name = path.end - 1;
        declarator->qualifier = path.qualifier;
        p->at = path.end;
        p->failed = path.qualifier == NULL || path.arguments != NULL || p->at->code == T_SCOPE;
    }
}

static void parse_level(Parser *p, Type *type, Declarator *declarator) {
    type = parse_pointers(p, type, declarator);
    const Token *open = p->at;
    const bool is_nested = open->code == '(' && (!starts_parameters(p, open) || starts_attribute(open + 1) ||
                                                 open[1].code == K_QUALIFIER);
    if (!is_nested) {
        parse_name(p, declarator);
        Scope *outer = p->scope;
        p->scope = declarator->qualifier != NULL ? declarator->qualifier : outer;
        declarator->type = parse_suffixes(p, type);
        p->scope = outer;
    } else if (descend(p)) {
        /* What follows the brackets applies first. */
        skip(p);
        type = parse_suffixes(p, type);
        const Token *end = p->at;
        p->at = open + 1;
        parse_level(p, type, declarator);
        p->failed = !leave(p, open);
        p->at = end;
        ascend(p);
    }
}

Declarator parse_declarator(Parser *p, const Specifiers *specifiers) {
    Declarator declarator = {.type = p->unit->unknown, .attributes = specifiers->attributes};
    if (descend(p)) {
        parse_level(p, specifiers->type != NULL ? specifiers->type : p->unit->unknown, &declarator);
        parse_attributes(p, &declarator.attributes);
        declarator.type = apply_type_attributes(p, declarator.type, &declarator.attributes);
        ascend(p);
    }
    return declarator;
}
