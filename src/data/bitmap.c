#include <tickwell/bitmap.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#ifdef TW_DEBUG
#define REQUIRE_AREA(bitmap, area)                           \
    do {                                                     \
        tw_error error;                                      \
        if (!tw_bitmap_check(bitmap, area, &error)) {        \
            tw_assert_failed(__func__, "%s", error.message); \
            return;                                          \
        }                                                    \
    } while (0)
#else
#define REQUIRE_AREA(bitmap, area) ((void)0)
#endif

static size_t byte_count(int width, int height) {
    return (size_t)width * (size_t)height * sizeof(tw_color);
}

static tw_color *pixel_at(const tw_bitmap *bitmap, int x, int y) {
    return bitmap->pixels + (size_t)y * (size_t)bitmap->width + (size_t)x;
}

bool tw_bitmap_create(tw_bitmap *bitmap, int width, int height, tw_error *error) {
    *bitmap = (tw_bitmap){0};
    if (width < 1 || height < 1 || width > TW_MAX_BITMAP_SIDE || height > TW_MAX_BITMAP_SIDE) {
        return tw_fail(error, "a picture of %dx%d pixels; each side must be from 1 to %d", width, height,
                       TW_MAX_BITMAP_SIDE);
    }
    tw_color *pixels = tw_alloc(byte_count(width, height));
    if (pixels == NULL) {
        return tw_fail(error, "not enough memory for a picture of %dx%d pixels", width, height);
    }
    *bitmap = (tw_bitmap){pixels, width, height};
    return true;
}

void tw_bitmap_destroy(tw_bitmap *bitmap) {
    tw_free(bitmap->pixels, byte_count(bitmap->width, bitmap->height));
    *bitmap = (tw_bitmap){0};
}

bool tw_bitmap_check(const tw_bitmap *bitmap, tw_area area, tw_error *error) {
    if (bitmap == NULL || bitmap->pixels == NULL) {
        return tw_fail(error, "the bitmap has no pixels");
    }
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > bitmap->width - area.x || area.height > bitmap->height - area.y) {
        return tw_fail(error, "the %dx%d rectangle at (%d, %d) is outside its %dx%d bitmap", area.width,
                       area.height, area.x, area.y, bitmap->width, bitmap->height);
    }
    return true;
}

void tw_bitmap_fill(tw_bitmap *bitmap, tw_area area, tw_color color) {
    REQUIRE_AREA(bitmap, area);
    for (int y = 0; y < area.height; y++) {
        tw_color *row = pixel_at(bitmap, area.x, area.y + y);
        for (int x = 0; x < area.width; x++) {
            row[x] = color;
        }
    }
}
