/* The arguments of `tickwell check`. */
#ifndef TW_TOOLS_CHECK_REQUEST_H
#define TW_TOOLS_CHECK_REQUEST_H

#include "target.h"

typedef struct tw_check_request {
    const char *folder;    /* NULL if none was named. */
    const char *desync[2]; /* The two files to compare, or NULL. */
    bool targets[TW_TARGET_COUNT];
    bool targets_chosen; /* If not, one that lacks its tools is skipped. */
    uint64_t runs, ticks, seed, patience;
} tw_check_request;

/* False for a wrong call. */
bool tw_check_request_parse(tw_check_request *request, int count, char **arguments, tw_error *error);

#endif
