/* Rocks, what they drop, and saucers. */
#include "asteroids_rig.h"

#include "sim/private.h"

static const tw_vec2 FAR = {800, 300};

/* Returns the score that it made. */
static int32_t shoot_rock(Rig *rig, float radius) {
    clear_field(rig);
    rig->world->score = 0;
    put_rock(rig, FAR, radius);
    put_shot(rig, FAR);
    run(rig, 1);
    return rig->world->score;
}

static int32_t loose_rocks(const Rig *rig) {
    return tw_pool_count(&rig->world->rocks) - 1;
}

static Saucer *await_saucer(Rig *rig) {
    rig->world->level = 3;
    run(rig, 8 * SECOND);
    assert_int_equal(tw_pool_count(&rig->world->saucers), 1);
    return &rig->world->saucers.items[0];
}

TEST(rocks_spin) {
    RIG;
    for (int i = 0; i < 10; i++) {
        const Rock *rock = put_rock(rig, FAR, 40);
        const float before = rock->angle;
        run(rig, SECOND);
        assert_near(tw_abs(tw_angle_between(before, rock->angle)), 0.65, 0.451);
    }
}

TEST(rocks_bounce_off_each_wall_at_full_speed) {
    RIG;
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        Rock *rock = put_rock(rig, tw_v2(1850 * sign, 640 * sign), 50);
        rock->body.velocity = tw_v2(100 * sign, 60 * sign);
        run(rig, SECOND);
        assert_near(rock->body.velocity.x, -100 * sign, 0);
        assert_near(rock->body.velocity.y, -60 * sign, 0);
        assert_near(rock->body.position.x, 1790 * sign, 2);
        assert_near(rock->body.position.y, 640 * sign, 2);
    }
}

TEST(a_shot_splits_a_rock_into_two_of_random_smaller_sizes_for_a_point) {
    RIG;
    float least = 80;
    float most = 0;
    int unequal = 0;
    for (int i = 0; i < 100; i++) {
        assert_int_equal(shoot_rock(rig, 80), 1);
        assert_int_equal(loose_rocks(rig), 2);
        assert_int_equal(tw_pool_count(&rig->world->shots), 0);
        const Body *one = &rig->world->rocks.items[1].body;
        const Body *other = &rig->world->rocks.items[2].body;
        assert_true(one->velocity.y * other->velocity.y < 0);
        least = tw_min(least, tw_min(one->radius, other->radius));
        most = tw_max(most, tw_max(one->radius, other->radius));
        unequal += one->radius != other->radius;
    }
    assert_near(least, 37, 1);
    assert_near(most, 59, 1);
    assert_true(unequal > 80);
}

static int32_t radii_destroyed;

static bool count_radii(tw_sim *sim, const tw_event *event) {
    (void)sim;
    const Happening *happening = tw_payload(event, Happening);
    if (happening->kind == ROCK_DESTROYED) {
        assert_true(happening->body.radius < 19);
        radii_destroyed += tw_to_int(happening->body.radius);
    }
    return false;
}

/* Pieces of a rock of 32 are from 14 to 24, so some go and some stay. */
TEST(a_piece_below_the_least_size_is_destroyed_and_scores_its_radius) {
    RIG;
    static const tw_listener counter = {"effects", HAPPENING, .handle = count_radii};
    rig->sim->game.listeners.rows = &counter;
    bool seen[3] = {false};
    for (int i = 0; i < 100; i++) {
        radii_destroyed = 0;
        const int32_t score = shoot_rock(rig, 32);
        const int32_t gone = 2 - loose_rocks(rig);
        seen[gone] = true;
        assert_int_equal(score, 1 + radii_destroyed);
        assert_in_range(radii_destroyed, 14 * gone, 18 * gone);
        TW_POOL_EACH (const Rock, rock, &rig->world->rocks) {
            assert_true(rock->body.radius >= 19);
        }
    }
    assert_true(seen[0] && seen[1] && seen[2]);
}

TEST(a_fast_shot_splits_only_the_first_rock_on_its_way) {
    RIG;
    const Rock *second = put_rock(rig, tw_v2(700, 300), 19);
    put_rock(rig, tw_v2(600, 300), 19);
    put_shot(rig, tw_v2(500, 300))->body.velocity.x = 300 * SECOND;
    run(rig, 1);
    assert_int_equal(loose_rocks(rig), 1);
    assert_non_null(tw_pool_get(&rig->world->rocks, tw_pool_handle(&rig->world->rocks, second)));
}

