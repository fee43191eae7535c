/* A console program: the calls that need no game, and simulations of its own. */
#include "expect.h"

#include <tickwell/mesh.h>

static int by_tens(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)a / 10 - *(const int *)b / 10;
}

static void numbers(void) {
    EXPECT(near(tw_sin(TW_PI / 6), 0.5) && near(tw_cos(TW_TAU / 6), 0.5) && near(tw_tan(TW_PI / 4), 1));
    EXPECT(near(tw_atan2(1, 0), 1.5708) && near(tw_asin(2), 1.5708) && near(tw_acos(0.5f), 1.0472));
    EXPECT(near(tw_exp(1), 2.7183) && near(tw_ln(10), 2.3026) && near(tw_pow(2, 3), 8) && tw_sqrt(-1) == 0);
    EXPECT(tw_floor(-1.5f) == -2 && tw_ceil(-1.5f) == -1 && tw_round(-1.5f) == -1);
    EXPECT(tw_wrap(-1, 0, 5) == 4 && tw_to_int(1e20f) == INT32_MAX && near(tw_angle_between(0, 6), -0.2832));
    EXPECT(tw_abs(-2) == 2 && tw_min(1, 2) == 1 && tw_max(1, 2) == 2 && tw_clamp(5, 1, 2) == 2);
    EXPECT(tw_lerp(2, 6, 0.25f) == 3 && tw_sign(-3) == -1 && tw_approach(5, 0, 2) == 3);
    EXPECT(tw_min_int(1, 2) == 1 && tw_max_int(1, 2) == 2 && tw_clamp_int(5, 0, -1) == 0);
    EXPECT(near(tw_ease(TW_EASE_QUAD_IN, 0.5f), 0.25));
    int items[] = {21, 15, 20, 11};
    tw_sort(items, TW_COUNT(items), sizeof items[0], by_tens, NULL);
    EXPECT(items[0] == 15 && items[1] == 11 && items[2] == 21 && items[3] == 20);
}

static void vectors(void) {
    const tw_vec2 v = tw_v2(3, 4);
    const tw_vec2 right = {1, 0};
    EXPECT(is_at(tw_vec2_add(v, right), 4, 4) && is_at(tw_vec2_sub(v, right), 2, 4));
    EXPECT(is_at(tw_vec2_scale(v, 2), 6, 8) && is_at(tw_vec2_lerp(right, v, 0.5f), 2, 2));
    EXPECT(tw_vec2_dot(v, right) == 3 && tw_vec2_cross(right, v) == 4 && tw_vec2_length(v) == 5);
    EXPECT(tw_vec2_distance(v, tw_v2(3, 0)) == 4 && near(tw_vec2_angle(v), 0.9273));
    EXPECT(is_at(tw_vec2_normalize(v), 0.6, 0.8) && is_at(tw_vec2_limit(v, 2.5f), 1.5, 2));
    EXPECT(is_at(tw_vec2_rotate(right, TW_PI / 2), 0, 1) && is_at(tw_vec2_polar(TW_PI, 2), -2, 0));

    const tw_rect rect = tw_rect_around(v, tw_v2(2, 4));
    EXPECT(is_at(tw_rect_center(rect), 3, 4) && is_at(tw_rect_size(tw_rect_grow(rect, 1)), 4, 6));
    EXPECT(tw_rect_contains(rect, tw_v2(2, 2)) && !tw_rect_overlaps(rect, (tw_rect){4, 2, 1, 1}));

    const tw_vec3 x = tw_v3(1, 0, 0);
    const tw_vec3 y = {0, 1, 0};
    EXPECT(tw_vec3_add(x, y).y == 1 && tw_vec3_sub(x, y).y == -1 && tw_vec3_cross(x, y).z == 1);
    EXPECT(tw_vec3_dot(x, y) == 0 && tw_vec3_length(tw_vec3_scale(x, 3)) == 3);
    EXPECT(near(tw_vec3_normalize(tw_vec3_lerp(x, y, 0.5f)).x, 0.7071));
    EXPECT(near(tw_vec3_facing(TW_PI / 2, 0).x, 1));
}

