/* Raw pixels and raw samples: every pixel of a scrolling gradient is written each frame, a bitmap is blitted
 * over it, and a sine tone is made sample by sample.
 * Controls: the arrows, WASD or the left stick scroll; up and down also bend the tone. */
#include <tickwell/tickwell.h>

enum { GLOW = 96 };

#define MIDDLE_HERTZ 330.0f
#define GLIDE_SECONDS 0.02f

typedef struct {
    tw_vec2 scroll;
    float hertz;
} State;

/* What the tone carries from one block of samples to the next. The engine keeps it, outside state. */
typedef struct {
    float phase, hertz;
} Tone;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_vec2 stick = tw_stick(sim, 0);
    state->scroll = tw_vec2_add(state->scroll, tw_v2(1 + 4 * stick.x, 4 * stick.y));
    state->hertz = MIDDLE_HERTZ * tw_pow(2, -stick.y);
}

static void make_tone(const tw_sample_block *block) {
    const State *state = block->state;
    Tone *tone = block->memory;
    for (float *frame = block->samples; frame < block->samples + 2 * (size_t)block->frames; frame += 2) {
        /* The phase never jumps and the pitch glides, so there is no click. */
        tone->hertz += (state->hertz - tone->hertz) / (GLIDE_SECONDS * block->rate);
        tone->phase = tw_wrap(tone->phase + TW_TAU * tone->hertz / block->rate, 0, TW_TAU);
        frame[0] = frame[1] = 0.2f * tw_sin(tone->phase);
    }
}

/* Up to 255 and down again, so that the gradient has no seam. */
static int there_and_back(int place) {
    return place & 256 ? ~place & 255 : place & 255;
}

static void blit_glow(tw_bitmap *screen, tw_vec2 middle) {
    tw_color pixels[GLOW][GLOW];
    for (int y = 0; y < GLOW; y++) {
        for (int x = 0; x < GLOW; x++) {
            float out = tw_vec2_length(tw_v2((float)(2 * x + 1 - GLOW), (float)(2 * y + 1 - GLOW))) / GLOW;
            pixels[y][x] = tw_color_fade(TW_WHITE, tw_min(2.5f * (1 - out) * tw_abs(1 - out), 1));
        }
    }
    tw_bitmap_blit(screen, &TW_BLIT(&(tw_bitmap){pixels[0], GLOW, GLOW}, (int)middle.x - GLOW / 2,
                                    (int)middle.y - GLOW / 2, .mode = TW_BLIT_ALPHA));
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_vec2 scroll = tw_smooth(gfx, &state->scroll);
    int left = tw_to_int(tw_wrap(scroll.x, 0, 512));
    int top = tw_to_int(tw_wrap(scroll.y, 0, 512));

    tw_bitmap screen = tw_draw_pixels(gfx);
    tw_color *pixel = screen.pixels;
    for (int y = 0; y < screen.height; y++) {
        int green = there_and_back(top + y) * 3 / 4;
        for (int x = 0; x < screen.width; x++) {
            int red = there_and_back(left + x);
            *pixel++ = TW_RGBA(red, green, 230 - red / 2, 255);
        }
    }
    blit_glow(&screen, tw_v2(480, 270 + 160 * tw_stick(tw_sim_of(gfx), 0).y));

    tw_draw_shape(gfx, &TW_SHAPE({0, 232}, {420, 40}, 20, .color = tw_color_fade(TW_BLACK, 0.6f)));
    tw_draw_text(gfx, &TW_TEXT({0, 222}, .align = TW_ALIGN_CENTER), "%d Hz: up and down bend the tone",
                 (int)tw_round(state->hertz));
}

TW_GAME(State, .title = "Gradient", .update = update, .draw = draw,
        .synth = TW_SYNTH(Tone, .fill = make_tone))
