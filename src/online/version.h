/* Machines must run the same game. The maker describes its code, and each who joins compares. A file that
 * `update` reads is only known once it is read, so the host states the hash of each as it goes. */
#ifndef TW_ONLINE_VERSION_H
#define TW_ONLINE_VERSION_H

#include <tickwell/internal/description.h>

#include "base/index.h"
#include "net/wire.h"
#include "sim/sim.h"

/* `sources` may be NULL. A failure shows in the buffer's `failed`. */
void tw_version_write(tw_buffer *bytes, const tw_sim *sim, const tw_source_file *sources);
/* Reads what that wrote. False, with words that say what differs, unless it is this game. */
bool tw_version_matches(tw_reader *reader, const tw_sim *sim, const tw_source_file *sources, tw_error *words);

typedef struct tw_data_hash {
    uint64_t hash;
    tw_id id;
    uint32_t name; /* Its place among `names`, for one of this machine's. */
} tw_data_hash;

typedef struct tw_data_hashes {
    tw_buffer rows;
    tw_index by_id;
} tw_data_hashes;

/* Zeroed, nothing has been read. */
typedef struct tw_data_versions {
    tw_data_hashes own, stated;
    tw_buffer names;
    size_t next_to_state;
    tw_error difference; /* Empty until a file is found to differ. */
} tw_data_versions;

void tw_data_versions_free(tw_data_versions *data);
/* The first hash for a file is the one that counts, in both of these. */
void tw_data_note_own(tw_data_versions *data, const char *key, uint64_t hash);
void tw_data_note_stated(tw_data_versions *data, tw_id id, uint64_t hash);
/* For the host: the next of its files that the room has not been told of, or NULL. */
const tw_data_hash *tw_data_next_to_state(tw_data_versions *data);

#endif
