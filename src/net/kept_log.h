/* A room's log, as a relay keeps it. Only its end is in memory, so that a relay's memory does not grow with
 * the length of its matches. The rest is in an *archive*, one file that all rooms share. */
#ifndef TW_NET_KEPT_LOG_H
#define TW_NET_KEPT_LOG_H

#include <stdio.h>

#include "net/link.h"
#include "net/record.h"

typedef struct tw_log_archive {
    FILE *file; /* With none, all stays in memory. */
    uint64_t limit;
    uint64_t bytes; /* Of all its logs. */
    uint32_t block_count;
    tw_buffer free_blocks;
} tw_log_archive;

typedef struct tw_kept_log {
    tw_log_source source; /* Its size is how much may be sent so far. */
    tw_log_archive *archive;
    uint32_t limit, size;
    tw_buffer blocks; /* Where each of its first blocks is in the file. */
    tw_buffer tail;
    bool has_failed; /* It is full, or could not be kept. It then takes no more. */
} tw_kept_log;

void tw_kept_log_open(tw_kept_log *log, tw_log_archive *archive, uint32_t limit);
void tw_kept_log_close(tw_kept_log *log);
void tw_kept_log_add(tw_kept_log *log, tw_record record);

#endif
