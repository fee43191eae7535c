/* Makes expressions, and works out which are constants. A value is only worked out while it stays in the
 * range of an int, where every target agrees. The rest is left to the compiler. */
#include <stdlib.h>
#include <string.h>

#include "syntax.h"

/* Constants that name each other twice over would otherwise take exponential time to print. */
enum { MAX_WEIGHT = 4096 };

Expr *new_expr(Unit *unit, Form form, Type *type) {
    Expr *expr = NEW(&unit->arena, Expr);
    expr->form = form;
    expr->type = type != NULL ? type : unit->unknown;
    expr->weight = 1;
    return expr;
}

static void know(Expr *expr, int64_t value) {
    expr->is_known = expr->is_constant && value <= INT32_MAX && value >= (expr->is_unsigned ? 0 : -INT32_MAX);
    expr->value = expr->is_known ? value : 0;
}

static void add_part(Expr *expr, const Expr *part) {
    deepen(&expr->depth, NULL, part, NULL);
    expr->weight = expr->weight + part->weight < MAX_WEIGHT ? expr->weight + part->weight : MAX_WEIGHT;
    expr->is_constant =
        expr->is_constant && part->is_constant && expr->depth < MAX_DEPTH && expr->weight < MAX_WEIGHT;
    expr->is_unsigned = expr->is_unsigned || part->is_unsigned;
}

static const Word *word_of(Unit *unit, const char *text) {
    return intern(&unit->tokens, &unit->arena, text, strlen(text));
}

Expr *whole_literal(Unit *unit, int64_t value) {
    Expr *expr = new_expr(unit, EXPR_LITERAL, number_type(unit, "int", TW_TYPE_SIGNED));
    expr->word = word_of(unit, arena_print(&unit->arena, "%ld", (long)value));
    expr->is_constant = true;
    know(expr, value);
    return expr;
}

static Expr *read_number(Unit *unit, const char *source) {
    char *text = arena_take(&unit->arena, strlen(source) + 1);
    for (char *to = text; *source != '\0'; source++) {
        if (*source != '\'') {
            *to++ = *source;
        }
    }
    Expr *expr = new_expr(unit, EXPR_LITERAL, NULL);
    expr->word = word_of(unit, text);
    char *suffix;
    const bool is_binary = text[0] == '0' && (text[1] | 32) == 'b';
    const unsigned long long value = strtoull(is_binary ? text + 2 : text, &suffix, is_binary ? 2 : 0);
    if (strlen(suffix) <= 3 && strspn(suffix, "uUlL") == strlen(suffix)) {
        expr->is_constant = true;
        expr->is_unsigned = strpbrk(suffix, "uU") != NULL;
        know(expr, value <= INT32_MAX ? (int64_t)value : INT64_MAX);
        if (expr->is_known && *suffix == '\0') {
            expr->type = number_type(unit, "int", TW_TYPE_SIGNED);
        }
        return expr;
    }
    (void)strtod(text, &suffix);
    const bool is_float = (*suffix | 32) == 'f' && suffix[1] == '\0';
    if (strpbrk(text, ".eEpP") != NULL && (is_float || *suffix == '\0')) {
        expr->is_constant = true;
        expr->type = number_type(unit, is_float ? "float" : "double", TW_TYPE_FLOAT);
    }
    return expr;
}

Expr *read_literal(Unit *unit, const Token *token) {
    const char *text = token->word->text;
    if (token->code == T_NUMBER) {
        return read_number(unit, text);
    }
    if (token->code == K_TRUTH) {
        Expr *truth = whole_literal(unit, text[0] == 't');
        truth->type = number_type(unit, "bool", TW_TYPE_BOOL);
        return truth;
    }
    Expr *character = new_expr(unit, EXPR_LITERAL, NULL);
    character->word = token->word;
    character->is_constant = text[0] == '\'' && text[1] != '\'';
    if (strlen(text) == 3 && (unsigned char)text[1] < 0x80) {
        know(character, text[1]);
    }
    return character;
}

