/* Reads the part of a declaration that comes before its declarators. */
#include <string.h>

#include "parser.h"

/* The keywords that make up a number's type. */
typedef struct Keywords {
    const Word *main, *odd;
    int shorts, longs;
    bool is_signed, is_unsigned;
} Keywords;

/* A name that has not been declared, as the standard library's are not, is a type if a declarator follows. */
static bool names_type(const Parser *p, const Path *path) {
    if (path->last == NULL || (path->symbol != NULL && path->symbol->role != ROLE_TEMPLATE)) {
        return path->last != NULL && path->symbol->role == ROLE_TYPE;
    }
    const Token *next = path->end;
    const bool is_pointer = next->code == '*' || next->code == '&' || next->code == T_AND;
    if (is_pointer && !p->scope->is_block) {
        return true;
    }
    return next->code == T_NAME || next->code == K_CONST || next->code == K_OPERATOR ||
           (is_pointer && (next[1].code == ')' || (next[1].code == T_NAME && next[2].code == '='))) ||
           (path->arguments != NULL && next->code != '(' && next->code != '{');
}

static bool is_gnu_typeof(const Parser *p, const Token *at) {
    return at->code == T_NAME && at[1].code == '(' && word_is(at->word, "typeof") &&
           look_up(p->unit, p->scope, at->word, false) == NULL;
}

bool starts_type(const Parser *p, const Token *at) {
    while (at->code == K_EXTENSION) {
        at++;
    }
    if (at->code != T_NAME && at->code != T_SCOPE) {
        return at->code >= K_VOID && at->code <= K_ALIGNAS &&
               /* C++ may convert, as in `int(x)`. */
               !(p->is_cpp && at->code <= K_WIDE_CHAR &&
                 (at[1].code == '{' || (at[1].code == '(' && at[2].code != '*')));
    }
    const Path path = read_path(p, at);
    if (p->is_cpp && (path.end->code == '{' || (path.end->code == '(' && path.end[1].code != '*'))) {
        return false;
    }
    return names_type(p, &path) || is_gnu_typeof(p, at);
}

static Type *combine(Parser *p, const Keywords *words) {
    const int code = words->main != NULL ? words->main->code : K_INT;
    const char *sign = words->is_unsigned ? "unsigned " : words->is_signed && code == K_CHAR ? "signed " : "";
    const char *length = words->shorts > 0  ? "short"
                         : words->longs > 1 ? "long long"
                         : words->longs > 0 ? "long"
                                            : "";
    const char *main = words->main != NULL ? words->main->text : "int";
    tw_type_kind kind = words->is_unsigned ? TW_TYPE_UNSIGNED : TW_TYPE_SIGNED;
    if (code == K_VOID) {
        return new_type(p->unit, SHAPE_VOID, NULL);
    }
    if (code == K_BOOL) {
        return number_type(p->unit, "bool", TW_TYPE_BOOL);
    }
    if (words->odd != NULL || (code == K_FLOAT && words->longs > 0)) {
        const char *odd = words->odd != NULL ? words->odd->text : "";
        return number_type(p->unit,
                           arena_print(p->arena, "%s%s%s%s%s%s", sign, length, *length != '\0' ? " " : "",
                                       words->main != NULL ? main : "",
                                       words->main != NULL && *odd != '\0' ? " " : "", odd),
                           TW_TYPE_OPAQUE);
    }
    if (code == K_FLOAT || code == K_WIDE_CHAR) {
        return number_type(p->unit, main, code == K_FLOAT ? TW_TYPE_FLOAT : TW_TYPE_UNSIGNED);
    }
    kind = code == K_CHAR && *sign == '\0' ? TW_TYPE_CHAR : kind;
    main = *length != '\0' ? length : main;
    return number_type(p->unit, *sign != '\0' ? arena_print(p->arena, "%s%s", sign, main) : main, kind);
}

static bool take_keyword(Parser *p, Keywords *words) {
    const Word *word = p->at->word;
    if (p->at->code < K_VOID || p->at->code > K_ODD_NUMBER) {
        return false;
    }
    if (word->code == K_LENGTH) {
        words->shorts += word->text[0] == 's';
        words->longs += word->text[0] == 'l';
    } else if (word->code == K_SIGNED || word->code == K_UNSIGNED) {
        words->is_signed = word->code == K_SIGNED;
        words->is_unsigned = word->code == K_UNSIGNED;
    } else if (word->code == K_ODD_NUMBER) {
        words->odd = word;
    } else {
        words->main = word;
    }
    p->at++;
    return true;
}

static Type *parse_typeof(Parser *p) {
    const Token *first = p->at++;
    if (p->at->code != '(') {
        return lost(p)->type;
    }
    const Token *open = enter(p);
    Type *type = starts_type(p, p->at) ? parse_type_name(p) : parse_expression(p)->type;
    return leave(p, open) && type != p->unit->unknown ? type : unknown_type(p->unit, span_from(p, first));
}

static Type *atomic_type(Parser *p, Type *base) {
    Type *type = new_type(p->unit, SHAPE_WRAPPED, base);
    deepen(&type->depth, base, NULL, NULL);
    type->is_sized = has_size(base) && base->bare->shape != SHAPE_ARRAY && type->depth < MAX_DEPTH;
    return type;
}

