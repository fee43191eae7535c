/* Fingers, the controls on screen, and typing, from touch.txt. */
#include "../0.1/expect.h"

typedef struct {
    int32_t taps, long_presses, pinches;
    float dragged;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_finger finger;
    tw_edit_step step;
    state->taps += tw_tapped(sim, 0, NULL);
    state->long_presses += tw_long_pressed(sim, 0, NULL);
    state->dragged += tw_drag_of(sim, 0).motion.x;
    state->pinches += tw_pinch_of(sim, 0).scale == 2;
    if (tw_tick(sim) == 1) {
        EXPECT(tw_finger_at(sim, 0, 0, &finger) && finger.tapped && finger.at.x == 10);
        EXPECT(tw_pointer_is_finger(sim, 0) && tw_player_safe_area(sim, 0).width == 960);
        EXPECT(tw_edit_step_at(sim, 0, 0, &step) && step.key == TW_EDIT_HOME && step.selects);
        tw_copy_text(sim, 0, "copied");
    } else if (tw_tick(sim) == 50) {
        EXPECT(state->taps == 1 && state->long_presses == 1 && state->dragged == 100 && state->pinches == 1);
        puts("passed");
    }
}

static void draw(tw_gfx *gfx) {
    tw_show_text_entry(gfx, &(tw_text_entry){.field = {0, 0, 100, 20}});
    tw_reserve_for_touch(gfx, &(tw_rect){0, 0, 100, 20});
    EXPECT(tw_composition_of(gfx).text[0] == '\0' && tw_uses_touch(gfx));
}

static const tw_touch_control controls[] = {
    {"b", TW_TOUCH_STICK, .fixed = true},
    {"a", .corner = TW_TOUCH_BOTTOM_RIGHT, .inset = {60, 60}, .label = "Go"},
};
_Static_assert(TW_COUNT(controls) <= TW_MAX_TOUCH_CONTROLS && TW_MAX_FINGERS == 10, "the limits hold");

TW_GAME(State, .title = "Touch", .update = update, .draw = draw, .touch.controls = TW_TABLE(controls))
