/* Delta debugging: it tries the input without ever smaller stretches of its parts, and then with ever fewer
 * of its idle ticks, and keeps each try that ends in the same crash. Tries run several at once, but the first
 * that works is the one kept, so the result does not depend on the number of cores. */
#ifndef TW_TOOLS_SHRINK_SEARCH_H
#define TW_TOOLS_SHRINK_SEARCH_H

#include "replays.h"

typedef struct tw_shrink_search {
    tw_replayer *replayer;
    const tw_game_account *game;
    const tw_ending *crash;
    uint64_t deadline; /* By tw_os_now. */

    tw_input_list best;
    tw_heap best_heap; /* The caller frees it. */
    int tries;
    bool is_cut_short; /* By the deadline, or by Ctrl+C. */
} tw_shrink_search;

/* Makes that list the best, without what comes after its ending. */
void tw_shrink_search_keep(tw_shrink_search *search, const tw_input_list *list, const tw_ending *ending);
/* False only if a file can't be written. It shows its progress on standard error. */
bool tw_shrink_search_run(tw_shrink_search *search, tw_error *error);

#endif
