#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

/* The C library's double-precision result is the reference. */
static void check_last_place(float actual, double exact) {
    float rounded = fabsf((float)exact);
    assert_near(actual, exact, nextafterf(rounded, INFINITY) - rounded);
}

TEST(trigonometry_is_within_one_unit_in_the_last_place) {
    tw_random random = {0};
    for (int i = 0; i < 100000; i++) {
        float range = i % 2 == 0 ? 7.0f : 1e6f;
        float a = tw_random_float(&random, -range, range);
        float b = tw_random_float(&random, -7, 7);
        check_last_place(tw_sin(a), sin((double)a));
        check_last_place(tw_cos(a), cos((double)a));
        check_last_place(tw_tan(a), tan((double)a));
        check_last_place(tw_atan2(a, b), atan2((double)a, (double)b));
        check_last_place(tw_atan2(b, a), atan2((double)b, (double)a));
        const float ratio = tw_random_float(&random, -1, 1);
        check_last_place(tw_asin(ratio), asin((double)ratio));
        check_last_place(tw_acos(ratio), acos((double)ratio));
    }
}

TEST(exponentials_are_within_one_unit_in_the_last_place) {
    tw_random random = {0};
    for (int i = 0; i < 100000; i++) {
        float x = tw_random_float(&random, -87, 88);
        float positive = (float)exp((double)x);
        float power = tw_random_float(&random, -1, 1);
        check_last_place(tw_exp(x), exp((double)x));
        check_last_place(tw_ln(positive), log((double)positive));
        check_last_place(tw_pow(positive, power), pow((double)positive, (double)power));
    }
}

TEST(edge_cases_give_no_nan) {
    assert_true(tw_atan2(0, 0) == 0);
    assert_true(tw_sqrt(-1) == 0);
    assert_true(tw_asin(1.5f) == TW_PI / 2 && tw_acos(-1.5f) == TW_PI);
    assert_true(tw_pow(-2, 0.5f) == 0);
    assert_true(tw_sin(INFINITY) == 0);
    assert_true(tw_exp(-1000) == 0);
    assert_true(tw_ln(0) == -INFINITY);
    assert_true(tw_vec2_normalize(tw_v2(0, 0)).x == 0);
    assert_int_equal(tw_to_int(3e9f), INT32_MAX);
    assert_int_equal(tw_to_int(-3e9f), INT32_MIN);
    assert_int_equal(tw_to_int(NAN), 0);
    assert_int_equal(tw_to_int(-2.9f), -2);
}

TEST(rounding_and_wrapping_hold_for_negative_numbers) {
    assert_true(tw_floor(-0.5f) == -1 && tw_floor(2) == 2 && tw_floor(1e10f) == 1e10f);
    assert_true(tw_ceil(-1.5f) == -1 && tw_ceil(2) == 2 && tw_ceil(0.01f) == 1);
    assert_true(tw_sign(-0.2f) == -1 && tw_sign(0) == 0 && tw_sign(7) == 1);
    assert_true(tw_clamp_int(-9, -2, 5) == -2 && tw_clamp_int(9, -2, 5) == 5 && tw_clamp_int(3, 0, -1) == 0);
    assert_true(tw_round(-1.5f) == -1 && tw_round(0.49999997f) == 0 && tw_round(2.5f) == 3);
    assert_true(tw_wrap(-1, 0, 10) == 9 && tw_wrap(10, 0, 10) == 0 && tw_wrap(-1e-9f, 0, 10) < 10);
    assert_near(tw_angle_between(3, -3), 2 * 3.14159265 - 6, 1e-6);
}

TEST(a_rectangle_grows_about_its_middle) {
    const tw_rect grown = tw_rect_grow((tw_rect){10, 20, 4, 6}, 1);
    assert_true(grown.x == 9 && grown.y == 19 && tw_rect_size(grown).x == 6 && tw_rect_size(grown).y == 8);
}

TEST(a_shuffle_gives_each_order_as_often) {
    tw_random random = {0};
    int seen[3][3] = {0};
    for (int i = 0; i < 60000; i++) {
        int16_t items[] = {0, 1, 2};
        tw_random_shuffle(&random, items, 3, sizeof items[0]);
        assert_int_equal(items[0] + items[1] + items[2], 3);
        seen[items[0]][items[1]]++;
    }
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        assert_near(seen[row][i % 3], row == i % 3 ? 0 : 10000, 400);
    }
}

