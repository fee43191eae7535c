#include "stage.h"

#include <math.h>

#include "draw/turn.h"

static void follow_hero(tw_sim *sim) {
    stage_state *state = tw_state(sim);
    state->hero = tw_vec2_add(state->hero, state->step);
    tw_rig_follow(sim, &state->rig, state->hero);
}

static void jump_to_hero(tw_sim *sim) {
    stage_state *state = tw_state(sim);
    tw_rig_jump(sim, &state->rig, state->hero);
}

static void zoom_in(tw_sim *sim) {
    stage_state *state = tw_state(sim);
    tw_set_zoom(&state->rig.camera, 3);
    state->rig.camera.angle = 1;
    follow_hero(sim);
}

/* Where the renderers will put a point that is drawn now. */
static tw_vec2 drawn_at(tw_gfx *gfx, tw_vec2 point) {
    tw_draw_circle(gfx, point, 1, TW_WHITE);
    const tw_transform view = tw_gfx_end(gfx)->runs[0].transform;
    return tw_vec2_add(view.center, tw_turn(tw_vec2_sub(point, view.position), view.axis));
}

static void assert_rect(tw_rect actual, float x, float y, float width, float height) {
    assert_at(tw_v2(actual.x, actual.y), x, y, 1e-3);
    assert_at(tw_v2(actual.width, actual.height), width, height, 1e-3);
}

TEST(zeroed_rig_keeps_its_target_in_the_middle_between_ticks) {
    stage *scene = stage_open(follow_hero);
    scene->state->step = tw_v2(8, -4);
    stage_run(scene, 3);
    tw_set_rig(stage_frame(scene, 0.25f), &scene->state->rig);
    assert_at(drawn_at(scene->gfx, tw_v2(18, -9)), 160, 90, 0);
    stage_close(scene);
}

TEST(lag_closes_63_percent_in_its_time) {
    stage *scene = stage_open(follow_hero);
    scene->state->rig.lag = 0.5f;
    scene->state->hero = tw_v2(100, 0);
    stage_run(scene, 25);
    assert_at(scene->state->rig.camera.position, 63.212, 0, 1e-2);
    stage_close(scene);
}

TEST(target_moves_freely_in_the_dead_zone_and_pushes_its_edge) {
    stage *scene = stage_open(follow_hero);
    scene->state->rig.dead_zone = tw_v2(40, 20);
    scene->state->hero = tw_v2(19, -35);
    stage_run(scene, 1);
    assert_at(scene->state->rig.camera.position, 0, -25, 0);
    stage_close(scene);
}

TEST(bounds_hold_the_view_at_any_zoom_and_angle) {
    static const struct {
        tw_rect bounds;
        float zoom, angle;
        tw_vec2 position;
    } CASES[] = {{{0, 0, 1000, 1000}, 0, 0, {160, 910}},
                 {{0, 0, 1000, 1000}, 2, 0, {80, 955}},
                 {{0, 0, 1000, 1000}, 1, TW_PI / 2, {90, 840}},
                 {{10, 0, 100, 1000}, 1, 0, {60, 910}},
                 {{0, 0, 0, 1000}, 1, 0, {-5000, 910}}};
    for (int i = 0; i < TW_COUNT(CASES); i++) {
        stage *scene = stage_open(follow_hero);
        scene->state->rig =
            (tw_rig){.camera = {TW_ZOOM(CASES[i].zoom), .angle = CASES[i].angle}, .bounds = CASES[i].bounds};
        scene->state->hero = tw_v2(-5000, 5000);
        stage_run(scene, 1);
        assert_at(scene->state->rig.camera.position, CASES[i].position.x, CASES[i].position.y, 1e-3);
        stage_close(scene);
    }
}

TEST(jump_cuts_without_lag_or_smoothing) {
    for (int whole = 0; whole < 2; whole++) {
        stage *scene = stage_open(jump_to_hero);
        scene->state->rig = (tw_rig){.lag = 5, .dead_zone = {50, 50}, .whole_pixels = whole};
        scene->state->hero = tw_v2(700, 300);
        stage_run(scene, 1);
        assert_at(tw_rig_camera(stage_frame(scene, 0.1f), &scene->state->rig).position, 700, 300, 0);
        stage_close(scene);
    }
}

TEST(zoom_is_smoothed_from_its_default_of_one) {
    stage *scene = stage_open(zoom_in);
    stage_run(scene, 1);
    const tw_camera camera = tw_rig_camera(stage_frame(scene, 0.5f), &scene->state->rig);
    assert_near(tw_zoom_of(&camera), 2, 1e-6);
    assert_near(camera.angle, 0.5, 1e-6);
    stage_close(scene);
}

