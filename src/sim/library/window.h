/* The one address at which every simulation's library heap is used; see heap.h. */
#ifndef TW_SIM_LIBRARY_WINDOW_H
#define TW_SIM_LIBRARY_WINDOW_H

#include "sim/library/allocator.h"

/* How a heap starts. */
typedef struct tw_library_header {
    tw_allocator allocator;
    struct tw_library_named_root *roots;
    /* That of the code which last had the heap. Each reload gives it another address. */
    void (*after_reload)(tw_sim *sim);
} tw_library_header;

/* That simulation's heap, made if it has none. Unless one of its callbacks that may write is running, it is a
 * copy that will be thrown away. NULL, after a warning, if memory is short or `call` was made on the wrong
 * thread. */
tw_library_header *tw_window_open_for(tw_sim *sim, const char *call);
/* For the heap that it last returned: this before the heap grows, and the next after each change. */
tw_may_grow tw_window_may_grow;
void tw_window_note_size(void);

#endif
