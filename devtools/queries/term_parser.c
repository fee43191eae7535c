/* Reads a condition by precedence climbing. Whatever fails returns NULL, having set the error. */
#include "queries/terms.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "base/text.h"

typedef struct Parser {
    tw_condition *condition;
    const tw_sim *sim;
    tw_query_error *error;
    int at;
} Parser;

/* The longer spellings come first. */
static const struct {
    const char *spelling;
    tw_term_kind kind;
    int rank;
} operators[] = {{"||", TW_TERM_OR, 1},      {"&&", TW_TERM_AND, 2},     {"==", TW_TERM_EQUAL, 3},
                 {"!=", TW_TERM_UNEQUAL, 3}, {"<=", TW_TERM_AT_MOST, 4}, {">=", TW_TERM_AT_LEAST, 4},
                 {"<", TW_TERM_LESS, 4},     {">", TW_TERM_GREATER, 4},  {"+", TW_TERM_ADD, 5},
                 {"-", TW_TERM_SUBTRACT, 5}, {"*", TW_TERM_MULTIPLY, 6}, {"/", TW_TERM_DIVIDE, 6}};

static const char *rest(Parser *parser) {
    while (isspace((unsigned char)parser->condition->text[parser->at])) {
        parser->at++;
    }
    return parser->condition->text + parser->at;
}

static bool take(Parser *parser, const char *spelling) {
    const bool found = tw_text_starts(rest(parser), spelling);
    parser->at += found ? (int)strlen(spelling) : 0;
    return found;
}

static tw_term *expected(Parser *parser, const char *what) {
    const char *found = rest(parser);
    if (found[0] == '=' && found[1] != '=') {
        tw_blame(parser->error, parser->at, 1, "to compare, write ==");
    } else {
        tw_blame(parser->error, parser->at, found[0] != '\0', "expected %s %s", what,
                 found[0] != '\0' ? "here" : "at the end");
    }
    return NULL;
}

/* From `at` to the parser's place. Each has a character of its own, so there is always room. */
static tw_term *add_term(Parser *parser, tw_term_kind kind, int at) {
    tw_term *term = &parser->condition->terms[parser->condition->term_count++];
    *term = (tw_term){kind, at, parser->at - at, .value.kind = TW_OPERAND_NUMBER};
    return term;
}

static bool check_operand(Parser *parser, const tw_term *operand, bool may_be_text) {
    const tw_operand_kind kind = operand->value.kind;
    return (kind != TW_OPERAND_OTHER && (kind != TW_OPERAND_TEXT || may_be_text)) ||
           tw_blame(parser->error, operand->at, operand->length, "%.*s is %s", operand->length,
                    parser->condition->text + operand->at,
                    kind == TW_OPERAND_TEXT ? "text, which only == and != take"
                                            : "no single value; name a part of it");
}

static tw_term *add_operation(Parser *parser, tw_term_kind kind, int at, const tw_term *left,
                              const tw_term *right) {
    const bool takes_text = kind == TW_TERM_EQUAL || kind == TW_TERM_UNEQUAL;
    if (!check_operand(parser, left, takes_text) ||
        (right != NULL && !check_operand(parser, right, takes_text))) {
        return NULL;
    }
    if (right != NULL && left->value.kind != right->value.kind && left->value.kind != TW_OPERAND_UNKNOWN &&
        right->value.kind != TW_OPERAND_UNKNOWN) {
        tw_blame(parser->error, right->at, right->length, "text can't be compared with a number");
        return NULL;
    }
    tw_term *term = add_term(parser, kind, at);
    term->left = left;
    term->right = right;
    term->uses = left->uses | (right != NULL ? right->uses : 0);
    return term;
}

static tw_term *read_number(Parser *parser) {
    const int at = parser->at;
    const char *start = rest(parser);
    const bool is_hex = tw_text_starts(start, "0x");
    size_t length = 1;
    while (isalnum((unsigned char)start[length]) || start[length] == '.' ||
           (!is_hex && (start[length] == '-' || start[length] == '+') && tolower(start[length - 1]) == 'e')) {
        length++;
    }
    parser->at += (int)length;
    tw_term *term = add_term(parser, TW_TERM_NUMBER, at);
    char digits[TW_MAX_QUERY_TEXT];
    snprintf(digits, sizeof digits, "%.*s", (int)length - (!is_hex && start[length - 1] == 'f'), start);
    char *end;
    errno = 0;
    term->value.bits = strtoull(digits, &end, is_hex ? 16 : 10);
    term->value.is_whole = *end == '\0' && errno == 0;
    term->value.number = (double)term->value.bits;
    if (!term->value.is_whole && !tw_text_to_number(digits, &term->value.number)) {
        tw_blame(parser->error, at, term->length, "%.*s is not a number", term->length, start);
        return NULL;
    }
    return term;
}

static tw_term *read_text(Parser *parser) {
    const int at = parser->at;
    const char *start = rest(parser);
    const char *end = tw_quoted_end(start);
    if (end == NULL) {
        tw_blame(parser->error, at, (int)strlen(start), "this text has no closing quote");
        return NULL;
    }
    parser->at += (int)(end - start);
    tw_term *term = add_term(parser, TW_TERM_TEXT, at);
    char *unquoted = parser->condition->unquoted + at;
    memcpy(unquoted, start, (size_t)term->length);
    tw_buffer text = {0};
    if (!tw_read_quoted(unquoted, &text)) {
        tw_blame(parser->error, at, term->length, "not enough memory");
    }
    term->value = (tw_operand){TW_OPERAND_TEXT,
                               .text = {memcpy(unquoted, tw_buffer_text(&text), text.size), text.size}};
    term = text.failed ? NULL : term;
    tw_buffer_free(&text);
    return term;
}

