/* What film.py adds to its copy of the platformer: it starts at the first pit with the camera still, shows
 * the number that is edited, and says how the jump went. */
#include <stdio.h>

#include <stdio.h>

#include "state.h"

static void direct(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_tick(sim) == 0) {
        tw_scene_reset(sim, "play");
    } else if (tw_tick(sim) == 2) {
        state->world.fox.body.position.x = 750;
        state->stage.rig.bounds.x = 700;
        state->stage.rig.bounds.width = CANVAS_WIDTH;
        state->stage.rig.bounds.y += state->stage.rig.bounds.height - 160;
        state->stage.rig.bounds.height = CANVAS_HEIGHT - BAR_HEIGHT;
    }
}

static void caption(tw_gfx *gfx) {
    const World *world = &((const State *)tw_view(gfx))->world;
    const bool edited = RULES.jump_speed != 325;
    tw_set_screen(gfx);
    tw_draw_rect(gfx, (tw_rect){8, 24, 136, 30}, TW_RGB(0x14161e));
    tw_draw_text(gfx, &TW_TEXT({14, 28}, TW_FONT_SIZE, TW_GRAY), "src/rules.c");
    tw_draw_text(gfx, &TW_TEXT({14, 40}, TW_FONT_SIZE, edited ? TW_YELLOW : TW_WHITE), ".jump_speed = %g,",
                 (double)RULES.jump_speed);
    if (world->phase == FAINTED && world->phase_time > 30) {
        fputs("missed\n", stderr);
    } else if (world->fox.body.position.x > 960) {
        fputs("made it\n", stderr);
    }
}
