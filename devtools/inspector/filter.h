/* Finds the nodes whose paths have every word of a query, in any order and either case. A word of digits must
 * be a whole number in the path. Nothing inside a result is a result too. The work is spread over frames, and
 * state may change between them. */
#ifndef TW_INSPECTOR_FILTER_H
#define TW_INSPECTOR_FILTER_H

#include "inspector/paths.h"

enum { TW_MAX_FILTER_WORDS = 16, TW_MAX_FILTER_WORD = 64, TW_MAX_FILTER_DEPTH = 64, TW_MAX_RESULTS = 10000 };

/* A branch that is being looked through. */
typedef struct tw_filter_level {
    uint64_t cursor;
    size_t length;    /* Of its path. */
    uint32_t missing; /* A bit for each word that its path lacks. */
} tw_filter_level;

/* Zeroed, it has no query. */
typedef struct tw_filter {
    char words[TW_MAX_FILTER_WORDS][TW_MAX_FILTER_WORD];
    int word_count;
    tw_buffer exact;   /* The query itself, if it is a path. That is the first result. */
    tw_buffer results; /* Paths, each of which ends in a zero. */
    int count;

    tw_filter_level levels[TW_MAX_FILTER_DEPTH];
    int depth; /* Zero once it has ended. */
    tw_buffer path;
    bool is_refreshing; /* What it finds goes in `fresh`, which replaces the results at the end. */
    tw_buffer fresh;
    int fresh_count;
} tw_filter;

void tw_filter_start(tw_filter *filter, const tw_sim *sim, const char *query);
/* Starts again for a state that has changed, and keeps the old results meanwhile. */
void tw_filter_refresh(tw_filter *filter, const tw_sim *sim, const char *query);
/* Goes on until tw_os_now passes `deadline`. Returns whether the results have changed. */
bool tw_filter_step(tw_filter *filter, const tw_sim *sim, uint64_t deadline);
void tw_filter_free(tw_filter *filter);

/* Where the word at that index is in `text`, or NULL. */
const char *tw_filter_find_word(const tw_filter *filter, int word, const char *text);

static inline bool tw_filter_is_running(const tw_filter *filter) {
    return filter->depth > 0;
}

#endif
