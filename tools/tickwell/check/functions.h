/* A game's functions as tokens, from the preprocessed source that the reference build leaves beside each
 * object file. Macros are expanded there, so the tokens are what the compiler saw. */
#ifndef TW_TOOLS_CHECK_FUNCTIONS_H
#define TW_TOOLS_CHECK_FUNCTIONS_H

#include "common/c_tokens.h"
#include "objects.h"

/* The tokens from `first` up to `end`. */
typedef struct tw_token_span {
    const tw_c_token *first, *end;
} tw_token_span;

typedef struct tw_unit {
    const char *text;
    bool is_cpp;
} tw_unit;

typedef struct tw_function {
    const char *name;
    const tw_unit *unit;
    tw_token_span parameters, body; /* Without their brackets. */
} tw_function;

/* In order of name. */
typedef TW_GROWING(tw_function) tw_functions;

/* False if the compiler left no source for one of the objects. */
bool tw_functions_read(tw_functions *functions, tw_heap *heap, const char *const *objects, int count);
/* The index of the function that `name` means in `unit`, or minus one if it is not the game's. */
int tw_functions_find(const tw_functions *functions, const tw_unit *unit, const tw_c_token *name);

bool tw_token_is(const tw_c_token *token, const char *text);
/* `words` has spaces between. */
bool tw_token_is_any(const tw_c_token *token, const char *words);
bool tw_tokens_match(const tw_c_token *a, const tw_c_token *b);
bool tw_token_opens(const tw_c_token *token);
/* The token after this one, or for an opening bracket after its partner. */
const tw_c_token *tw_token_skip(const tw_c_token *token);
/* What is between an opening bracket and its partner. */
tw_token_span tw_token_inside(const tw_c_token *bracket);
/* The first of those words that is in no bracket, or the span's end. */
const tw_c_token *tw_span_find(tw_token_span span, const char *words);
tw_place tw_token_place(tw_heap *heap, const tw_unit *unit, const tw_c_token *token);

#endif
