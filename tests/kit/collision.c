#include "stage.h"

#include <math.h>

static const tw_vec2 STILL = {0, 0};

TEST(overlap_gives_the_shortest_way_out) {
    tw_contact contact;
    assert_true(tw_overlaps(tw_circle(tw_v2(3, 4), 2), tw_circle(STILL, 4), &contact));
    assert_at(contact.normal, 0.6, 0.8, 1e-6);
    assert_at(contact.point, 2.4, 3.2, 1e-6);
    assert_near(contact.depth, 1, 1e-6);
    assert_true(
        tw_overlaps(tw_box(tw_v2(-5, 1), tw_v2(4, 4)), tw_box_of((tw_rect){-4, -9, 8, 18}), &contact));
    assert_at(contact.normal, -1, 0, 0);
    assert_at(contact.point, -4, 1, 0);
    assert_near(contact.depth, 1, 0);
    assert_true(tw_overlaps(tw_circle(STILL, 1), tw_circle(STILL, 2), &contact));
    assert_at(contact.normal, 0, -1, 0);
    assert_near(contact.depth, 3, 0);
}

TEST(shapes_that_only_touch_miss_until_they_press) {
    const tw_collider floor = tw_box_of((tw_rect){0, 0, 100, 10});
    const tw_collider resting[] = {tw_box(tw_v2(20, -2), tw_v2(4, 4)), tw_circle(tw_v2(20, -2), 2)};
    for (int i = 0; i < TW_COUNT(resting); i++) {
        tw_contact contact = {.time = 9};
        assert_false(tw_overlaps(resting[i], floor, &contact));
        assert_false(tw_sweep(resting[i], tw_v2(500, 0), floor, STILL, &contact));
        assert_false(tw_sweep(resting[i], tw_v2(1, -1), floor, STILL, &contact));
        assert_near(contact.time, 9, 0);
        assert_true(tw_sweep(resting[i], tw_v2(1, 1), floor, STILL, &contact));
        assert_at(contact.normal, 0, -1, 0);
        assert_near(contact.time, 0, 0);
    }
}

TEST(fast_shot_does_not_tunnel) {
    tw_contact contact;
    assert_true(tw_sweep(tw_circle(tw_v2(-50000, 0.3f), 0.1f), tw_v2(1e5f, 0), tw_circle(STILL, 0.4f), STILL,
                         &contact));
    assert_at(contact.normal, -0.8, 0.6, 1e-2);
    assert_true(tw_raycast(tw_v2(-10, 1), tw_v2(30, 5), tw_box(STILL, tw_v2(0, 10)), &contact));
    assert_at(contact.point, 0, 2, 1e-6);
    assert_near(contact.time, 0.25, 0);
}

TEST(both_motions_count) {
    const tw_collider a = tw_circle(tw_v2(-10, 0), 1);
    tw_contact contact;
    assert_true(tw_sweep(a, tw_v2(12, 0), tw_circle(tw_v2(10, 0), 1), tw_v2(-24, 0), &contact));
    assert_near(contact.time, 0.5, 1e-6);
    assert_at(contact.point, -3, 0, 1e-5);
    assert_false(tw_sweep(a, tw_v2(100, 0), tw_circle(STILL, 1), tw_v2(100, 0), NULL));
}

/* The signed distance between two shapes at a time, in doubles. */
static double gap_at(const tw_body *a, const tw_body *b, double time) {
    const double radius = (double)a->shape.radius + b->shape.radius;
    const double x =
        fabs(a->shape.position.x - b->shape.position.x + time * (a->motion.x - b->motion.x)) + radius -
        (fmaxf(a->shape.size.x / 2, a->shape.radius) + fmaxf(b->shape.size.x / 2, b->shape.radius));
    const double y =
        fabs(a->shape.position.y - b->shape.position.y + time * (a->motion.y - b->motion.y)) + radius -
        (fmaxf(a->shape.size.y / 2, a->shape.radius) + fmaxf(b->shape.size.y / 2, b->shape.radius));
    return (x > 0 && y > 0 ? sqrt(x * x + y * y) : fmax(x, y)) - radius;
}

