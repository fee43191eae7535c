/* How the parser moves over tokens, and finds its way again. */
#include "parser.h"

/* A `<` that is not closed within so many tokens is taken for a comparison. */
enum { MAX_TEMPLATE_TOKENS = 256 };

bool take(Parser *p, int code) {
    const bool is_there = p->at->code == code;
    p->at += is_there;
    return is_there;
}

void skip(Parser *p) {
    if (!ends_group(p->at)) {
        p->at = after(p->at);
    }
}

void skip_declaration(Parser *p) {
    bool has_parameters = false;
    bool has_value = false;
    for (int before = '}'; !ends_group(p->at) && !take(p, ';'); before = p->at[-1].code) {
        const int code = p->at->code;
        const bool is_body = code == '{' && !has_value &&
                             (before == '}' || before == ')' ||
                              (has_parameters && after(p->at)->code != ',' && after(p->at)->code != '{'));
        has_parameters = has_parameters || code == '(';
        has_value = has_value || (code == '=' && before != K_OPERATOR);
        skip(p);
        if (is_body) {
            break;
        }
    }
    p->failed = false;
}

const Token *enter(Parser *p) {
    return p->at++;
}

bool leave(Parser *p, const Token *open) {
    const bool is_understood = !p->failed && p->at == open + open->length;
    p->at = after(open);
    p->failed = false;
    return is_understood;
}

bool descend(Parser *p) {
    p->failed = p->failed || p->unit->depth >= MAX_DEPTH;
    p->unit->depth += !p->failed;
    return !p->failed;
}

void ascend(Parser *p) {
    p->unit->depth--;
}

Span span_from(const Parser *p, const Token *first) {
    return (Span){first, p->at, p->scope};
}

const Token *after_angles(const Token *open) {
    int depth = 0;
    const Token *at = open;
    for (int count = 0; count < MAX_TEMPLATE_TOKENS && !ends_group(at) && at->code != ';'; count++) {
        depth += at->code == '<' ? 1 : at->code == '>' ? -1 : at->code == T_SHIFT_RIGHT ? -2 : 0;
        at = after(at);
        if (depth <= 0) {
            return at;
        }
    }
    return NULL;
}

Path read_path(const Parser *p, const Token *at) {
    Path path = {.end = at};
    bool is_qualified = p->is_cpp && at->code == T_SCOPE;
    path.qualifier = is_qualified ? p->unit->file_scope : NULL;
    at += is_qualified;
    path.is_standard = p->is_cpp && word_is(at->word, "std");
    for (int count = 0; at->code == T_NAME && count < MAX_DEPTH; count++) {
        path.last = at->word;
        path.symbol = is_qualified ? find_inside(p->unit, path.qualifier, at->word, false)
                                   : look_up(p->unit, p->scope, at->word, false);
        /* The standard library is passed over, but its names for numbers are C's. */
        if (path.symbol == NULL && path.is_standard && count == 1) {
            Symbol *global = find_own(p->unit, p->unit->file_scope, at->word, false);
            path.symbol = global != NULL && global->role == ROLE_TYPE && global->type->origin == ORIGIN_SYSTEM
                              ? global
                              : NULL;
        }
        at++;
        const bool may_be_template = path.symbol == NULL || path.symbol->role == ROLE_TEMPLATE;
        const Token *end = p->is_cpp && may_be_template && at->code == '<' ? after_angles(at) : NULL;
        path.arguments = end != NULL ? at : NULL;
        path.end = at = end != NULL ? end : at;
        if (!p->is_cpp || at->code != T_SCOPE || at[1].code != T_NAME) {
            break;
        }
        is_qualified = true;
        path.qualifier = scope_of(path.symbol);
        at++;
    }
    return path;
}

Note *add_note(Parser *p, Deed deed, Expr *subject, Expr *value) {
    Note *note = NEW(p->arena, Note);
    *note = (Note){.deed = deed, .subject = subject, .value = value, .function = p->function, .token = p->at};
    *p->last_note = note;
    p->last_note = &note->next;
    return note;
}
