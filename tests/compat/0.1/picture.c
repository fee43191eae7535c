/* A game that draws with every call. Its last frame is picture.png. */
#include "expect.h"

#include <tickwell/mesh.h>

typedef struct {
    TW_PARTICLES(64) particles;
    tw_vec2 position;
    tw_vec3 eye;
    float radius, angle;
} State;

static const tw_emitter_desc SPARKS =
    TW_EMITTER_INIT("sparks", .count = 20, .life = {5, 0}, .speed = {30, 60});

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_color checks[] = {TW_WHITE, TW_PINK, TW_PINK, TW_WHITE};
    tw_set_picture(sim, "checks", &(tw_bitmap){checks, 2, 2});
    const tw_mesh_vertex_desc corners[] = {TW_MESH_VERTEX(.position = {-1, -1, 0}),
                                           TW_MESH_VERTEX(.position = {1, -1, 0}),
                                           TW_MESH_VERTEX(.position = {0, 1, 0})};
    tw_set_mesh(sim, "sail", &(tw_mesh){corners, .vertex_count = 3});
    EXPECT(tw_model_named(sim, "sail").triangles == 1 && !tw_open_model(sim, "other", "absent.md3", NULL));
    state->position = tw_v2(20, 20);
    state->eye = tw_v3(0, 0, 3);
    state->radius = 12;
    state->angle = 0.5f;
    tw_snap(sim, &state->position);
    tw_snap_bytes(sim, &state->eye, sizeof state->eye);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_particle_source_desc source = TW_PARTICLE_SOURCE(.position = {280, 90});
    tw_particles_update(sim, &state->particles);
    if (tw_tick(sim) == 0) {
        tw_particles_stream(sim, &state->particles, &SPARKS, &source);
        tw_particles_clear(&state->particles);
        tw_particles_burst(sim, &state->particles, &SPARKS, &source);
    }
    EXPECT(tw_particles_count(&state->particles) == 20);
}

static void pixels(tw_gfx *gfx, tw_sheet blocks) {
    tw_bitmap screen = tw_draw_pixels(gfx);
    tw_bitmap_fill(&screen, (tw_area){0, 0, screen.width, screen.height}, TW_RGB(0x182030));
    tw_blit_desc blit = tw_frame_blit(gfx, blocks, 2);
    blit.y = 164;
    blit.mode = TW_BLIT_ALPHA;
    tw_bitmap_blit(&screen, &blit);
}

static void shapes(tw_gfx *gfx, const State *state) {
    const tw_vec2 wedge[] = {{110, 8}, {134, 32}, {110, 32}};
    const tw_vec2 zigzag[] = {{180, 30}, {190, 10}, {200, 30}, {210, 10}};
    const tw_vertex_desc corners[] = {TW_VERTEX({235, 8}, .color = TW_RED),
                                      TW_VERTEX({250, 32}, .color = TW_GREEN),
                                      TW_VERTEX({220, 32}, .color = TW_BLUE)};
    tw_set_layer(gfx, 1);
    tw_draw_circle(gfx, tw_smooth(gfx, &state->position), tw_smooth_float(gfx, &state->radius), TW_RED);
    tw_set_layer(gfx, 0);
    tw_draw_rect(gfx, (tw_rect){20, 14, 40, 12}, TW_ORANGE);
    tw_draw_line(gfx, tw_v2(70, 10), tw_v2(100, 30), 3, TW_YELLOW);
    tw_draw_polygon(gfx, wedge, 3, TW_GREEN);
    tw_draw_shape(gfx, &TW_SHAPE({155, 20}, {24, 16}, 4, tw_smooth_angle(gfx, &state->angle), .outline = 2));
    tw_draw_path(gfx, &TW_PATH(zigzag, 4, 3, .color = TW_CYAN));
    tw_draw_triangles(gfx, &(tw_triangles){corners, .vertex_count = 3});
    tw_set_clip(gfx, &(tw_rect){260, 8, 24, 12});
    EXPECT(near(tw_visible_area(gfx).width, 24));
    tw_draw_circle(gfx, tw_v2(272, 20), 12, TW_PURPLE);
    tw_set_clip(gfx, NULL);
}

