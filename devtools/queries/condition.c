#include "queries/terms.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include <tickwell/memory.h>

#include "base/hash.h"

enum { LONGEST_PATH = TW_MAX_QUERY_TEXT + TW_MAX_WILDCARDS * TW_MAX_NODE_NAME };

/* A condition being worked out. */
typedef struct Trial {
    tw_condition *condition;
    const tw_sim *sim;
    /* The step that each wildcard stands for. An empty one stands for no item. */
    char items[TW_MAX_WILDCARDS][TW_MAX_NODE_NAME];
    uint64_t hash;
    uint32_t tried; /* Items. */
} Trial;

tw_condition *tw_condition_create(const tw_sim *sim, const char *text, tw_query_error *error) {
    const size_t length = strlen(text);
    if (length >= TW_MAX_QUERY_TEXT) {
        tw_blame(error, TW_MAX_QUERY_TEXT - 1, 1, "a condition can have at most %d bytes",
                 TW_MAX_QUERY_TEXT - 1);
        return NULL;
    }
    tw_condition *condition = tw_alloc(sizeof *condition);
    if (condition == NULL) {
        tw_blame(error, 0, 0, "not enough memory for the condition");
        return NULL;
    }
    memcpy(condition->text, text, length);
    if (!tw_condition_parse(condition, sim, error)) {
        tw_condition_destroy(condition);
        return NULL;
    }
    return condition;
}

void tw_condition_destroy(tw_condition *condition) {
    tw_free(condition, sizeof *condition);
}

bool tw_condition_is_path(const tw_condition *condition) {
    return condition->root->kind == TW_TERM_PATH;
}

bool tw_condition_has_given_up(const tw_condition *condition) {
    return condition->has_given_up;
}

static bool find(const Trial *trial, int at, int length, tw_node *node) {
    const tw_condition *condition = trial->condition;
    const char *text = condition->text + at;
    char path[LONGEST_PATH];
    size_t size = 0;
    int copied = 0;
    for (int i = 0; i < condition->wildcard_count; i++) {
        const tw_wildcard *wildcard = &condition->wildcards[i];
        if (wildcard->length <= length &&
            memcmp(condition->text + wildcard->at, text, (size_t)wildcard->length) == 0) {
            if (trial->items[i][0] == '\0') {
                return false;
            }
            size += (size_t)snprintf(path + size, sizeof path - size, "%.*s%s",
                                     wildcard->length - (int)strlen(TW_ANY_ITEM) - copied, text + copied,
                                     trial->items[i]);
            copied = wildcard->length;
        }
    }
    snprintf(path + size, sizeof path - size, "%.*s", length - copied, text + copied);
    return tw_node_find(trial->sim, path, node, NULL);
}

static tw_operand value_of_path(const Trial *trial, const tw_term *term) {
    tw_node node;
    tw_operand value = {TW_OPERAND_NUMBER};
    if (!find(trial, term->at, term->length, &node)) {
        return (tw_operand){TW_OPERAND_UNKNOWN};
    }
    if (node.group == TW_GROUP_NONE && tw_node_is_text(&node)) {
        return (tw_operand){TW_OPERAND_TEXT, .text = tw_node_text(trial->sim, &node)};
    }
    if (!tw_node_number(trial->sim, &node, &value.number)) {
        return (tw_operand){TW_OPERAND_OTHER};
    }
    value.is_single = node.type->kind == TW_TYPE_FLOAT && node.size == sizeof(float);
    value.is_whole = tw_type_is_whole(node.type);
    value.bits = value.is_whole ? (uint64_t)tw_read_whole(node.type, node.bytes) : 0;
    return value;
}

static double as_single(double number) {
    return fabs(number) <= FLT_MAX ? (double)(float)number : number;
}

static bool compare(tw_term_kind kind, tw_operand a, tw_operand b) {
    if (a.kind == TW_OPERAND_TEXT && b.kind == TW_OPERAND_TEXT && kind <= TW_TERM_UNEQUAL) {
        const bool same = a.text.size == b.text.size &&
                          (a.text.size == 0 || memcmp(a.text.bytes, b.text.bytes, a.text.size) == 0);
        return same == (kind == TW_TERM_EQUAL);
    }
    if (a.kind != TW_OPERAND_NUMBER || b.kind != TW_OPERAND_NUMBER) {
        return false;
    }
    const double x = b.is_single ? as_single(a.number) : a.number;
    const double y = a.is_single ? as_single(b.number) : b.number;
    const bool by_bits = x == y && a.is_whole && b.is_whole;
    const bool less = by_bits ? a.bits < b.bits : x < y;
    const bool greater = by_bits ? a.bits > b.bits : x > y;
    const bool equal = x == y && !less && !greater;
    switch (kind) {
    case TW_TERM_EQUAL:
        return equal;
    case TW_TERM_UNEQUAL:
        return !equal;
    case TW_TERM_LESS:
        return less;
    case TW_TERM_AT_MOST:
        return less || equal;
    case TW_TERM_GREATER:
        return greater;
    default:
        return greater || equal;
    }
}

