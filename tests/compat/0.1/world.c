/* A game of assets, a map, movement, cameras and sound. */
#include "expect.h"

typedef struct {
    tw_tile_changes changes;
    tw_mover mover, rider;
    tw_platform lift;
    tw_rig rig;
    tw_shake shake;
    tw_animation animation;
    tw_process fade;
} State;

static void *load_length(tw_bytes file, size_t *size, tw_error *error) {
    (void)error;
    size_t *length = tw_alloc(*size = sizeof *length);
    if (length != NULL) {
        *length = file.size;
    }
    return length;
}

static void assets(tw_sim *sim) {
    tw_asset_info info;
    EXPECT(tw_asset_exists(sim, "word.level", &info) && info.size == 5 && !info.folder);
    EXPECT(reads(tw_asset_list(sim, "", 0), "blocks.png"));
    EXPECT(reads(tw_asset_path(sim, tw_id_of("room.tmx")), "room.tmx"));
    EXPECT(reads((const char *)tw_asset_bytes(sim, "word.level").bytes, "seven"));
    EXPECT(*(const size_t *)tw_asset_data(sim, "word.level") == 5);
    tw_slice slice;
    EXPECT(tw_find_slice(sim, "slime.aseprite", "tongue", 9, &slice) && slice.bounds.width > 0);
    EXPECT(tw_frame_at(sim, "slime.aseprite", "lick", 0) == 8);
    EXPECT(tw_measure_text(sim, &TW_TEXT(.size = TW_FONT_SIZE), "two\n%s", "lines").y == 20);
}

static void room(const tw_map *map, State *state) {
    const tw_properties properties = map->properties;
    EXPECT(tw_property_bool(properties, "dark", false) && tw_property_int(properties, "depth", 0) == 3);
    EXPECT(tw_property_float(properties, "wind", 0) == 1.5f);
    EXPECT(reads(tw_property_text(properties, "song", ""), "tone"));
    EXPECT(is_color(tw_property_color(properties, "sky", TW_RED), 16, 32, 48, 255));
    EXPECT(tw_find_property(properties, "wind")->kind == TW_PROPERTY_FLOAT);
    EXPECT(tw_find_layer(map, "things") == 1 && tw_find_object(map, "door") == tw_find_object_by_id(map, 7));
    EXPECT(tw_find_object(map, "door")->bounds.height == 24);

    const tw_tile flipped = tw_tile_at(map, 0, 3, 0);
    EXPECT(flipped == (2 | TW_TILE_FLIP_X | TW_TILE_FLIP_Y | TW_TILE_FLIP_DIAGONAL | TW_TILE_TURN_120));
    EXPECT((flipped & TW_TILE_ID_MASK) == tw_find_tile(map, "one_way"));
    EXPECT(reads(tw_tile_info_of(map, 1)->class_name, "solid"));
    EXPECT(tw_cell_at(map, tw_v2(20, 40)).y == 2 && tw_cell_bounds(map, 1, 2).x == 16);
    EXPECT(tw_set_tile(map, &state->changes, 0, 2, 1, 1) && tw_map_overlaps(map, (tw_rect){33, 17, 1, 1}));
    tw_map_hit hit;
    EXPECT(tw_map_raycast(map, tw_v2(8, 0), tw_v2(8, 64), &hit) && is_at(hit.point, 8, 32));
    tw_tile_change change = {0};
    EXPECT(tw_next_tile_change(map, &change) && change.x == 2 && !tw_next_tile_change(map, &change));
}

static void space(tw_sim *sim) {
    tw_space *bodies = tw_space_create(sim, 1024 / TW_SPACE_BYTES);
    const tw_body shot = {tw_circle(tw_v2(0, 0), 1), {16, 0}, 1, 10};
    EXPECT(tw_space_add(bodies, &shot));
    EXPECT(tw_space_add(bodies, &(tw_body){tw_circle(tw_v2(10, 0), 1), {0, 0}, 2, 20}));
    const tw_hits hits = tw_space_hits(bodies, 1, 2);
    EXPECT(hits.count == 1 && hits.items[0].b == 20 && near(hits.items[0].contact.time, 0.5));
    tw_hit hit;
    EXPECT(tw_space_query(bodies, &shot, 2, &hit, 1) == 1 && hit.b == 20);
    tw_debug_collider(sim, shot.shape, TW_RED);
    tw_debug_line(sim, tw_v2(0, 0), shot.motion, TW_RED);
    EXPECT(!tw_debug_shown(sim));
}