static void sprites(tw_gfx *gfx, const State *state, tw_sheet blocks) {
    const tw_vec2 places[] = {{60, 60}, {80, 60}};
    const int32_t frames[] = {1, 3};
    EXPECT(tw_sheet_frames(gfx, blocks) == 4 && is_at(tw_frame_size(gfx, blocks, 0), 16, 16));
    tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, "slime.aseprite"), 9, {26, 56}, .flip = TW_FLIP_X));
    tw_draw_sprites(gfx, &TW_SPRITES(TW_SPRITE(.sheet = blocks), 2, places, .frames = frames));
    tw_draw_text(gfx, &TW_TEXT({100, 50}, .accent = TW_YELLOW), "Score *%d*", 42);
    tw_draw_text(gfx, &TW_TEXT({170, 48}, 20, .font = "boxes.ttf"), "AV");
    EXPECT(tw_draw_particles(gfx, &state->particles, &SPARKS) == 20);
}

static void targets(tw_gfx *gfx) {
    tw_begin_target(gfx, &TW_TARGET(32, 32, .name = "badge"));
    EXPECT(tw_target_is_blank(gfx) && TW_MAX_TARGETS >= 128);
    tw_cover_canvas(gfx, &TW_SPRITE(.sheet = tw_sheet_named(gfx, "checks")));
    tw_draw_circle(gfx, tw_v2(0, 0), 8, TW_BLUE);
    const tw_sheet badge = tw_end_target(gfx);
    tw_draw_sprite(gfx, &TW_SPRITE(badge, .position = {120, 110}));
    tw_draw_sprite(gfx, &TW_SPRITE(tw_target_named(gfx, "badge"), .position = {160, 110}, .tint = TW_GREEN));
}

static void shaders(tw_gfx *gfx, tw_sheet blocks) {
    const tw_shader shader = tw_shader_named(gfx, "plain.glsl");
    tw_set_uniform(gfx, shader, "amount", 0);
    tw_set_uniform_vec2(gfx, shader, "shift", tw_v2(0, 0));
    tw_set_uniform_color(gfx, shader, "tint", TW_RED);
    tw_set_uniform_floats(gfx, shader, "weights", (const float[]){1, 2}, 2);
    tw_set_uniform_vec2s(gfx, shader, "places", (const tw_vec2[]){{0, 0}, {1, 1}}, 2);
    tw_set_uniform_colors(gfx, shader, "tints", (const tw_color[]){TW_RED, TW_BLUE}, 2);
    tw_set_uniform_texture(gfx, shader, "other", &(tw_texture){blocks, 1, TW_WRAP_REPEAT});
    tw_set_shader(gfx, shader);
    tw_draw_sprite(gfx, &TW_SPRITE(blocks, .position = {40, 172}));
    tw_set_shader(gfx, TW_NO_SHADER);
    tw_set_screen_shader(gfx, shader);
}

static void scenery(tw_gfx *gfx, const State *state) {
    const tw_map map = tw_map_named(tw_sim_of(gfx), "room.tmx", NULL);
    tw_begin_3d(gfx, &TW_VIEW_3D(tw_smooth_vec3(gfx, &state->eye), .viewport = {190, 80, 60, 60}));
    tw_draw_model(gfx, &TW_MODEL("sail", .rotation = {0, 0.6f, 0}, .tint = TW_ORANGE));
    tw_set_panel(gfx, (tw_rect){60, 160, 100, 20}, tw_v2(0, 0));
    tw_draw_tile(gfx, &map, 1, (tw_rect){0, 4, 32, 16});
    tw_set_camera(gfx, &(tw_camera){{32, 24}, .viewport = {10, 90, 64, 48}});
    tw_draw_map(gfx, &map, NULL);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_sheet blocks = tw_sheet_named(gfx, "blocks.png");
    EXPECT(near(tw_time(gfx), tw_scene_time(gfx)));
    pixels(gfx, blocks);
    tw_set_screen(gfx);
    shapes(gfx, state);
    sprites(gfx, state, blocks);
    targets(gfx);
    shaders(gfx, blocks);
    scenery(gfx, state);
    puts("passed");
}

static const tw_asset assets[] = {{"blocks.png", .frame_width = 16}, {"checks", .made = true}};
static const tw_scene scenes[] = {{"only", .update = update, .draw = draw}};

TW_GAME(State, .width = 320, .height = 180, .pixel_perfect = true, .start = start, .scenes = TW_TABLE(scenes),
        .assets = TW_TABLE(assets))
