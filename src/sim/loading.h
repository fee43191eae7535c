/* What a simulation asks to have loaded or written, and the messages that answer it. */
#ifndef TW_SIM_LOADING_H
#define TW_SIM_LOADING_H

#include <tickwell/files.h>

#include "sim/sim.h"

/* The scene whose assets state wants in memory, or NULL. */
const tw_scene *tw_sim_preload(const tw_sim *sim);
/* Queues the message that they are. */
bool tw_sim_send_preloaded(tw_sim *sim);

typedef struct tw_user_file_request {
    const char *path;
    bool write;
    tw_bytes contents;
} tw_user_file_request;

/* Walks the last tick's requests in order, from a `cursor` of zero. False after the last. */
bool tw_sim_next_user_file(const tw_sim *sim, size_t *cursor, tw_user_file_request *request);
/* Queues the answer to a request to read; `contents` has NULL bytes if there is no file. */
bool tw_sim_send_user_file(tw_sim *sim, const char *path, tw_bytes contents);

#endif