static void cameras(tw_sim *sim, State *state) {
    const tw_camera *camera = &state->rig.camera;
    tw_set_zoom(&state->rig.camera, 2);
    tw_set_shake_reach(&state->rig, 4);
    tw_set_shake_fade(&state->rig.shake, 2);
    tw_set_animation_speed(&state->animation, 1);
    tw_rig_jump(sim, &state->rig, tw_v2(10, 0));
    EXPECT(is_at(tw_world_to_screen(sim, camera, tw_v2(20, 0)), 180, 90));
    EXPECT(is_at(tw_screen_to_world(sim, camera, tw_v2(0, 0)), -70, -45));
    EXPECT(near(tw_camera_area(sim, camera).width, 160));
    EXPECT(is_at(tw_snap_to_pixel(camera, tw_v2(0.6f, 0.1f)), 0.5, 0));
    EXPECT(tw_split_viewport(sim, 1, &(tw_split){.count = 2}).x == 160);
    tw_shake_raise(&state->shake, 1);
}

static void sounds(tw_sim *sim, State *state) {
    static const float click[] = {0.5f, -0.5f};
    tw_set_sound(sim, "click", &(tw_samples){click, 2, 1, 0});
    tw_play(sim, "click");
    tw_play_sound(sim, &TW_SOUND("tone.wav", .volume = 0.5f, .pan = -1));
    tw_play_music(sim, &TW_SOUND("tone.ogg", .fade = 0.1f));
    EXPECT(tw_play_loop(sim, &TW_SOUND("tone.wav", .volume = 0)));
    state->fade = tw_fade_sound(sim, TW_NOW, "tone.wav", 1, 0.1f);
    tw_set_bus_volume(sim, TW_BUS_MUSIC, 0.5f);
    EXPECT(tw_bus_volume(sim, TW_BUS_MUSIC) == 0.5f && TW_MAX_LOOPS >= 8 && TW_MAX_SOUND_PATH >= 88);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_map map = tw_map_named(sim, "room.tmx", &state->changes);
    if (tw_tick(sim) == 0) {
        assets(sim);
        room(&map, state);
        space(sim);
        cameras(sim, state);
        sounds(sim, state);
        state->mover = (tw_mover){{8, 8}, {8, 8}, .gravity = 500};
        state->rider = (tw_mover){{108, 8}, {8, 8}, .gravity = 500};
        state->lift = (tw_platform){{108, 24}, .size = {32, 8}};
    }
    tw_move(sim, &map, &state->mover);
    tw_move_platform(&state->lift, state->lift.position);
    tw_move_among(sim, &map, &state->rider, &state->lift, 1);
    tw_rig_follow(sim, &state->rig, state->mover.position);
    tw_shake_update(sim, &state->shake);
    tw_animate(sim, &state->animation, "slime.aseprite", "hop");
    if (tw_tick(sim) >= 60 && tw_preload(sim, "cave")) {
        EXPECT(state->mover.on_ground && is_at(state->rig.camera.position, 8, 28) &&
               state->shake.strength == 0);
        EXPECT(is_at(state->rider.position, 108, 16) && tw_process_progress(sim, state->fade) == 1);
        EXPECT(state->animation.frame >= 3 && state->animation.frame <= 7);
        tw_stop_loop(sim, "tone.wav", 0);
        tw_stop_music(sim, 0);
        puts("passed");
        tw_quit(sim);
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    EXPECT(tw_preload_progress(gfx) <= 1 && tw_abs(tw_shake_offset(gfx, &state->shake, 3).x) <= 3);
    tw_set_rig(gfx, &state->rig);
    tw_debug_use_camera(gfx);
    EXPECT(tw_is_visible(gfx, tw_rig_camera(gfx, &state->rig).position, 1));
    EXPECT(!tw_is_visible(gfx, tw_v2(999, 0), 1));
}

static void hum(const tw_sample_block *block) {
    float *phase = block->memory;
    for (int i = 0; i < 2 * block->frames; i++) {
        *phase = tw_wrap(*phase + 0.01f, 0, TW_TAU);
        block->samples[i] = 0.1f * tw_sin(*phase);
    }
}

static const tw_asset cave[] = {{.path = "blocks.png"}};
static const tw_scene scenes[] = {{.name = "room"}, {"cave", .assets = TW_TABLE(cave)}};
static const tw_loader loaders[] = {{".level", load_length, NULL}};
static const tw_mount mounts[] = {{"mods", .each = true}};

TW_GAME(State, .width = 320, .height = 180, .update = update, .draw = draw, .scenes = TW_TABLE(scenes),
        .loaders = TW_TABLE(loaders), .mounts = TW_TABLE(mounts), .synth = TW_SYNTH(float, .fill = hum))
