/* Reads declarations: in a file, a namespace, a struct or a block. */
#include "parser.h"

static void declare_typedef(Parser *p, const Specifiers *specifiers, const Declarator *declarator,
                            const Token *first) {
    Type *type = declarator->type;
    if (specifiers->defines_type && type == specifiers->type && type->use == NULL) {
        type->name = type->use = declarator->name->word;
    }
    type = alias_type(p->unit, declarator->name->word, type, declarator->attributes);
    if (type != p->unit->unknown) {
        type->origin = first->origin;
        type->span = span_from(p, first);
    }
    declare(p->unit, p->scope, ROLE_TYPE, declarator->name->word, type);
}

/* What `auto` stands for, where the declarator has made `declared` of an unknown type. */
static Type *deduce(Parser *p, Type *declared, const Expr *value) {
    Type *type = value->type;
    if (type->bare->shape == SHAPE_ARRAY && !declared->is_reference) {
        return declared->shape == SHAPE_POINTER ? new_type(p->unit, SHAPE_POINTER, pointee(type))
                                                : p->unit->unknown;
    }
    /* Arithmetic has no type here, but that on ints gives an int. */
    return type == p->unit->unknown && value->is_known && !value->is_unsigned
               ? number_type(p->unit, "int", TW_TYPE_SIGNED)
               : type;
}

static void parse_initialiser(Parser *p, Symbol *symbol, bool is_auto) {
    /* Locals of one name in one function, like statics of one name in two units, can only refute each other.
     */
    symbol->flow = flow_of(symbol->name, symbol->is_local ? flow_of(p->function, 0) : 0);
    const bool is_assigned = take(p, '=');
    const Token *open = p->at;
    if (!is_assigned && !(p->is_cpp && (open->code == '{' || open->code == '('))) {
        return;
    }
    Expr *target = name_expr(p->unit, symbol);
    const Shape shape = symbol->type->bare->shape;
    if (open->code == '{' &&
        (shape == SHAPE_ARRAY || shape == SHAPE_RECORD || (shape == SHAPE_UNKNOWN && !is_auto))) {
        symbol->type = parse_list(p, target);
        return;
    }
    const bool is_bracketed = open->code == '{' || !is_assigned;
    p->at += is_bracketed;
    Expr *value = is_bracketed ? (ends_group(p->at) ? whole_literal(p->unit, 0) : parse_expression(p))
                               : parse_constant(p, ",;");
    if (is_bracketed && !leave(p, open)) {
        value = new_expr(p->unit, EXPR_UNKNOWN, NULL);
    }
    if (is_auto) {
        target->type = symbol->type = deduce(p, symbol->type, value);
    } else if (is_flexible(symbol->type) && value->form == EXPR_STRING) {
        symbol->type = array_type(p->unit, pointee(symbol->type), value->type->length);
    }
    note_store(p, target, value);
}

/* True if it had a body. */
static bool finish_function(Parser *p, const Specifiers *specifiers, const Declarator *declarator,
                            const Token *first) {
    Symbol *symbol = NULL;
    if (declarator->qualifier == NULL && specifiers->type == NULL && !specifiers->is_auto) {
        /* A constructor does not hide its class. */
    } else if (declarator->qualifier == NULL) {
        const Symbol *earlier = p->is_cpp ? find_own(p->unit, p->scope, declarator->name->word, false) : NULL;
        symbol = declare(p->unit, p->scope, ROLE_VALUE, declarator->name->word, declarator->type);
        symbol->flow = first->origin == ORIGIN_OWN ? flow_of(symbol->name, 0) : 0;
        /* Which of several overloads a call means is not worked out. */
        if (earlier != NULL && earlier->role == ROLE_VALUE &&
            (earlier->type->shape != SHAPE_FUNCTION ||
             earlier->type->base->bare->name != declarator->type->bare->base->bare->name)) {
            symbol->type = p->unit->unknown;
        }
    }
    if (p->is_cpp && take(p, '=')) {
        skip(p);
    } else if (p->is_cpp && p->at->code == ':') {
        while (!ends_group(p->at) && p->at->code != ';' && (p->at->code != '{' || !ends_group(p->at - 1))) {
            skip(p);
        }
    }
    if (p->at->code != '{') {
        return false;
    }
    Body *body = NEW(p->arena, Body);
    *body = (Body){p->bodies, p->at, declarator->name->word, declarator->type->bare,
                   declarator->qualifier != NULL ? declarator->qualifier : p->scope};
    skip(p);
    if (symbol != NULL && specifiers->is_constexpr) {
        symbol->span = span_from(p, first);
    }
    if (declarator->name->origin != ORIGIN_SYSTEM && p->record != NULL) {
        p->bodies = body;
    } else if (declarator->name->origin != ORIGIN_SYSTEM) {
        parse_body(p, body);
    }
    return true;
}

