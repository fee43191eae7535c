/* examples/hello.c as its author might edit it: the same name, title and state, and other rules. */
#include <tickwell/tickwell.h>

static void update(tw_sim *sim) {
    tw_vec2 *position = tw_state(sim);
    *position = tw_vec2_sub(*position, tw_stick(sim, 0));
}

TW_GAME(tw_vec2, .title = "Hello", .update = update)