/* It is laid out as a plain array. */
static Type *parse_standard_array(Parser *p, const Path *path) {
    const bool was_in_angles = p->in_angles;
    p->at = path->arguments + 1;
    Type *item = parse_type_name(p);
    p->in_angles = true;
    Expr *length = take(p, ',') ? parse_assignment(p) : lost(p);
    p->in_angles = was_in_angles;
    const bool is_read = !p->failed && p->at + 1 == path->end && !(length->is_known && length->value == 0);
    p->failed = false;
    Type *type = is_read ? array_type(p->unit, item, length) : NULL;
    return type != NULL && type->is_sized ? type : NULL;
}

static bool is_constructor(const Parser *p, const Path *path) {
    return p->is_cpp && p->record != NULL && path->symbol != NULL && path->symbol->type == p->record &&
           path->end->code == '(' && path->end[1].code != '*';
}

/* NULL if the name is a declarator's. */
static Type *parse_named_type(Parser *p) {
    if (is_gnu_typeof(p, p->at)) {
        return parse_typeof(p);
    }
    const Token *first = p->at;
    const Path path = read_path(p, first);
    const bool is_standard = path.is_standard && path.symbol == NULL && path.last != NULL;
    if ((!names_type(p, &path) && !is_standard) || is_constructor(p, &path)) {
        return NULL;
    }
    Type *type = NULL;
    if (path.symbol != NULL && path.symbol->role == ROLE_TYPE) {
        type = path.symbol->type;
    } else if (path.symbol == NULL && path.arguments != NULL && word_is(path.last, "array") &&
               (is_standard || path.arguments == first + 1)) {
        type = parse_standard_array(p, &path);
    } else if (is_standard && word_is(path.last, "byte")) {
        type = number_type(p->unit, "unsigned char", TW_TYPE_UNSIGNED);
    } else if (path.symbol == NULL &&
               (strncmp(path.last->text, "_Float", 6) == 0 || word_is(path.last, "__float128"))) {
        /* Some compilers have these built in, and for others the C library defines them. */
        type = number_type(p->unit, path.last->text, TW_TYPE_OPAQUE);
    }
    p->at = path.end;
    if (type == NULL) {
        type = unknown_type(p->unit, span_from(p, first));
        type->name = path.last;
    }
    return type;
}

static bool take_qualifier(Parser *p, Specifiers *specifiers) {
    const int code = p->at->code;
    if ((code < K_TYPEDEF || code > K_QUALIFIER) && code != K_EXTENSION && code != K_AUTO) {
        return false;
    }
    specifiers->is_auto = specifiers->is_auto || code == K_AUTO;
    specifiers->is_typedef = specifiers->is_typedef || code == K_TYPEDEF;
    specifiers->is_static = specifiers->is_static || code == K_STATIC;
    specifiers->is_const = specifiers->is_const || code == K_CONST || code == K_CONSTEXPR;
    specifiers->is_constexpr = specifiers->is_constexpr || code == K_CONSTEXPR;
    if (code == K_VIRTUAL && p->record != NULL) {
        p->record->packing = UNKNOWN_PACKING;
    }
    p->at += code == K_EXTERN && p->at[1].code == T_STRING ? 2 : 1;
    return true;
}

Specifiers parse_specifiers(Parser *p) {
    Specifiers specifiers = {0};
    Keywords words = {0};
    bool has_keywords = false;
    bool is_atomic = false;
    if (!descend(p)) {
        return specifiers;
    }
    while (!p->failed) {
        const int code = p->at->code;
        const bool wants_type = specifiers.type == NULL && !has_keywords;
        if (take_keyword(p, &words)) {
            has_keywords = true;
        } else if (starts_attribute(p->at)) {
            parse_attributes(p, &specifiers.attributes);
        } else if (code == K_ATOMIC) {
            is_atomic = true;
            specifiers.type = p->at[1].code == '(' ? parse_typeof(p) : (p->at++, specifiers.type);
        } else if (wants_type && (code == K_STRUCT || code == K_UNION || code == K_ENUM)) {
            specifiers.type = code == K_ENUM ? parse_enum(p, &specifiers) : parse_record(p, &specifiers);
        } else if (wants_type && code == K_TYPEOF) {
            specifiers.type = parse_typeof(p);
        } else if (wants_type && (code == T_NAME || code == T_SCOPE) && !(specifiers.is_auto && p->is_cpp)) {
            specifiers.type = parse_named_type(p);
            if (specifiers.type == NULL) {
                break;
            }
        } else if (!take_qualifier(p, &specifiers)) {
            break;
        }
    }
    ascend(p);
    specifiers.type = has_keywords ? combine(p, &words) : specifiers.type;
    specifiers.is_auto = specifiers.is_auto && specifiers.type == NULL;
    if (is_atomic && specifiers.type != NULL) {
        specifiers.type = atomic_type(p, specifiers.type);
    }
    return specifiers;
}

Type *parse_type_name(Parser *p) {
    const Token *first = p->at;
    const Specifiers specifiers = parse_specifiers(p);
    const Declarator declarator = parse_declarator(p, &specifiers);
    if (p->failed || specifiers.type == NULL || declarator.name != NULL) {
        p->failed = true;
        return unknown_type(p->unit, span_from(p, first));
    }
    return declarator.attributes != NULL ? alias_type(p->unit, NULL, declarator.type, declarator.attributes)
                                         : declarator.type;
}
