/* Turns a unit's types into the table's rows. */
#include <string.h>

#include "table.h"

static const char *copy_word(Table *table, const Word *word) {
    return word != NULL ? arena_copy(&table->arena, word->text, strlen(word->text)) : "";
}

Place place_of(Table *table, const Token *token) {
    if (!table->has_places || token->origin != ORIGIN_OWN) {
        return (Place){0};
    }
    return (Place){arena_copy(&table->arena, token->file, strlen(token->file)), token->line};
}

Row *add_row(Table *table, uint64_t id, const Row *model) {
    Row *row = map_get(&table->rows, id);
    if (row == NULL) {
        row = NEW(&table->arena, Row);
        *row = *model;
        row->id = id;
        row->next = table->last_row;
        table->last_row = row;
        map_set(&table->rows, id, row);
    }
    return row;
}

bool is_open(const Row *row) {
    const Row *last = row->kind == TW_TYPE_STRUCT && row->count > 0 ? row->fields[row->count - 1].row : row;
    return last != NULL && last->kind == TW_TYPE_ARRAY && last->length == NULL;
}

Row *closed_row(Table *table, Row *row) {
    if (row->kind != TW_TYPE_STRUCT || !is_open(row)) {
        return row;
    }
    Row closed = *row;
    closed.count--;
    return add_row(table, mix(row->id, TW_TYPE_STRUCT), &closed);
}

Row *array_row(Table *table, Row *item, const char *length) {
    item = closed_row(table, item);
    const Row array = {.name = "",
                       .kind = TW_TYPE_ARRAY,
                       .size = length != NULL ? arena_print(&table->arena, "(%s) * (%s)", length, item->size)
                                              : "0",
                       .length = length,
                       .item = item};
    return add_row(table, mix(item->id, length != NULL ? hash_string(length) : 0), &array);
}

static const char *offset_of(Table *table, const char *record, const Member *member) {
    return arena_print(&table->arena, "offsetof(%s, m%u)", record, (unsigned)member->index);
}

/* C has no offset for a bit-field, so a run of them is all that lies between the members around it. Returns
 * its last. */
static const Member *add_bit_fields(Table *table, Row *row, const Member *first, const Member *before) {
    const char *record = declare_type(table, first->owner);
    const bool is_union = first->owner->kind == TW_TYPE_UNION;
    const Member *named = first;
    const Member *last = first;
    uint64_t hash = 0;
    for (const Member *member = first; member != NULL && member->width != NULL; member = member->next) {
        hash = mix(hash, hash_member(table->unit, member));
        named = named->name == NULL ? member : named;
        last = member;
    }
    if (named->name == NULL) {
        return last;
    }
    const char *start = before == NULL || is_union ? "0"
                                                   : arena_print(&table->arena, "(%s + sizeof(%s))",
                                                                 offset_of(table, record, before),
                                                                 declare_type(table, before->type));
    const char *end = last->next == NULL || is_union ? row->size : offset_of(table, record, last->next);
    const Row run = {
        .name = "bit-fields", .size = arena_print(&table->arena, "%s - %s", end, start), .source_hash = hash};
    row->fields[row->count++] =
        (Field){copy_word(table, named->name), start, add_row(table, mix(row->id, first->index), &run),
                place_of(table, named->token), 0,     false};
    return last;
}

static void add_fields(Table *table, Row *row, Type *record) {
    const char *name = declare_type(table, record);
    row->fields = arena_take(&table->arena, record->count * sizeof(Field));
    const Member *before = NULL;
    for (const Member *member = record->members; member != NULL; member = member->next) {
        if (member->width != NULL) {
            member = add_bit_fields(table, row, member, before);
            continue;
        }
        before = member;
        Row *type = closed_row(table, row_of(table, member->type));
        /* An array of length zero that is not at the end only marks a place. */
        if (!is_open(type) || (member->next == NULL && record->kind == TW_TYPE_STRUCT)) {
            row->fields[row->count++] =
                (Field){copy_word(table, member->name), offset_of(table, name, member), type,
                        place_of(table, member->token), member_key(table, member),      false};
        }
    }
}

static void add_constants(Table *table, Row *row, const Type *type) {
    Text text = {0};
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        text_print(&text, "    {\"%s\", (int64_t)%s},\n", constant->name->text,
                   print_constant(table, constant->value));
    }
    row->constants = arena_copy(&table->arena, text_string(&text), text.size);
    row->count = type->count;
    text_free(&text);
}

static bool has_constants(const Type *type) {
    bool are_constant = true;
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        are_constant = are_constant && constant->value->is_constant;
    }
    return are_constant && type->count > 0;
}

