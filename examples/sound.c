/* Sounds with a pitch and a pan, and a loop that follows state. A file in assets/ plays in just the same way
 * as the two that this makes for itself.
 * Controls: the keys A to K or the mouse play notes, and space holds a drone. */
#include <tickwell/tickwell.h>

enum { NOTES = 8, RATE = 12000, BELL_FRAMES = RATE, DRONE_FRAMES = 92 };

static const tw_control keys[NOTES] = {TW_KEY_A, TW_KEY_S, TW_KEY_D, TW_KEY_F,
                                       TW_KEY_G, TW_KEY_H, TW_KEY_J, TW_KEY_K};
static const float semitones[NOTES] = {0, 2, 4, 5, 7, 9, 11, 12};

typedef struct {
    float glows[NOTES];
    float drone;
} State;

static void start(tw_sim *sim) {
    float *samples = tw_scratch(sim, BELL_FRAMES * sizeof *samples);
    for (int i = 0; i < BELL_FRAMES; i++) {
        const float time = (float)i / RATE;
        const float phase = TW_TAU * 523.25f * time;
        samples[i] = 0.4f * tw_sin(phase + tw_exp(-9 * time) * tw_sin(2 * phase)) * tw_exp(-6 * time);
    }
    tw_set_sound(sim, "bell", &(tw_samples){samples, BELL_FRAMES, .rate = RATE});
    for (int i = 0; i < DRONE_FRAMES; i++) {
        const float phase = TW_TAU * (float)i / DRONE_FRAMES;
        samples[i] = 0.2f * tw_sin(phase) + 0.1f * tw_sin(3 * phase);
    }
    tw_set_sound(sim, "drone", &(tw_samples){samples, DRONE_FRAMES, .rate = RATE});
}

static tw_rect bar_of(int note) {
    return tw_rect_around(tw_v2(130 + 100 * (float)note, 240), tw_v2(84, 340 - 22 * (float)note));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int note = 0; note < NOTES; note++) {
        const bool clicked =
            tw_key_pressed(sim, TW_MOUSE_LEFT) && tw_rect_contains(bar_of(note), tw_pointer(sim));
        state->glows[note] *= 0.94f;
        if (clicked || tw_key_pressed(sim, keys[note])) {
            state->glows[note] = 1;
            tw_play_sound(sim, &TW_SOUND("bell", .pitch = tw_pow(2, semitones[note] / 12),
                                         .pan = (float)note / (NOTES - 1) - 0.5f));
        }
    }
    if (tw_down(sim, 0, "a")) {
        tw_play_loop(sim, &TW_SOUND("drone", .fade = 0.3f));
    } else {
        tw_stop_loop(sim, "drone", 0.3f);
    }
    state->drone = tw_approach(state->drone, tw_down(sim, 0, "a"), tw_dt(sim) / 0.3f);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_screen(gfx);
    for (int note = 0; note < NOTES; note++) {
        const tw_rect bar = bar_of(note);
        const tw_color color = tw_color_lerp(TW_BLUE, TW_PURPLE, (float)note / (NOTES - 1));
        tw_draw_shape(gfx, &TW_SHAPE(tw_rect_center(bar), {bar.width, bar.height}, 14,
                                     .color = tw_color_lerp(color, TW_WHITE, state->glows[note])));
        tw_draw_text(gfx, &TW_TEXT({bar.x + bar.width / 2, 230}, .align = TW_ALIGN_CENTER), "%s",
                     tw_control_name(keys[note]));
    }
    tw_draw_shape(gfx, &TW_SHAPE({480, 470}, {784, 50}, 14,
                                 .color = tw_color_lerp(TW_RGB(0x2a2f48), TW_ORANGE, state->drone)));
    tw_draw_text(gfx, &TW_TEXT({480, 460}, .align = TW_ALIGN_CENTER), "space");
}

TW_GAME(State, .title = "Sound", .background = TW_RGB_INIT(0x12101f), .start = start, .update = update,
        .draw = draw)
