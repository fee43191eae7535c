/* A guard who sees you unless a pillar is in the way. In a build with the timeline, press F1 and then O to
 * see the shapes and the line of sight, and step through the moment that you were seen with the comma and the
 * full stop. */
#include <tickwell/tickwell.h>

typedef struct {
    tw_vec2 thief, guard;
    int32_t seen;
} State;

static const tw_collider pillars[] = {{{-60, -70}, {100, 100}, 50}, {{40, 110}, {180, 60}}};

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->thief = tw_v2(-300, 0);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->thief = tw_vec2_add(state->thief, tw_vec2_scale(tw_stick(sim, 0), 4));
    state->guard = tw_v2(300, 200 * tw_sin((float)tw_tick(sim) * tw_dt(sim)));

    tw_vec2 sight = state->thief;
    state->seen = true;
    for (int i = 0; i < TW_COUNT(pillars); i++) {
        tw_contact contact;
        if (tw_raycast(state->guard, sight, pillars[i], &contact)) {
            sight = contact.point;
            state->seen = false;
        }
        tw_debug_collider(sim, pillars[i], TW_CYAN);
    }
    tw_debug_line(sim, state->guard, sight, state->seen ? TW_RED : TW_GREEN);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_debug_use_camera(gfx);
    for (int i = 0; i < TW_COUNT(pillars); i++) {
        tw_draw_shape(gfx,
                      &TW_SHAPE(pillars[i].position, pillars[i].size, pillars[i].radius, .color = TW_GRAY));
    }
    tw_draw_circle(gfx, tw_smooth(gfx, &state->guard), 18, state->seen ? TW_RED : TW_BLUE);
    tw_draw_circle(gfx, tw_smooth(gfx, &state->thief), 14, TW_WHITE);
}

TW_GAME(State, .title = "Debug drawing", .start = start, .update = update, .draw = draw)
