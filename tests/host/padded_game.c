/* A game that breaks the rules, for command_line_test.py. */
#include <tickwell/tickwell.h>

typedef struct {
    bool alive;
    float x;
} Loose;

static void update(tw_sim *sim) {
    ((Loose *)tw_state(sim))->x += 1;
}

TW_GAME(Loose, .update = update)
