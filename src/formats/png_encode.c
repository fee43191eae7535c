#define TW_STB_WRITE
#include "formats/stb.h"

#include "formats/picture.h"

static void append(void *png, void *bytes, int size) {
    tw_buffer_append(png, bytes, (size_t)size);
}

bool tw_png_encode(const tw_bitmap *bitmap, tw_buffer *png, tw_error *error) {
    if (!tw_bitmap_check(bitmap, (tw_area){0, 0, 1, 1}, error)) {
        return false;
    }
    if (!stbi_write_png_to_func(append, png, bitmap->width, bitmap->height, 4, bitmap->pixels, 0) ||
        png->failed) {
        return tw_fail(error, "not enough memory to encode a picture of %dx%d pixels", bitmap->width,
                       bitmap->height);
    }
    return true;
}
