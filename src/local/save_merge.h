/* Writes a run's save so that another copy of the game, running at the same time, loses nothing: only the
 * keys that this run has changed replace those on disk. */
#ifndef TW_LOCAL_SAVE_MERGE_H
#define TW_LOCAL_SAVE_MERGE_H

#include "base/buffer.h"

typedef struct tw_save_merger {
    const char *folder;
    uint32_t game_version;
    uint32_t capacity;
    tw_buffer known; /* This run's values, when it last read or wrote them. */
    uint32_t run;    /* Names the file in which it keeps what it had to write over. Zero until then. */
} tw_save_merger;

/* Hold the folder's lock meanwhile. */
bool tw_save_merge(tw_save_merger *merger, const uint8_t *values, uint32_t size, tw_error *error);

#endif
