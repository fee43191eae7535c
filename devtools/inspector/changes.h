/* Says which of the rows that show have just changed. While the game plays, a row glows for a moment when its
 * hash differs from the one it last had. While it is paused, a scout makes the state of the tick before, so
 * the marks are exactly what the last tick changed, however the playhead got there. */
#ifndef TW_INSPECTOR_CHANGES_H
#define TW_INSPECTOR_CHANGES_H

#include "inspector/tree.h"
#include "queries/scout.h"

enum { TW_REMEMBERED_ROWS = 256 };

typedef struct tw_row_history {
    uint64_t id, hash;
    uint64_t revision;             /* Of the state that it was last looked at in. */
    uint64_t frame;                /* In which it last showed. */
    uint64_t changed_at, rests_to; /* By tw_os_now. */
    bool is_exact, differs;        /* It was compared with the tick before, and how that came out. */
} tw_row_history;

/* Zeroed, it has seen nothing. */
typedef struct tw_changes {
    tw_row_history rows[TW_REMEMBERED_ROWS];
    uint64_t revision, frame;
    uint64_t spent; /* On hashing, in this frame. */
    bool is_paused;
    tw_scout scout;
    tw_scouting before; /* How far it has got towards the tick before. */
} tw_changes;

/* Once a frame. `revision` is never zero, and changes whenever state does. */
void tw_changes_follow(tw_changes *changes, tw_rewinder *rewinder, uint64_t revision, bool is_paused);
/* From zero to one. `node` is the one at the row's path. */
float tw_changes_glow(tw_changes *changes, const tw_sim *sim, const tw_row *row, const char *path,
                      const tw_node *node);
/* The state of the tick before the playhead. NULL unless the game is paused and the scout has got there. */
const tw_sim *tw_changes_before(const tw_changes *changes);
/* Frees the scout, and leaves it zeroed. */
void tw_changes_forget(tw_changes *changes);

#endif
