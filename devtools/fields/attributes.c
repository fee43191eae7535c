/* Reads attributes in all their spellings, and keeps those that bear on layout. */
#include <string.h>

#include "parser.h"

/* With or without underscores around it. */
static bool is_spelled(const char *text, const char *name) {
    const size_t length = strlen(name);
    return strcmp(text, name) == 0 || (strncmp(text, "__", 2) == 0 && strncmp(text + 2, name, length) == 0 &&
                                       strcmp(text + 2 + length, "__") == 0);
}

/* One with no name changes layout in a way that can't be repeated. */
static Attribute *add_attribute(Parser *p, Attribute **attributes, const char *name) {
    Attribute *attribute = NEW(p->arena, Attribute);
    *attribute = (Attribute){.next = *attributes, .name = name};
    *attributes = attribute;
    return attribute;
}

static void parse_argument(Parser *p, Attribute *attribute) {
    const Token *open = enter(p);
    if (strcmp(attribute->name, "mode") == 0 && p->at->code == T_NAME) {
        attribute->mode = p->at++->word;
    } else {
        attribute->argument = starts_type(p, p->at) ? measure_expr(p->unit, EXPR_ALIGNOF, parse_type_name(p))
                                                    : parse_assignment(p);
    }
    if (!leave(p, open)) {
        attribute->name = NULL;
    }
}

static void parse_attribute_list(Parser *p, Attribute **attributes) {
    static const char *const kept[] = {"aligned",   "packed",     "mode",           "vector_size",
                                       "ms_struct", "gcc_struct", "ext_vector_type"};
    static const char *const unreadable[] = {"no_unique_address", "scalar_storage_order", "randomize_layout",
                                             "neon_vector_type", "copy"};
    const Token *open = enter(p);
    while (!ends_group(p->at)) {
        const char *text = word_is(p->at->word, "align") ? "aligned" : p->at->word->text;
        const bool is_name = p->at->code == T_NAME;
        skip(p);
        for (size_t i = 0; is_name && i < COUNT(kept); i++) {
            Attribute *attribute = is_spelled(text, kept[i]) ? add_attribute(p, attributes, kept[i]) : NULL;
            if (attribute != NULL && p->at->code == '(') {
                parse_argument(p, attribute);
            }
        }
        for (size_t i = 0; is_name && i < COUNT(unreadable); i++) {
            if (is_spelled(text, unreadable[i])) {
                add_attribute(p, attributes, NULL);
            }
        }
    }
    leave(p, open);
}

bool starts_attribute(const Token *token) {
    const int code = token->code;
    return code == '[' ? token[1].code == '['
                       : (code == K_ATTRIBUTE || code == K_DECLSPEC || code == K_ALIGNAS || code == K_ASM) &&
                             token[1].code == '(';
}

void parse_attributes(Parser *p, Attribute **attributes) {
    while (!p->failed && starts_attribute(p->at)) {
        const int code = p->at->code;
        p->at += code != '[';
        if (code == K_ALIGNAS) {
            Attribute *attribute = add_attribute(p, attributes, "aligned");
            parse_argument(p, attribute);
            if (attribute->argument->is_known && attribute->argument->value == 0) {
                *attributes = attribute->next;
            }
        } else if (code == K_DECLSPEC) {
            parse_attribute_list(p, attributes);
        } else {
            const Token *open = enter(p);
            if (code != K_ASM && p->at->code == open->code) {
                parse_attribute_list(p, attributes);
            }
            leave(p, open);
        }
    }
}

Type *apply_type_attributes(Parser *p, Type *type, Attribute **attributes) {
    /* The list's tail is shared by all the declarators of a declaration, so it is copied. */
    const Attribute *given = *attributes;
    for (*attributes = NULL; given != NULL; given = given->next) {
        Attribute *copy = NEW(p->arena, Attribute);
        *copy = *given;
        if (given->name == NULL || (given->mode == NULL && strstr(given->name, "vector") == NULL)) {
            copy->next = *attributes;
            *attributes = copy;
            continue;
        }
        copy->next = NULL;
        type = new_type(p->unit, SHAPE_WRAPPED, type);
        type->attributes = copy;
        deepen(&type->depth, type->base, NULL, copy);
        type->is_sized = type->base->bare->shape == SHAPE_NUMBER && has_size(type->base) &&
                         are_readable(copy) && type->depth < MAX_DEPTH;
    }
    return type;
}
