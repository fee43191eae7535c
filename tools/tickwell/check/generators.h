/* Which generator of random numbers an argument means, as far as the tokens of its function tell. Draws from
 * two generators may come in any order. */
#ifndef TW_TOOLS_CHECK_GENERATORS_H
#define TW_TOOLS_CHECK_GENERATORS_H

#include "functions.h"

typedef struct tw_generator {
    const tw_c_token *local; /* The declaration of the function's own variable that holds it, or NULL. */
    int parameter;           /* From 1, the parameter that points to what holds it, or zero. */
    const char *path;        /* The members that lead to it, such as ".boss.rng". Empty if none is known. */
} tw_generator;

/* What a pointer in `function` points to. */
tw_generator tw_generator_of(tw_heap *heap, const tw_function *function, tw_token_span pointer);
/* A callee's generator, as its caller knows it. */
tw_generator tw_generator_in_caller(tw_heap *heap, tw_generator generator, const tw_function *caller,
                                    tw_token_span arguments);
bool tw_generators_may_be_one(tw_generator a, tw_generator b);

#endif
