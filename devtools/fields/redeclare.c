/* Declares types again, so that the compiler lays them out as it did the originals. Each gets a typedef of
 * its own, and members go by number. No name can then clash, and the result is C whatever the source was. */
#include <string.h>

#include "table.h"

static void print_expr(Table *table, const Expr *expr, Text *out);

static const char *keep(Table *table, Text *text) {
    const char *kept = arena_copy(&table->arena, text_string(text), text->size);
    text_free(text);
    return kept;
}

static void print_list_length(Table *table, const Expr *run, Text *out) {
    text_add(out, "sizeof((char[]){");
    for (; run != NULL; run = run->right) {
        if (run->value > 0) {
            text_print(out, "[%s + %ld] = 0, ", print_constant(table, run->left), (long)run->value - 1);
        }
    }
    text_add(out, "})");
}

static void print_operation(Table *table, const Expr *expr, Text *out) {
    text_add(out, "(");
    if (expr->form == EXPR_CHOICE) {
        print_expr(table, expr->condition, out);
        text_add(out, " ? ");
    } else if (expr->form == EXPR_CAST) {
        text_print(out, "(%s)", declare_type(table, expr->type));
    } else if (expr->form == EXPR_UNARY) {
        text_print(out, "%s ", expr->word->text);
    }
    print_expr(table, expr->left, out);
    if (expr->right != NULL) {
        text_print(out, " %s ", expr->form == EXPR_CHOICE ? ":" : expr->word->text);
        print_expr(table, expr->right, out);
    }
    text_add(out, ")");
}

static void print_expr(Table *table, const Expr *expr, Text *out) {
    switch (expr->form) {
    case EXPR_LITERAL:
        text_add(out, expr->word->text);
        break;
    case EXPR_NAME:
        if (expr->symbol->role == ROLE_CONSTANT) {
            text_add(out, print_constant(table, expr->left));
        } else {
            print_expr(table, expr->left, out);
        }
        break;
    case EXPR_SIZEOF:
    case EXPR_ALIGNOF:
        text_print(out, "%s(%s)", expr->form == EXPR_SIZEOF ? "sizeof" : "_Alignof",
                   declare_type(table, expr->operand));
        break;
    case EXPR_OFFSETOF:
        text_print(out, "offsetof(%s, m%u)", declare_type(table, expr->operand),
                   (unsigned)expr->member->index);
        break;
    case EXPR_LIST_LENGTH:
        print_list_length(table, expr, out);
        break;
    default:
        print_operation(table, expr, out);
    }
}

/* What is not a plain number becomes an enum's constant, the one place where compilers fold anything they
 * can. */
const char *print_constant(Table *table, const Expr *expr) {
    if (expr->is_known) {
        return arena_print(&table->arena, expr->value < 0 ? "(%ld)" : "%ld", (long)expr->value);
    }
    const uint64_t key = mix(hash_expr(table->unit, expr), EXPR_NAME);
    char *name = map_get(&table->declared, key);
    if (name == NULL) {
        Text value = {0};
        print_expr(table, expr, &value);
        name = arena_print(&table->arena, "tw_k%u", (unsigned)table->declared_count++);
        text_print(&table->declarations, "enum { %s = %s };\n", name, value.bytes);
        map_set(&table->declared, key, name);
        text_free(&value);
    }
    return name;
}

static const char *print_attributes(Table *table, const Attribute *attribute) {
    Text out = {0};
    for (; attribute != NULL; attribute = attribute->next) {
        const char *argument = attribute->mode != NULL       ? attribute->mode->text
                               : attribute->argument != NULL ? print_constant(table, attribute->argument)
                                                             : NULL;
        if (argument == NULL) {
            text_print(&out, "__attribute__((%s)) ", attribute->name);
        } else if (strcmp(attribute->name, "aligned") == 0) {
            text_print(&out, "TW_FIELD_ALIGNED(%s) ", argument);
        } else {
            text_print(&out, "__attribute__((%s(%s))) ", attribute->name, argument);
        }
    }
    return keep(table, &out);
}

static void print_record(Table *table, const Type *record, Text *out) {
    text_print(out, "%s %s{\n", record->kind == TW_TYPE_UNION ? "union" : "struct",
               print_attributes(table, record->attributes));
    for (const Member *member = record->members; member != NULL; member = member->next) {
        text_print(out, "    %s", print_attributes(table, member->attributes));
        text_add(out, declare_type(table, member->type));
        /* A bit-field with no name is aligned in a way of its own. */
        if (member->name != NULL || member->width == NULL) {
            text_print(out, " m%u", (unsigned)member->index);
        }
        if (member->width != NULL) {
            text_print(out, " : %s", print_constant(table, member->width));
        }
        text_add(out, ";\n");
    }
    text_add(out, "}");
}

static void print_enum(Table *table, const Type *type, const char *name, Text *out) {
    text_print(out, "enum %s{", print_attributes(table, type->attributes));
    unsigned index = 0;
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        text_print(out, "%s %s_%u = %s", index > 0 ? "," : "", name, index,
                   print_constant(table, constant->value));
        index++;
    }
    text_add(out, " }");
}

static const char *spell_number(Table *table, const Word *name) {
    static const char *const spellings[][2] = {
        {"bool", "_Bool"}, {"char16_t", "uint_least16_t"}, {"char32_t", "uint_least32_t"}};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        if (word_is(name, spellings[i][0])) {
            return spellings[i][1];
        }
    }
    return arena_copy(&table->arena, name->text, strlen(name->text));
}

/* What follows `typedef`. */
static void print_definition(Table *table, Type *type, const char *name, Text *out) {
    if (type->shape == SHAPE_RECORD) {
        print_record(table, type, out);
    } else if (type->shape == SHAPE_ENUM) {
        print_enum(table, type, name, out);
    } else if (type->shape == SHAPE_POINTER) {
        text_add(out, "void *");
    } else if (type->shape == SHAPE_NUMBER) {
        text_add(out, spell_number(table, type->name));
    } else {
        text_add(out, type->shape == SHAPE_WRAPPED && type->attributes == NULL ? "_Atomic " : "");
        text_add(out, print_attributes(table, type->attributes));
        text_add(out, declare_type(table, type->base));
    }
    text_print(out, " %s", name);
    if (type->shape == SHAPE_ARRAY) {
        text_print(out, "[%s]", type->length != NULL ? print_constant(table, type->length) : "");
    }
}

const char *declare_type(Table *table, Type *type) {
    while ((type->shape == SHAPE_ALIAS && type->attributes == NULL) ||
           (type->shape == SHAPE_ENUM && type->base != NULL)) {
        type = type->base;
    }
    const uint64_t key = hash_type(table->unit, type);
    char *name = map_get(&table->declared, key);
    if (name != NULL) {
        return name;
    }
    name = arena_print(&table->arena, "tw_t%u", (unsigned)table->declared_count++);
    map_set(&table->declared, key, name);
    /* It goes out last, after all that it needs. */
    Text definition = {0};
    print_definition(table, type, name, &definition);
    if (type->packing != 0) {
        text_print(&table->declarations, "#pragma pack(push, %d)\ntypedef %s;\n#pragma pack(pop)\n",
                   type->packing, definition.bytes);
    } else {
        text_print(&table->declarations, "typedef %s;\n", definition.bytes);
    }
    text_free(&definition);
    return name;
}