TEST(conversions_and_culling_agree_with_drawing) {
    stage *scene = stage_open(NULL);
    tw_random random = tw_random_seeded(1);
    for (int round = 0; round < 300; round++) {
        tw_camera camera = {.viewport = {20, 30, 200, 100}};
        camera.position = tw_random_in_circle(&random, 1000);
        tw_set_zoom(&camera, tw_random_float(&random, 0.3f, 4));
        camera.angle = tw_random_angle(&random);
        const tw_vec2 screen = tw_random_point(&random, camera.viewport);
        const tw_vec2 world = tw_screen_to_world(scene->sim, &camera, screen);
        assert_at(tw_world_to_screen(scene->sim, &camera, world), screen.x, screen.y, 1e-2);
        tw_set_camera(stage_frame(scene, 1), &camera);
        const tw_rect area = tw_camera_area(scene->sim, &camera);
        assert_rect(tw_visible_area(scene->gfx), area.x, area.y, area.width, area.height);
        assert_true(tw_is_visible(scene->gfx, world, 0.01f));
        assert_at(drawn_at(scene->gfx, world), screen.x, screen.y, 1e-2);
    }
    const tw_vec2 canvas = tw_canvas_size(scene->sim);
    assert_at(tw_screen_to_world(scene->sim, NULL, tw_v2(0, 0)), -canvas.x / 2, -canvas.y / 2, 0);
    assert_at(tw_world_to_screen(scene->sim, NULL, tw_v2(0, 0)), canvas.x / 2, canvas.y / 2, 0);
    assert_rect(tw_camera_area(scene->sim, NULL), -canvas.x / 2, -canvas.y / 2, canvas.x, canvas.y);
    stage_close(scene);
}

TEST(culling_follows_the_camera_and_the_clip) {
    stage *scene = stage_open(NULL);
    tw_gfx *gfx = stage_frame(scene, 1);
    assert_true(tw_is_visible(gfx, tw_v2(169, 0), 10));
    assert_false(tw_is_visible(gfx, tw_v2(171, 0), 10));
    tw_set_camera(gfx, &(tw_camera){.position = {1000, 0}, TW_ZOOM(2)});
    tw_set_clip(gfx, &(tw_rect){160, 0, 160, 90});
    assert_rect(tw_visible_area(gfx), 1000, -45, 80, 45);
    tw_set_clip(gfx, &(tw_rect){400, 0, 10, 10});
    assert_false(tw_is_visible(gfx, tw_v2(0, 0), 5000));
    stage_close(scene);
}

TEST(viewports_share_the_canvas) {
    stage *scene = stage_open(NULL);
    assert_rect(tw_split_viewport(scene->sim, 0, NULL), 0, 0, 320, 180);
    assert_rect(tw_split_viewport(scene->sim, 1, &(tw_split){.count = 2, .gap = 4}), 162, 0, 158, 180);
    assert_rect(tw_split_viewport(scene->sim, 1, &(tw_split){.count = 2, .columns = 1, .gap = 4}), 0, 92, 320,
                88);
    assert_rect(tw_split_viewport(scene->sim, 2, &(tw_split){{0, 20, 320, 160}, .count = 3}), 0, 100, 160,
                80);
    tw_set_panel(stage_frame(scene, 1), (tw_rect){10, 160, 300, 20}, tw_v2(1, -1));
    assert_rect(tw_visible_area(scene->gfx), -1, 1, 300, 20);
    assert_at(drawn_at(scene->gfx, tw_v2(5, 5)), 16, 164, 0);
    stage_close(scene);
}

TEST(shake_stays_in_reach_dies_away_and_leaves_play_alone) {
    stage *scene = stage_open(follow_hero);
    tw_rig *rig = &scene->state->rig;
    const tw_random before = *tw_rng(scene->sim);
    *rig = (tw_rig){.camera = {TW_ZOOM(2)}};
    tw_set_shake_fade(&rig->shake, 1);
    tw_set_shake_reach(rig, 10);
    tw_shake_raise(&rig->shake, 7);
    tw_shake_raise(&rig->shake, 0.1f);
    float furthest = 0;
    for (int tick = 0; tick < 50; tick++) {
        stage_run(scene, 1);
        const tw_vec2 world = tw_rig_camera(stage_frame(scene, 1), rig).position;
        assert_true(fabsf(world.x) <= 5.001 * pow(1 - tick / 50.0, 2));
        assert_at(tw_shake_offset(scene->gfx, &rig->shake, 30), world.x * 6, world.y * 6, 1e-4);
        assert_at(rig->camera.position, 0, 0, 0);
        furthest = fmaxf(furthest, tw_vec2_length(world));
    }
    assert_true(furthest > 2);
    stage_run(scene, 3);
    assert_at(tw_rig_camera(stage_frame(scene, 0.5f), rig).position, 0, 0, 0);
    assert_memory_equal(tw_rng(scene->sim), &before, sizeof before);
    stage_close(scene);
}

