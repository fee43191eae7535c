#include "stage.h"

#include <math.h>

static const tw_particle_source_desc ORIGIN = TW_PARTICLE_SOURCE_INIT();

static void age_particles(tw_sim *sim) {
    stage_state *state = tw_state(sim);
    if (state->step.x == 0) {
        tw_particles_update(sim, &state->particles);
    }
}

static stage *after_burst(const tw_emitter_desc *emitter, const tw_particle_source_desc *source, int ticks) {
    stage *scene = stage_open(age_particles);
    stage_run(scene, 1);
    tw_particles_burst(scene->sim, &scene->state->particles, emitter, source);
    stage_run(scene, ticks - 1);
    return scene;
}

static const tw_item *draw(stage *scene, const tw_emitter_desc *emitter, float blend, int expected_count) {
    assert_int_equal(tw_draw_particles(stage_frame(scene, blend), &scene->state->particles, emitter),
                     expected_count);
    const tw_draw_list *list = tw_gfx_end(scene->gfx);
    assert_int_equal(list->item_count, expected_count);
    return list->items;
}

TEST(default_emitter_shows_one_white_disc_for_a_second) {
    const tw_emitter_desc plain = TW_EMITTER();
    stage *scene = after_burst(&plain, &TW_PARTICLE_SOURCE(.position = {5, 6}), 50);
    const tw_box_item disc = draw(scene, &plain, 0.5f, 1)->box;
    assert_at(disc.middle, 5, 6, 0);
    assert_at(disc.half_size, 2, 2, 0);
    assert_near(disc.radius, 2, 0);
    assert_memory_equal(&disc.color, &TW_WHITE, sizeof disc.color);
    stage_run(scene, 2);
    assert_int_equal(tw_particles_count(&scene->state->particles), 0);
    stage_close(scene);
}

TEST(flight_agrees_with_small_steps_between_ticks) {
    const float drags[] = {0, 1e-4f, 0.19f, 0.21f, 3, 40};
    for (int i = 0; i < TW_COUNT(drags); i++) {
        const tw_emitter_desc shell = TW_EMITTER(.speed = {100}, .spread = 1e-9f, .drag = drags[i],
                                                 .gravity = {0, 200}, .aligned = true);
        double x = 0, y = 0, across = 100, down = -30;
        for (int step = 0; step < 49000; step++) {
            x += across * 1e-5;
            y += down * 1e-5;
            across -= drags[i] * across * 1e-5;
            down += (200 - drags[i] * down) * 1e-5;
        }
        stage *scene = after_burst(&shell, &TW_PARTICLE_SOURCE(.velocity = {0, -30}), 25);
        const tw_box_item disc = draw(scene, &shell, 0.5f, 1)->box;
        assert_at(disc.middle, x, y, 0.01);
        assert_near(disc.angle, atan2(down, across), 1e-3);
        stage_close(scene);
    }
}

TEST(burst_fills_its_fan_and_range_of_speeds) {
    const tw_emitter_desc fan = TW_EMITTER(.count = 200, .speed = {20, 40}, .spread = 1);
    stage *scene = after_burst(&fan, &TW_PARTICLE_SOURCE(.angle = 2, .scale = 2, .amount = 1.5f), 25);
    const tw_item *items = draw(scene, &fan, 1, 300);
    tw_vec2 low = {99, 99};
    tw_vec2 high = {0, 0};
    for (int i = 0; i < 300; i++) {
        const tw_vec2 polar = {atan2f(items[i].box.middle.y, items[i].box.middle.x),
                               tw_vec2_length(items[i].box.middle)};
        low = tw_v2(fminf(low.x, polar.x), fminf(low.y, polar.y));
        high = tw_v2(fmaxf(high.x, polar.x), fmaxf(high.y, polar.y));
    }
    assert_at(tw_v2(low.x, high.x), 1.5, 2.5, 0.03);
    assert_at(tw_v2(low.y, high.y), 20, 40, 0.5);
    stage_close(scene);
}

