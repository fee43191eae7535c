/* Orbits a 3D model and plays its animations, or flies through a Quake 3 level. It opens any that you name,
 * as in `model_viewer knight.glb` or `model_viewer pak0.pk3/maps/dm1.bsp`. Controls: drag or the arrows turn,
 * W and S zoom or fly, A and D slide, space plays the next animation, and Tab shows the next file. */
#include <stdio.h>

#define TW_NO_MAIN
#include <tickwell/mesh.h>
#include <tickwell/tickwell.h>

typedef struct {
    tw_vec3 eye; /* In a level. */
    tw_vec2 pointer;
    float yaw, pitch, distance, time;
    int32_t file, animation;
} State;

static const char *files[] = {"koi.md3", "court.bsp", "koi.glb"};
static const char *named; /* On the command line. */
static bool failed;

static void show(tw_sim *sim, int file) {
    State *state = tw_state(sim);
    const tw_model_info info = tw_model_named(sim, files[file]);
    *state = info.is_level ? (State){info.start, state->pointer, info.start_yaw, .file = file}
                           : (State){info.start, state->pointer, 4.3f, 0.35f, 0.7f, .file = file};
    tw_snap(sim, state);
}

static void start(tw_sim *sim) {
    tw_error error;
    if (named != NULL && !tw_open_model(sim, files[0], named, &error)) {
        fprintf(stderr, "model_viewer: %s\n", error.message);
        failed = true;
        tw_quit(sim);
        return;
    }
    show(sim, 0);
}

static float keys(const tw_sim *sim, tw_control less, tw_control more) {
    return (float)(tw_key_down(sim, more) - tw_key_down(sim, less));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_key_pressed(sim, TW_KEY_TAB)) {
        show(sim, (state->file + 1) % TW_COUNT(files));
    }
    const tw_model_info info = tw_model_named(sim, files[state->file]);
    tw_vec2 turn = {keys(sim, TW_KEY_LEFT, TW_KEY_RIGHT) * 6, keys(sim, TW_KEY_UP, TW_KEY_DOWN) * 6};
    if (tw_key_down(sim, TW_MOUSE_LEFT) && !tw_key_pressed(sim, TW_MOUSE_LEFT)) {
        turn = tw_vec2_sub(tw_pointer(sim), state->pointer);
    }
    state->pointer = tw_pointer(sim);
    state->yaw -= turn.x * 0.006f;
    state->pitch = tw_clamp(state->pitch + turn.y * 0.006f, -1.5f, 1.5f);

    const float ahead = keys(sim, TW_KEY_S, TW_KEY_W) - tw_wheel(sim).y * 5;
    const tw_vec3 left = tw_vec3_facing(state->yaw + TW_PI / 2, 0);
    state->eye = tw_vec3_add(state->eye, tw_vec3_scale(tw_vec3_facing(state->yaw, state->pitch), ahead * 5));
    state->eye = tw_vec3_add(state->eye, tw_vec3_scale(left, keys(sim, TW_KEY_D, TW_KEY_A) * 5));
    state->distance = tw_clamp(state->distance * tw_exp(ahead * -0.02f), 0.05f, 10);
    state->time += 1.0f / 60;
    if (tw_key_pressed(sim, TW_KEY_SPACE) && info.animation_count > 0) {
        state->animation = (state->animation + 1) % info.animation_count;
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_model_info info = tw_model_named(tw_sim_of(gfx), files[state->file]);
    const float size = tw_vec3_length(tw_vec3_sub(info.high, info.low));
    const tw_vec3 facing =
        tw_vec3_facing(tw_smooth_float(gfx, &state->yaw), tw_smooth_float(gfx, &state->pitch));
    const tw_vec3 back = tw_vec3_scale(facing, -size * tw_smooth_float(gfx, &state->distance));
    const tw_vec3 eye = info.is_level ? tw_smooth_vec3(gfx, &state->eye)
                                      : tw_vec3_add(tw_vec3_lerp(info.low, info.high, 0.5f), back);
    const char *animation =
        state->animation < info.animation_count ? info.animations[state->animation].name : NULL;

    tw_begin_3d(gfx, &TW_VIEW_3D(eye, tw_vec3_add(eye, tw_vec3_scale(facing, size)), .nearest = size / 5000));
    tw_draw_model(gfx, &TW_MODEL(files[state->file], .animation = animation,
                                 .time = tw_smooth_float(gfx, &state->time)));
    tw_set_screen(gfx);
    tw_draw_text(gfx, &TW_TEXT({16, 12}), "%s: %d triangles\n%s", files[state->file], info.triangles,
                 animation != NULL ? animation : "");
    tw_draw_text(gfx, &TW_TEXT({480, 508}, .align = TW_ALIGN_CENTER),
                 "Drag or arrows: turn   %s   Tab: next file",
                 info.is_level ? "WASD: fly" : "W, S: zoom   Space: animation");
}

TW_GAME(State, .title = "Model viewer", .background = TW_RGB_INIT(0x1d3a4a), .start = start, .update = update,
        .draw = draw)

int main(int argc, char **argv) {
    if (argc > 1 && argv[1][0] != '-') {
        named = argv[1];
        files[0] = "your file";
        argv[1] = argv[0];
        argc--, argv++;
    }
    const int status = tw_run(tw_this_game(), argc, argv);
    return failed ? 1 : status;
}