/* A level made from a seed, and a recording, rely on these staying what they were. */
static void chance(void) {
    tw_random random = tw_random_seeded(7);
    EXPECT(tw_id_of("tickwell") == 0x68e4ac5cU);
    EXPECT(tw_random_bits(&random) == 0x63cbe1e4U);
    EXPECT(tw_random_int(&random, 1, 1000) == 17);
    EXPECT(near(tw_random_float(&random, 0, 100), 90.0761));
    EXPECT(tw_random_chance(&random, 1));
    EXPECT(near(tw_random_angle(&random), 2.8428));
    EXPECT(is_at(tw_random_point(&random, (tw_rect){0, 0, 10, 10}), 2.4943, 4.6795));
    EXPECT(is_at(tw_random_in_circle(&random, 10), -1.7263, 3.2320));
    char letters[] = "abcdef";
    tw_random_shuffle(&random, letters, 6, 1);
    EXPECT(reads(letters, "ebfdac"));
}

static void colors(void) {
    const tw_color named[] = {TW_WHITE,  TW_LIGHT_GRAY, TW_GRAY, TW_DARK_GRAY, TW_BLACK,  TW_RED,  TW_ORANGE,
                              TW_YELLOW, TW_GREEN,      TW_CYAN, TW_BLUE,      TW_PURPLE, TW_PINK, TW_BROWN};
    for (int i = 0; i < TW_COUNT(named); i++) {
        EXPECT(named[i].a == 255);
    }
    static const tw_color sky = TW_RGB_INIT(0x102030);
    EXPECT(is_color(sky, 16, 32, 48, 255) && TW_RGBA(255, 255, 255, 0).a == 0);
    EXPECT(is_color(tw_color_fade(TW_RGBA(1, 2, 3, 200), 0.5f), 1, 2, 3, 100));
    EXPECT(is_color(tw_color_lerp(TW_BLACK, TW_RGB(0x204060), 0.5f), 16, 32, 48, 255));
}

static void memory(void) {
    const size_t before = tw_memory_used().bytes;
    uint8_t *block = tw_alloc(16);
    block = tw_resize(block, 16, 64);
    EXPECT(block != NULL && block[63] == 0 && tw_memory_used().bytes == before + 64);
    tw_arena arena = {block, 64, 0};
    EXPECT(tw_arena_take(&arena, 40) == block);
    EXPECT(tw_arena_take(&arena, 40) == NULL);
    tw_free(block, 64);

    tw_bitmap bitmap;
    tw_error error;
    EXPECT(!tw_bitmap_create(&bitmap, TW_MAX_BITMAP_SIDE + 1, 1, &error));
    EXPECT(tw_bitmap_create(&bitmap, 2, 1, NULL));
    EXPECT(!tw_bitmap_check(&bitmap, (tw_area){1, 0, 2, 1}, &error));
    tw_bitmap_fill(&bitmap, (tw_area){0, 0, 1, 1}, TW_RGB(0x010203));
    tw_bitmap_blit(&bitmap, &TW_BLIT(&bitmap, 1, 0, {0, 0, INT32_MAX, INT32_MAX}, TW_BLIT_COPY));
    EXPECT(is_color(bitmap.pixels[1], 1, 2, 3, 255));
    tw_bitmap_destroy(&bitmap);
    EXPECT(tw_memory_used().bytes == before);
}

static void collision(void) {
    const tw_collider ball = tw_circle(tw_v2(0, 0), 1);
    const tw_collider wall = tw_box_of((tw_rect){5, -5, 2, 10});
    tw_contact contact;
    EXPECT(tw_overlaps(ball, tw_box(tw_v2(1.5f, 0), tw_v2(2, 2)), &contact) && near(contact.depth, 0.5));
    EXPECT(tw_sweep(ball, tw_v2(8, 0), wall, tw_v2(0, 0), &contact) && near(contact.time, 0.5));
    EXPECT(tw_raycast(tw_v2(0, 0), tw_v2(9, 0), wall, &contact) && is_at(contact.normal, -1, 0));
    EXPECT(is_at(tw_bounce(tw_v2(2, 1), contact.normal, 1), -2, 1));
    tw_vec2 a = {2, 0};
    tw_vec2 b = {0, 0};
    tw_bounce_apart(&a, 1, &b, 1, contact.normal, 1);
    EXPECT(is_at(a, 0, 0) && is_at(b, 2, 0));
    EXPECT(tw_bounce_inside((tw_rect){-9, -9, 9, 18}, &a, &b, 1, 1) && is_at(b, -2, 0));
}

static void ignore_assertion(const char *function, const char *message) {
    (void)function;
    (void)message;
}

static void reporting(void) {
    tw_error error;
    EXPECT(!tw_fail(&error, "%d left", 3) && reads(error.message, "3 left"));
    tw_set_assert_handler(ignore_assertion);
    TW_ASSERT(error.message[0] == 0, "%s", "goes on");
    tw_set_assert_handler(NULL);
    TW_LOG_BEGIN("version %s", TW_VERSION);
    TW_LOG("a line");
    TW_LOG_END();
    tw_warn("%s", "a warning");
    EXPECT(reads(tw_control_name(TW_KEY_LEFT_SHIFT), "left_shift") && tw_control_named("Pad A") == TW_PAD_A);
}

