#include "support/support.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 9, HEIGHT = 7 };

typedef struct {
    tw_color at[HEIGHT][WIDTH];
} Pixels;

static uint8_t random_byte(tw_random *random) {
    return (uint8_t)tw_random_bits(random);
}

static int random_place(tw_random *random) {
    return random_byte(random) % 16 - 4;
}

static Pixels random_pixels(tw_random *random, bool mostly_opaque) {
    Pixels pixels;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        tw_color *color = &pixels.at[i / WIDTH][i % WIDTH];
        *color = TW_RGB(tw_random_bits(random));
        const uint8_t alphas[] = {0, 255, random_byte(random)};
        color->a = mostly_opaque && random_byte(random) % 8 != 0 ? 255 : alphas[random_byte(random) % 3];
    }
    return pixels;
}

/* The textbook's formulas, in floating point. */
static double expected_channel(tw_blit_mode mode, tw_color top, tw_color under, int channel) {
    const double upper = ((const uint8_t *)&top)[channel];
    const double lower = ((const uint8_t *)&under)[channel];
    const double a = top.a / 255.0;
    const double b = under.a / 255.0 * (1 - a);
    if (mode == TW_BLIT_COPY) {
        return upper;
    }
    if (mode == TW_BLIT_ADD) {
        return channel == 3 ? lower : fmin(lower + upper * a, 255);
    }
    return channel == 3 ? 255 * (a + b) : a == 0 ? lower : (upper * a + lower * b) / (a + b);
}

static void check_blit(const Pixels *after, const Pixels *before, const Pixels *source,
                       const tw_blit_desc *blit) {
    const tw_area area = blit->area;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH - blit->x + area.x;
        const int y = i / WIDTH - blit->y + area.y;
        const bool covered = x >= area.x && x < area.x + area.width && y >= area.y &&
                             y < area.y + area.height && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
        const tw_color under = before->at[i / WIDTH][i % WIDTH];
        const tw_color result = after->at[i / WIDTH][i % WIDTH];
        for (int channel = 0; channel < 4; channel++) {
            assert_near(((const uint8_t *)&result)[channel],
                        covered ? expected_channel(blit->mode, source->at[y][x], under, channel)
                                : ((const uint8_t *)&under)[channel],
                        0.501);
        }
    }
}

static void blit_at_random(bool onto_itself) {
    tw_random random = tw_random_seeded(1);
    for (int round = 0; round < 3000; round++) {
        const Pixels before = random_pixels(&random, round % 2 == 0);
        Pixels source = onto_itself ? before : random_pixels(&random, false);
        Pixels after = before;
        tw_blit_desc blit = TW_BLIT(&(tw_bitmap){(tw_color *)(onto_itself ? &after : &source), WIDTH, HEIGHT},
                                    .mode = (tw_blit_mode)(round % 3));
        int *const places[] = {&blit.x, &blit.y, &blit.area.x, &blit.area.y, &blit.area.width};
        for (int i = 0; i < TW_COUNT(places); i++) {
            *places[i] = random_place(&random);
        }
        blit.area.height = 1 + round % 11;
        tw_bitmap_blit(&(tw_bitmap){(tw_color *)&after, WIDTH, HEIGHT}, &blit);
        check_blit(&after, &before, &source, &blit);
    }
}

TEST(every_mode_is_clipped_to_both_bitmaps_and_rounds_to_the_nearest) {
    blit_at_random(false);
}

TEST(a_bitmap_blitted_onto_itself_reads_as_it_was_before) {
    blit_at_random(true);
}

TEST(no_area_is_the_whole_source) {
    tw_color target[] = {TW_BLACK, TW_BLACK, TW_BLACK, TW_BLACK, TW_BLACK, TW_BLACK};
    tw_bitmap_blit(&(tw_bitmap){target, 3, 2},
                   &TW_BLIT(&(tw_bitmap){(tw_color[]){TW_RED, TW_BLUE}, 1, 2}, 1, 0));
    const tw_color expected[] = {TW_BLACK, TW_RED, TW_BLACK, TW_BLACK, TW_BLUE, TW_BLACK};
    assert_memory_equal(target, expected, sizeof expected);
}

TEST(the_ends_of_int_and_empty_bitmaps_touch_nothing) {
    tw_color red = TW_RED;
    tw_color blue = TW_BLUE;
    tw_bitmap target = {&red, 1, 1};
    const tw_bitmap source = {&blue, 1, 1};
    const tw_blit_desc blits[] = {TW_BLIT(&source, INT_MAX, INT_MAX),
                                  TW_BLIT(&source, INT_MIN, INT_MIN),
                                  TW_BLIT(&source, 0, 0, {INT_MAX, 0, INT_MAX, 1}),
                                  TW_BLIT(&source, 0, 0, {INT_MIN, 0, INT_MAX, 1}),
                                  TW_BLIT(&source, 0, 0, {0, 0, INT_MIN, INT_MIN}),
                                  TW_BLIT(&(tw_bitmap){0}),
                                  TW_BLIT(NULL)};
    for (int i = 0; i < TW_COUNT(blits); i++) {
        tw_bitmap_blit(&target, &blits[i]);
    }
    tw_bitmap_blit(&(tw_bitmap){0}, &TW_BLIT(&source));
    assert_memory_equal(&red, &TW_RED, sizeof red);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_is_clipped_to_both_bitmaps_and_rounds_to_the_nearest),
        cmocka_unit_test(a_bitmap_blitted_onto_itself_reads_as_it_was_before),
        cmocka_unit_test(no_area_is_the_whole_source),
        cmocka_unit_test(the_ends_of_int_and_empty_bitmaps_touch_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
