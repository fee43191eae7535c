/* Snapshots of a run. They share the pages and chunks that they have in common. When their budget is spent,
 * those that save the least time for their memory are dropped: they stay dense about the newest, and spread
 * over the rest of the run by how long its ticks take. */
#ifndef TW_RUN_SNAPSHOTS_H
#define TW_RUN_SNAPSHOTS_H

#include "run/pages.h"
#include "run/spacing.h"
#include "sim/snapshot.h"

enum { TW_MAX_SNAPSHOTS = 2048, TW_SNAPSHOT_PINS = 2 };

/* As a budget: it grows, and drops none for room. Its user must keep them few. */
enum { TW_KEEP_EVERY_SNAPSHOT = 0 };

typedef struct tw_stored_snapshot {
    uint64_t hash; /* Of its state. */
    uint32_t tick;
    uint32_t version; /* Its run's, when it was taken. */

    size_t size; /* Of its note and its plain bytes. */
    tw_page_list pages;
    tw_saved_grids *grids;
    size_t chunk_bytes; /* What its grids hold that those of the next snapshot do not. */

    float added_bytes;  /* The memory that taking it took. */
    float tick_seconds; /* What a tick takes on the way to it from the one before. */
} tw_stored_snapshot;

typedef struct tw_snapshots {
    tw_stored_snapshot items[TW_MAX_SNAPSHOTS]; /* By tick. */
    int count;
    /* Ticks whose snapshots are never dropped for room. Nor are the first and the last. */
    uint32_t pins[TW_SNAPSHOT_PINS];
    tw_spacing spacing; /* What its user has measured. */

    size_t budget;
    tw_pages pages;
    size_t chunk_bytes; /* Of all. They count against the budget, but the newest state's chunks don't. */
    tw_array page_hashes;
    tw_buffer scratch; /* Where one is put together to be loaded. */
} tw_snapshots;

/* Takes `budget` bytes, or more if the few that are never dropped need it at `usual` bytes each. The budget
 * grows only when they need more, or to twice the size of the state's grids. NULL if memory is short. */
tw_snapshots *tw_snapshots_create(size_t budget, size_t usual);
void tw_snapshots_destroy(tw_snapshots *snapshots);

/* Files the state under its tw_sim_steps, in the place of any of that tick, with a `note` of the caller's.
 * NULL, with that one kept, if memory is short. */
const tw_stored_snapshot *tw_snapshots_put(tw_snapshots *snapshots, const tw_sim *sim, uint32_t version,
                                           tw_bytes note);
/* The latest at or before `tick`, or NULL. Valid until the next change. */
const tw_stored_snapshot *tw_snapshots_find(const tw_snapshots *snapshots, uint32_t tick);
/* For both of these, `note_size` is what it was given. The second is as tw_sim_load_with_grids. */
void tw_snapshots_read_note(const tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, void *note,
                            size_t note_size);
bool tw_snapshots_load(tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, size_t note_size,
                       tw_sim *sim, tw_error *error);
void tw_snapshots_drop(tw_snapshots *snapshots, const tw_stored_snapshot *snapshot);
void tw_snapshots_drop_after(tw_snapshots *snapshots, uint32_t tick);
void tw_snapshots_drop_before(tw_snapshots *snapshots, uint32_t tick);

/* What counts against the budget, what that has grown to, and all the memory that is taken for them. */
size_t tw_snapshots_bytes(const tw_snapshots *snapshots);
size_t tw_snapshots_limit(const tw_snapshots *snapshots);
size_t tw_snapshots_memory(const tw_snapshots *snapshots);

#endif