static void declare_member(Parser *p, const Declarator *declarator) {
    Expr *width = take(p, ':') ? parse_constant(p, ",;") : NULL;
    Declarator whole = *declarator;
    parse_attributes(p, &whole.attributes);
    p->failed = p->failed || (declarator->name == NULL && width == NULL);
    add_member(p, &whole, width);
    if (p->is_cpp && declarator->name != NULL) {
        parse_initialiser(p, find_own(p->unit, p->record->scope, declarator->name->word, false), false);
    }
}

static void declare_variable(Parser *p, const Specifiers *specifiers, const Declarator *declarator,
                             const Token *first) {
    Scope *scope = declarator->qualifier != NULL ? declarator->qualifier : p->scope;
    const Symbol *earlier = find_own(p->unit, scope, declarator->name->word, false);
    const bool knows_more = earlier != NULL && earlier->role == ROLE_VALUE && is_flexible(declarator->type) &&
                            earlier->type->bare->shape == SHAPE_ARRAY;
    Symbol *symbol = declare(p->unit, scope, ROLE_VALUE, declarator->name->word,
                             knows_more ? earlier->type : declarator->type);
    symbol->is_const = specifiers->is_const;
    parse_initialiser(p, symbol, specifiers->is_auto);
    symbol->span = span_from(p, first);
}

/* A struct with no declarator, inside another, is an anonymous member. */
static void finish_bare_type(Parser *p, const Specifiers *specifiers) {
    Type *type = specifiers->type;
    if (p->record == NULL || type == NULL || type->bare->shape != SHAPE_RECORD) {
        return;
    }
    if (specifiers->defines_type && type->name == NULL) {
        add_member(p, &(Declarator){.type = type, .attributes = specifiers->attributes}, NULL);
    } else if (!p->is_cpp) {
        /* With a name it is one only under Microsoft's extensions, which may or may not be on. */
        p->failed = true;
    }
}

bool parse_declaration(Parser *p) {
    const Token *first = p->at;
    const Specifiers specifiers = parse_specifiers(p);
    if (p->at->code == ';') {
        finish_bare_type(p, &specifiers);
        return false;
    }
    do {
        const Declarator declarator = parse_declarator(p, &specifiers);
        const bool is_function = declarator.type->bare->shape == SHAPE_FUNCTION;
        const bool is_member =
            p->record != NULL && !specifiers.is_static && !specifiers.is_typedef && !is_function;
        p->failed = p->failed || (declarator.name == NULL && !is_member) ||
                    (specifiers.type == NULL && !specifiers.is_auto && !is_function);
        if (p->failed) {
            return false;
        }
        if (specifiers.is_typedef) {
            declare_typedef(p, &specifiers, &declarator, first);
            continue;
        }
        if (specifiers.type != NULL && specifiers.defines_type && specifiers.type->name == NULL &&
            specifiers.type->use == NULL && declarator.name != NULL) {
            specifiers.type->use = declarator.name->word;
        }
        if (is_member) {
            declare_member(p, &declarator);
        } else if (!is_function) {
            declare_variable(p, &specifiers, &declarator, first);
        } else if (finish_function(p, &specifiers, &declarator, first)) {
            return true;
        }
    } while (!p->failed && take(p, ','));
    return false;
}

static bool parse_one(Parser *p) {
    if (take(p, ';') || take(p, K_EXTENSION) || (p->is_cpp && parse_cpp_declaration(p))) {
        return true;
    }
    const Token *first = p->at;
    if (first->code == K_SKIPPED || first->code == K_ASM) {
        skip_declaration(p);
        return true;
    }
    if (parse_declaration(p) || (!p->failed && take(p, ';'))) {
        return true;
    }
    p->at = first;
    skip_declaration(p);
    return false;
}

bool parse_declarations(Parser *p) {
    if (!descend(p)) {
        return false;
    }
    bool is_understood = true;
    while (!ends_group(p->at)) {
        is_understood = parse_one(p) && is_understood;
    }
    ascend(p);
    return is_understood;
}

void parse_unit(Unit *unit, const char *text) {
    *unit = (Unit){0};
    tokenize(&unit->tokens, &unit->arena, text);
    unit->file_scope = new_scope(unit, NULL);
    unit->unknown = new_type(unit, SHAPE_UNKNOWN, NULL);
    Parser parser = {.unit = unit,
                     .arena = &unit->arena,
                     .at = unit->tokens.items,
                     .scope = unit->file_scope,
                     .is_cpp = unit->tokens.is_cpp,
                     .last_note = &unit->notes,
                     .last_enum = &unit->enums};
    parse_declarations(&parser);
}

void free_unit(Unit *unit) {
    free_tokens(&unit->tokens);
    map_free(&unit->symbols);
    arena_free(&unit->arena);
}
