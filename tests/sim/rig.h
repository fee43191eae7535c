/* A simulation for each test, whose state starts with a trace of what its callbacks did. */
#ifndef SIM_RIG_H
#define SIM_RIG_H

#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum { TRACE_SIZE = 256 };

static tw_sim *sim;

static inline void note(tw_sim *noting, const char *what) {
    char *trace = tw_state(noting);
    size_t length = strlen(trace);
    snprintf(trace + length, TRACE_SIZE - length, "%s ", what);
}

static inline void step_and_expect(const char *trace) {
    memset(tw_state(sim), 0, TRACE_SIZE);
    tw_sim_step(sim);
    assert_string_equal(tw_state(sim), trace);
}

/* Each test file has its own. */
static const tw_game *game_under_test(void);

static int create(void **unused) {
    (void)unused;
    sim = tw_sim_create(game_under_test(), 5, NULL);
    return sim == NULL;
}

static int destroy(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    return 0;
}

#endif
