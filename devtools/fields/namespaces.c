/* Reads the declarations that only C++ has. */
#include <string.h>

#include "parser.h"

static void parse_inside(Parser *p, Scope *scope) {
    Scope *outer = p->scope;
    const Token *open = enter(p);
    p->scope = scope;
    parse_declarations(p);
    p->scope = outer;
    leave(p, open);
}

static Scope *find_namespace(Parser *p, Scope *outer, const Word *name) {
    Symbol *symbol = find_own(p->unit, outer, name, false);
    if (symbol == NULL || symbol->role != ROLE_NAMESPACE) {
        symbol = declare(p->unit, outer, ROLE_NAMESPACE, name, NULL);
        symbol->scope = new_scope(p->unit, outer);
    }
    return symbol->scope;
}

static void parse_namespace(Parser *p, bool is_inline) {
    const Token *keyword = p->at++;
    Attribute *ignored = NULL;
    if (p->at->code == T_NAME && p->at[1].code == '=') {
        Symbol *named = read_path(p, p->at + 2).symbol;
        if (named != NULL) {
            bind(p->unit, p->scope, p->at->word, named);
        }
        skip_declaration(p);
        return;
    }
    /* The standard library is most of any source that includes it, and nearly all templates. */
    const bool is_standard = keyword->origin == ORIGIN_SYSTEM &&
                             (word_is(p->at->word, "std") || strncmp(p->at->word->text, "__", 2) == 0);
    Scope *scope = p->scope;
    parse_attributes(p, &ignored);
    for (int count = 0; p->at->code == T_NAME && count < MAX_DEPTH; count++) {
        scope = find_namespace(p, scope, p->at++->word);
        take(p, T_SCOPE);
    }
    parse_attributes(p, &ignored);
    if (is_inline && scope != p->scope) {
        open_scope(p->unit, p->scope, scope);
    }
    if (p->at->code == '{' && !is_standard) {
        parse_inside(p, scope);
    } else {
        skip(p);
    }
}

static void parse_using(Parser *p) {
    const Token *first = p->at++;
    if (p->at->code == T_NAME && p->at[1].code == '=') {
        const Word *name = p->at->word;
        p->at += 2;
        Type *type = parse_type_name(p);
        const bool is_read = !p->failed && p->at->code == ';';
        p->at = first;
        skip_declaration(p);
        type = is_read ? type : unknown_type(p->unit, span_from(p, first));
        declare(p->unit, p->scope, ROLE_TYPE, name, alias_type(p->unit, name, type, NULL));
        return;
    }
    const bool is_directive = take(p, K_NAMESPACE);
    const Path path = read_path(p, p->at);
    if (is_directive && scope_of(path.symbol) != NULL) {
        open_scope(p->unit, p->scope, scope_of(path.symbol));
    } else if (!is_directive && path.symbol != NULL) {
        bind(p->unit, p->scope, path.last, path.symbol);
    }
    skip_declaration(p);
}

/* Only its name and its text are kept, so that what uses it changes when it does. */
static void parse_template(Parser *p) {
    const Token *first = p->at++;
    const Token *end = p->at->code == '<' ? after_angles(p->at) : NULL;
    p->at = end != NULL ? end : p->at;
    const Token *at = p->at;
    skip_declaration(p);
    const Token *name = NULL;
    for (; at < p->at && at->code != ';' && at->code != K_SKIPPED && at->code != K_OPERATOR; at = after(at)) {
        const int next = at[1].code;
        if (at->code == T_NAME &&
            (at[-1].code == K_STRUCT || at[-1].code == K_UNION || next == '(' || next == '=')) {
            name = at;
            break;
        }
    }
    Symbol *earlier = name != NULL ? look_up(p->unit, p->scope, name->word, false) : NULL;
    if (name != NULL && name[-1].code != T_SCOPE && name[1].code != '<' &&
        (earlier == NULL || earlier->role != ROLE_TYPE)) {
        declare(p->unit, p->scope, ROLE_TEMPLATE, name->word, NULL)->span = span_from(p, first);
    }
}

bool parse_cpp_declaration(Parser *p) {
    const Token *at = p->at;
    if (at->code == K_NAMESPACE || (at->code == K_QUALIFIER && at[1].code == K_NAMESPACE)) {
        parse_namespace(p, take(p, K_QUALIFIER));
    } else if (at->code == K_EXTERN && at[1].code == T_STRING && at[2].code == '{') {
        p->at += 2;
        parse_inside(p, p->scope);
    } else if (at->code == K_USING) {
        parse_using(p);
    } else if (at->code == K_TEMPLATE) {
        parse_template(p);
    } else if (at->code == K_LABEL && at[1].code == ':') {
        p->at += 2;
    } else {
        return false;
    }
    p->failed = false;
    return true;
}
