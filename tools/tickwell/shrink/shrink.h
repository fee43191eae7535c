#ifndef TW_TOOLS_SHRINK_SHRINK_H
#define TW_TOOLS_SHRINK_SHRINK_H

#include <tickwell/core.h>

typedef struct tw_shrink_request {
    const char *recording;
    const char *folder, *game; /* Either may be NULL. */
    uint64_t seconds, patience;
} tw_shrink_request;

/* Writes the shrunk recording, and prints its input. */
bool tw_shrink(const tw_shrink_request *request, tw_error *error);

#endif
