/* The functions that `update` must not call. */
#ifndef TW_TOOLS_CHECK_CALLS_H
#define TW_TOOLS_CHECK_CALLS_H

typedef struct tw_banned_call {
    const char *names; /* With spaces between. One that ends in a star also has forms for floats and longs. */
    const char *fault; /* Follows "which". */
    const char *fix;
} tw_banned_call;

/* NULL if the function is harmless, or unknown. */
const tw_banned_call *tw_find_banned_call(const char *name);

#endif
