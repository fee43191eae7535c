/* Whatever a game shrinks or fades is there at one, and gone at zero. */
#include "both.h"

static const tw_vec2 MIDDLE = {16, 16};
static const tw_vec2 ENDS[] = {{4, 4}, {28, 28}, {4, 28}};

static tw_color shade(float left) {
    return TW_RGBA(0, 0, 0, 255 * left);
}

static void draw_on_target(tw_gfx *gfx, tw_target_desc target) {
    target.background = TW_RED;
    tw_begin_target(gfx, &target);
    tw_cover_canvas(gfx, &TW_SPRITE(tw_end_target(gfx)));
}

static void draw_through(tw_gfx *gfx, tw_camera camera) {
    tw_set_camera(gfx, &camera);
    tw_draw_rect(gfx, (tw_rect){-99, -99, 198, 198}, TW_RED);
}

/* False after the last. */
static bool draw_thing(tw_gfx *gfx, tw_sheet box, int thing, float left) {
    const tw_vertex_desc corners[] = {TW_VERTEX(ENDS[0], .color = shade(left)),
                                      TW_VERTEX(ENDS[1], .color = shade(left)),
                                      TW_VERTEX(ENDS[2], .color = shade(left))};
    const tw_color tint = shade(left);
    /* clang-format off */
    switch (thing) {
    case 0: tw_draw_sprite(gfx, &TW_SPRITE(box, 0, MIDDLE, .scale = {left, left})); break;
    case 1: tw_draw_sprite(gfx, &TW_SPRITE(box, 0, MIDDLE, .origin = {1, 1}, .scale = {left, left}, .angle = 1)); break;
    case 2: tw_draw_sprite(gfx, &TW_SPRITE(box, 0, MIDDLE, .tint = tint, .flash = 1)); break;
    case 3: tw_draw_sprite(gfx, &TW_SPRITE(box, 0, MIDDLE, .tint = tint, .blend = TW_BLEND_MULTIPLY)); break;
    case 4: tw_draw_sprites(gfx, &TW_SPRITES(.sprite.sheet = box, .count = 1, .positions = &MIDDLE, .tints = &tint)); break;
    case 5: tw_draw_sprites(gfx, &TW_SPRITES(TW_SPRITE(box, 0, MIDDLE), 1, .scales = &(tw_vec2){left, left})); break;
    case 6: tw_draw_shape(gfx, &TW_SHAPE(MIDDLE, {9 * left, 9 * left}, .radius = 3)); break;
    case 7: tw_draw_shape(gfx, &TW_SHAPE(MIDDLE, .radius = 9, .outline = 2 * left)); break;
    case 8: tw_draw_shape(gfx, &TW_SHAPE(MIDDLE, .radius = 9, .color = tint)); break;
    case 9: tw_draw_path(gfx, &TW_PATH(ENDS, 3, .thickness = left)); break;
    case 10: tw_draw_path(gfx, &TW_PATH(ENDS, 3, .color = tint)); break;
    case 11: tw_draw_text(gfx, &TW_TEXT(.size = 20 * left), "Hi"); break;
    case 12: tw_draw_text(gfx, &TW_TEXT(.color = tint), "Hi"); break;
    case 13: tw_draw_text(gfx, &TW_TEXT(.accent = tint), "*Hi*"); break;
    case 14: tw_draw_rect(gfx, (tw_rect){4, 4, 9, 9}, tint); break;
    case 15: tw_draw_circle(gfx, MIDDLE, 9, tw_color_fade(TW_BLACK, left)); break;
    case 16: tw_draw_line(gfx, ENDS[0], ENDS[1], 3, tint); break;
    case 17: tw_draw_polygon(gfx, ENDS, 3, tint); break;
    case 18: tw_draw_triangles(gfx, &(tw_triangles){corners, 3}); break;
    case 19: draw_on_target(gfx, TW_TARGET(.resolution = left)); break;
    case 20: draw_on_target(gfx, TW_TARGET((int)(8 * left), (int)(8 * left))); break;
    case 21: draw_through(gfx, (tw_camera){TW_ZOOM(left)}); break;
    case 22: draw_through(gfx, (tw_camera){.viewport = tw_rect_around(MIDDLE, tw_v2(9 * left, 9 * left))}); break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

static int count_painted(studio *room) {
    int painted = 0;
    studio_shoot(room);
    for (int i = 0; i < room->picture.width * room->picture.height; i++) {
        painted += color_distance(room->picture.pixels[i], TW_RGB(0x2040c0)) != 0;
    }
    return painted;
}

TEST(what_shrinks_or_fades_to_zero_is_gone) {
    studio *room = studio_open((studio_desc){32, 32, .background = TW_RGB(0x2040c0), .gl = IS_GL});
    const tw_sheet box = studio_add_letters(room, "wwww wwww wwww wwww", TW_FILTER_DEFAULT);
    for (int thing = 0; draw_thing(room->gfx, box, thing, 1); thing++) {
        const int whole = count_painted(room);
        draw_thing(room->gfx, box, thing, 0);
        const int none = count_painted(room);
        if (whole == 0 || none != 0) {
            fail_msg("thing %d has %d pixels at one, and %d at zero", thing, whole, none);
        }
    }
    studio_close(room);
}

TEST(text_with_no_width_or_no_spacing_has_just_that) {
    studio *room = studio_open((studio_desc){32, 32});
    assert_near(tw_draw_text(room->gfx, &TW_TEXT(), "abc\nd").y, 2 * TW_FONT_SIZE, 0);
    assert_near(tw_draw_text(room->gfx, &TW_TEXT(.wrap = 0), "abc\nd").y, 4 * TW_FONT_SIZE, 0);
    assert_near(tw_draw_text(room->gfx, &TW_TEXT(.line_spacing = 0), "abc\nd").y, TW_FONT_SIZE, 0);
    studio_close(room);
}

TEST(a_blit_of_no_area_copies_nothing) {
    tw_color from = TW_RED;
    tw_color to = TW_BLUE;
    tw_bitmap_blit(&(tw_bitmap){&to, 1, 1}, &TW_BLIT(&(tw_bitmap){&from, 1, 1}, .area = {0, 0, 0, 0}));
    assert_color(to, 0x3d7bea, 0);
    tw_bitmap_blit(&(tw_bitmap){&to, 1, 1}, &TW_BLIT(&(tw_bitmap){&from, 1, 1}));
    assert_color(to, 0xe8434b, 0);
}

TEST(a_field_given_in_part_is_zero_in_the_rest_unless_the_part_is_named) {
    assert_near(TW_SPRITE(.scale = {2}).scale.y, 0, 0);
    assert_near(TW_SPRITE(.scale.x = 2).scale.y, 1, 0);
}

TEST(a_description_made_with_plain_braces_is_named) {
    studio *room = studio_open((studio_desc){32, 32});
    assert_misuse(tw_draw_shape(room->gfx, &(tw_shape_desc){.radius = 4}), "write TW_SHAPE(...)");
    studio_close(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH(what_shrinks_or_fades_to_zero_is_gone),
        cmocka_unit_test(text_with_no_width_or_no_spacing_has_just_that),
        cmocka_unit_test(a_blit_of_no_area_copies_nothing),
        cmocka_unit_test(a_field_given_in_part_is_zero_in_the_rest_unless_the_part_is_named),
        cmocka_unit_test(a_description_made_with_plain_braces_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
