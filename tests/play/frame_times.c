/* A game that prints the time of each frame, and how many ticks have run, for measure.py. */
#include <stdio.h>

#include <tickwell/tickwell.h>

#include "platform/os.h"

typedef struct {
    int32_t ticks;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->ticks++;
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    printf("frame %.6f %d\n", (double)tw_os_now() / 1e9, (int)state->ticks);
}

TW_GAME(State, .title = "Frame times", .width = 320, .height = 180, .update = update, .draw = draw)
