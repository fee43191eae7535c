/* Vectors, the skipping of hidden rows and threads must not change a byte of the scalar reference's picture.
 */
#include "scenes.h"

/* It frees both. */
static void check_same(uint64_t seed, tw_bitmap fast, tw_bitmap reference, int tolerance) {
    for (int i = 0; i < fast.width * fast.height; i++) {
        if (color_distance(fast.pixels[i], reference.pixels[i]) > tolerance) {
            fail_msg("seed %d differs at (%d, %d)", (int)seed, i % fast.width, i / fast.width);
        }
    }
    tw_bitmap_destroy(&reference);
    tw_bitmap_destroy(&fast);
}

static void check_same_as_reference(studio_desc desc, uint64_t seed, int count, bool is_wild) {
    const tw_bitmap fast = scene_picture(desc, seed, count, is_wild);
    desc.kernels = &tw_scalar_kernels;
    desc.threads = 1;
    check_same(seed, fast, scene_picture(desc, seed, count, is_wild), 0);
}

static void check_kernels(const tw_kernels *kernels) {
    if (kernels == NULL) {
        does_not_apply("this processor has no such kernels");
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

/* Black adds nothing, so opaque black round the ink changes no pixel, and only stops clear parts being
 * skipped. */
static tw_bitmap add_sparks(uint64_t seed, tw_color surround) {
    studio *room = studio_open((studio_desc){.width = 400, .height = 150});
    tw_random random = tw_random_seeded(seed);
    for (int i = 0; i < 12; i++) {
        const tw_sheet sheet = studio_add_sheet(room, 24, 16, 1, TW_FILTER_LINEAR);
        tw_color *texels = studio_sheet(room, sheet)->bitmap.pixels;
        for (int at = 0; at < 24 * 16; at++) {
            texels[at] = surround;
        }
        for (int dots = 0; dots < i % 4; dots++) {
            texels[tw_random_int(&random, 0, 24 * 16 - 1)] = TW_WHITE;
        }
        for (int copy = 0; copy < 6; copy++) {
            tw_sprite_desc sprite = TW_SPRITE(.sheet = sheet, .blend = TW_BLEND_ADD);
            sprite.position = tw_random_point(&random, (tw_rect){0, 0, 400, 150});
            sprite.scale = tw_random_point(&random, (tw_rect){-14, -3, 28, 9});
            sprite.angle = copy < 3 ? tw_random_angle(&random) : (float)(copy - 3) * TW_PI / 2;
            tw_draw_sprite(room->gfx, &sprite);
        }
    }
    studio_shoot(room);
    const tw_bitmap picture = room->picture;
    room->picture = (tw_bitmap){0};
    studio_close(room);
    return picture;
}

/* Rows then start from another pixel, so a weight may round the other way. */
TEST(skipping_the_clear_part_of_a_frame_loses_no_ink) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        check_same(seed, add_sparks(seed, (tw_color){0}), add_sparks(seed, TW_BLACK), 2);
    }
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
        cmocka_unit_test(skipping_the_clear_part_of_a_frame_loses_no_ink),
        cmocka_unit_test(blending_rounds_to_the_nearest_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
