/* Tells an enum that lists things, whose values mean nothing but their names, from one that gives numbers
 * names. */
#include <ctype.h>
#include <string.h>

#include "table.h"

bool is_counting(const Type *type) {
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        if (!constant->is_numbered) {
            return true;
        }
    }
    return false;
}

/* As are `KIND_LAST = BAT` and `KIND_COUNT = BAT + 1`. */
static bool is_derived(const Symbol *constant) {
    Expr *value = without_casts(constant->value);
    if (value->form == EXPR_BINARY && (value->word->code == '+' || value->word->code == '-')) {
        value = without_casts(value->left);
    }
    return value->form == EXPR_NAME && value->symbol->type == constant->type;
}

static bool is_counted(const Symbol *constant) {
    return !constant->is_numbered ||
           (constant->next != NULL && !constant->next->is_numbered && !is_derived(constant));
}

static bool counts_plainly(const Type *type) {
    const Expr *previous = NULL;
    for (const Symbol *constant = type->constants; constant != NULL; constant = constant->next) {
        const Expr *value = constant->value;
        const bool is_none = constant == type->constants && value->value < 0;
        if (!value->is_known || !(is_counted(constant) || is_derived(constant) || is_none)) {
            return false;
        }
        if (is_counted(constant)) {
            if (previous != NULL ? value->value <= previous->value : value->value > 1) {
                return false;
            }
            previous = value;
        }
    }
    return previous != NULL && type->count > 1;
}

bool names_values(Type *type) {
    if (type->names_values == 0) {
        const bool may = type->shape == SHAPE_ENUM && type->origin != ORIGIN_SYSTEM && type->is_sized;
        type->names_values = may && counts_plainly(type) ? 1 : -1;
    }
    return type->names_values > 0;
}

static bool is_last(const Symbol *constant) {
    return constant->next == NULL || (constant->next->is_numbered && is_derived(constant->next));
}

/* Words are parted by underscores, or by a capital after a small letter. */
static bool has_word_for_amount(const char *name) {
    static const char *const amounts[] = {"count", "num",  "number", "n",   "max",
                                          "total", "size", "length", "len", "cnt"};
    while (*name != '\0') {
        char word[8] = "";
        size_t length = 0;
        do {
            word[length < sizeof word - 1 ? length : 0] = (char)tolower((unsigned char)name[length]);
            length++;
        } while (name[length] != '\0' && name[length] != '_' &&
                 !(isupper((unsigned char)name[length]) && islower((unsigned char)name[length - 1])));
        for (size_t i = 0; i < COUNT(amounts); i++) {
            if (length < sizeof word && strcmp(word, amounts[i]) == 0) {
                return true;
            }
        }
        name += length + (name[length] == '_');
    }
    return false;
}

bool is_listed(const Symbol *constant) {
    return is_counted(constant) &&
           !(is_last(constant) && (constant->is_bound || has_word_for_amount(constant->name->text)));
}

Type *enum_of_length(Expr *length) {
    length = settle(length);
    const bool adds_one = length->form == EXPR_BINARY && length->word->code == '+' &&
                          length->right->is_known && length->right->value == 1;
    const Expr *named = adds_one ? settle(length->left) : length;
    if (named->form != EXPR_NAME || named->symbol->role != ROLE_CONSTANT ||
        !names_values(named->symbol->type)) {
        return NULL;
    }
    const Symbol *constant = named->symbol;
    return is_last(constant) && !(adds_one && has_word_for_amount(constant->name->text)) ? constant->type
                                                                                         : NULL;
}
