/* A tick's requests to read and write the player's files, and the messages that answer them. */
#ifndef TW_SIM_USER_FILES_H
#define TW_SIM_USER_FILES_H

#include <tickwell/files.h>

#include "sim/sim.h"

typedef struct tw_user_file_request {
    const char *path;
    bool write;
    bool refused; /* The contents were too large to take, and there has been a warning. */
    tw_bytes contents;
} tw_user_file_request;

/* Walks the last tick's requests in order, from a `cursor` of zero. False after the last. */
bool tw_sim_next_user_file(const tw_sim *sim, size_t *cursor, tw_user_file_request *request);
/* Queues the answer to a request to read; `contents` has NULL bytes if there is no file. */
bool tw_sim_send_user_file(tw_sim *sim, const char *path, tw_bytes contents);

#endif