static tw_operand calculate(tw_term_kind kind, tw_operand a, tw_operand b) {
    tw_operand result = {TW_OPERAND_NUMBER, .is_single = a.is_single || b.is_single};
    if (a.kind != TW_OPERAND_NUMBER || b.kind != TW_OPERAND_NUMBER ||
        (kind == TW_TERM_DIVIDE && b.number == 0)) {
        return (tw_operand){TW_OPERAND_UNKNOWN};
    }
    if (kind == TW_TERM_MINUS || kind == TW_TERM_ABS) {
        const bool turns = kind == TW_TERM_MINUS || a.number < 0;
        a.number = turns ? -a.number : a.number;
        a.bits = turns ? 0 - a.bits : a.bits;
        return a;
    }
    result.number = kind == TW_TERM_ADD        ? a.number + b.number
                    : kind == TW_TERM_SUBTRACT ? a.number - b.number
                    : kind == TW_TERM_MULTIPLY ? a.number * b.number
                                               : a.number / b.number;
    result.number = result.is_single ? as_single(result.number) : result.number;
    if (a.is_whole && b.is_whole && fabs(result.number) < 0x1p53) {
        result.is_whole = true;
        result.bits = (uint64_t)(int64_t)result.number;
        result.number = (double)(int64_t)result.number;
    }
    return result;
}

static tw_operand truth(bool holds) {
    return (tw_operand){TW_OPERAND_NUMBER, holds};
}

static bool is_true(tw_operand value) {
    return value.kind == TW_OPERAND_NUMBER && value.number != 0;
}

static tw_operand evaluate(Trial *trial, const tw_term *term);

/* With the items that its wildcards stand for now. */
static tw_operand evaluate_once(Trial *trial, const tw_term *term) {
    if (term->left == NULL) {
        return term->kind == TW_TERM_PATH ? value_of_path(trial, term) : term->value;
    }
    const tw_operand left = evaluate(trial, term->left);
    if (term->kind == TW_TERM_NOT) {
        /* Where there are no enemies, `!enemies[*].awake` holds for none. */
        return truth(!is_true(left) && (left.kind != TW_OPERAND_UNKNOWN || term->uses == 0));
    }
    if (term->kind >= TW_TERM_AND) {
        return truth(is_true(left) == (term->kind == TW_TERM_OR) ? is_true(left)
                                                                 : is_true(evaluate(trial, term->right)));
    }
    const tw_operand right = term->right != NULL ? evaluate(trial, term->right) : left;
    return term->kind >= TW_TERM_EQUAL ? truth(compare(term->kind, left, right))
                                       : calculate(term->kind, left, right);
}

/* Is called for each choice of items, until it returns true. */
typedef bool (*Visitor)(Trial *trial, const tw_term *term);

static bool try_items(Trial *trial, const tw_term *term, int wildcard, Visitor visit);

static bool try_children(Trial *trial, const tw_term *term, int wildcard, Visitor visit,
                         const tw_node *parent) {
    tw_node child;
    for (uint64_t cursor = 0; tw_node_next(trial->sim, parent, &cursor, &child);) {
        if (++trial->tried > TW_MAX_QUERY_ITEMS) {
            trial->condition->has_given_up = true;
            return true;
        }
        memcpy(trial->items[wildcard], child.name, sizeof child.name);
        if (child.group == TW_GROUP_CHUNK ? try_children(trial, term, wildcard, visit, &child)
                                          : try_items(trial, term, wildcard + 1, visit)) {
            return true;
        }
    }
    return false;
}

/* For that wildcard and the later ones that the term binds. */
static bool try_items(Trial *trial, const tw_term *term, int wildcard, Visitor visit) {
    while (wildcard < TW_MAX_WILDCARDS && (term->binds >> wildcard & 1) == 0) {
        wildcard++;
    }
    if (wildcard == TW_MAX_WILDCARDS) {
        return visit(trial, term);
    }
    const tw_wildcard *path = &trial->condition->wildcards[wildcard];
    tw_node parent;
    trial->items[wildcard][0] = '\0';
    if (find(trial, path->at, path->length - (int)strlen(TW_ANY_ITEM), &parent) &&
        try_children(trial, term, wildcard, visit, &parent)) {
        return true;
    }
    return trial->items[wildcard][0] == '\0' && try_items(trial, term, wildcard + 1, visit);
}

static bool holds_once(Trial *trial, const tw_term *term) {
    return is_true(evaluate_once(trial, term));
}

static tw_operand evaluate(Trial *trial, const tw_term *term) {
    return term->binds != 0 ? truth(try_items(trial, term, 0, holds_once)) : evaluate_once(trial, term);
}

bool tw_condition_holds(tw_condition *condition, const tw_sim *sim) {
    return is_true(evaluate(&(Trial){condition, sim}, condition->root));
}

static bool add_to_hash(Trial *trial, const tw_term *term) {
    tw_node node;
    if (find(trial, term->at, term->length, &node)) {
        const uint64_t hash = tw_node_hash(trial->sim, &node);
        trial->hash = tw_hash(&hash, sizeof hash, trial->hash);
        for (int i = 0; i < trial->condition->wildcard_count; i++) {
            trial->hash = tw_hash(trial->items[i], strlen(trial->items[i]), trial->hash);
        }
    }
    return false;
}

uint64_t tw_condition_hash(tw_condition *condition, const tw_sim *sim) {
    Trial trial = {condition, sim};
    try_items(&trial, condition->root, 0, add_to_hash);
    return trial.hash;
}
