/* A game with one of each container and no code of its own. A test changes its state between steps. */
#ifndef CONTAINERS_RIG_H
#define CONTAINERS_RIG_H

#include "sim/rig.h"

typedef TW_VECTOR(int32_t) Numbers;

typedef struct Cell {
    int16_t x, y;
} Cell;

typedef struct Hero {
    int32_t health;
    tw_string name;
    Numbers scars;
} Hero;

typedef struct State {
    Numbers numbers, others;
    TW_VECTOR(Hero) heroes;
    TW_DICTIONARY(Cell, int32_t) cells, other_cells;
    TW_DICTIONARY(tw_string, Hero) by_name;
    TW_POOL(Hero, 4) pool;
    tw_string text, other_text;
    tw_ref ref;
} State;

_Static_assert(sizeof(Hero) == 24 && _Alignof(Hero) == 4, "the same on every target, with no padding");

static inline State *state_now(void) {
    return tw_state(sim);
}

static inline void step(int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(sim);
    }
}

static inline void add_range(Numbers *numbers, int first, int end) {
    for (int i = first; i < end; i++) {
        *tw_vector_add(sim, numbers) = i;
    }
}

static inline const char *printed(const Numbers *numbers) {
    static char text[512];
    int length = 0;
    text[0] = '\0';
    TW_VECTOR_EACH (const int32_t, number, sim, numbers) {
        length += snprintf(text + length, sizeof text - (size_t)length, length > 0 ? " %d" : "%d", *number);
    }
    return text;
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, create, destroy)

#endif
