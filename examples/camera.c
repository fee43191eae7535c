/* Split screen under a status bar. The second view turns and zooms, and a ring shows the pointer's place in
 * the world.
 * Controls: the arrows, WASD or the stick move the hero, and Space shakes the first view. */
#include <tickwell/tickwell.h>

#define BAR ((tw_rect){0, 0, 960, 40})
#define VIEWS ((tw_rect){0, 40, 960, 500})
#define WORLD ((tw_rect){-1000, -1000, 2000, 2000})

typedef struct {
    tw_vec2 hero, aim;
    tw_rig rigs[2];
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->rigs[0] = (tw_rig){.lag = 0.2f, .dead_zone = {80, 60}, .bounds = WORLD};
    for (int i = 0; i < 2; i++) {
        state->rigs[i].camera.viewport =
            tw_split_viewport(sim, i, &(tw_split){.area = VIEWS, .count = 2, .gap = 8});
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->hero = tw_vec2_add(state->hero, tw_vec2_scale(tw_stick(sim, 0), 6));
    if (tw_key_pressed(sim, TW_KEY_SPACE)) {
        tw_shake_raise(&state->rigs[0].shake, 1);
    }
    tw_camera *turning = &state->rigs[1].camera;
    turning->angle += 0.2f * tw_dt(sim);
    tw_set_zoom(turning, 0.8f + 0.4f * tw_sin(3 * turning->angle));
    for (tw_rig *rig = state->rigs; rig < state->rigs + 2; rig++) {
        tw_rig_follow(sim, rig, state->hero);
        if (tw_rect_contains(rig->camera.viewport, tw_pointer(sim))) {
            state->aim = tw_screen_to_world(sim, &rig->camera, tw_pointer(sim));
        }
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    int drawn = 0;
    for (int i = 0; i < 2; i++) {
        tw_set_rig(gfx, &state->rigs[i]);
        tw_draw_rect(gfx, WORLD, TW_RGB(0x1c3524));
        tw_random scenery = tw_random_seeded(1);
        for (int tree = 0; tree < 300; tree++) {
            const tw_vec2 at = tw_random_point(&scenery, WORLD);
            if (tw_is_visible(gfx, at, 16)) {
                tw_draw_circle(gfx, at, 16, TW_GREEN);
                drawn++;
            }
        }
        tw_draw_circle(gfx, tw_smooth(gfx, &state->hero), 12, TW_YELLOW);
        tw_draw_shape(gfx, &TW_SHAPE(.position = tw_smooth(gfx, &state->aim), .radius = 20, .outline = 3));
    }
    tw_set_panel(gfx, BAR, tw_shake_offset(gfx, &state->rigs[0].shake, 20));
    tw_draw_text(gfx, &TW_TEXT(.position = {12, 10}), "%d of 600 trees drawn", drawn);
}

TW_GAME(State, .title = "Cameras", .start = start, .update = update, .draw = draw)
