/* What this folder's files share. callers.c is in every program, and the rest only in one that uses them. */
#ifndef TW_SIM_LIBRARY_PRIVATE_H
#define TW_SIM_LIBRARY_PRIVATE_H

#include "sim/private.h"

/* Whom the allocator works for on this thread. */
typedef struct tw_library_callers {
    tw_sim *writer; /* The innermost that is between tw_library_enter and tw_library_leave. */
    tw_sim *reader; /* The one being drawn, or else the last to be asked for a root between its ticks. */
    bool is_drawing;
} tw_library_callers;

extern _Thread_local tw_library_callers tw_library_caller;

typedef struct tw_library_window_calls {
    /* Makes its heap resident, and runs `after_reload` if other code has left it. */
    void (*move_in)(tw_sim *sim);
    /* Records that the resident heap knows this simulation's code. */
    void (*stamp)(tw_sim *sim);
    /* Forgets what the window has to do with it. */
    void (*move_out)(tw_sim *sim);
} tw_library_window_calls;

/* NULL until the window is opened. */
extern const tw_library_window_calls *tw_library_window;

/* How many times the game's code has been reloaded. */
unsigned tw_reload_count(void);

#endif
