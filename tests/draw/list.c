#include "studio.h"

#include <math.h>

#include "data/view.h"
#include "draw/list.h"
#include "draw/turn.h"

typedef struct moving {
    tw_vec2 position;
    float size, angle;
} moving;

static studio *open_small(void) {
    return studio_open((studio_desc){.width = 8, .height = 8});
}

TEST(smoothing_blends_each_field_with_the_tick_before) {
    const moving before = {{10, 20}, 2, 3};
    const moving now = {{14, 12}, 4, -3};
    const tw_sim_view view = {.block = (const uint8_t *)&now,
                              .previous = (const uint8_t *)&before,
                              .size = sizeof now,
                              .tick_seconds = 0.02};
    studio *room = open_small();
    tw_gfx_begin(room->gfx, (const tw_sim *)&view, 10, 0.25f);
    assert_ptr_equal(tw_view(room->gfx), &now);
    assert_ptr_equal(tw_view_at(room->gfx, 8), &now.size);
    assert_null(tw_view_at(room->gfx, 0));
    assert_near(tw_smooth(room->gfx, &now.position).x, 11, 0);
    assert_near(tw_smooth(room->gfx, &now.position).y, 18, 0);
    assert_near(tw_smooth_float(room->gfx, &now.size), 2.5, 0);
    /* From 3 to -3 is 0.283 the short way, through pi. */
    assert_near(cosf(tw_smooth_angle(room->gfx, &now.angle)), cos(3.0708), 1e-5);
    assert_near(tw_time(room->gfx), 0.185, 1e-9);
    assert_misuse(tw_smooth(room->gfx, &before.position), "not a copy");
    studio_close(room);
}

TEST(the_quick_sine_is_good_to_a_millionth) {
    for (int step = -7000; step <= 7000; step++) {
        const float angle = (float)step / 1000;
        assert_near(tw_axis_at(angle).x, cos((double)angle), 1e-6);
        assert_near(tw_axis_at(angle).y, sin((double)angle), 1e-6);
    }
    assert_near(tw_axis_at(NAN).x, 1, 0);
}

TEST(no_sprite_is_dropped_however_many_there_are) {
    studio *room = open_small();
    const tw_sheet sheet = studio_add_letters(room, "w", TW_FILTER_DEFAULT);
    for (int i = 0; i < 200000; i++) {
        tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = sheet, .frame = i));
    }
    const tw_draw_list *list = tw_gfx_end(room->gfx);
    assert_int_equal(list->item_count, 200000);
    assert_int_equal(list->run_count, 1);
    for (int i = 0; i < 200000; i += 97) {
        assert_int_equal(list->items[i].sprite.frame, i);
    }
    studio_close(room);
}

TEST(a_layer_for_each_sprite_still_makes_one_run) {
    studio *room = open_small();
    const tw_sheet sheet = studio_add_letters(room, "w", TW_FILTER_DEFAULT);
    for (int i = 0; i < 1000; i++) {
        tw_set_layer(room->gfx, i * 7 % 1000 - 500);
        tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = sheet, .frame = i * 7 % 1000));
    }
    const tw_draw_list *list = tw_gfx_end(room->gfx);
    assert_int_equal(list->run_count, 1);
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(list->items[i].sprite.frame, i);
    }
    studio_close(room);
}

TEST(arrays_make_the_same_items_as_single_calls) {
    const tw_vec2 positions[] = {{1, 2}, {3, 4}};
    const float angles[] = {0.5f, 0};
    const tw_vec2 scales[] = {{0, 0}, {2, 3}};
    const tw_color tints[] = {{1, 2, 3, 4}, {0, 0, 0, 0}};
    const int32_t frames[] = {-1, 9};
    studio *room = open_small();
    tw_sprite_desc sprite =
        TW_SPRITE(.sheet = studio_add_letters(room, "w", TW_FILTER_DEFAULT), .frame = 3, .position = {5, 6},
                  .origin = {1, -2}, .angle = 1, .flip = TW_FLIP_Y, .flash = 0.5f, .blend = TW_BLEND_ADD);
    tw_draw_sprites(room->gfx, &TW_SPRITES(sprite, 2, positions, angles, scales, tints, frames));
    tw_draw_sprites(room->gfx, &TW_SPRITES(sprite, 1));
    for (int i = 0; i < 2; i++) {
        tw_draw_sprite(room->gfx, &TW_SPRITE(sprite.sheet, frames[i], positions[i], sprite.origin, scales[i],
                                             angles[i], sprite.flip, tints[i], sprite.flash, sprite.blend));
    }
    tw_draw_sprite(room->gfx, &sprite);
    const tw_draw_list *list = tw_gfx_end(room->gfx);
    assert_int_equal(list->item_count, 6);
    assert_memory_equal(list->items, list->items + 3, 3 * sizeof(tw_item));
    studio_close(room);
}

TEST(no_sheet_draws_nothing_and_a_made_up_one_is_misuse) {
    studio *room = open_small();
    tw_draw_sprite(room->gfx, &TW_SPRITE(.frame = 1));
    assert_misuse(tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = {77})), "tw_sheet_named");
    assert_misuse(tw_draw_sprite(room->gfx, &TW_SPRITE(.sheet = {0xffffffff})), "tw_sheet_named");
    assert_int_equal(tw_gfx_end(room->gfx)->item_count, 0);
    assert_int_equal(tw_sheet_frames(room->gfx, (tw_sheet){0}), 0);
    studio_close(room);
}

TEST(a_sheet_tells_its_frames) {
    studio *room = open_small();
    const tw_sheet sheet = studio_add_sheet(room, 5, 7, 3, TW_FILTER_DEFAULT);
    room->frames[0][2].height = 4;
    assert_int_equal(tw_sheet_frames(room->gfx, sheet), 3);
    assert_near(tw_frame_size(room->gfx, sheet, 3).y, 7, 0);
    assert_near(tw_frame_size(room->gfx, sheet, -1).y, 4, 0);
    studio_close(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoothing_blends_each_field_with_the_tick_before),
        cmocka_unit_test(the_quick_sine_is_good_to_a_millionth),
        cmocka_unit_test(no_sprite_is_dropped_however_many_there_are),
        cmocka_unit_test(a_layer_for_each_sprite_still_makes_one_run),
        cmocka_unit_test(arrays_make_the_same_items_as_single_calls),
        cmocka_unit_test(no_sheet_draws_nothing_and_a_made_up_one_is_misuse),
        cmocka_unit_test(a_sheet_tells_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
