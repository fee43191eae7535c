/* A mesh and its texture made in code, drawn in 3D between two layers of 2D. Controls: the arrows, WASD or
 * the stick move the camera. */
#include <tickwell/mesh.h>
#include <tickwell/tickwell.h>

enum { RINGS = 48, SIDES = 24, TILE = 32 };

typedef struct {
    float yaw, height;
} State;

static void make_ring(const tw_sim *sim) {
    static tw_mesh_vertex_desc vertices[(RINGS + 1) * (SIDES + 1)];
    static uint32_t indices[RINGS * SIDES * 6];
    uint32_t *index = indices;
    for (uint32_t i = 0; i < TW_COUNT(vertices); i++) {
        const uint32_t ring = i / (SIDES + 1), side = i % (SIDES + 1), next = i + SIDES + 1;
        const float yaw = TW_TAU * (float)ring / RINGS;
        const tw_vec3 normal = tw_vec3_facing(yaw, TW_TAU * (float)side / SIDES);
        vertices[i] = TW_MESH_VERTEX(tw_vec3_add(tw_vec3_facing(yaw, 0), tw_vec3_scale(normal, 0.3f)),
                                     {(float)ring / 4, (float)side / 6}, normal);
        const uint32_t corners[] = {i, i + 1, next, next, i + 1, next + 1};
        for (int k = 0; k < 6 && ring < RINGS && side < SIDES; k++) {
            *index++ = corners[k];
        }
    }
    tw_set_mesh(sim, "ring", &(tw_mesh){vertices, TW_COUNT(vertices), indices, TW_COUNT(indices), true});
}

static void start(tw_sim *sim) {
    static const tw_mesh_vertex_desc corners[] = {
        TW_MESH_VERTEX_INIT({-60, 0, -60}, {0, 0}), TW_MESH_VERTEX_INIT({-60, 0, 60}, {0, 60}),
        TW_MESH_VERTEX_INIT({60, 0, -60}, {60, 0}), TW_MESH_VERTEX_INIT({60, 0, 60}, {60, 60})};
    tw_set_mesh(sim, "ground", &(tw_mesh){corners, 4, (const uint32_t[]){0, 1, 2, 2, 1, 3}, 6});
    make_ring(sim);

    tw_color pixels[TILE * TILE];
    for (int i = 0; i < TW_COUNT(pixels); i++) {
        pixels[i] = (i % TILE < TILE / 2) == (i / TILE < TILE / 2) ? TW_WHITE : TW_RGB(0xb4b4b4);
    }
    tw_set_picture(sim, "chequer", &(tw_bitmap){pixels, TILE, TILE});
    *(State *)tw_state(sim) = (State){.yaw = 0.4f, .height = 2.4f};
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->yaw += tw_stick(sim, 0).x * 0.03f;
    state->height = tw_clamp(state->height - tw_stick(sim, 0).y * 0.05f, 0.2f, 8);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const float time = (float)tw_time(gfx);
    tw_vec3 eye = tw_vec3_scale(tw_vec3_facing(tw_smooth_float(gfx, &state->yaw), 0), 4.5f);
    eye.y = tw_smooth_float(gfx, &state->height);

    tw_draw_circle(gfx, tw_v2(-250, -100), 90, TW_YELLOW);
    tw_begin_3d(gfx, &TW_VIEW_3D(eye, .target = {0, 1.6f, 0}));
    tw_draw_model(gfx, &TW_MODEL("ground", .tint = TW_RGB(0x7fb88a), .texture = "chequer"));
    const tw_model_desc link =
        TW_MODEL("ring", {-0.5f, 1.6f, 0}, {time + 0.6f}, .tint = TW_RED, .texture = "chequer");
    tw_draw_model(gfx, &link);
    tw_draw_model(gfx, &TW_MODEL("ring", {1, 0, 0}, {TW_PI / 2}, .tint = TW_CYAN, .parent = &link));
    tw_draw_text(gfx, &TW_TEXT({0, 230}, .align = TW_ALIGN_CENTER), "Arrows move the camera");
}

TW_GAME(State, .title = "Mesh", .background = TW_RGB_INIT(0x5a7fc0), .start = start, .update = update,
        .draw = draw)