TEST(size_colour_frame_and_spin_follow_its_life) {
    tw_emitter_desc puff =
        TW_EMITTER(.life = {2}, .spin = {3}, .size = {16}, .growth = 4, .size_easing = TW_EASE_QUAD_IN,
                   .stretch = 2, .colors = TW_COLORS({255, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255}),
                   .fades = true, .blend = TW_BLEND_ADD, .sheet = "puff.png", .frame = 1, .frames = 3);
    stage *scene = after_burst(&puff, &TW_PARTICLE_SOURCE(.tint = {255, 255, 128, 255}), 25);
    const tw_queued_sprite young = draw(scene, &puff, 1, 1)->sprite;
    assert_int_equal(young.frame, 1);
    stage_run(scene, 50);
    const tw_queued_sprite old = draw(scene, &puff, 1, 1)->sprite;
    assert_at(old.scale, 13, 6.5, 1e-3);
    assert_near(old.angle - young.angle, 3, 1e-3);
    assert_int_equal(old.frame, 3);
    assert_int_equal(old.flags, TW_QUEUED_ADD);
    assert_at(tw_v2(old.tint.r, old.tint.g), 0, 100, 1);
    assert_at(tw_v2(old.tint.b, old.tint.a), 50, 64, 1);
    puff.stepped = true;
    puff.color_easing = TW_EASE_QUAD_IN;
    const tw_color stepped = draw(scene, &puff, 1, 1)->sprite.tint;
    assert_at(tw_v2(stepped.g, stepped.b), 200, 0, 0);
    stage_close(scene);
}

TEST(random_frames_are_all_used_and_pixels_sit_on_the_grid) {
    tw_emitter_desc bits = TW_EMITTER(.count = 50, .radius = 50, .size = {1, 3}, .sheet = "bits.png",
                                      .frame = 1, .frames = 3, .random_frame = true);
    stage *scene = after_burst(&bits, &ORIGIN, 2);
    const tw_item *items = draw(scene, &bits, 1, 50);
    unsigned frames = 0;
    for (int i = 0; i < 50; i++) {
        frames |= 1U << items[i].sprite.frame;
    }
    assert_int_equal(frames, 0xe);
    bits.sheet = NULL;
    bits.pixels = true;
    items = draw(scene, &bits, 1, 50);
    for (int i = 0; i < 50; i++) {
        const tw_vec2 corner =
            tw_vec2_sub(items[i].sprite.middle, tw_vec2_scale(items[i].sprite.scale, 0.5f));
        assert_at(corner, floorf(corner.x), floorf(corner.y), 0);
    }
    stage_close(scene);
}

TEST(stream_keeps_a_fractional_rate_evenly_along_a_moving_source) {
    const tw_emitter_desc trail = TW_EMITTER(.rate = 72.6f, .life = {9}, .drag = 1e6f);
    stage *scene = stage_open(age_particles);
    for (int tick = 1; tick <= 100; tick++) {
        stage_run(scene, 1);
        tw_particles_stream(scene->sim, &scene->state->particles, &trail,
                            &TW_PARTICLE_SOURCE(.position = {(float)tick, 0}, .velocity = {50, 0}));
    }
    const tw_item *items = draw(scene, &trail, 1, 145);
    for (int i = 1; i < 145; i++) {
        assert_near(items[i].box.middle.x - items[i - 1].box.middle.x, 50 / 72.6, 1e-3);
    }
    stage_close(scene);
}

TEST(only_visible_particles_of_the_kind_are_drawn) {
    const tw_emitter_desc smoke = TW_EMITTER(.name = "smoke", .size = {20});
    const tw_emitter_desc fire = TW_EMITTER(.name = "fire", .count = 3);
    stage *scene = after_burst(&fire, &ORIGIN, 1);
    tw_particles_burst(scene->sim, &scene->state->particles, &smoke,
                       &TW_PARTICLE_SOURCE(.position = {169, 0}));
    tw_particles_burst(scene->sim, &scene->state->particles, &smoke,
                       &TW_PARTICLE_SOURCE(.position = {190, 0}));
    assert_at(draw(scene, &smoke, 1, 1)->box.middle, 169, 0, 0);
    draw(scene, &fire, 1, 3);
    stage_close(scene);
}

