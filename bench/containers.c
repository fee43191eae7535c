/* `bench_containers` prints the table in docs/containers.md: the least processor time of several rounds. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

#include <tickwell/tickwell.h>

enum { MOST_ITEMS = 100000, ROUNDS = 20, TICKS_BETWEEN_COLLECTIONS = 256, STRIDE = 7919 };

typedef struct State {
    TW_VECTOR(int32_t) vector;
    TW_DICTIONARY(int32_t, int32_t) by_number;
    TW_DICTIONARY(tw_string, int32_t) by_text;
} State;

static char texts[MOST_ITEMS][16];
static volatile int32_t sink;

static void add(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        *tw_vector_add(sim, &state->vector) = i;
    }
}

static void at(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        sink = *tw_vector_at(sim, &state->vector, i);
    }
}

static void each(tw_sim *sim, State *state, int count) {
    TW_VECTOR_EACH (const int32_t, item, sim, &state->vector) {
        sink = *item + count;
    }
}

static void put_number(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        *tw_dictionary_put(sim, &state->by_number, i) = i;
    }
}

static void get_number(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        sink = *tw_dictionary_get(sim, &state->by_number, i * STRIDE % count);
    }
}

static void put_text(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        *tw_dictionary_put(sim, &state->by_text, texts[i]) = i;
    }
}

static void get_text(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < count; i++) {
        sink = *tw_dictionary_get(sim, &state->by_text, texts[i * STRIDE % count]);
    }
}

/* So many idle ticks have one collection among them. */
static void collect(tw_sim *sim, State *state, int count) {
    for (int i = 0; i < TICKS_BETWEEN_COLLECTIONS; i++) {
        tw_sim_step(sim);
    }
    sink = tw_vector_count(sim, &state->vector) + count;
}

static const struct {
    const char *name;
    void (*run)(tw_sim *sim, State *state, int count);
} rows[] = {{"add", add},           {"at", at},          {"each", each},
            {"put", put_number},    {"get", get_number}, {"put-text", put_text},
            {"get-text", get_text}, {"collect", collect}};

static bool measure(int count) {
    static const tw_game game = {.state_size = sizeof(State)};
    double least[TW_COUNT(rows)];
    for (int round = 0; round < ROUNDS; round++) {
        tw_sim *sim = tw_sim_create(&game, 1, NULL);
        if (sim == NULL) {
            return false;
        }
        for (int row = 0; row < TW_COUNT(rows); row++) {
            const double start = bench_cpu_seconds();
            rows[row].run(sim, tw_state(sim), count);
            least[row] = fmin(round > 0 ? least[row] : INFINITY, bench_cpu_seconds() - start);
            tw_sim_step(sim);
        }
        tw_sim_destroy(sim);
    }
    for (int row = 0; row < TW_COUNT(rows); row++) {
        printf("%s\t%d\t%.1f ns an item\n", rows[row].name, count, least[row] / count * 1e9);
    }
    return true;
}

int main(void) {
    for (int i = 0; i < MOST_ITEMS; i++) {
        snprintf(texts[i], sizeof texts[i], "item %d", i);
    }
    return measure(1000) && measure(MOST_ITEMS) ? 0 : 1;
}
