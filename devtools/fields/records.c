/* Reads structs, unions, classes and enums. */
#include "parser.h"

/* In C a struct is no scope for the types that are declared in it, and the parser never enters its own. */
static Type *new_tagged(Parser *p, Shape shape, const Word *name, const Token *keyword) {
    Type *type = new_type(p->unit, shape, NULL);
    type->name = name;
    type->origin = keyword->origin;
    type->scope = new_scope(p->unit, p->scope);
    if (name != NULL) {
        declare_tag(p->unit, p->scope, name, type);
    }
    return type;
}

static bool starts_definition(const Parser *p, const Token *at) {
    at += p->is_cpp && word_is(at->word, "final");
    return at->code == '{' || (p->is_cpp && at->code == ':');
}

/* Reads its tag, if it has one. Returns the type that is meant, which for a definition is not yet defined. */
static Type *parse_tag(Parser *p, Shape shape, const Token *keyword) {
    const Path path = read_path(p, p->at);
    p->at = path.end;
    const bool defines = starts_definition(p, p->at);
    const Symbol *symbol = NULL;
    if (path.arguments != NULL) {
        return unknown_type(p->unit, span_from(p, keyword));
    }
    if (path.last != NULL) {
        symbol = path.qualifier != NULL          ? find_inside(p->unit, path.qualifier, path.last, true)
                 : defines || p->at->code == ';' ? find_own(p->unit, p->scope, path.last, true)
                                                 : look_up(p->unit, p->scope, path.last, true);
    }
    const bool is_same =
        symbol != NULL && symbol->type->shape == shape && !(defines && symbol->type->is_defined);
    return is_same ? symbol->type : new_tagged(p, shape, path.last, keyword);
}

static void bind_members(Parser *p, const Type *record) {
    for (Member *member = record->members; member != NULL; member = member->next) {
        if (member->name != NULL) {
            declare(p->unit, p->record->scope, ROLE_MEMBER, member->name, member->type)->member = member;
        } else if (member->type->bare->holder == member && descend(p)) {
            bind_members(p, member->type->bare);
            ascend(p);
        }
    }
}

void add_member(Parser *p, const Declarator *declarator, Expr *width) {
    Member *member = NEW(p->arena, Member);
    *member = (Member){.name = declarator->name != NULL ? declarator->name->word : NULL,
                       .token = declarator->name != NULL ? declarator->name : p->at,
                       .type = declarator->type,
                       .owner = p->record,
                       .width = width,
                       .attributes = declarator->attributes,
                       .index = p->record->count++};
    *p->last_member = member;
    p->last_member = &member->next;
    if (member->name != NULL) {
        declare(p->unit, p->record->scope, ROLE_MEMBER, member->name, member->type)->member = member;
    } else if (width == NULL && member->type->bare->name == NULL && member->type->bare->holder == NULL) {
        member->type->bare->holder = member;
        bind_members(p, member->type->bare);
    }
}

static bool can_repeat(const Member *member) {
    const Type *bare = member->type->bare;
    if (member->width != NULL &&
        (!member->width->is_constant || (bare->shape != SHAPE_NUMBER && bare->shape != SHAPE_ENUM))) {
        return false;
    }
    if (is_flexible(bare) &&
        (member->next != NULL || member->index == 0 || member->owner->kind == TW_TYPE_UNION)) {
        return false;
    }
    return has_size(member->type) && are_readable(member->attributes);
}

static void finish_record(Type *record, bool is_understood) {
    is_understood = is_understood && record->packing != UNKNOWN_PACKING && are_readable(record->attributes);
    deepen(&record->depth, NULL, NULL, record->attributes);
    for (const Member *member = record->members; member != NULL; member = member->next) {
        is_understood = is_understood && can_repeat(member);
        deepen(&record->depth, member->type, member->width, member->attributes);
        record->has_containers = record->has_containers || member->type->bare->has_containers;
    }
    record->has_containers = record->has_containers || is_container(form_of(record));
    record->is_sized = is_understood && record->depth < MAX_DEPTH;
}

/* Its members can still be named, though where they lie is not known. */
static void parse_bases(Parser *p, Type *record) {
    while (!ends_group(p->at) && p->at->code != '{' && p->at->code != ';') {
        const Path path = read_path(p, p->at);
        if (scope_of(path.symbol) != NULL) {
            open_scope(p->unit, record->scope, scope_of(path.symbol));
        }
        p->at = path.last != NULL ? path.end : after(p->at);
    }
}

static bool parse_members(Parser *p, Type *record) {
    const Parser outer = *p;
    p->record = record;
    p->last_member = &record->members;
    p->scope = p->is_cpp ? record->scope : p->scope;
    p->in_angles = false;
    const Token *open = enter(p);
    record->packing = open->packing == open[open->length].packing ? open->packing : UNKNOWN_PACKING;
    const bool is_understood = parse_declarations(p);
    if (p->is_cpp && record->members == NULL) {
        /* C++ gives it one byte. */
        add_member(p, &(Declarator){.type = number_type(p->unit, "unsigned char", TW_TYPE_UNSIGNED)},
                   whole_literal(p->unit, 8));
    }
    leave(p, open);
    p->record = outer.record;
    p->last_member = outer.last_member;
    p->scope = outer.scope;
    p->in_angles = outer.in_angles;
    return is_understood;
}