TEST(paused_particles_stand_still) {
    const tw_emitter_desc spark = TW_EMITTER(.speed = {100});
    stage *scene = after_burst(&spark, &ORIGIN, 10);
    scene->state->step.x = 1;
    stage_run(scene, 5);
    assert_near(tw_vec2_length(draw(scene, &spark, 0.3f, 1)->box.middle), 20, 1e-3);
    stage_close(scene);
}

TEST(full_container_drops_the_rest_and_play_is_untouched) {
    const tw_emitter_desc flood = TW_EMITTER(.count = INT32_MAX, .rate = 1e30f, .speed = {1, 9}, .radius = 5);
    stage *scene = after_burst(&flood, &ORIGIN, 1);
    stage *quiet = stage_open(NULL);
    assert_int_equal(tw_particles_count(&scene->state->particles), STAGE_PARTICLES);
    tw_particles_clear(&scene->state->particles);
    assert_warns_once(tw_particles_stream(scene->sim, &scene->state->particles, &flood, &ORIGIN),
                      "TW_PARTICLES is full");
    assert_int_equal(tw_particles_count(&scene->state->particles), STAGE_PARTICLES);
    assert_memory_equal(tw_rng(scene->sim), tw_rng(quiet->sim), sizeof(tw_random));
    stage_close(scene);
    stage_close(quiet);
}

TEST(an_amount_size_or_life_of_zero_shows_nothing) {
    const struct {
        tw_emitter_desc emitter;
        tw_particle_source_desc source;
    } cases[] = {
        {TW_EMITTER(.count = 0), TW_PARTICLE_SOURCE()},
        {TW_EMITTER(.life = {0, 0}), TW_PARTICLE_SOURCE()},
        {TW_EMITTER(.size = {0, 0}), TW_PARTICLE_SOURCE()},
        {TW_EMITTER(.stretch = 0), TW_PARTICLE_SOURCE()},
        {TW_EMITTER(), TW_PARTICLE_SOURCE(.amount = 0)},
        {TW_EMITTER(), TW_PARTICLE_SOURCE(.scale = 0)},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        stage *scene = after_burst(&cases[i].emitter, &cases[i].source, 2);
        draw(scene, &cases[i].emitter, 1, 0);
        stage_close(scene);
    }
    stage *scene = stage_open(age_particles);
    tw_particles_stream(scene->sim, &scene->state->particles, &TW_EMITTER(.rate = 0), &ORIGIN);
    tw_particles_stream(scene->sim, &scene->state->particles, &TW_EMITTER(),
                        &TW_PARTICLE_SOURCE(.amount = 0));
    assert_int_equal(tw_particles_count(&scene->state->particles), 0);
    stage_close(scene);
}

TEST(smoke_with_no_spread_goes_straight_and_fades_to_clear_black) {
    const tw_emitter_desc smoke =
        TW_EMITTER(.speed = {100}, .spread = 0, .colors = TW_COLORS(TW_BLACK, TW_TRANSPARENT));
    stage *scene = after_burst(&smoke, &ORIGIN, 25);
    const tw_box_item puff = draw(scene, &smoke, 1, 1)->box;
    assert_at(puff.middle, 50, 0, 1e-3);
    assert_near(puff.color.a, 127.5, 1);
    assert_int_equal(puff.color.r, 0);
    stage_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_emitter_shows_one_white_disc_for_a_second),
        cmocka_unit_test(flight_agrees_with_small_steps_between_ticks),
        cmocka_unit_test(burst_fills_its_fan_and_range_of_speeds),
        cmocka_unit_test(size_colour_frame_and_spin_follow_its_life),
        cmocka_unit_test(random_frames_are_all_used_and_pixels_sit_on_the_grid),
        cmocka_unit_test(stream_keeps_a_fractional_rate_evenly_along_a_moving_source),
        cmocka_unit_test(only_visible_particles_of_the_kind_are_drawn),
        cmocka_unit_test(paused_particles_stand_still),
        cmocka_unit_test(full_container_drops_the_rest_and_play_is_untouched),
        cmocka_unit_test(an_amount_size_or_life_of_zero_shows_nothing),
        cmocka_unit_test(smoke_with_no_spread_goes_straight_and_fades_to_clear_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
