/* A game that prints what its ticks and frames see, for the browser tests that need the whole engine. */
#include <stdio.h>

#include <tickwell/tickwell.h>

typedef struct {
    float stick;
    uint32_t ticks;
} State;

static void start(tw_sim *sim) {
    int64_t runs = tw_saved_int(sim, "runs", 0) + 1;
    tw_save_int(sim, "runs", runs);
    printf("left %d right %d\n", (int)tw_saved_int(sim, "left", 0), (int)tw_saved_int(sim, "right", 0));
    printf("run %d\n", (int)runs);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->ticks++;
    if (tw_stick(sim, 0).x != state->stick) {
        state->stick = tw_stick(sim, 0).x;
        printf("stick %g\n", state->stick);
        if (state->stick != 0) {
            tw_save_int(sim, state->stick < 0 ? "left" : "right", 1);
        }
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    printf("frame after %u ticks\n", (unsigned)state->ticks);
}

TW_GAME(State, .title = "Ticker", .width = 64, .height = 36, .start = start, .update = update, .draw = draw)
