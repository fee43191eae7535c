/* A simulation's library heap, as the engine sees it; <tickwell/library.h> is the game's side.
 *
 * The heap holds real pointers, so every simulation's must be used at one address, the process's *window*.
 * One is *resident* there at a time, and the bytes of the others are *parked*. They are TW_TABLE_LIBRARY of a
 * snapshot, which therefore means nothing to another process unless that table is empty. */
#ifndef TW_SIM_LIBRARY_HEAP_H
#define TW_SIM_LIBRARY_HEAP_H

#include <tickwell/asset.h>

#include "base/buffer.h"

typedef struct tw_library_heap {
    tw_buffer parked; /* While it is resident, only the size counts, and there is room for that many. */
    const uint8_t *resident; /* The window, or NULL. */
    bool is_in_window;       /* The window holds this heap, or a copy of it for reading. */
    tw_sim *outer;           /* Whose callback is running this one's. */
} tw_library_heap;

/* Whether it has a heap. Its state is then not whole without it, so a slot can't hold that state. */
bool tw_library_is_used(const tw_sim *sim);
/* Gives `heir` a copy of the heap of `old`, in place of its own. False, with no change, if memory is short.
 */
bool tw_library_inherit(tw_sim *heir, const tw_sim *old);
/* They last until any simulation next ticks, draws or loads. */
tw_bytes tw_library_bytes(const tw_sim *sim);

/* Around the callbacks whose changes to the heap last. These nest. */
void tw_library_enter(tw_sim *sim);
void tw_library_leave(tw_sim *sim);
/* After a jump out of the game's code, which left none of them. */
void tw_library_leave_all(void);
/* Around `draw`. */
void tw_library_begin_drawing(tw_sim *sim);
void tw_library_end_drawing(void);
/* Before other bytes take the place of those that are parked. */
void tw_library_move_out(tw_sim *sim);
void tw_library_close(tw_sim *sim);

/* For whoever reloads code, in this order: the old code's hook, a call before any of the new runs, and its
 * hook. */
void tw_sim_before_reload(tw_sim *sim);
void tw_note_reload(void);
void tw_sim_after_reload(tw_sim *sim);

#endif
