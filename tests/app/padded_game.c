/* A game that breaks the rules, for command_line_test.py. */
#include <tickwell/tickwell.h>

typedef struct {
    bool alive;
    float x;
} Loose;

static void update(tw_sim *sim) {
    ((Loose *)tw_state(sim))->x += 1;
}

static void draw(tw_gfx *gfx) {
    tw_set_screen(gfx);
    tw_draw_circle(gfx, tw_pointer(tw_sim_of(gfx)), 10, TW_WHITE);
}

TW_GAME(Loose, .update = update, .draw = draw)
