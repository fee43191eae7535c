/* Works out the type of some bytes from the expression that gives their size. */
#include "table.h"

enum { MAX_PARTS = 16 };

/* The terms of a sum, or the factors of a product. */
typedef struct Parts {
    Expr *items[MAX_PARTS];
    int count, visits;
} Parts;

/* A term with one sizeof or offsetof among its factors. */
typedef struct Term {
    Expr *measure;
    Type *type;
    bool is_multiplied;
} Term;

static bool split(Expr *expr, int code, Parts *parts) {
    expr = settle(expr);
    if (++parts->visits > MAX_PARTS) {
        return false;
    }
    if (expr->form == EXPR_BINARY && expr->word->code == code) {
        return split(expr->left, code, parts) && split(expr->right, code, parts);
    }
    parts->items[parts->count++] = expr;
    return true;
}

/* Returns how many of its factors measure a type. */
static int read_term(Expr *expr, Term *term) {
    Parts factors = {0};
    int count = 0;
    if (!split(expr, '*', &factors)) {
        return 2;
    }
    for (int i = 0; i < factors.count; i++) {
        Expr *factor = factors.items[i];
        if (factor->form == EXPR_SIZEOF || factor->form == EXPR_OFFSETOF) {
            *term = (Term){factor, factor->operand, factors.count > 1};
            count++;
        }
    }
    /* An array whose length varies is a product too. */
    while (count == 1 && term->type->bare->shape == SHAPE_ARRAY && !has_size(term->type) &&
           (term->type->bare->length == NULL || !term->type->bare->length->is_constant)) {
        term->type = pointee(term->type);
        term->is_multiplied = true;
    }
    return count;
}

static Row *repeated(Table *table, Row *item, const char *size) {
    return array_row(table, item,
                     size != NULL ? arena_print(&table->arena, "TW_FIELD_COUNT(%s, %s)", size, item->size)
                                  : NULL);
}

/* A struct that ends in an open array, with a length for it. */
static Row *filled_struct(Table *table, Row *open, const char *size) {
    if (size == NULL) {
        return open;
    }
    Row filled = *open;
    filled.size = size;
    filled.fields = arena_take(&table->arena, open->count * sizeof(Field));
    for (uint32_t i = 0; i < open->count; i++) {
        filled.fields[i] = open->fields[i];
    }
    Field *last = &filled.fields[open->count - 1];
    last->row = repeated(table, last->row->item, arena_print(&table->arena, "%s - %s", size, last->offset));
    return add_row(table, mix(open->id, hash_string(size)), &filled);
}

static Row *head_and_items(Table *table, Row *head, Row *item, const char *size) {
    Row pair = {.name = "", .kind = TW_TYPE_STRUCT, .size = head->size, .count = 2};
    pair.fields = arena_take(&table->arena, 2 * sizeof(Field));
    pair.fields[0] = (Field){.name = "head", .offset = "0", .row = head};
    pair.fields[1] = (Field){.name = "items", .offset = head->size, .row = array_row(table, item, NULL)};
    return filled_struct(table, add_row(table, mix(mix(head->id, item->id), '+'), &pair), size);
}

static const char *constant_size(Table *table, Expr *size) {
    size = settle(size);
    return size->is_constant ? print_constant(table, size) : NULL;
}

/* Of `n * sizeof(T)`, where n may be an enum's count. */
static Row *row_of_product(Table *table, Expr *size, const Term *term) {
    Row *row = repeated(table, row_of(table, term->type), constant_size(table, size));
    size = settle(size);
    Type *key = NULL;
    if (size->form == EXPR_BINARY && row->length != NULL &&
        (settle(size->left) == term->measure || settle(size->right) == term->measure)) {
        key = enum_of_length(settle(size->left) == term->measure ? size->right : size->left);
    }
    if (key == NULL || term->type == NULL || key == term->type->bare) {
        return row;
    }
    Row keyed = *row;
    keyed.key = row_of(table, key);
    return add_row(table, mix(row->id, keyed.key->id), &keyed);
}

Row *row_of_size(Table *table, Expr *size) {
    Parts terms = {0};
    Term head = {0};
    Term items = {0};
    if (!split(size, '+', &terms)) {
        return NULL;
    }
    for (int i = 0; i < terms.count; i++) {
        Term term = {0};
        const int measures = read_term(terms.items[i], &term);
        Term *part = term.is_multiplied ? &items : &head;
        if (measures > 1 || (measures == 1 && (part->measure != NULL || term.type == table->unit->unknown))) {
            return NULL;
        }
        *part = measures == 1 ? term : *part;
    }
    const int measured = (head.measure != NULL) + (items.measure != NULL);
    Row *first = head.measure != NULL ? row_of(table, head.type) : NULL;
    Row *row = NULL;
    if (first != NULL && terms.count == 1 && head.measure->form == EXPR_SIZEOF) {
        row = closed_row(table, first);
    } else if (first != NULL && first->kind == TW_TYPE_STRUCT && is_open(first)) {
        row = filled_struct(table, first, constant_size(table, size));
    } else if (first == NULL && terms.count == 1 && measured == 1) {
        row = has_size(items.type) ? row_of_product(table, size, &items) : NULL;
    } else if (first != NULL && has_size(head.type) && head.measure->form == EXPR_SIZEOF &&
               (measured == 1 || (terms.count == 2 && has_size(items.type)))) {
        Type *item = measured == 2 ? items.type : number_type(table->unit, "unsigned char", TW_TYPE_UNSIGNED);
        row = head_and_items(table, first, row_of(table, item), constant_size(table, size));
    }
    if (row != NULL && head.measure != NULL) {
        head.measure->is_claimed = true;
    }
    if (row != NULL && items.measure != NULL) {
        items.measure->is_claimed = true;
    }
    return row;
}

void fill_with(Table *table, Root *root, Row *item) {
    if (item->kind == TW_TYPE_STRUCT && is_open(item)) {
        root->row = filled_struct(table, item, root->size);
        return;
    }
    item = is_open(item) ? item->item : item;
    root->row = repeated(table, item, root->size);
    if (root->size == NULL) {
        return;
    }
    /* Only the compiler knows whether that size is of one, of several, or of no whole number of them. */
    const Row bytes = {.name = "", .size = root->size, .source_hash = item->id};
    root->choices = (Choices){item, add_row(table, mix(item->id, ~hash_string(root->size)), &bytes)};
}

/* `*first` is the first that it finds. */
static bool measures_another(Expr *size, const Type **first, int *visits) {
    size = settle(size);
    if (size->form == EXPR_SIZEOF) {
        *first = *first != NULL ? *first : size->operand->bare;
        return *first != size->operand->bare;
    }
    return size->form == EXPR_BINARY && ++*visits < MAX_DEPTH &&
           (measures_another(size->left, first, visits) || measures_another(size->right, first, visits));
}

bool measures_several_types(Expr *size) {
    return measures_another(size, &(const Type *){NULL}, &(int){0});
}