static tw_type_kind kind_of(const Type *type) {
    switch (has_size(type) ? type->bare->shape : SHAPE_UNKNOWN) {
    case SHAPE_NUMBER:
    case SHAPE_RECORD:
        return type->bare->kind;
    case SHAPE_POINTER:
        return TW_TYPE_POINTER;
    case SHAPE_ARRAY:
        return TW_TYPE_ARRAY;
    case SHAPE_ENUM:
        return has_constants(type->bare) ? TW_TYPE_ENUM
               : type->bare->count == 0  ? type->bare->base->bare->kind
                                         : TW_TYPE_OPAQUE;
    case SHAPE_WRAPPED:
        /* Older C libraries make their whole numbers with a mode. */
        return type->bare->attributes != NULL && type->bare->attributes->mode != NULL &&
                       type->bare->attributes->mode->text[strspn(type->bare->attributes->mode->text, "_")] !=
                           'V'
                   ? type->bare->base->bare->kind
                   : TW_TYPE_OPAQUE;
    default:
        return TW_TYPE_OPAQUE;
    }
}

/* The name, among a number's typedefs, that makes it differ between targets or runs; or NULL. */
static const char *find_varying_name(const Type *type) {
    static const char *const fixed[] = {"int64_t",      "uint64_t",      "int_least64_t", "uint_least64_t",
                                        "int_fast64_t", "uint_fast64_t", "intmax_t",      "uintmax_t",
                                        "int32_t",      "uint32_t"};
    static const char *const varying[] = {
        "size_t",        "ssize_t",     "ptrdiff_t", "intptr_t",      "uintptr_t",     "wchar_t",
        "wint_t",        "time_t",      "clock_t",   "int_fast16_t",  "uint_fast16_t", "int_fast32_t",
        "uint_fast32_t", "long double", "long",      "unsigned long", "tw_sheet"};
    for (; type != NULL && type->shape != SHAPE_ARRAY && type->shape != SHAPE_POINTER; type = type->base) {
        for (size_t i = 0; i < COUNT(fixed); i++) {
            if (word_is(type->name, fixed[i])) {
                return NULL;
            }
        }
        for (size_t i = 0; i < COUNT(varying); i++) {
            if (word_is(type->name, varying[i])) {
                return varying[i];
            }
        }
    }
    return NULL;
}

static void fill_array(Table *table, Row *row, const Type *array) {
    const bool is_fixed = array->length != NULL && !(array->length->is_known && array->length->value == 0);
    Type *key = is_fixed ? enum_of_length(array->length) : NULL;
    row->length = is_fixed ? print_constant(table, array->length) : NULL;
    row->key = key != NULL ? row_of(table, key) : NULL;
    row->item = closed_row(table, row_of(table, array->base));
}

static void fill_row(Table *table, Row *row, Type *type) {
    Type *bare = type->bare;
    if (row->kind == TW_TYPE_OPAQUE) {
        row->source_hash = hash_type(table->unit, type);
    } else if (row->kind == TW_TYPE_ARRAY) {
        fill_array(table, row, bare);
    } else if (row->kind == TW_TYPE_ENUM) {
        add_constants(table, row, bare);
    } else if (is_container(row->form)) {
        const Member *second = bare->members->next;
        row->key = second->next != NULL ? closed_row(table, row_of(table, second->type->base)) : NULL;
        row->item =
            closed_row(table, row_of(table, (second->next != NULL ? second->next : second)->type->base));
    } else if (bare->shape == SHAPE_RECORD) {
        add_fields(table, row, bare);
    }
}

Row *row_of(Table *table, Type *type) {
    /* A struct or an enum is one type under all its names, while a number keeps the name that it was given.
     */
    const tw_type_form form = form_of(type);
    const bool is_tagged = type->bare->shape == SHAPE_RECORD || type->bare->shape == SHAPE_ENUM;
    type = is_tagged && type->is_sized && type->bare->name != NULL && form == form_of(type->bare) ? type->bare
                                                                                                  : type;
    const uint64_t id = identify(table->unit, type);
    Row *row = map_get(&table->rows, id);
    if (row != NULL) {
        return row;
    }
    Row model = {.name = copy_word(table, type->name), .size = "0"};
    model.kind = table->depth < 2 * MAX_DEPTH ? kind_of(type) : TW_TYPE_OPAQUE;
    model.form = model.kind != TW_TYPE_OPAQUE ? form : TW_FORM_PLAIN;
    model.varies = table->has_places ? find_varying_name(type) : NULL;
    model.can_be_offset = word_is(type->bare->name, "int") || word_is(type->bare->name, "unsigned int");
    if (has_size(type) && !is_flexible(type)) {
        model.size = arena_print(&table->arena, "sizeof(%s)", declare_type(table, type));
    }
    /* It is listed before it is filled, since a container in it may hold more of the same. */
    row = add_row(table, id, &model);
    table->depth++;
    fill_row(table, row, type);
    table->depth--;
    return row;
}
