/* Where a simulation's kept bytes lie; see internal/kept.h. Snapshots hold them, but the hash of state needs
 * only the names. */
#ifndef TW_DATA_KEPT_H
#define TW_DATA_KEPT_H

#include <tickwell/internal/kept.h>

#include "base/index.h"
#include "base/region.h"

typedef struct tw_keeper {
    tw_region entries;
    tw_index index;
    /* These three are NULL until tw_keep_more is first called. */
    struct tw_drafts *drafts;
    void (*settle_drafts)(struct tw_keeper *keeper);
    void (*free_drafts)(struct tw_keeper *keeper);
} tw_keeper;

bool tw_keeper_open(tw_keeper *keeper);
void tw_keeper_close(tw_keeper *keeper);

tw_kept tw_kept_named(uint64_t hash);
tw_kept tw_keeper_keep(tw_keeper *keeper, const void *bytes, size_t size);
/* Keeps what tw_keep_more has named. */
void tw_keeper_settle(tw_keeper *keeper);

/* tw_keep in two halves, for bytes that are written in place: room for at most `size`, or NULL after a
 * warning; and then how many were written. Nothing else may be kept between them. */
void *tw_keeper_begin(tw_keeper *keeper, size_t size);
tw_kept tw_keeper_end(tw_keeper *keeper, void *bytes, size_t size);

/* Calls `visit` once with each of the kept things that `holder` names. */
void tw_keeper_visit_named(tw_keeper *keeper, tw_bytes holder, void (*visit)(void *user, tw_bytes kept),
                           void *user);

/* A collection spares what each holder names, and then sweeps, which moves the bytes. */
void tw_keeper_spare(tw_keeper *keeper, tw_bytes holder);
/* The same as a tw_cell_visitor, for a grid. */
bool tw_keeper_spare_cells(void *keeper, tw_bytes cells);
void tw_keeper_sweep(tw_keeper *keeper);

/* For snapshots. The first makes room for the bytes of `entries`, and fails if they are not such bytes. */
bool tw_keeper_prepare_load(tw_keeper *keeper, tw_bytes entries);
void tw_keeper_load(tw_keeper *keeper, tw_bytes entries);

#endif
