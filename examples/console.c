/* A console program, with no window, renderer or sound: it reads a maze from its assets, steps a simulation
 * that floods it, and prints the shortest way out. */
#include <stdio.h>

#include <tickwell/tickwell.h>

enum { COLUMNS = 15, ROWS = 9, CELLS = COLUMNS * ROWS, WALL = -1 };

typedef struct {
    int32_t steps[CELLS]; /* From the entrance, counting from 1; zero where the water has yet to come. */
    int32_t way_out;      /* The first cell that it reached on the right. */
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_bytes file = tw_asset_bytes(sim, "mazes/1.maze");
    for (size_t i = 0, cell = 0; i < file.size && cell < CELLS; i++) {
        if (file.bytes[i] == '#' || file.bytes[i] == '.') {
            state->steps[cell++] = file.bytes[i] == '#' ? WALL : 0;
        }
    }
    state->steps[0] = file.bytes != NULL ? 1 : WALL;
}

/* A neighbour of `cell` that is that many steps in, or -1. */
static int neighbour_at(const State *state, int cell, int32_t steps) {
    const int around[] = {cell - COLUMNS, cell + COLUMNS, cell % COLUMNS > 0 ? cell - 1 : -1,
                          cell % COLUMNS < COLUMNS - 1 ? cell + 1 : -1};
    for (int i = 0; i < TW_COUNT(around); i++) {
        if (around[i] >= 0 && around[i] < CELLS && state->steps[around[i]] == steps) {
            return around[i];
        }
    }
    return -1;
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    int32_t front = (int32_t)tw_tick(sim) + 1;
    for (int cell = 0; cell < CELLS; cell++) {
        if (state->steps[cell] == 0 && neighbour_at(state, cell, front) >= 0) {
            state->steps[cell] = front + 1;
            state->way_out = cell % COLUMNS == COLUMNS - 1 ? cell : state->way_out;
        }
    }
}

static void print_way(const State *state) {
    bool on_way[CELLS] = {true};
    for (int cell = state->way_out; cell > 0; cell = neighbour_at(state, cell, state->steps[cell] - 1)) {
        on_way[cell] = true;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        fputs(state->steps[cell] == WALL ? "##" : on_way[cell] ? "()" : "  ", stdout);
        fputs(cell % COLUMNS == COLUMNS - 1 ? "\n" : "", stdout);
    }
}

int main(void) {
    const tw_game game = {.name = "console", .start = start, .update = update, .state_size = sizeof(State)};
    tw_error error;
    tw_sim *sim = tw_sim_create_with_assets(&game, 1, NULL, &error);
    if (sim == NULL) {
        fprintf(stderr, "console: %s\n", error.message);
        return 1;
    }
    const State *state = tw_state(sim);
    while (state->way_out == 0 && tw_tick(sim) < CELLS) {
        tw_sim_step(sim);
    }
    bool found = state->way_out != 0;
    if (found) {
        print_way(state);
        printf("The way out takes %u steps.\n", (unsigned)tw_tick(sim));
    } else {
        fputs("console: there is no way out\n", stderr);
    }
    tw_sim_destroy(sim);
    return found ? 0 : 1;
}
