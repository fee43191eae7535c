#include "formats/picture.h"

#include "formats/decoder.h"

bool tw_check_sides(int64_t width, int64_t height, tw_error *error) {
    if (width < 1 || height < 1 || width > TW_MAX_BITMAP_SIDE || height > TW_MAX_BITMAP_SIDE) {
        return tw_fail(error, "the picture is %lldx%lld pixels; each side must be from 1 to %d",
                       (long long)width, (long long)height, TW_MAX_BITMAP_SIDE);
    }
    return true;
}

void tw_bitmap_mirror(tw_bitmap *bitmap, bool across, bool down) {
    size_t width = (size_t)bitmap->width;
    size_t height = (size_t)bitmap->height;
    for (size_t y = 0; y < height && (across || down); y++) {
        for (size_t x = 0; x < width; x++) {
            tw_color *here = bitmap->pixels + y * width + x;
            tw_color *there =
                bitmap->pixels + (down ? height - 1 - y : y) * width + (across ? width - 1 - x : x);
            if (here < there) {
                tw_color held = *here;
                *here = *there;
                *there = held;
            }
        }
    }
}

bool tw_picture_decode(const char *name, const uint8_t *bytes, size_t size, tw_bitmap *bitmap,
                       tw_error *error) {
    *bitmap = (tw_bitmap){0};
    const tw_picture_calls *calls =
        tw_format_for(tw_file_identify(bytes, size), TW_FILE_PICTURE, name, size, error);
    if (calls == NULL) {
        return false;
    }
    if (!calls->decode((tw_reader){bytes, size}, bitmap, error)) {
        tw_bitmap_destroy(bitmap);
        return tw_fail_in(name, error);
    }
    return true;
}

bool tw_aseprite_matches(const uint8_t *bytes, size_t size) {
    const char *format = tw_file_identify(bytes, size).format;
    return format != NULL && strcmp(format, "aseprite") == 0;
}

bool tw_aseprite_decode(const char *name, const uint8_t *bytes, size_t size, int only, tw_aseprite *sprite,
                        tw_error *error) {
    *sprite = (tw_aseprite){0};
    if (!tw_aseprite_matches(bytes, size)) {
        return tw_fail(error, "%s: not an Aseprite file", name);
    }
    const tw_picture_calls *calls = tw_format_require("aseprite", name, error);
    if (calls == NULL) {
        return false;
    }
    if (!calls->decode_frames((tw_reader){bytes, size}, only, sprite, error)) {
        tw_aseprite_free(sprite);
        return tw_fail_in(name, error);
    }
    return true;
}

void tw_aseprite_free(tw_aseprite *sprite) {
    tw_bitmap_destroy(&sprite->sheet);
    tw_free(sprite->frames, (size_t)sprite->frame_count * sizeof *sprite->frames);
    tw_free(sprite->durations, (size_t)sprite->frame_count * sizeof *sprite->durations);
    for (int i = 0; i < TW_COUNT(sprite->storage); i++) {
        tw_buffer_free(&sprite->storage[i]);
    }
    *sprite = (tw_aseprite){0};
}
