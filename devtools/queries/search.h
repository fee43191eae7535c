/* Finds the previous or next tick at which a field changed, or at which a condition came true: the first tick
 * that shows the new value. It looks at every tick, in a scout, for as long each frame as it is given. */
#ifndef TW_QUERIES_SEARCH_H
#define TW_QUERIES_SEARCH_H

#include "queries/condition.h"
#include "timeline/rewinder.h"

typedef enum tw_search_state {
    TW_SEARCH_RUNNING,
    TW_SEARCH_FOUND,
    TW_SEARCH_NOT_FOUND,
    TW_SEARCH_CRASHED,  /* Nothing was found before the game crashed, in the tick after `tick`. */
    TW_SEARCH_TOO_WIDE, /* Its `[*]` stands for more than TW_MAX_QUERY_ITEMS. */
    TW_SEARCH_FAILED    /* Memory was short. */
} tw_search_state;

typedef struct tw_search_status {
    tw_search_state state;
    uint32_t tick;
    float progress; /* From zero to one. */
    /* The tick is from before a reload, and the present code does not lead to what was played. The inspector
     * does show a change there, but the old code may have made it a few ticks away. */
    bool is_approximate;
} tw_search_status;

typedef struct tw_search tw_search;

/* `text` is a condition; or unless `is_condition` it may be a path, for any change in what it names. The tick
 * `from` is never the answer. NULL if the text is wrong. It starts afresh by itself after an edit, a reload
 * or taking over. */
tw_search *tw_search_start(tw_rewinder *rewinder, const char *text, bool is_condition, uint32_t from,
                           bool backwards, tw_query_error *error);
/* Once a frame, until tw_os_now passes `deadline`. The caller seeks to what it finds. */
tw_search_status tw_search_work(tw_search *search, uint64_t deadline);
/* Also cancels it. NULL is ignored. */
void tw_search_destroy(tw_search *search);

#endif