TEST(two_shots_in_one_tick_split_a_rock_once) {
    RIG;
    put_shot(rig, FAR);
    assert_int_equal(shoot_rock(rig, 80), 1);
    assert_int_equal(loose_rocks(rig), 2);
    assert_int_equal(tw_pool_count(&rig->world->shots), 1);
}

/* Each limit is over three standard deviations from the mean. */
TEST(one_hit_in_ten_drops_a_power_up_of_any_colour) {
    RIG;
    int drops[POWER_UP_KINDS] = {0};
    tw_listen(rig->sim, "effects", false);
    for (int i = 0; i < 3000; i++) {
        shoot_rock(rig, 60);
        TW_POOL_EACH (const PowerUp, power_up, &rig->world->power_ups) {
            drops[power_up->kind]++;
        }
    }
    assert_in_range(drops[RED] + drops[YELLOW] + drops[BLUE], 245, 355);
    for (int kind = 0; kind < POWER_UP_KINDS; kind++) {
        assert_in_range(drops[kind], 65, 135);
    }
}

TEST(a_power_up_bounces_off_walls_and_ignores_shots) {
    RIG;
    PowerUp *power_up = put_power_up(rig, tw_v2(0, 690), RED);
    power_up->body.velocity = tw_v2(0, 60);
    put_shot(rig, tw_v2(-50, 690));
    run(rig, 20);
    assert_int_equal(tw_pool_count(&rig->world->power_ups), 1);
    assert_int_equal(tw_pool_count(&rig->world->shots), 1);
    assert_near(power_up->body.velocity.y, -60, 0);
}

TEST(no_saucer_comes_before_the_third_level) {
    RIG;
    rig->world->level = 2;
    run(rig, 30 * SECOND);
    assert_int_equal(tw_pool_count(&rig->world->saucers), 0);
    assert_true(tw_vec2_length(await_saucer(rig)->body.position) > 900);
}

TEST(a_saucer_hunts_the_ship_and_its_bolts_hurt) {
    RIG;
    const Saucer *saucer = await_saucer(rig);
    for (int tick = 0; tick < 20 * SECOND && rig->ship->flare == 0; tick++) {
        run(rig, 1);
    }
    assert_near(rig->ship->shield, 180, 0);
    assert_true(tw_vec2_length(saucer->body.position) < 480);
    assert_int_equal(tw_pool_count(&rig->world->saucers), 1);
}

TEST(a_saucer_takes_four_hits_and_scores_150) {
    RIG;
    const Saucer *saucer = await_saucer(rig);
    for (int hit = 0; hit < 4; hit++) {
        assert_int_equal(rig->world->score, 0);
        put_shot(rig, saucer->body.position);
        run(rig, 1);
    }
    assert_int_equal(rig->world->score, 150);
    assert_int_equal(tw_pool_count(&rig->world->saucers), 0);
}

TEST(saucers_go_when_the_rocks_are_gone) {
    RIG;
    await_saucer(rig);
    tw_pool_clear(&rig->world->rocks);
    run(rig, 1);
    assert_true(tw_scene_is(rig->sim, "countdown"));
    assert_int_equal(tw_pool_count(&rig->world->saucers), 0);
}

TEST(a_full_pool_of_rocks_takes_no_room_from_anything_else) {
    RIG;
    while (put_rock(rig, tw_v2(-900, -500), 30)) {
    }
    rig->world->rocks.items[1].body = (Body){.position = FAR, .radius = 80};
    put_shot(rig, FAR);
    tap(rig, "fire");
    assert_int_equal(tw_pool_count(&rig->world->rocks), MAX_ROCKS);
    assert_int_equal(tw_pool_count(&rig->world->shots), 1);
    await_saucer(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(rocks_spin),
        RULE(rocks_bounce_off_each_wall_at_full_speed),
        RULE(a_shot_splits_a_rock_into_two_of_random_smaller_sizes_for_a_point),
        RULE(a_piece_below_the_least_size_is_destroyed_and_scores_its_radius),
        RULE(a_fast_shot_splits_only_the_first_rock_on_its_way),
        RULE(two_shots_in_one_tick_split_a_rock_once),
        RULE(one_hit_in_ten_drops_a_power_up_of_any_colour),
        RULE(a_power_up_bounces_off_walls_and_ignores_shots),
        RULE(no_saucer_comes_before_the_third_level),
        RULE(a_saucer_hunts_the_ship_and_its_bolts_hurt),
        RULE(a_saucer_takes_four_hits_and_scores_150),
        RULE(saucers_go_when_the_rocks_are_gone),
        RULE(a_full_pool_of_rocks_takes_no_room_from_anything_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
