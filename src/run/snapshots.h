/* Snapshots of a run, in one allocation. When it is full, those whose loss lengthens a seek
 * least are dropped: they stay dense about the newest, and spread evenly over the rest of the run. */
#ifndef TW_RUN_SNAPSHOTS_H
#define TW_RUN_SNAPSHOTS_H

#include "base/buffer.h"

enum { TW_MAX_SNAPSHOTS = 2048, TW_SNAPSHOT_PINS = 2 };

/* As a budget: it grows, and drops none for room. Its user must keep them few. */
enum { TW_KEEP_EVERY_SNAPSHOT = 0 };

typedef struct tw_stored_snapshot {
    uint64_t hash; /* Of its state. */
    uint32_t tick;
    uint32_t size;
    uint32_t first_page;
} tw_stored_snapshot;

typedef struct tw_snapshots {
    tw_stored_snapshot items[TW_MAX_SNAPSHOTS]; /* By tick. */
    int count;
    /* Ticks whose snapshots are never dropped for room. Nor are the first and the last. */
    uint32_t pins[TW_SNAPSHOT_PINS];

    struct tw_snapshot_page *pages;
    uint32_t page_count, pages_in_use;
    uint32_t pages_touched; /* The rest have never been written, so the system need not provide them. */
    uint32_t first_free;

    size_t budget;
    tw_buffer scratch; /* For its user, to put one together or take one apart in. */
} tw_snapshots;

/* Takes `budget` bytes, or more if the few that are never dropped need it at `usual` bytes each. It grows
 * only when they need more. NULL if memory is short. */
tw_snapshots *tw_snapshots_create(size_t budget, size_t usual);
void tw_snapshots_destroy(tw_snapshots *snapshots);

/* Replaces any of the same tick. NULL if there is no room for it even so. */
const tw_stored_snapshot *tw_snapshots_put(tw_snapshots *snapshots, uint32_t tick, uint64_t hash,
                                           const uint8_t *bytes, size_t size);
/* The latest at or before `tick`, or NULL. Valid until the next change. */
const tw_stored_snapshot *tw_snapshots_find(const tw_snapshots *snapshots, uint32_t tick);
/* Replaces the buffer's contents. */
bool tw_snapshots_read(const tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, tw_buffer *bytes);
void tw_snapshots_drop_after(tw_snapshots *snapshots, uint32_t tick);
void tw_snapshots_drop_before(tw_snapshots *snapshots, uint32_t tick);

size_t tw_snapshots_bytes(const tw_snapshots *snapshots);
size_t tw_snapshots_capacity(const tw_snapshots *snapshots);

#endif
