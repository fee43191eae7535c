#include "fixture.h"

#include <string.h>

#include "formats/picture.h"

static void expect_its_contents(const fixture *file) {
    decoded result;
    if (!decode_any(file->name, file->file.bytes, file->file.size, &result)) {
        fail_msg("%s", result.error.message);
    }
    if (!is_as_expected(file, &result)) {
        fail_msg("%s decodes to something else", file->name);
    }
    decoded_free(&result);
}

TEST(every_picture_decodes_to_the_pixels_it_was_made_from) {
    each_fixture("picture", expect_its_contents);
}

TEST(every_sound_decodes_to_the_samples_it_was_made_from) {
    each_fixture("sound", expect_its_contents);
}

TEST(a_sound_is_not_taken_for_a_picture_nor_the_reverse) {
    tw_buffer sound = read_fixture("channels1.ogg");
    tw_buffer picture = read_fixture("raw24.tga");
    tw_error error;
    assert_false(tw_picture_decode("a.png", sound.bytes, sound.size, &(tw_bitmap){0}, &error));
    assert_string_equal(error.message, "a.png: this is a sound (Ogg Vorbis), not a picture");
    assert_false(tw_sound_decode("b.wav", picture.bytes, picture.size, &(tw_pcm){0}, &error));
    assert_string_equal(error.message, "b.wav: this is a picture (TGA), not a sound");
    assert_false(tw_picture_decode("c.tga", picture.bytes, picture.size - 1, &(tw_bitmap){0}, NULL));
    tw_buffer_free(&sound);
    tw_buffer_free(&picture);
}

TEST(an_encoded_png_keeps_the_colour_of_transparent_pixels) {
    tw_color pixels[] = {{1, 2, 3, 0}, {200, 100, 50, 7}, {0, 0, 0, 255}};
    tw_buffer png = {0};
    tw_bitmap read;
    assert_true(tw_png_encode(&(tw_bitmap){pixels, 1, 3}, &png, NULL));
    assert_true(tw_picture_decode("out.png", png.bytes, png.size, &read, NULL));
    assert_int_equal(read.height, 3);
    assert_memory_equal(read.pixels, pixels, sizeof pixels);
    tw_bitmap_destroy(&read);
    tw_buffer_free(&png);
}

static void expect_the_stream_to_match_the_whole(const fixture *file) {
    enum { PIECE = 77 };
    bool is_ogg = strstr(file->name, ".ogg") != NULL;
    assert_int_equal(tw_sound_streams(file->file.bytes, file->file.size), is_ogg);
    if (!is_ogg) {
        return;
    }
    tw_pcm whole;
    tw_pcm shape;
    assert_true(tw_sound_decode(file->name, file->file.bytes, file->file.size, &whole, NULL));
    tw_sound_stream *stream =
        tw_sound_stream_open(file->name, file->file.bytes, file->file.size, &shape, NULL);
    assert_true(stream != NULL && shape.frames == whole.frames && shape.channels == whole.channels);
    size_t channels = (size_t)whole.channels;
    float piece[PIECE * 10];
    const size_t starts[] = {0, whole.frames * 2 / 3, 1, whole.frames - 1, 0};
    for (int i = 0; i < TW_COUNT(starts); i++) {
        assert_true(i == 0 || tw_sound_stream_seek(stream, starts[i]));
        for (size_t frame = starts[i]; frame < whole.frames; frame += PIECE) {
            size_t count = whole.frames - frame < PIECE ? whole.frames - frame : PIECE;
            assert_int_equal(tw_sound_stream_read(stream, piece, PIECE), count);
            assert_memory_equal(piece, whole.samples + frame * channels, count * channels * sizeof(float));
        }
        assert_int_equal(tw_sound_stream_read(stream, piece, PIECE), 0);
    }
    assert_false(tw_sound_stream_seek(stream, whole.frames + 1));
    tw_sound_stream_close(stream);
    tw_pcm_free(&whole);
}

TEST(a_stream_gives_the_same_samples_as_the_whole_from_wherever_it_starts) {
    each_fixture("sound", expect_the_stream_to_match_the_whole);
}

static bool read_animation(int only, tw_aseprite *sprite, tw_error *error) {
    tw_buffer file = read_fixture("animation.aseprite");
    bool ok = tw_aseprite_decode("hero.aseprite", file.bytes, file.size, only, sprite, error);
    tw_buffer_free(&file);
    return ok;
}

static void expect_tag(const tw_aseprite_tag *tag, tw_aseprite_tag expected) {
    assert_string_equal(tag->name, expected.name);
    assert_true(tag->first == expected.first && tag->last == expected.last);
    assert_true(tag->direction == expected.direction && tag->repeats == expected.repeats);
}

TEST(aseprite_times_tags_and_slices_can_be_read_without_the_pixels) {
    tw_aseprite sprite;
    assert_true(read_animation(TW_NO_FRAMES, &sprite, NULL));
    assert_null(sprite.sheet.pixels);
    const int durations[] = {100, 40, 70, 65535, 1};
    assert_int_equal(sprite.frame_count, 5);
    assert_memory_equal(sprite.durations, durations, sizeof durations);

    assert_int_equal(sprite.tag_count, 3);
    expect_tag(&sprite.tags[0], (tw_aseprite_tag){"idle", 0, 0, TW_ASEPRITE_FORWARD, 0});
    expect_tag(&sprite.tags[1], (tw_aseprite_tag){"été", 1, 4, TW_ASEPRITE_PING_PONG, 3});
    expect_tag(&sprite.tags[2], (tw_aseprite_tag){"late", 2, 4, TW_ASEPRITE_PING_PONG_REVERSE, 0});

    assert_int_equal(sprite.slice_count, 3);
    const tw_aseprite_slice *keys = sprite.slices;
    assert_memory_equal(&keys[0].bounds, (&(tw_area){-1, 2, 3, 4}), sizeof(tw_area));
    assert_string_equal(keys[1].name, "hit");
    assert_true(keys[1].frame == 3 && keys[1].bounds.width == 0 && !keys[1].has_pivot);
    assert_string_equal(keys[2].name, "panel");
    assert_memory_equal(&keys[2].center, (&(tw_area){1, 2, 7, 4}), sizeof(tw_area));
    assert_true(keys[2].has_pivot && keys[2].pivot_x == -5 && keys[2].pivot_y == 6);
    tw_aseprite_free(&sprite);
}

TEST(one_aseprite_frame_can_be_composed_alone) {
    tw_aseprite sprite;
    tw_error error;
    const tw_color linked[] = {{0, 0, 0, 0}, {0, 255, 0, 255}};
    assert_true(read_animation(4, &sprite, NULL));
    assert_true(sprite.sheet.width == 2 && sprite.sheet.height == 1);
    assert_memory_equal(sprite.sheet.pixels, linked, sizeof linked);
    tw_aseprite_free(&sprite);
    assert_false(read_animation(5, &sprite, &error));
    assert_string_equal(error.message, "hero.aseprite: there is no frame 5; its frames are 0 to 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_decodes_to_the_pixels_it_was_made_from),
        cmocka_unit_test(every_sound_decodes_to_the_samples_it_was_made_from),
        cmocka_unit_test(a_sound_is_not_taken_for_a_picture_nor_the_reverse),
        cmocka_unit_test(an_encoded_png_keeps_the_colour_of_transparent_pixels),
        cmocka_unit_test(a_stream_gives_the_same_samples_as_the_whole_from_wherever_it_starts),
        cmocka_unit_test(aseprite_times_tags_and_slices_can_be_read_without_the_pixels),
        cmocka_unit_test(one_aseprite_frame_can_be_composed_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
