/* A condition as a tree of *terms*, for the files that read it, check it and work it out. */
#ifndef TW_QUERIES_TERMS_H
#define TW_QUERIES_TERMS_H

#include "queries/condition.h"
#include "sim/fields/node_parts.h"

#define TW_ANY_ITEM "[*]"

enum { TW_MAX_TERMS = TW_MAX_QUERY_TEXT, TW_MAX_WILDCARDS = 4 };

typedef enum tw_term_kind {
    TW_TERM_NUMBER,
    TW_TERM_TEXT,
    TW_TERM_PATH,
    TW_TERM_MINUS,
    TW_TERM_ABS,
    TW_TERM_ADD,
    TW_TERM_SUBTRACT,
    TW_TERM_MULTIPLY,
    TW_TERM_DIVIDE,
    /* The rest are true or false. */
    TW_TERM_EQUAL,
    TW_TERM_UNEQUAL,
    TW_TERM_LESS,
    TW_TERM_AT_MOST,
    TW_TERM_GREATER,
    TW_TERM_AT_LEAST,
    TW_TERM_NOT,
    TW_TERM_AND,
    TW_TERM_OR
} tw_term_kind;

typedef enum tw_operand_kind {
    TW_OPERAND_UNKNOWN, /* There is no such field; or before a tick is looked at, its type is not known. */
    TW_OPERAND_NUMBER,
    TW_OPERAND_TEXT,
    TW_OPERAND_OTHER /* A struct or an array. */
} tw_operand_kind;

typedef struct tw_operand {
    tw_operand_kind kind;
    double number;
    bool is_single; /* It is from a float, and so is compared as one: 0.1f is not the double 0.1. */
    bool is_whole;  /* Then `bits` tells apart what a double can't. */
    uint64_t bits;
    tw_bytes text;
} tw_operand;

typedef struct tw_term {
    tw_term_kind kind;
    int at, length; /* In the condition's text. */
    const struct tw_term *left, *right;
    tw_operand value; /* Of a constant. Others have only its kind. */
    unsigned binds;   /* A bit for each wildcard whose items are tried here. */
    unsigned uses;    /* And for each that is anywhere in it. */
} tw_term;

/* A path up to and with a `[*]`, in the condition's text. */
typedef struct tw_wildcard {
    int at, length;
} tw_wildcard;

struct tw_condition {
    char text[TW_MAX_QUERY_TEXT];
    char unquoted[TW_MAX_QUERY_TEXT]; /* Each constant text, where `text` has it in quotes. */
    tw_term terms[TW_MAX_TERMS];
    int term_count;
    tw_term *root;
    tw_wildcard wildcards[TW_MAX_WILDCARDS]; /* One that is inside another comes after it. */
    bool has_given_up;
    int wildcard_count;
};

/* Always false. */
bool tw_blame(tw_query_error *error, int at, int length, const char *format, ...) TW_PRINTF(4, 5);
/* Fills in the rest from its text. */
bool tw_condition_parse(tw_condition *condition, const tw_sim *sim, tw_query_error *error);

/* After the step of a path that starts there: a name, a `*`, or something in square brackets. NULL if there
 * is none, or it is not closed. */
const char *tw_path_step_end(const char *step);
/* After the text in quotes that starts there, or NULL. */
const char *tw_quoted_end(const char *quote);
/* Checks a path's names, and gives the term its kind of value. A lone name may be an enum's constant, and the
 * term then becomes a number. */
bool tw_term_resolve(const char *text, const tw_sim *sim, tw_term *term, tw_query_error *error);

#endif
