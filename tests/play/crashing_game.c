/* Crashes in `update` on the third press of space, and in `draw` after a press of Return. */
#include <stdlib.h>

#include <tickwell/tickwell.h>

typedef struct State {
    int32_t presses;
    int32_t doomed;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->presses += tw_pressed(sim, 0, "a");
    state->doomed += tw_pressed(sim, 0, "start");
    if (state->presses == 3) {
        tw_warn("update crashes at tick %u", tw_tick(sim));
        abort();
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    if (state->doomed) {
        tw_warn("draw crashes");
        abort();
    }
    tw_draw_circle(gfx, tw_v2(0, 0), 24.0F * (float)(1 + state->presses), TW_WHITE);
}

TW_GAME(State, .title = "Crashing", .name = "crashing", .update = update, .draw = draw)
