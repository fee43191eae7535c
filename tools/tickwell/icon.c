#include "icon.h"

#include <tickwell/math.h>

#include "formats/picture.h"
#include "platform/file.h"
#include "zip_writer.h"

#define MAX_FILE (1U << 28)

bool tw_icon_load(const char *path, tw_bitmap *picture, tw_error *error) {
    tw_buffer file = {0};
    bool loaded = tw_file_read(path, MAX_FILE, &file, error) &&
                  tw_picture_decode(path, file.bytes, file.size, picture, error);
    tw_buffer_free(&file);
    return loaded;
}

static float overlap(int pixel, float start, float size) {
    return tw_min((float)pixel + 1, start + size) - tw_max((float)pixel, start);
}

/* Weighted by area and by alpha, so that pixel art stays crisp when enlarged and clear pixels add no colour.
 */
static tw_color average(const tw_bitmap *picture, float left, float top, float size) {
    float red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = (int)tw_max(top, 0); y < picture->height && (float)y < top + size; y++) {
        for (int x = (int)tw_max(left, 0); x < picture->width && (float)x < left + size; x++) {
            const tw_color pixel = picture->pixels[y * picture->width + x];
            const float weight = overlap(x, left, size) * overlap(y, top, size) * pixel.a;
            red += weight * pixel.r;
            green += weight * pixel.g;
            blue += weight * pixel.b;
            alpha += weight;
        }
    }
    if (alpha <= 0) {
        return (tw_color){0};
    }
    return TW_RGBA(tw_round(red / alpha), tw_round(green / alpha), tw_round(blue / alpha),
                   tw_min(tw_round(alpha / (size * size)), 255));
}

bool tw_icon_resize(const tw_bitmap *picture, int side, tw_bitmap *icon, tw_error *error) {
    if (!tw_bitmap_create(icon, side, side, error)) {
        return false;
    }
    const float longest = tw_max((float)picture->width, (float)picture->height);
    const float step = longest / (float)side;
    const float left = ((float)picture->width - longest) / 2;
    const float top = ((float)picture->height - longest) / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            icon->pixels[y * side + x] =
                average(picture, left + (float)x * step, top + (float)y * step, step);
        }
    }
    return true;
}

bool tw_icon_write_png(const tw_bitmap *picture, int side, tw_buffer *png, tw_error *error) {
    tw_bitmap icon = {0};
    bool written = tw_icon_resize(picture, side, &icon, error) && tw_png_encode(&icon, png, error);
    tw_bitmap_destroy(&icon);
    return written;
}

bool tw_icon_write_ico(const tw_bitmap *picture, tw_buffer *ico, tw_error *error) {
    enum { HEADER_SIZE = 6, ENTRY_SIZE = 16, KIND_ICON = 1 };
    static const int sides[] = {16, 24, 32, 48, 64, 256};
    tw_put_number(ico, 0, 2);
    tw_put_number(ico, KIND_ICON, 2);
    tw_put_number(ico, TW_COUNT(sides), 2);
    tw_buffer pictures = {0};
    bool written = true;
    for (int i = 0; written && i < TW_COUNT(sides); i++) {
        const size_t start = pictures.size;
        written = tw_icon_write_png(picture, sides[i], &pictures, error);
        /* A side is one byte, in which zero means 256. Then come no palette, one plane and 32 bits. */
        const uint8_t shape[] = {(uint8_t)sides[i], (uint8_t)sides[i], 0, 0, 1, 0, 32, 0};
        tw_buffer_append(ico, shape, sizeof shape);
        tw_put_number(ico, (uint32_t)(pictures.size - start), 4);
        tw_put_number(ico, (uint32_t)(HEADER_SIZE + ENTRY_SIZE * TW_COUNT(sides) + start), 4);
    }
    tw_buffer_append(ico, pictures.bytes, pictures.size);
    tw_buffer_free(&pictures);
    return written && (!ico->failed || tw_fail(error, "there is not enough memory for the icon"));
}
