/* Vectors, the skipping of hidden rows and threads must not change a byte of the scalar reference's picture.
 */
#include "scenes.h"

#include <string.h>

static void check_same_as_reference(studio_desc desc, uint64_t seed, int count, bool is_wild) {
    tw_bitmap fast = scene_picture(desc, seed, count, is_wild);
    desc.kernels = &tw_scalar_kernels;
    desc.threads = 1;
    tw_bitmap reference = scene_picture(desc, seed, count, is_wild);
    for (int i = 0; i < fast.width * fast.height; i++) {
        if (memcmp(&fast.pixels[i], &reference.pixels[i], sizeof(tw_color)) != 0) {
            fail_msg("seed %d differs at (%d, %d)", (int)seed, i % fast.width, i / fast.width);
        }
    }
    tw_bitmap_destroy(&reference);
    tw_bitmap_destroy(&fast);
}

static void check_kernels(const tw_kernels *kernels) {
    if (kernels == NULL) {
        skip();
    }
    for (uint64_t seed = 0; seed < 24; seed++) {
        studio_desc desc = scene_desc(seed);
        desc.kernels = kernels;
        check_same_as_reference(desc, seed, seed % 3 == 0 ? 250 : 60, seed >= 12);
    }
}

TEST(the_128_bit_kernels_draw_what_the_scalar_ones_do) {
    check_kernels(tw_vector_kernels());
}

TEST(the_avx2_kernels_draw_what_the_scalar_ones_do) {
    check_kernels(tw_avx2_kernels());
}

TEST(threads_draw_what_one_does) {
    check_same_as_reference((studio_desc){.width = 900, .height = 700, .threads = 3}, 1, 400, false);
    check_same_as_reference((studio_desc){320, 180, .window_width = 1700, .window_height = 1000,
                                          .pixel_perfect = true, .threads = 4},
                            2, 200, false);
}

TEST(blending_rounds_to_the_nearest_byte) {
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        for (uint32_t under = 0; under < 256; under++) {
            const uint32_t kept = (uint32_t)tw_round((float)(under * (255 - alpha)) / 255);
            const uint32_t sum = kept + 200 < 255 ? kept + 200 : 255;
            assert_int_equal(tw_pixel_over(alpha << 24 | 200 << 8, under * 0x010101),
                             alpha << 24 | kept << 16 | sum << 8 | kept);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_128_bit_kernels_draw_what_the_scalar_ones_do),
        cmocka_unit_test(the_avx2_kernels_draw_what_the_scalar_ones_do),
        cmocka_unit_test(threads_draw_what_one_does),
        cmocka_unit_test(blending_rounds_to_the_nearest_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
