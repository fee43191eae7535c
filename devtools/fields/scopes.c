#include "syntax.h"

typedef struct Opening {
    struct Opening *next;
    Scope *scope;
} Opening;

static uint64_t key_of(const Scope *scope, const Word *name, bool is_tag) {
    return scope->id ^ (is_tag ? ~name->hash : name->hash);
}

Scope *new_scope(Unit *unit, Scope *parent) {
    Scope *scope = NEW(&unit->arena, Scope);
    scope->parent = parent;
    scope->id = mix(0, ++unit->serial);
    return scope;
}

void open_scope(Unit *unit, Scope *scope, Scope *opened) {
    for (const Opening *opening = scope->openings; opening != NULL; opening = opening->next) {
        if (opening->scope == opened) {
            return;
        }
    }
    Opening *opening = NEW(&unit->arena, Opening);
    *opening = (Opening){scope->openings, opened};
    scope->openings = opening;
}

void bind(Unit *unit, Scope *scope, const Word *name, Symbol *symbol) {
    map_set(&unit->symbols, key_of(scope, name, false), symbol);
}

Symbol *declare(Unit *unit, Scope *scope, Role role, const Word *name, Type *type) {
    Symbol *symbol = NEW(&unit->arena, Symbol);
    *symbol = (Symbol){.role = role, .name = name, .type = type, .is_local = scope->is_block};
    if (name != NULL) {
        bind(unit, scope, name, symbol);
    }
    return symbol;
}

void declare_tag(Unit *unit, Scope *scope, const Word *name, Type *type) {
    Symbol *symbol = declare(unit, scope, ROLE_TYPE, NULL, type);
    symbol->name = name;
    map_set(&unit->symbols, key_of(scope, name, true), symbol);
    if (unit->tokens.is_cpp && find_own(unit, scope, name, false) == NULL) {
        bind(unit, scope, name, symbol);
    }
}

Symbol *find_own(const Unit *unit, const Scope *scope, const Word *name, bool is_tag) {
    return map_get(&unit->symbols, key_of(scope, name, is_tag));
}

static Symbol *search(Unit *unit, Scope *scope, const Word *name, bool is_tag, int depth) {
    if (scope == NULL || scope->search == unit->serial || depth > MAX_DEPTH) {
        return NULL;
    }
    scope->search = unit->serial;
    Symbol *symbol = find_own(unit, scope, name, is_tag);
    for (const Opening *opening = scope->openings; symbol == NULL && opening != NULL;
         opening = opening->next) {
        symbol = search(unit, opening->scope, name, is_tag, depth + 1);
    }
    return symbol;
}

Symbol *find_inside(Unit *unit, Scope *scope, const Word *name, bool is_tag) {
    unit->serial++;
    return search(unit, scope, name, is_tag, 0);
}

Symbol *look_up(Unit *unit, Scope *scope, const Word *name, bool is_tag) {
    Symbol *symbol = NULL;
    for (; symbol == NULL && scope != NULL; scope = scope->parent) {
        symbol = find_inside(unit, scope, name, is_tag);
    }
    return symbol;
}

Scope *scope_of(const Symbol *symbol) {
    if (symbol == NULL) {
        return NULL;
    }
    return symbol->role == ROLE_TYPE ? symbol->type->bare->scope : symbol->scope;
}
