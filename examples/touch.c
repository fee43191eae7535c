/* Fingers: tap to plant a dot, hold to clear them, drag to move the sheet, and pinch to zoom and turn it. */
#include <tickwell/tickwell.h>

enum { MAX_DOTS = 256, SHEET_SIDE = 400 };

typedef struct {
    tw_camera camera;
    tw_vec2 dots[MAX_DOTS];
    int32_t planted;
} State;

/* Moves the camera so that the point of the sheet which was at `from` comes to `to`. */
static void move_sheet(tw_sim *sim, tw_camera *camera, tw_vec2 from, tw_vec2 to, float scale, float turn) {
    const tw_vec2 held = tw_screen_to_world(sim, camera, from);
    tw_set_zoom(camera, tw_clamp(tw_zoom_of(camera) * scale, 0.25f, 8));
    camera->angle -= turn;
    camera->position = tw_vec2_add(camera->position, tw_vec2_sub(held, tw_screen_to_world(sim, camera, to)));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_pinch pinch = tw_pinch_of(sim, 0);
    const tw_finger_drag drag = tw_drag_of(sim, 0);
    tw_vec2 at;
    if (pinch.active) {
        move_sheet(sim, &state->camera, tw_vec2_sub(pinch.center, pinch.motion), pinch.center, pinch.scale,
                   pinch.turn);
    } else if (drag.active) {
        move_sheet(sim, &state->camera, tw_vec2_sub(drag.at, drag.motion), drag.at, 1, 0);
    } else if (tw_tapped(sim, 0, &at)) {
        state->dots[state->planted++ % MAX_DOTS] = tw_screen_to_world(sim, &state->camera, at);
    } else if (tw_long_pressed(sim, 0, NULL)) {
        state->planted = 0;
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_camera(gfx, &state->camera);
    tw_draw_shape(gfx, &TW_SHAPE(.size = {SHEET_SIDE, SHEET_SIDE}, .radius = 24, .color = TW_RGB(0x2b3556)));
    for (int i = 0; i < tw_min_int(state->planted, MAX_DOTS); i++) {
        tw_draw_circle(gfx, state->dots[i], 14, TW_RGB(0xfbd93f));
    }

    tw_set_screen(gfx);
    tw_finger finger;
    for (int i = 0; tw_finger_at(tw_sim_of(gfx), 0, i, &finger); i++) {
        tw_draw_shape(gfx, &TW_SHAPE(finger.at, .radius = 56, .outline = 4));
    }
    tw_draw_text(gfx, &TW_TEXT({480, 20}, .size = 30, .align = TW_ALIGN_CENTER),
                 "Tap, hold, drag or pinch, on a touch screen");
}

TW_GAME(State, .title = "Touch", .background = TW_RGB_INIT(0x12141f), .update = update, .draw = draw,
        .widens = true)