/* For the path from `at` to the parser's place. */
static bool use_wildcard(Parser *parser, int at, unsigned *uses) {
    tw_condition *condition = parser->condition;
    const int length = parser->at - at;
    int i = 0;
    while (i < condition->wildcard_count &&
           (condition->wildcards[i].length != length || memcmp(condition->text + condition->wildcards[i].at,
                                                               condition->text + at, (size_t)length) != 0)) {
        i++;
    }
    if (i == TW_MAX_WILDCARDS) {
        return tw_blame(parser->error, at, length, "a condition can use [*] on at most %d paths",
                        TW_MAX_WILDCARDS);
    }
    condition->wildcards[i] = (tw_wildcard){at, length};
    condition->wildcard_count += i == condition->wildcard_count;
    *uses |= 1U << i;
    return true;
}

static tw_term *read_path(Parser *parser) {
    const char *text = parser->condition->text;
    const int at = parser->at;
    unsigned uses = 0;
    do {
        parser->at += text[parser->at] == '.';
        const char *step = text + parser->at;
        const char *end = tw_path_step_end(step);
        if (end == NULL) {
            parser->at += *step == '[' ? (int)strlen(step) : 0;
            return expected(parser, *step == '[' ? "]" : "a field's name");
        }
        parser->at += (int)(end - step);
        if (tw_text_starts(step, TW_ANY_ITEM) && !use_wildcard(parser, at, &uses)) {
            return NULL;
        }
    } while (text[parser->at] == '.' || text[parser->at] == '[');
    tw_term *term = add_term(parser, TW_TERM_PATH, at);
    term->uses = uses;
    const bool is_true = tw_text_is_word(text + at, (size_t)term->length, "true");
    if (is_true || tw_text_is_word(text + at, (size_t)term->length, "false")) {
        term->kind = TW_TERM_NUMBER;
        term->value.number = is_true;
        return term;
    }
    term->value.kind = TW_OPERAND_UNKNOWN;
    return tw_term_resolve(text, parser->sim, term, parser->error) ? term : NULL;
}

static tw_term *read_expression(Parser *parser, int least_rank);

static tw_term *read_bracketed(Parser *parser) {
    tw_term *inside = read_expression(parser, 0);
    return inside == NULL || take(parser, ")") ? inside : expected(parser, ")");
}

static tw_term *read_operand(Parser *parser) {
    const char *start = rest(parser);
    const int at = parser->at;
    if (take(parser, "(")) {
        return read_bracketed(parser);
    }
    if (take(parser, "!") || take(parser, "-")) {
        const tw_term *operand = read_operand(parser);
        return operand != NULL
                   ? add_operation(parser, *start == '!' ? TW_TERM_NOT : TW_TERM_MINUS, at, operand, NULL)
                   : NULL;
    }
    if (take(parser, "abs") && take(parser, "(")) {
        const tw_term *operand = read_bracketed(parser);
        return operand != NULL ? add_operation(parser, TW_TERM_ABS, at, operand, NULL) : NULL;
    }
    parser->at = at;
    if (isdigit((unsigned char)start[*start == '.'])) {
        return read_number(parser);
    }
    if (*start == '"') {
        return read_text(parser);
    }
    return *start != '*' && *start != '[' && tw_path_step_end(start) != NULL
               ? read_path(parser)
               : expected(parser, "a field, a number or a text");
}

static tw_term *read_expression(Parser *parser, int least_rank) {
    tw_term *left = read_operand(parser);
    while (left != NULL) {
        int i = 0;
        while (i < TW_COUNT(operators) && !tw_text_starts(rest(parser), operators[i].spelling)) {
            i++;
        }
        if (i == TW_COUNT(operators) || operators[i].rank < least_rank) {
            break;
        }
        take(parser, operators[i].spelling);
        const tw_term *right = read_expression(parser, operators[i].rank + 1);
        left = right != NULL ? add_operation(parser, operators[i].kind, left->at, left, right) : NULL;
    }
    return left;
}

/* At the smallest truth that has all its uses, so that two sides of `||` cost their sum and not their
 * product. */
static void bind(tw_condition *condition, unsigned wildcard) {
    const tw_term *scope = condition->root;
    for (const tw_term *term = scope; term->left != NULL;) {
        const bool is_left = (term->left->uses & wildcard) != 0;
        if (is_left && term->right != NULL && (term->right->uses & wildcard) != 0) {
            break;
        }
        const bool wants_truth = term->kind == TW_TERM_AND || term->kind == TW_TERM_OR;
        term = is_left || term->right == NULL ? term->left : term->right;
        scope = wants_truth || term->kind >= TW_TERM_EQUAL ? term : scope;
    }
    condition->terms[scope - condition->terms].binds |= wildcard;
}

bool tw_condition_parse(tw_condition *condition, const tw_sim *sim, tw_query_error *error) {
    Parser parser = {condition, sim, error};
    condition->root = read_expression(&parser, 0);
    if (condition->root == NULL) {
        return false;
    }
    if (*rest(&parser) != '\0') {
        expected(&parser, "an operator");
        return false;
    }
    for (int i = 0; i < condition->wildcard_count; i++) {
        bind(condition, 1U << i);
    }
    return condition->root->kind == TW_TERM_PATH || check_operand(&parser, condition->root, false);
}
