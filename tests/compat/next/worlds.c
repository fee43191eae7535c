/* A console program: grids. */
#include "../0.1/expect.h"

typedef struct {
    int16_t kind, heat;
} Tile;

typedef struct {
    TW_GRID(Tile) tiles, saved;
} State;

static void start(tw_sim *sim) {
    State *state = (State *)tw_state(sim);
    tw_grid_set(sim, &state->tiles, -1, 40, (Tile){3, 0});
    tw_grid_edit_chunk(sim, &state->tiles, 70, 5)[TW_CHUNK_CELLS - 1].kind = 4;
    EXPECT(tw_grid_copy(sim, &state->saved, &state->tiles));
}

static void update(tw_sim *sim) {
    tw_grid_edit(sim, &((State *)tw_state(sim))->tiles, -1, 40)->heat++;
}

int main(void) {
    static const tw_game game = {.state_size = sizeof(State), .start = start, .update = update};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    State *state = (State *)tw_state(sim);
    const uint64_t hash = tw_grid_chunk_hash(sim, &state->tiles, -1, 40);
    tw_sim_step(sim);
    EXPECT(tw_grid_get(sim, &state->tiles, -1, 40)->heat == 1 &&
           tw_grid_get(sim, &state->tiles, 95, 31)->kind == 4);
    EXPECT(tw_grid_chunk_hash(sim, &state->tiles, -1, 40) != hash);
    EXPECT(tw_grid_chunk_hash(sim, &state->saved, -1, 40) == hash);
    EXPECT(tw_grid_get_chunk(sim, &state->saved, -1, 40)[8 * TW_CHUNK_SIDE + 31].kind == 3);
    int sum = 0;
    TW_GRID_EACH_CHUNK(chunk, sim, &state->tiles) {
        sum += chunk.x + chunk.y;
    }
    EXPECT(sum == 64 && tw_chunk_start(-1) == -32);
    tw_grid_remove_chunk(sim, &state->tiles, 70, 5);
    tw_grid_clear(sim, &state->saved);
    EXPECT(tw_grid_chunk_count(sim, &state->tiles) == 1 && tw_grid_chunk_count(sim, &state->saved) == 0);
    tw_sim_destroy(sim);
    puts("passed");
    return 0;
}