TEST(a_positive_angle_turns_right_into_down) {
    tw_vec2 turned = tw_vec2_rotate(tw_v2(2, 0), TW_PI / 2);
    assert_near(turned.x, 0, 1e-6);
    assert_near(turned.y, 2, 1e-6);
    assert_near(tw_vec2_limit(tw_v2(30, 40), 5).y, 4, 1e-6);
    assert_false(tw_rect_overlaps((tw_rect){0, 0, 1, 1}, (tw_rect){1, 0, 1, 1}));
    assert_true(tw_rect_overlaps((tw_rect){0, 0, 1.5f, 1}, (tw_rect){1, 0, 1, 1}));
}

/* Recordings depend on these bits. The value is x86-64's, and every other target must agree. */
TEST(results_are_the_same_bits_on_every_target) {
    tw_random random = tw_random_seeded(7);
    uint64_t hash = 0;
    for (int i = 0; i < 20000; i++) {
        float a = tw_random_float(&random, -50, 50);
        tw_vec2 v = tw_random_in_circle(&random, 9);
        float results[] = {tw_sin(a),           tw_tan(a),        tw_exp(a),
                           tw_pow(v.x, v.y),    tw_vec2_angle(v), tw_vec2_rotate(v, a).x,
                           tw_lerp(v.x, v.y, a)};
        hash = tw_hash(results, sizeof results, hash);
    }
    assert_int_equal(hash, UINT64_C(0x8A7F0006483FA663));
}

TEST(random_numbers_are_the_high_halves_of_splitmix64) {
    tw_random random = {0};
    assert_int_equal(tw_random_bits(&random), 0xE220A839);
    assert_int_equal(tw_random_bits(&random), 0x6E789E6A);
    assert_int_equal(tw_random_bits(&random), 0x06C45D18);
}

TEST(random_integers_cover_both_ends_evenly) {
    tw_random random = tw_random_seeded(1);
    int counts[5] = {0};
    for (int i = 0; i < 50000; i++) {
        int32_t value = tw_random_int(&random, -2, 2);
        assert_in_range(value + 2, 0, 4);
        counts[value + 2]++;
    }
    for (int i = 0; i < 5; i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
    int32_t first = tw_random_int(&random, INT32_MIN, INT32_MAX);
    assert_int_not_equal(first, tw_random_int(&random, INT32_MIN, INT32_MAX));
    assert_misuse(tw_random_int(&random, 2, 1), "tw_random_int");
}

typedef struct Card {
    uint16_t rank, dealt, spare;
} Card;

static int by_rank(const void *a, const void *b, void *user) {
    (void)user;
    return ((const Card *)a)->rank - ((const Card *)b)->rank;
}

static int by_rank_then_deal(const void *a, const void *b) {
    int order = by_rank(a, b, NULL);
    return order != 0 ? order : ((const Card *)a)->dealt - ((const Card *)b)->dealt;
}

TEST(sorting_keeps_equal_items_in_their_order) {
    tw_random random = {0};
    for (uint16_t count = 0; count < 400; count++) {
        Card cards[400] = {0};
        Card expected[400];
        for (uint16_t i = 0; i < count; i++) {
            cards[i] = (Card){(uint16_t)tw_random_int(&random, 0, count / 8), i, i};
        }
        memcpy(expected, cards, sizeof cards);
        qsort(expected, count, sizeof(Card), by_rank_then_deal);
        tw_sort(cards, count, sizeof(Card), by_rank, NULL);
        assert_memory_equal(cards, expected, sizeof cards);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_one_unit_in_the_last_place),
        cmocka_unit_test(exponentials_are_within_one_unit_in_the_last_place),
        cmocka_unit_test(edge_cases_give_no_nan),
        cmocka_unit_test(rounding_and_wrapping_hold_for_negative_numbers),
        cmocka_unit_test(a_positive_angle_turns_right_into_down),
        cmocka_unit_test(results_are_the_same_bits_on_every_target),
        cmocka_unit_test(random_numbers_are_the_high_halves_of_splitmix64),
        cmocka_unit_test(random_integers_cover_both_ends_evenly),
        cmocka_unit_test(sorting_keeps_equal_items_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
