/* Counts the presses of space in its save, and says so. */
#include <tickwell/tickwell.h>

static void update(tw_sim *sim) {
    bool pressed = tw_pressed(sim, 0, "a");
    if (pressed) {
        tw_save_int(sim, "count", tw_saved_int(sim, "count", 0) + 1);
    }
    if (pressed || tw_tick(sim) == 0) {
        tw_warn("count %d at tick %u", (int)tw_saved_int(sim, "count", 0), tw_tick(sim));
    }
}

static void draw(tw_gfx *gfx) {
    tw_draw_circle(gfx, tw_v2(0, 0), 24, TW_WHITE);
}

TW_GAME(int32_t, .title = "Counting", .name = "counting", .update = update, .draw = draw)