/* While the hero walks right from rest, neither the scenery nor his place on screen may step back. */
static void check_walk(tw_rig options, float speed) {
    stage *scene = stage_open(follow_hero);
    const tw_rig *rig = &scene->state->rig;
    const float zoom = tw_zoom_of(&options.camera);
    scene->state->rig = options;
    scene->state->step.x = speed;
    double last_scroll = 0;
    double last_place = 0;
    for (int frame = 0; frame < 600; frame++) {
        stage_run(scene, frame % 3 == 0);
        tw_gfx *gfx = stage_frame(scene, (float)(frame % 3 + 1) / 3);
        const tw_camera camera = tw_rig_camera(gfx, rig);
        const double scroll = round((double)camera.position.x * zoom);
        const double place =
            round((double)tw_snap_to_pixel(&camera, tw_smooth(gfx, &scene->state->hero)).x * zoom) - scroll;
        assert_near(camera.position.x * zoom, scroll, 1e-2);
        assert_near(scroll, tw_smooth(gfx, &rig->camera.position).x * zoom, 2.5);
        assert_true(scroll >= last_scroll);
        assert_true(place >= last_place);
        assert_true(options.bounds.width == 0 ||
                    scroll + 160 <= (options.bounds.x + options.bounds.width) * zoom);
        last_scroll = scroll;
        last_place = place;
    }
    stage_close(scene);
}

TEST(on_whole_pixels_nothing_jitters) {
    tw_random random = tw_random_seeded(2);
    for (int round = 0; round < 200; round++) {
        tw_rig options = {.camera = {TW_ZOOM(1 + round % 3)}, .whole_pixels = true};
        options.lag = round & 1 ? tw_random_float(&random, 0.02f, 0.5f) : 0;
        options.dead_zone.x = round & 2 ? tw_random_float(&random, 0, 30) : 0;
        options.bounds = round & 4 ? (tw_rect){-500, 0, 760.3f, 0} : (tw_rect){0};
        check_walk(options, tw_random_float(&random, 0.05f, round & 8 ? 1 : 5));
    }
}

TEST(on_whole_pixels_an_odd_viewport_stays_on_the_grid) {
    stage *scene = stage_open(follow_hero);
    scene->state->rig = (tw_rig){.camera.viewport = {0, 0, 159, 181}, .whole_pixels = true};
    scene->state->hero = tw_v2(10.3f, 4.8f);
    stage_run(scene, 2);
    tw_set_rig(stage_frame(scene, 1), &scene->state->rig);
    assert_at(drawn_at(scene->gfx, tw_v2(10, 5)), 79, 90, 0);
    stage_close(scene);
}

TEST(a_zoom_reach_or_fade_of_zero_is_zero) {
    stage *scene = stage_open(follow_hero);
    tw_rig *rig = &scene->state->rig;
    assert_near(tw_zoom_of(&rig->camera), 1, 0);
    tw_set_zoom(&rig->camera, 0);
    tw_set_shake_reach(rig, 0);
    tw_set_shake_fade(&rig->shake, 0);
    tw_shake_raise(&rig->shake, 1);
    stage_run(scene, 100);
    assert_near(rig->shake.strength, 1, 0);
    const tw_camera camera = tw_rig_camera(stage_frame(scene, 0.5f), rig);
    assert_near(tw_zoom_of(&camera), 0, 0);
    assert_at(camera.position, 0, 0, 0);
    assert_at(tw_world_to_screen(scene->sim, &camera, tw_v2(50, 50)), STAGE_WIDTH / 2.0, STAGE_HEIGHT / 2.0,
              0);
    stage_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_rig_keeps_its_target_in_the_middle_between_ticks),
        cmocka_unit_test(lag_closes_63_percent_in_its_time),
        cmocka_unit_test(target_moves_freely_in_the_dead_zone_and_pushes_its_edge),
        cmocka_unit_test(bounds_hold_the_view_at_any_zoom_and_angle),
        cmocka_unit_test(jump_cuts_without_lag_or_smoothing),
        cmocka_unit_test(zoom_is_smoothed_from_its_default_of_one),
        cmocka_unit_test(conversions_and_culling_agree_with_drawing),
        cmocka_unit_test(culling_follows_the_camera_and_the_clip),
        cmocka_unit_test(viewports_share_the_canvas),
        cmocka_unit_test(shake_stays_in_reach_dies_away_and_leaves_play_alone),
        cmocka_unit_test(on_whole_pixels_nothing_jitters),
        cmocka_unit_test(on_whole_pixels_an_odd_viewport_stays_on_the_grid),
        cmocka_unit_test(a_zoom_reach_or_fade_of_zero_is_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
