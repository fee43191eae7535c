/* Truevision TGA. */
#include "formats/decoder.h"

enum { MAPPED = 1, TRUE_COLOR = 2, GRAY = 3, COMPRESSED = 8 };
enum { ALPHA_BITS = 15, FROM_RIGHT = 16, FROM_TOP = 32, INTERLEAVED = 192 };
/* What the extension area says that alpha is. */
enum { ALPHA_UNSTATED, ALPHA_IGNORED, ALPHA_UNDEFINED, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };

typedef struct tga_file {
    unsigned type, depth, flags;
    bool compressed;
    int width, height;
    unsigned first_color, color_count, color_depth;
    const uint8_t *palette;
    tw_reader pixels;
} tga_file;

static bool is_color_depth(unsigned depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

static bool read_header(tw_reader file, tga_file *tga, tw_error *error) {
    unsigned label_size = tw_read_u8(&file);
    bool has_palette = tw_read_u8(&file) != 0;
    unsigned type = tw_read_u8(&file);
    tga->type = type % COMPRESSED;
    tga->compressed = type > COMPRESSED;
    tga->first_color = tw_read_u16(&file);
    tga->color_count = tw_read_u16(&file);
    tga->color_depth = tw_read_u8(&file);
    tw_read_bytes(&file, 4);
    tga->width = tw_read_u16(&file);
    tga->height = tw_read_u16(&file);
    tga->depth = tw_read_u8(&file);
    tga->flags = tw_read_u8(&file);
    tw_read_bytes(&file, label_size);
    tga->palette = tw_read_bytes(&file, has_palette ? tga->color_count * ((tga->color_depth + 7) / 8) : 0);
    tga->pixels = file;
    if (file.overrun) {
        return tw_fail_truncated(error, "its header");
    }
    bool is_bilevel = type == GRAY && tga->depth == 1;
    if (tga->type == TRUE_COLOR ? !is_color_depth(tga->depth)
                                : tga->depth != 8 && tga->depth != 16 && !is_bilevel) {
        return tw_fail(error, "a TGA of type %u can't have %u bits to a pixel", type, tga->depth);
    }
    if (tga->type == MAPPED && (!has_palette || !is_color_depth(tga->color_depth))) {
        return tw_fail(error, "its palette is missing, or of an unknown depth");
    }
    if ((tga->flags & INTERLEAVED) != 0) {
        return tw_fail(error, "TGA with interleaved rows is not supported; save it again");
    }
    return tw_check_sides(tga->width, tga->height, error);
}

static tw_color unpack_color(const uint8_t *bytes, unsigned depth) {
    if (depth >= 24) {
        return (tw_color){bytes[2], bytes[1], bytes[0], depth == 32 ? bytes[3] : 255};
    }
    unsigned bits = (unsigned)tw_unpack(bytes, 2, false);
    return TW_RGBA((bits >> 10 & 31) * 255 / 31, (bits >> 5 & 31) * 255 / 31, (bits & 31) * 255 / 31,
                   depth == 15 || bits >> 15 != 0 ? 255 : 0);
}

static bool read_pixel(const tga_file *tga, const uint8_t *bytes, tw_color *color, tw_error *error) {
    if (tga->type == TRUE_COLOR) {
        *color = unpack_color(bytes, tga->depth);
    } else if (tga->type == GRAY) {
        *color = (tw_color){bytes[0], bytes[0], bytes[0], tga->depth == 16 ? bytes[1] : 255};
    } else {
        size_t index = (size_t)tw_unpack(bytes, tga->depth / 8, false);
        if (index < tga->first_color || index - tga->first_color >= tga->color_count) {
            return tw_fail(error, "a pixel has colour %d, which is not in the palette", (int)index);
        }
        *color = unpack_color(tga->palette + (index - tga->first_color) * ((tga->color_depth + 7) / 8),
                              tga->color_depth);
    }
    return true;
}

/* Fills the pixels in the file's order. With none to fill, it only checks that all are there. */
static bool read_pixels(const tga_file *tga, tw_color *pixels, tw_error *error) {
    tw_reader data = tga->pixels;
    size_t pixel_size = (tga->depth + 7) / 8;
    for (size_t left = (size_t)tga->width * (size_t)tga->height; left > 0;) {
        unsigned packet = tga->compressed ? tw_read_u8(&data) : 0;
        size_t length = tga->compressed && packet % 128 < left ? packet % 128 + 1 : left;
        size_t step = packet >= 128 ? 0 : pixel_size;
        const uint8_t *bytes = tw_read_bytes(&data, (length - 1) * step + pixel_size);
        if (bytes == NULL) {
            return tw_fail_truncated(error, "its pixels");
        }
        for (size_t i = 0; pixels != NULL && i < length; i++) {
            if (!read_pixel(tga, bytes + i * step, pixels++, error)) {
                return false;
            }
        }
        left -= length;
    }
    return true;
}

static bool read_bilevel(const tga_file *tga, tw_color *pixels, tw_error *error) {
    int stride = (tga->width + 7) / 8;
    if ((size_t)stride * (size_t)tga->height > tga->pixels.size) {
        return tw_fail_truncated(error, "its pixels");
    }
    for (int y = 0; pixels != NULL && y < tga->height; y++) {
        for (int x = 0; x < tga->width; x++) {
            *pixels++ = (tga->pixels.bytes[y * stride + x / 8] << x % 8 & 128) != 0 ? TW_WHITE : TW_BLACK;
        }
    }
    return true;
}

static int stated_alpha(tw_reader file) {
    enum { FOOTER_SIZE = 26, ALPHA_OFFSET = 494 };
    if (file.size < FOOTER_SIZE || !tw_reader_has(&file, file.size - 18, "TRUEVISION-XFILE.")) {
        return ALPHA_UNSTATED;
    }
    uint64_t extension = tw_unpack(file.bytes + file.size - FOOTER_SIZE, 4, false);
    tw_read_bytes(&file, extension + ALPHA_OFFSET);
    return extension > 0 ? tw_read_u8(&file) : ALPHA_UNSTATED;
}

static uint8_t unmultiply(unsigned value, unsigned alpha) {
    return value >= alpha ? 255 : (uint8_t)((value * 255 + alpha / 2) / alpha);
}

/* Writers are careless about declaring alpha, so one that is zero throughout counts only if it is declared.
 */
static void settle_alpha(const tga_file *tga, int stated, tw_bitmap *bitmap) {
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    bool any = false;
    for (size_t i = 0; i < count && !any; i++) {
        any = bitmap->pixels[i].a != 0;
    }
    bool declared = (tga->flags & ALPHA_BITS) != 0;
    bool one_bit = tga->type != GRAY && (tga->type == MAPPED ? tga->color_depth : tga->depth) == 16;
    bool meant =
        stated == ALPHA_UNSTATED ? (one_bit ? any && declared : any || declared) : stated >= ALPHA_STRAIGHT;
    for (size_t i = 0; i < count && (!meant || stated == ALPHA_PREMULTIPLIED); i++) {
        tw_color *pixel = &bitmap->pixels[i];
        if (!meant) {
            pixel->a = 255;
        } else if (pixel->a > 0) {
            *pixel = (tw_color){unmultiply(pixel->r, pixel->a), unmultiply(pixel->g, pixel->a),
                                unmultiply(pixel->b, pixel->a), pixel->a};
        }
    }
}

static bool decode(tw_reader file, tw_bitmap *bitmap, tw_error *error) {
    tga_file tga = {0};
    if (!read_header(file, &tga, error)) {
        return false;
    }
    bool (*read)(const tga_file *, tw_color *, tw_error *) = tga.depth == 1 ? read_bilevel : read_pixels;
    if (!read(&tga, NULL, error) || !tw_bitmap_create(bitmap, tga.width, tga.height, error) ||
        !read(&tga, bitmap->pixels, error)) {
        return false;
    }
    settle_alpha(&tga, stated_alpha(file), bitmap);
    tw_bitmap_mirror(bitmap, (tga.flags & FROM_RIGHT) != 0, (tga.flags & FROM_TOP) == 0);
    return true;
}

const tw_format tw_format_tga = {"tga", &(const tw_picture_calls){.decode = decode}};
