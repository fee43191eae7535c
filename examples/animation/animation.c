/* Plays the tags of an Aseprite file, and reads a hit box from one of its slices.
 * Controls: the arrows hop, and Space licks. */
#include <tickwell/tickwell.h>

#define SLIME "slime.aseprite"

typedef struct {
    tw_vec2 position;
    tw_animation animation;
    int32_t licking;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_vec2 stick = tw_stick(sim, 0);
    if (state->licking || tw_pressed(sim, 0, "a")) {
        state->licking = !tw_animate(sim, &state->animation, SLIME, "lick");
    } else {
        state->position = tw_vec2_add(state->position, tw_vec2_scale(stick, 0.7f));
        tw_animate(sim, &state->animation, SLIME, stick.x != 0 || stick.y != 0 ? "hop" : "idle");
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_vec2 at = tw_smooth(gfx, &state->position);
    tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, SLIME), state->animation.frame, at));

    tw_slice tongue;
    if (tw_find_slice(tw_sim_of(gfx), SLIME, "tongue", state->animation.frame, &tongue)) {
        tongue.bounds.x += at.x;
        tongue.bounds.y += at.y;
        tw_draw_rect(gfx, tongue.bounds, tw_color_fade(TW_YELLOW, 0.3f));
    }
    tw_draw_text(gfx, &TW_TEXT({0, 50}, .align = TW_ALIGN_CENTER), "Arrows hop, space licks");
}

TW_GAME(State, .title = "Animation", .width = 240, .height = 135, .pixel_perfect = true,
        .background = TW_RGB_INIT(0x2a3150), .update = update, .draw = draw)