static void count(tw_sim *sim) {
    int32_t *total = tw_state(sim);
    const tw_message *message = tw_message_at(sim, 0);
    *total += tw_pressed(sim, 0, "a") + (message != NULL ? 10 * (int32_t)message->size : 0);
}

static void simulations(void) {
    static const tw_game game = {.update = count, .state_size = sizeof(int32_t)};
    tw_sim *plain = tw_sim_create(&game, 1, NULL);
    tw_sim *twin = tw_sim_create_with_assets(&game, 1, "assets", NULL);
    EXPECT(plain != NULL && twin != NULL && tw_sim_hash(plain) == tw_sim_hash(twin));
    EXPECT(!tw_asset_exists(plain, "room.tmx", NULL) && tw_asset_exists(twin, "room.tmx", NULL));
    tw_sim_send_action(plain, 0, "a", true);
    EXPECT(tw_sim_send_message(plain, "note", "hi", 2));
    tw_sim_step(plain);
    EXPECT(*(int32_t *)tw_state(plain) == 21 && tw_sim_hash(plain) != tw_sim_hash(twin));
    tw_sim_destroy(twin);
    tw_sim_destroy(plain);
}

static void snapshots_and_players(void) {
    static const tw_game game = {.update = count, .room_keys = "level", .state_size = sizeof(int32_t)};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    tw_sim_step(sim);
    EXPECT(tw_snapshot_update(snapshot, sim));
    tw_sim_step(sim);
    EXPECT(tw_sim_restore(sim, snapshot, NULL) && tw_tick(sim) == 1);
    tw_snapshot_destroy(snapshot);

    const tw_key_state key = tw_player_key(sim, 1, TW_KEY_A);
    const tw_pointer_state pointer = tw_player_pointer(sim, 1);
    EXPECT(!key.down && !pointer.inside && !tw_player_clicked(sim, 1, TW_MOUSE_LEFT, (tw_rect){0, 0, 9, 9}));
    EXPECT(tw_player_wheel(sim, 1).y == 0 && tw_player_typed(sim, 1)[0] == '\0');
    EXPECT(tw_save_int(sim, "prize", 3));
    tw_save_for_player(sim, 1, "prize");
    EXPECT(tw_saved_int(sim, "prize", 0) == 3);
    tw_sim_destroy(sim);
}

static void descriptions(void) {
    static const struct {
        tw_sprites_desc sprites;
        tw_text_desc text;
        tw_shape_desc shape;
        tw_path_desc path;
        tw_sound_desc sound;
        tw_particle_source_desc source;
        tw_target_desc target;
        tw_vertex_desc vertex;
        tw_blit_desc blit;
        tw_menu_style_desc style;
        tw_model_desc model;
        tw_view_3d_desc view;
        tw_mesh_vertex_desc corner;
    } usual = {TW_SPRITES_INIT(TW_SPRITE_INIT()),
               TW_TEXT_INIT(),
               TW_SHAPE_INIT(),
               TW_PATH_INIT(),
               TW_SOUND_INIT(),
               TW_PARTICLE_SOURCE_INIT(),
               TW_TARGET_INIT(),
               TW_VERTEX_INIT(),
               TW_BLIT_INIT(),
               TW_MENU_STYLE_INIT(),
               TW_MODEL_INIT(),
               TW_VIEW_3D_INIT(),
               TW_MESH_VERTEX_INIT()};
    EXPECT(usual.sprites.sprite.scale.x == 1 && usual.text.size == TW_AUTO && usual.sound.volume == 1);
    EXPECT(usual.text.accent.b == TW_AUTO_COLOR.b && TW_MENU_STYLE(.panel = TW_TRANSPARENT).panel.a == 0);
    EXPECT(TW_EMITTER(.colors = TW_COLORS(TW_RED, TW_TRANSPARENT)).colors.count == 2);
    EXPECT(tw_zoom_of(&(tw_camera){TW_ZOOM(0)}) == 0 && tw_zoom_of(&(tw_camera){0}) == 1);
}

int main(void) {
    numbers();
    vectors();
    chance();
    colors();
    descriptions();
    memory();
    collision();
    reporting();
    simulations();
    snapshots_and_players();
    puts("passed");
    return 0;
}