Type *parse_record(Parser *p, Specifiers *specifiers) {
    const Token *keyword = p->at++;
    Attribute *attributes = NULL;
    parse_attributes(p, &attributes);
    Type *record = parse_tag(p, SHAPE_RECORD, keyword);
    if (record->shape != SHAPE_RECORD || !starts_definition(p, p->at)) {
        return record;
    }
    record->kind = keyword->code == K_UNION ? TW_TYPE_UNION : TW_TYPE_STRUCT;
    record->origin = keyword->origin;
    record->scope->record = record;
    record->is_defined = specifiers->defines_type = true;
    p->at += p->at->code == T_NAME;
    const bool has_bases = take(p, ':');
    if (has_bases) {
        parse_bases(p, record);
    }
    if (p->at->code != '{') {
        return lost(p)->type;
    }
    const bool is_understood = parse_members(p, record);
    parse_attributes(p, &attributes);
    record->attributes = attributes;
    record->span = (Span){keyword, p->at, p->is_cpp ? record->scope : p->scope};
    finish_record(record, is_understood && !has_bases);
    while (p->record == NULL && p->bodies != NULL) {
        const Body *body = p->bodies;
        p->bodies = body->next;
        parse_body(p, body);
    }
    return record;
}

static bool parse_constants(Parser *p, Type *type, bool is_scoped) {
    Scope *outer = p->scope;
    p->scope = p->is_cpp ? type->scope : outer;
    const Token *open = enter(p);
    Symbol **last = &type->constants;
    Expr *base = whole_literal(p->unit, 0);
    bool are_constant = true;
    for (int64_t steps = 0; p->at->code == T_NAME && !p->failed; steps++) {
        const Token *name = p->at++;
        Attribute *ignored = NULL;
        parse_attributes(p, &ignored);
        const bool is_numbered = take(p, '=');
        if (is_numbered) {
            base = parse_constant(p, ",");
            steps = 0;
        }
        Symbol *constant = declare(p->unit, p->scope, ROLE_CONSTANT, name->word, type);
        constant->value = steps == 0 ? base : arithmetic(p->unit, "+", base, whole_literal(p->unit, steps));
        constant->is_numbered = is_numbered;
        constant->span = span_from(p, name);
        if (!is_scoped) {
            bind(p->unit, outer, name->word, constant);
        }
        are_constant = are_constant && constant->value->is_constant;
        deepen(&type->depth, NULL, constant->value->is_known ? NULL : constant->value, NULL);
        *last = constant;
        last = &constant->next;
        type->count++;
        if (!take(p, ',')) {
            break;
        }
    }
    p->scope = outer;
    return leave(p, open) && are_constant;
}

Type *parse_enum(Parser *p, Specifiers *specifiers) {
    const Token *keyword = p->at++;
    const bool is_scoped = take(p, K_STRUCT);
    Attribute *attributes = NULL;
    parse_attributes(p, &attributes);
    Type *type = parse_tag(p, SHAPE_ENUM, keyword);
    if (type->shape != SHAPE_ENUM || type->is_defined) {
        return type;
    }
    Type *base = is_scoped ? number_type(p->unit, "int", TW_TYPE_SIGNED) : NULL;
    if (p->at->code == ':' && read_path(p, p->at + 1).symbol != NULL
            ? read_path(p, p->at + 1).symbol->role == ROLE_TYPE
            : p->at->code == ':' && p->at[1].code >= K_VOID && p->at[1].code <= K_ODD_NUMBER) {
        p->at++;
        base = parse_specifiers(p).type;
        base = base != NULL && base->bare->shape == SHAPE_NUMBER ? base : p->unit->unknown;
    }
    if (base != NULL && type->base == NULL) {
        type->base = base;
        deepen(&type->depth, base, NULL, NULL);
        type->is_sized = has_size(base);
    }
    if (p->at->code != '{' || p->failed) {
        return type;
    }
    type->is_defined = specifiers->defines_type = true;
    type->origin = keyword->origin;
    const bool is_understood = parse_constants(p, type, is_scoped);
    parse_attributes(p, &attributes);
    type->span = (Span){keyword, p->at, type->scope};
    if (type->base == NULL) {
        type->attributes = attributes;
        deepen(&type->depth, NULL, NULL, attributes);
        type->is_sized =
            is_understood && type->count > 0 && are_readable(attributes) && type->depth < MAX_DEPTH;
    }
    if (keyword->origin == ORIGIN_OWN) {
        *p->last_enum = NEW(p->arena, EnumLink);
        (*p->last_enum)->type = type;
        p->last_enum = &(*p->last_enum)->next;
    }
    return type;
}
