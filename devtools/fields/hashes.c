/* Hashes that tell whether two units declare the same type, and whether an opaque one has changed. */
#include "syntax.h"

static uint64_t hash_word(const Word *word) {
    return word != NULL ? word->hash : 0;
}

static uint64_t hash_span(Unit *unit, Span span);

static uint64_t hash_symbol(Unit *unit, Symbol *symbol) {
    if (symbol->role == ROLE_TYPE) {
        return hash_type(unit, symbol->type);
    }
    if (symbol->hash == 0 && unit->depth < MAX_DEPTH) {
        unit->depth++;
        symbol->hash = 1;
        const bool has_value = symbol->role == ROLE_CONSTANT && symbol->value->is_constant;
        symbol->hash = has_value                       ? hash_expr(unit, symbol->value)
                       : symbol->role == ROLE_CONSTANT ? hash_type(unit, symbol->type)
                                                       : hash_span(unit, symbol->span);
        unit->depth--;
    }
    return symbol->hash;
}

/* Its tokens, and all that they name. A member function's body is left out, as it has no bearing on layout.
 */
static uint64_t hash_span(Unit *unit, Span span) {
    uint64_t hash = 0;
    const Symbol *previous = NULL;
    const bool is_record = span.scope != NULL && span.scope->record != NULL;
    for (const Token *token = span.first; token != span.end; token++) {
        const int before = token != span.first ? token[-1].code : T_END;
        if (is_record && token->code == '{' && token != span.first && (before == ')' || before == K_CONST) &&
            after(token) < span.end) {
            token += token->length;
            continue;
        }
        hash = mix(mix(hash, token->word->hash), token->packing);
        if (token->code == T_NAME) {
            const bool is_tag = before == K_STRUCT || before == K_UNION || before == K_ENUM;
            Symbol *symbol = before == T_SCOPE && scope_of(previous) != NULL
                                 ? find_inside(unit, scope_of(previous), token->word, false)
                                 : look_up(unit, span.scope, token->word, is_tag);
            hash = mix(hash, symbol != NULL ? hash_symbol(unit, symbol) : 0);
            previous = symbol;
        }
    }
    return hash;
}

uint64_t hash_expr(Unit *unit, const Expr *expr) {
    if (expr == NULL) {
        return 0;
    }
    if (expr->is_known || !expr->is_constant) {
        return mix(expr->is_unsigned, (uint64_t)expr->value);
    }
    uint64_t hash =
        mix(mix(expr->form, hash_word(expr->word)), expr->member != NULL ? expr->member->index : 0);
    if (expr->operand != NULL || expr->form == EXPR_CAST) {
        hash = mix(hash, hash_type(unit, expr->operand != NULL ? expr->operand : expr->type));
    }
    if (expr->form == EXPR_LIST_LENGTH) {
        for (; expr != NULL; expr = expr->right) {
            hash = mix(mix(hash, hash_expr(unit, expr->left)), (uint64_t)expr->value);
        }
        return hash;
    }
    if (expr->operand == NULL) {
        hash = mix(mix(hash, hash_expr(unit, expr->left)), hash_expr(unit, expr->right));
    }
    return mix(hash, hash_expr(unit, expr->condition));
}

static uint64_t hash_attributes(Unit *unit, const Attribute *attribute) {
    uint64_t hash = 0;
    for (; attribute != NULL; attribute = attribute->next) {
        hash = mix(hash, attribute->name != NULL ? hash_string(attribute->name) : 0);
        hash = mix(mix(hash, hash_expr(unit, attribute->argument)), hash_word(attribute->mode));
    }
    return hash;
}

uint64_t hash_member(Unit *unit, const Member *member) {
    const uint64_t hash = mix(hash_word(member->name), hash_type(unit, member->type));
    return mix(mix(hash, hash_expr(unit, member->width)), hash_attributes(unit, member->attributes));
}

/* Arrays of one length differ if an enum gives it to one of them. */
static uint64_t hash_length(Unit *unit, Expr *length) {
    const Expr *named = length != NULL ? without_casts(length) : NULL;
    named = named != NULL && named->form == EXPR_BINARY ? without_casts(named->left) : named;
    const bool is_counted = named != NULL && named->form == EXPR_NAME && named->symbol->role == ROLE_CONSTANT;
    return mix(hash_expr(unit, length), is_counted ? named->symbol->name->hash : 0);
}

static uint64_t hash_parts(Unit *unit, Type *type) {
    uint64_t hash = mix(mix(type->shape, type->kind), mix(hash_word(type->name), hash_word(type->use)));
    if (type->shape == SHAPE_POINTER || type->shape == SHAPE_FUNCTION) {
        return hash;
    }
    if (type->base != NULL) {
        hash = mix(hash, hash_type(unit, type->base));
    }
    if (!type->is_sized) {
        return mix(hash, hash_span(unit, type->span));
    }
    hash = mix(mix(hash, type->packing), hash_attributes(unit, type->attributes));
    for (const Member *member = type->members; member != NULL; member = member->next) {
        hash = mix(hash, hash_member(unit, member));
    }
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        hash = mix(mix(hash, constant->name->hash), hash_expr(unit, constant->value));
        hash = constant->value->is_constant ? hash : mix(hash, hash_span(unit, constant->span));
    }
    return mix(hash, hash_length(unit, type->length));
}

uint64_t hash_type(Unit *unit, Type *type) {
    if (type->hash == 0 && unit->depth < 4 * MAX_DEPTH) {
        /* What names itself finds this. */
        type->hash = 1;
        unit->depth++;
        type->hash = hash_parts(unit, type);
        unit->depth--;
    }
    return type->hash;
}

/* A struct may hold a vector of itself, so this walks all that can be reached, once each. */
static uint64_t hash_reached(Unit *unit, Type *type, uint64_t visit, int depth) {
    uint64_t hash = hash_type(unit, type);
    type = type->bare;
    if (!type->has_containers || !type->is_sized || type->visit == visit || depth > MAX_DEPTH) {
        return hash;
    }
    type->visit = visit;
    if (type->shape == SHAPE_ARRAY) {
        return mix(hash, hash_reached(unit, type->base, visit, depth + 1));
    }
    const bool holds = is_container(form_of(type));
    for (const Member *member = type->members; member != NULL; member = member->next) {
        Type *next = holds && member != type->members ? member->type->base : member->type;
        hash = mix(hash, hash_reached(unit, next, visit, depth + 1));
    }
    return hash;
}

uint64_t identify(Unit *unit, Type *type) {
    if (type->identity == 0) {
        type->identity = hash_reached(unit, type, ++unit->serial, 0);
    }
    return type->identity;
}
