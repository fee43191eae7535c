/* A picture and a sound made at run time, and a file in the user folder: the painting is still there the
 * next time.
 * Controls: the left mouse button paints, and the right one erases. */
#include <string.h>

#include <tickwell/tickwell.h>

enum { WIDTH = 32, HEIGHT = 18, ZOOM = 30, BLIP_FRAMES = 2400 };

typedef struct {
    tw_color pixels[HEIGHT][WIDTH];
} State;

static void start(tw_sim *sim) {
    float *blip = tw_scratch(sim, BLIP_FRAMES * sizeof *blip);
    for (int i = 0; i < BLIP_FRAMES; i++) {
        blip[i] = 0.3f * tw_sin((float)i * 0.08f) * (1 - (float)i / BLIP_FRAMES);
    }
    tw_set_sound(sim, "blip", &(tw_samples){blip, BLIP_FRAMES});
    tw_read_user_file(sim, "painting");
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_bytes file;
    if (tw_user_file_arrived(sim, "painting", &file) && file.size == sizeof state->pixels) {
        memcpy(state->pixels, file.bytes, file.size);
    }

    int x = tw_to_int(tw_clamp(tw_pointer(sim).x / ZOOM, 0, WIDTH - 1));
    int y = tw_to_int(tw_clamp(tw_pointer(sim).y / ZOOM, 0, HEIGHT - 1));
    if (tw_key_down(sim, TW_MOUSE_RIGHT)) {
        state->pixels[y][x] = TW_TRANSPARENT;
    } else if (tw_key_down(sim, TW_MOUSE_LEFT) && state->pixels[y][x].a == 0) {
        state->pixels[y][x] = tw_color_lerp(TW_ORANGE, TW_PURPLE, (float)y / HEIGHT);
        tw_play_sound(sim, &TW_SOUND("blip", .pitch = 2 - (float)y / HEIGHT));
    }
    if (tw_key_released(sim, TW_MOUSE_LEFT) || tw_key_released(sim, TW_MOUSE_RIGHT)) {
        tw_write_user_file(sim, "painting", state->pixels, sizeof state->pixels);
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_picture(tw_sim_of(gfx), "painting", &(tw_bitmap){(tw_color *)state->pixels, WIDTH, HEIGHT});
    tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, "painting"), .scale = {ZOOM, ZOOM}));
    tw_draw_text(gfx, &TW_TEXT({0, 240}, .align = TW_ALIGN_CENTER),
                 "The left button paints, the right one erases");
}

static const tw_asset assets[] = {{"painting", .filter = TW_FILTER_NEAREST, .made = true}};

TW_GAME(State, .title = "Paint", .assets = TW_TABLE(assets), .start = start, .update = update, .draw = draw)
