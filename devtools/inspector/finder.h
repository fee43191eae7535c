/* Finds the nodes whose paths have every word of a query, in any order and either case. A word of digits must
 * be a whole number in the path. Nothing inside a result is a result too. The work is spread over frames, and
 * state may change between them. */
#ifndef TW_INSPECTOR_FINDER_H
#define TW_INSPECTOR_FINDER_H

#include "inspector/paths.h"

enum { TW_MAX_FINDER_WORDS = 16, TW_MAX_FINDER_WORD = 64, TW_MAX_FINDER_DEPTH = 64, TW_MAX_RESULTS = 10000 };

/* A branch that is being looked through. */
typedef struct tw_finder_level {
    uint64_t cursor;
    size_t length;    /* Of its path. */
    uint32_t missing; /* A bit for each word that its path lacks. */
} tw_finder_level;

/* Zeroed, it has no query. */
typedef struct tw_finder {
    char words[TW_MAX_FINDER_WORDS][TW_MAX_FINDER_WORD];
    int word_count;
    tw_buffer exact;   /* The query itself, if it is a path. That is the first result. */
    tw_buffer results; /* Paths, each of which ends in a zero. */
    int count;

    tw_finder_level levels[TW_MAX_FINDER_DEPTH];
    int depth; /* Zero once it has ended. */
    tw_buffer path;
    bool is_refreshing; /* What it finds goes in `fresh`, which replaces the results at the end. */
    tw_buffer fresh;
    int fresh_count;
} tw_finder;

void tw_finder_start(tw_finder *finder, const tw_sim *sim, const char *query);
/* Starts again for a state that has changed, and keeps the old results meanwhile. */
void tw_finder_refresh(tw_finder *finder, const tw_sim *sim, const char *query);
/* Goes on until tw_os_now passes `deadline`. Returns whether the results have changed. */
bool tw_finder_step(tw_finder *finder, const tw_sim *sim, uint64_t deadline);
void tw_finder_free(tw_finder *finder);

/* Where the word at that index is in `text`, or NULL. */
const char *tw_finder_find_word(const tw_finder *finder, int word, const char *text);

static inline bool tw_finder_is_running(const tw_finder *finder) {
    return finder->depth > 0;
}

#endif