Expr *name_expr(Unit *unit, Symbol *symbol) {
    Type *type =
        symbol->type != NULL && symbol->type->bare->is_reference ? symbol->type->bare->base : symbol->type;
    Expr *expr = new_expr(unit, symbol->role == ROLE_MEMBER ? EXPR_MEMBER : EXPR_NAME, type);
    expr->symbol = symbol;
    expr->member = symbol->member;
    if (symbol->value != NULL && (symbol->role == ROLE_CONSTANT || symbol->is_const)) {
        const Expr *value =
            symbol->role == ROLE_CONSTANT ? symbol->value : cast_expr(unit, expr->type, symbol->value);
        expr->left = (Expr *)value;
        expr->is_constant = true;
        if (symbol->role != ROLE_CONSTANT || !value->is_known) {
            add_part(expr, value);
        }
        if (value->is_known) {
            know(expr, value->value);
        }
    }
    return expr;
}

Expr *unary_expr(Unit *unit, const Word *sign, Expr *operand) {
    Expr *expr = new_expr(unit, EXPR_UNARY, NULL);
    expr->word = sign;
    expr->left = operand;
    expr->is_constant = sign->code == '+' || sign->code == '-' || sign->code == '~' || sign->code == '!';
    add_part(expr, operand);
    const int64_t value = operand->value;
    if (operand->is_known) {
        know(expr, sign->code == '-'   ? -value
                   : sign->code == '~' ? ~value
                   : sign->code == '!' ? !value
                                       : value);
    }
    if (sign->code == '*' && pointee(operand->type) != NULL) {
        expr->type = pointee(operand->type);
    } else if (sign->code == '&') {
        expr->type = new_type(unit, SHAPE_POINTER, operand->type);
    } else if (sign->code == T_STEP) {
        expr->type = operand->type;
    }
    return expr;
}

/* Out of range if it has no value. */
static int64_t evaluate(int code, int64_t a, int64_t b) {
    const bool can_shift = a >= 0 && b >= 0 && b < 31;
    switch (code) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b != 0 ? a / b : INT64_MAX;
    case '%':
        return b != 0 ? a % b : INT64_MAX;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '<':
        return a < b;
    case '>':
        return a > b;
    case T_AT_MOST:
        return a <= b;
    case T_AT_LEAST:
        return a >= b;
    case T_EQUAL:
        return a == b;
    case T_UNEQUAL:
        return a != b;
    case T_AND:
        return a && b;
    case T_OR:
        return a || b;
    case T_SHIFT_LEFT:
        return can_shift ? a << b : INT64_MAX;
    case T_SHIFT_RIGHT:
        return can_shift ? a >> b : INT64_MAX;
    default:
        return INT64_MAX;
    }
}

/* `sizeof table / sizeof table[0]` needs no size, so it works whatever the table holds. */
static Expr *count_of_array(Unit *unit, Expr *whole, Expr *part) {
    if (whole->form != EXPR_SIZEOF || part->form != EXPR_SIZEOF) {
        return NULL;
    }
    const Type *array = whole->operand->bare;
    if (array->shape != SHAPE_ARRAY || array->length == NULL || array->base->bare != part->operand->bare) {
        return NULL;
    }
    whole->is_claimed = part->is_claimed = true;
    return cast_expr(unit, whole->type, array->length);
}

