/* After a desync each machine writes its state at the first tick that differed. `tickwell check --desync`
 * compares two such files, and names the field. */
#ifndef TW_ONLINE_EVIDENCE_H
#define TW_ONLINE_EVIDENCE_H

#include <tickwell/internal/description.h>

#include "run/run.h"

#define TW_EVIDENCE_MARK "TWDESYNC"

/* The bytes of tw_sim_save follow it. It is the same on every target. */
typedef struct tw_evidence_head {
    char mark[sizeof TW_EVIDENCE_MARK - 1];
    uint32_t state_version, state_size;
    uint32_t desync_tick;
    uint32_t tick; /* Of this state: later, if the desync's own was no longer kept. */
    uint64_t seed;
    uint64_t title, sources; /* Hashes. */
    uint64_t checksum;       /* The tw_hash of all that follows. */
} tw_evidence_head;

/* `sources` may be NULL. */
static inline uint64_t tw_hash_of_sources(const tw_source_file *sources) {
    uint64_t sum = 0;
    for (; sources != NULL && sources->path != NULL; sources++) {
        sum += sources->hash;
    }
    return sum;
}

/* Fills an empty buffer with such a file, from a run that predicts. */
bool tw_evidence_make(tw_game_run *run, const tw_source_file *sources, uint32_t desync_tick, tw_buffer *file,
                      tw_error *error);

#endif