/* The distance is convex in time. */
static double least_gap(const tw_body *a, const tw_body *b, double end) {
    double start = 0;
    for (int i = 0; i < 40; i++) {
        const double third = (end - start) / 3;
        if (gap_at(a, b, start + third) < gap_at(a, b, end - third)) {
            end -= third;
        } else {
            start += third;
        }
    }
    return gap_at(a, b, start);
}

/* Points, circles, boxes and rounded boxes. Whole numbers make exact touches common. */
static tw_body random_body(tw_random *random, float range, float size, bool is_whole) {
    const tw_camera grid = {TW_ZOOM(is_whole ? 1 : 65536)};
    const int kind = tw_random_int(random, 0, 3);
    tw_body body = {.shape.position = tw_snap_to_pixel(&grid, tw_random_in_circle(random, range))};
    body.motion =
        tw_snap_to_pixel(&grid, tw_random_in_circle(random, tw_random_chance(random, 0.7f) ? 3 * size : 0));
    const tw_vec2 half = tw_snap_to_pixel(&grid, tw_random_point(random, (tw_rect){1, 1, size, size}));
    body.shape.size = kind & 1 ? tw_vec2_scale(half, 2) : STILL;
    body.shape.radius = kind & 2 ? tw_min(half.x, half.y) / (float)tw_random_int(random, 1, 2) : 0;
    body.groups = (uint32_t)tw_random_int(random, 1, 7);
    return body;
}

TEST(sweeps_agree_with_a_search_for_the_least_distance) {
    tw_random random = tw_random_seeded(3);
    int hits = 0;
    for (int round = 0; round < 30000; round++) {
        tw_body a = random_body(&random, 10, 4, round % 2);
        const tw_body b = random_body(&random, 10, 4, round % 2);
        tw_contact contact;
        if (!tw_sweep(a.shape, a.motion, b.shape, b.motion, &contact)) {
            assert_true(least_gap(&a, &b, 1) > -1e-4);
            continue;
        }
        hits++;
        assert_true(contact.time >= 0 && contact.time < 1);
        assert_near(tw_vec2_length(contact.normal), 1, 1e-5);
        assert_near(gap_at(&a, &b, contact.time), -contact.depth, 1e-4);
        assert_near(gap_at(&(tw_body){.shape.position = contact.point},
                           &(tw_body){.shape = b.shape, .motion = b.motion}, contact.time),
                    0, 1e-4);
        assert_true(contact.time == 0 || least_gap(&a, &b, contact.time) > -1e-4);
        a.shape.position = tw_vec2_add(a.shape.position, tw_vec2_scale(contact.normal, contact.depth + 1));
        assert_near(gap_at(&a, &b, contact.time), 1, 1e-3);
    }
    assert_in_range(hits, 5000, 25000);
}

TEST(bounce_turns_only_what_approaches) {
    assert_at(tw_bounce(tw_v2(3, 4), tw_v2(0, -1), 1), 3, -4, 0);
    assert_at(tw_bounce(tw_v2(3, 4), tw_v2(0, -1), 0), 3, 0, 0);
    assert_at(tw_bounce(tw_v2(3, -4), tw_v2(0, -1), 1), 3, -4, 0);
}

TEST(bodies_bounce_apart_by_their_masses) {
    tw_vec2 a = {4, 1};
    tw_vec2 b = STILL;
    for (int again = 0; again < 2; again++) {
        tw_bounce_apart(&a, 1, &b, 3, tw_v2(-1, 0), 1);
        assert_at(a, -2, 1, 1e-6);
        assert_at(b, 2, 0, 1e-6);
    }
    tw_bounce_apart(&a, 0, &b, 3, tw_v2(1, 0), 0.5f);
    assert_at(a, -2, 1, 1e-6);
    assert_at(b, -4, 0, 1e-6);
}