Expr *binary_expr(Unit *unit, const Word *sign, Expr *left, Expr *right) {
    Expr *expr = sign->code == '/' ? count_of_array(unit, left, right) : NULL;
    if (expr != NULL) {
        return expr;
    }
    expr = new_expr(unit, EXPR_BINARY, NULL);
    expr->word = sign;
    expr->left = left;
    expr->right = right;
    expr->is_constant = !((sign->code == '/' || sign->code == '%') && right->is_known && right->value == 0);
    add_part(expr, left);
    add_part(expr, right);
    if (left->is_known && right->is_known && !(expr->is_unsigned && (left->value < 0 || right->value < 0))) {
        know(expr, evaluate(sign->code, left->value, right->value));
    }
    Type *left_target = pointee(left->type);
    Type *right_target = pointee(right->type);
    if ((sign->code == '+' || sign->code == '-') && (left_target == NULL) != (right_target == NULL)) {
        expr->type = new_type(unit, SHAPE_POINTER, left_target != NULL ? left_target : right_target);
    }
    return expr;
}

Expr *arithmetic(Unit *unit, const char *sign, Expr *left, Expr *right) {
    Word *word = NEW(&unit->arena, Word);
    *word = (Word){sign, hash_string(sign), (uint8_t)sign[0]};
    return binary_expr(unit, word, left, right);
}

Expr *choice_expr(Unit *unit, Expr *condition, Expr *left, Expr *right) {
    Expr *expr = new_expr(unit, EXPR_CHOICE, NULL);
    expr->condition = condition;
    expr->left = left;
    expr->right = right;
    expr->is_constant = true;
    add_part(expr, condition);
    add_part(expr, left);
    add_part(expr, right);
    if (condition->is_known && left->is_known && right->is_known) {
        know(expr, condition->value != 0 ? left->value : right->value);
    }
    Type *target = pointee(left->type);
    if (target == NULL || target->bare->shape == SHAPE_VOID) {
        target = pointee(right->type) != NULL ? pointee(right->type) : target;
    }
    if (target != NULL) {
        expr->type = new_type(unit, SHAPE_POINTER, target);
    } else if (left->type->bare == right->type->bare && left->type->bare->shape != SHAPE_NUMBER) {
        expr->type = left->type;
    }
    return expr;
}

Expr *cast_expr(Unit *unit, Type *type, Expr *operand) {
    Expr *expr = new_expr(unit, EXPR_CAST, type);
    const Type *number =
        type->bare->shape == SHAPE_ENUM && type->bare->base != NULL ? type->bare->base->bare : type->bare;
    expr->left = operand;
    expr->is_constant = has_size(type) && (number->shape == SHAPE_NUMBER || number->shape == SHAPE_ENUM);
    deepen(&expr->depth, type, NULL, NULL);
    add_part(expr, operand);
    expr->is_unsigned = number->kind != TW_TYPE_SIGNED;
    if (operand->is_known && is_whole(number)) {
        const char *name = number->name->text;
        const bool is_wide = strstr(name, "long") != NULL || word_is(number->name, "int") ||
                             word_is(number->name, "unsigned int") || word_is(number->name, "size_t");
        if (is_wide || (operand->value >= 0 && operand->value <= INT8_MAX)) {
            know(expr, operand->value);
        }
    }
    return expr;
}

Expr *measure_expr(Unit *unit, Form form, Type *operand) {
    Expr *expr = new_expr(unit, form, number_type(unit, "size_t", TW_TYPE_UNSIGNED));
    expr->operand = operand->bare->is_reference ? operand->bare->base : operand;
    deepen(&expr->depth, expr->operand, NULL, NULL);
    expr->is_constant = has_size(expr->operand) && !is_flexible(expr->operand) && expr->depth < MAX_DEPTH;
    expr->is_unsigned = true;
    return expr;
}

Expr *without_casts(Expr *expr) {
    while (expr->form == EXPR_CAST) {
        expr = expr->left;
    }
    return expr;
}

uint64_t flow_in(const Expr *expr) {
    expr = expr->form == EXPR_CALL ? expr->left : expr;
    for (int depth = 0; expr->form == EXPR_INDEX && depth < MAX_DEPTH; depth++) {
        expr = expr->left;
    }
    return expr->form == EXPR_NAME ? expr->symbol->flow : 0;
}
