/* Keeps the block, the annex and the heap of a tick ago for tw_smooth. It has no memory until something is to
 * be drawn. Grids keep their own past. */
#ifndef TW_SIM_HISTORY_H
#define TW_SIM_HISTORY_H

#include "base/array.h"

typedef struct tw_history_part {
    tw_array previous;
    size_t size;                 /* What lies beyond this is new, and is not smoothed. */
    tw_array snapped;            /* A bit for each four bytes, in masks of 64. */
    size_t first_mask, end_mask; /* No bit is set outside these. */
    tw_array page_hashes;        /* Of `previous`, or zero where that is not known. */
    bool has_hashes;             /* Some are known. */
    bool is_current;             /* tw_sim_hash_before_tick has done the copying. */
} tw_history_part;

typedef struct tw_history {
    tw_history_part block, annex, heap;
    bool is_kept;
    bool suspended;
    bool snaps_all;
} tw_history;

void tw_history_begin_tick(tw_sim *sim);
void tw_history_end_tick(tw_sim *sim);
void tw_history_free(tw_sim *sim);

/* In the tick that is running. What is new counts as snapped. */
bool tw_history_is_snapped(const tw_history_part *part, size_t offset);
/* Nothing at all is smoothed across this tick. */
void tw_history_snap_all(tw_sim *sim);
/* Nor across what has happened so far. */
void tw_history_forget(tw_sim *sim);
/* For whoever moves bytes in the heap just before tw_history_begin_tick. */
void tw_history_outdate_heap(tw_sim *sim);
/* Bytes have moved within the heap during a tick, and are to be smoothed from what they were. */
void tw_history_move_in_heap(tw_sim *sim, uint32_t to, uint32_t from, uint32_t size);

#endif
