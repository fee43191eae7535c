/* A canvas that widens to the window, a cursor of its own, a captured mouse, a link and dropped files. Resize
 * the window, or try --window phone.
 * Controls: drop files on it; C captures the mouse, to look round with; click the link; Escape pauses. */
#include <stdio.h>

#include <tickwell/tickwell.h>

enum { GROUND = 150, CRATES = 8, SIGHT = 9 };

#define LINK "https://example.com"

typedef struct {
    tw_vec2 at;
    float speed;
    bool is_broken;
    char label[95];
} Crate;

typedef struct {
    tw_vec2 eye;
    int is_looking;
    Crate crates[CRATES];
    int dropped;
} State;

static const tw_rect link_area = {110, 52, 100, 12};

static void start(tw_sim *sim) {
    tw_color pixels[SIGHT][SIGHT] = {{{0}}};
    for (int i = 0; i < 3; i++) {
        pixels[4][i] = pixels[4][8 - i] = pixels[i][4] = pixels[8 - i][4] = TW_YELLOW;
    }
    pixels[4][4] = TW_WHITE;
    tw_set_picture(sim, "sight", &(tw_bitmap){&pixels[0][0], SIGHT, SIGHT});
}

static void take_files(tw_sim *sim, State *state) {
    tw_dropped_file file;
    for (int i = 0; tw_dropped_file_at(sim, i, &file); i++) {
        Crate *crate = &state->crates[state->dropped++ % CRATES];
        *crate = (Crate){tw_vec2_add(file.position, state->eye), .is_broken = file.error != NULL};
        crate->at.x += 80 * (float)i;
        if (crate->is_broken) {
            snprintf(crate->label, sizeof crate->label, "%s", file.error);
        } else {
            snprintf(crate->label, sizeof crate->label, "%.60s\n%d bytes", file.name,
                     (int)file.contents.size);
        }
    }
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    take_files(sim, state);
    for (Crate *crate = state->crates; crate < state->crates + CRATES; crate++) {
        crate->speed = crate->at.y < GROUND ? crate->speed + 0.15f : 0;
        crate->at.y = tw_min(crate->at.y + crate->speed, GROUND);
    }

    state->is_looking ^= tw_key_pressed(sim, TW_KEY_C);
    tw_capture_mouse(sim, 0, state->is_looking != 0);
    if (tw_mouse_is_captured(sim, 0)) {
        state->eye.x += tw_pointer_motion(sim).x;
    } else if (tw_clicked(sim, TW_MOUSE_LEFT, link_area)) {
        tw_open_link(sim, 0, LINK);
    }
    if (tw_rect_contains(link_area, tw_pointer(sim))) {
        tw_set_cursor(sim, TW_CURSOR_HAND);
    } else {
        tw_set_cursor_picture(sim, 0, &TW_CURSOR_PICTURE(.path = "sight", .hot_spot = {4, 4}));
    }
    tw_pause_when_asked(sim, "pause");
}

/* As far as shows, however wide that is. A nearer range is larger, and passes faster. */
static void draw_hills(tw_gfx *gfx, float eye, float nearness, tw_color color) {
    const tw_rect all = tw_screen_area(gfx);
    for (int column = 0; column < (int)all.width; column++) {
        const float x = all.x + (float)column;
        const float along = (x + tw_round(eye * nearness)) / (60 * nearness) + 9 * nearness;
        const float top = 70 + 75 * nearness + 9 * tw_sin(along) + 4 * tw_sin(2.3f * along);
        tw_draw_rect(gfx, (tw_rect){x, top, 1, all.y + all.height - top}, color);
    }
}

static void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_rect all = tw_screen_area(gfx);
    const tw_rect safe = tw_safe_area(gfx);
    const float eye = tw_round(tw_smooth(gfx, &state->eye).x);
    tw_set_screen(gfx);
    draw_hills(gfx, eye, 0.4f, TW_RGB(0x39487a));
    draw_hills(gfx, eye, 0.7f, TW_RGB(0x2c5a6b));
    tw_draw_rect(gfx, (tw_rect){all.x, GROUND, all.width, all.y + all.height - GROUND}, TW_RGB(0x1f3d3a));
    for (int i = 0; i < tw_min_int(state->dropped, CRATES); i++) {
        const Crate *crate = &state->crates[i];
        const tw_vec2 foot = {tw_round(crate->at.x - eye), tw_smooth(gfx, &crate->at).y};
        tw_draw_rect(gfx, (tw_rect){foot.x - 7, foot.y - 14, 14, 14}, crate->is_broken ? TW_RED : TW_ORANGE);
        tw_draw_text(
            gfx,
            &TW_TEXT({foot.x, foot.y - 16}, .align = TW_ALIGN_CENTER, .valign = TW_VALIGN_BOTTOM, .wrap = 76),
            "%s", crate->label);
    }

    tw_draw_shape(gfx, &TW_SHAPE({160, 90}, {320, 180}, .outline = 1, .color = TW_RGBA(255, 255, 255, 50)));
    tw_draw_text(gfx, &TW_TEXT({160, 28}, .size = 20, .align = TW_ALIGN_CENTER), "Drop a file here");
    tw_draw_text(gfx, &TW_TEXT({160, link_area.y}, .color = TW_CYAN, .align = TW_ALIGN_CENTER), LINK);
    tw_draw_text(gfx, &TW_TEXT({safe.x + 4, safe.y + 4}), "%.0f by %.0f shows", all.width, all.height);
    tw_draw_text(gfx, &TW_TEXT({safe.x + 4, safe.y + safe.height - 4}, .valign = TW_VALIGN_BOTTOM), "C: %s",
                 state->is_looking ? "let go" : "look round");
}

static const tw_pause_menu pause_menu = {0};
static const tw_scene scenes[] = {{"play", .update = update_play, .draw = draw_play},
                                  TW_PAUSE_SCENE("pause", &pause_menu)};

TW_GAME(State, .title = "Screen", .width = 320, .height = 180, .pixel_perfect = true, .widens = true,
        .background = TW_RGB_INIT(0x232a4d), .drops = TW_DROPS(), .start = start, .scenes = TW_TABLE(scenes))