TEST(circle_bounces_inside_walls) {
    const tw_rect walls = {0, 0, 100, 50};
    tw_vec2 at = {98, 2};
    tw_vec2 velocity = {7, 1};
    assert_true(tw_bounce_inside(walls, &at, &velocity, 5, 1));
    assert_at(at, 92, 5, 0);
    assert_at(velocity, -7, 1, 0);
    assert_false(tw_bounce_inside(walls, &at, &velocity, 5, 1));
    assert_true(tw_bounce_inside(walls, &at, &velocity, 80, 1));
    assert_at(at, 50, 25, 0);
}

static tw_sim *sim_with_scratch(uint32_t bytes) {
    static tw_game game;
    game = (tw_game){.state_size = 4, .scratch_size = bytes};
    return tw_sim_create(&game, 1, NULL);
}

enum { MOST_BODIES = 250 };

static int earlier(const void *a, const void *b, void *user) {
    (void)user;
    const float first = ((const tw_hit *)a)->contact.time;
    const float second = ((const tw_hit *)b)->contact.time;
    return (first > second) - (first < second);
}

static int add_if_hit(tw_hit *hits, int count, const tw_body *a, const tw_body *b) {
    hits[count] = (tw_hit){.a = a->id, .b = b->id, .a_groups = a->groups, .b_groups = b->groups};
    return count + tw_sweep(a->shape, a->motion, b->shape, b->motion, &hits[count].contact);
}

static void assert_same_hits(const tw_hit *actual, int actual_count, tw_hit *expected, int count,
                             int capacity) {
    tw_sort(expected, (size_t)count, sizeof *expected, earlier, NULL);
    assert_int_equal(actual_count, count < capacity ? count : capacity);
    if (actual_count > 0) {
        assert_memory_equal(actual, expected, (size_t)actual_count * sizeof *actual);
    }
}

/* Crowds of mixed sizes, some in one heap, some far from the origin, and some with strays. */
static int fill_space(tw_random *random, int round, tw_space *space, tw_body *bodies) {
    const int count = round < 4 ? round : tw_random_int(random, 4, MOST_BODIES);
    for (int i = 0; i < count; i++) {
        const float size = tw_random_chance(random, 0.03f) ? 300 : 5;
        bodies[i] = random_body(random, round % 7 == 6 ? 0 : 150, size, round % 2);
        bodies[i].id = 1000 - i;
        bodies[i].shape.position.x += round % 3 == 0 ? 3e6f : 0;
        const float strays[] = {1e9f, -1e19f, 1e30f, INFINITY, NAN};
        if (round % 5 == 4 && i < TW_COUNT(strays)) {
            bodies[i].shape.position.y = strays[i];
        }
        assert_true(tw_space_add(space, &bodies[i]));
    }
    return count;
}

TEST(space_finds_the_pairs_that_brute_force_does_in_order) {
    static tw_hit expected[MOST_BODIES * MOST_BODIES / 2];
    tw_body bodies[MOST_BODIES];
    tw_sim *sim = sim_with_scratch(TW_SPACE_BYTES * TW_COUNT(expected));
    tw_random random = tw_random_seeded(4);
    int total = 0;
    for (int round = 0; round < 60; round++) {
        tw_sim_step(sim);
        tw_space *space = tw_space_create(sim, MOST_BODIES);
        const int count = fill_space(&random, round, space, bodies);
        const uint32_t a_groups = (uint32_t)tw_random_int(&random, 1, 7);
        const uint32_t b_groups = (uint32_t)tw_random_int(&random, 1, 7);
        int found = 0;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < count; b++) {
                const bool fits = (bodies[a].groups & a_groups) && (bodies[b].groups & b_groups);
                const bool fits_reversed = (bodies[b].groups & a_groups) && (bodies[a].groups & b_groups);
                if (fits && (a < b || !fits_reversed)) {
                    found = add_if_hit(expected, found, &bodies[a], &bodies[b]);
                }
            }
        }
        const tw_hits hits = tw_space_hits(space, a_groups % 7, b_groups % 7);
        assert_false(hits.out_of_scratch);
        assert_same_hits(hits.items, hits.count, expected, found, found);
        total += found;
    }
    assert_true(total > 10000);
    tw_sim_destroy(sim);
}

TEST(query_finds_the_first_hits_that_brute_force_does) {
    tw_body bodies[MOST_BODIES];
    tw_hit expected[MOST_BODIES + 1];
    tw_hit hits[MOST_BODIES];
    tw_sim *sim = sim_with_scratch(0);
    tw_random random = tw_random_seeded(5);
    int total = 0;
    for (int round = 0; round < 60; round++) {
        tw_sim_step(sim);
        tw_space *space = tw_space_create(sim, MOST_BODIES);
        const int count = fill_space(&random, round, space, bodies);
        for (int capacity = 1; capacity < MOST_BODIES; capacity += 1 + capacity / 8) {
            tw_body probe = random_body(&random, 150, 5, round % 2);
            probe.shape.position.x += round % 3 == 0 ? 3e6f : 0;
            probe.motion = tw_vec2_scale(probe.motion, 30);
            int found = 0;
            for (int b = 0; b < count; b++) {
                found = bodies[b].groups & 6 ? add_if_hit(expected, found, &probe, &bodies[b]) : found;
            }
            assert_same_hits(hits, tw_space_query(space, &probe, 6, hits, capacity), expected, found,
                             capacity);
            total += found;
        }
    }
    assert_true(total > 2000);
    tw_sim_destroy(sim);
}

TEST(space_sees_a_body_added_after_a_search) {
    tw_sim *sim = sim_with_scratch(0);
    tw_space *space = tw_space_create(sim, 2);
    const tw_body body = {.shape = tw_circle(STILL, 1)};
    assert_true(tw_space_add(space, &body));
    assert_int_equal(tw_space_hits(space, 0, 0).count, 0);
    assert_true(tw_space_add(space, &body));
    assert_int_equal(tw_space_hits(space, 1, 1).count, 1);
    tw_sim_destroy(sim);
}

TEST(a_crowd_gives_every_hit_however_little_room_it_started_with) {
    enum { CROWD = 400 };
    tw_sim *sim = sim_with_scratch(TW_SPACE_BYTES);
    tw_space *space = tw_space_create(sim, 1);
    for (int32_t i = 0; i < CROWD; i++) {
        assert_true(tw_space_add(space, &(tw_body){.shape = tw_circle(STILL, 1), .id = i}));
    }
    const tw_hits hits = tw_space_hits(space, 0, 0);
    assert_int_equal(tw_space_hits(space, 0, 0).count, CROWD * (CROWD - 1) / 2);
    assert_true(hits.items[0].a == 0 && hits.items[hits.count - 1].a == CROWD - 2);
    tw_sim_destroy(sim);
}

TEST(space_says_when_scratch_runs_out) {
    tw_sim *sim = sim_with_scratch(0);
    const tw_body body = {.shape = tw_circle(STILL, 1)};
    tw_hit hit;
    assert_warns_once(assert_null(tw_space_create(sim, 1 << 24)), "scratch memory were refused");
    assert_warns_once(assert_null(tw_space_create(sim, INT32_MAX)), "16777216 bodies");
    assert_false(tw_space_add(NULL, &body));
    assert_true(tw_space_hits(NULL, 0, 0).out_of_scratch);
    assert_int_equal(tw_space_query(NULL, &body, 0, &hit, 1), 0);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_gives_the_shortest_way_out),
        cmocka_unit_test(shapes_that_only_touch_miss_until_they_press),
        cmocka_unit_test(fast_shot_does_not_tunnel),
        cmocka_unit_test(both_motions_count),
        cmocka_unit_test(sweeps_agree_with_a_search_for_the_least_distance),
        cmocka_unit_test(bounce_turns_only_what_approaches),
        cmocka_unit_test(bodies_bounce_apart_by_their_masses),
        cmocka_unit_test(circle_bounces_inside_walls),
        cmocka_unit_test(space_finds_the_pairs_that_brute_force_does_in_order),
        cmocka_unit_test(query_finds_the_first_hits_that_brute_force_does),
        cmocka_unit_test(space_sees_a_body_added_after_a_search),
        cmocka_unit_test(a_crowd_gives_every_hit_however_little_room_it_started_with),
        cmocka_unit_test(space_says_when_scratch_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
