/* BMP, from OS/2's 12-byte header to Windows' version 5. */
#include <math.h>

#include "formats/decoder.h"

enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, BIT_FIELDS = 3, JPEG = 4, PNG = 5, ALPHA_BIT_FIELDS = 6, RLE24 = 7 };
enum { FILE_HEADER_SIZE = 14, CORE_HEADER_SIZE = 12 };

typedef struct bit_field {
    uint32_t mask;
    int shift;
} bit_field;

typedef struct bmp_file {
    int64_t width, height;
    bool top_down;
    unsigned depth;
    uint32_t compression;
    bit_field fields[4];
    tw_color palette[256];
    size_t color_count;
    tw_reader pixels;
} bmp_file;

static bool check_depth(const bmp_file *bmp, tw_error *error) {
    unsigned depth = bmp->depth;
    bool fits = false;
    switch (bmp->compression) {
    case PLAIN:
        fits = depth == 24 || (depth >= 1 && depth <= 64 && (depth & (depth - 1)) == 0);
        break;
    case RLE4:
    case RLE8:
    case RLE24:
        fits = depth == (bmp->compression == RLE4 ? 4U : bmp->compression == RLE8 ? 8U : 24U);
        break;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS:
        if (depth == 1) {
            return tw_fail(error, "OS/2's Huffman-coded BMP is not supported; save it uncompressed");
        }
        fits = depth == 16 || depth == 24 || depth == 32;
        break;
    case JPEG:
    case PNG:
        return true;
    default:
        return tw_fail(error, "its compression, %lu, is not one that BMP defines",
                       (unsigned long)bmp->compression);
    }
    return fits || tw_fail(error, "a BMP of this compression can't have %u bits to a pixel", depth);
}

static bool has_fields(const bmp_file *bmp) {
    return bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
}

/* The masks are at the end of a long header, or follow a short one. */
static bool read_fields(tw_reader *header, tw_reader *file, bmp_file *bmp, tw_error *error) {
    static const uint32_t defaults[2][4] = {{0xFF0000, 0xFF00, 0xFF, 0}, {0x7C00, 0x3E0, 0x1F, 0}};
    for (int i = 0; i < 4; i++) {
        bit_field *field = &bmp->fields[i];
        if (!has_fields(bmp)) {
            field->mask = defaults[bmp->depth == 16][i];
        } else if (header->size >= 4) {
            field->mask = tw_read_u32(header);
        } else if (i < 3 || bmp->compression == ALPHA_BIT_FIELDS) {
            field->mask = tw_read_u32(file);
        }
        while (field->mask != 0 && (field->mask & 1) == 0) {
            field->mask >>= 1;
            field->shift++;
        }
        if ((field->mask & (field->mask + 1)) != 0) {
            return tw_fail(error, "one of its colour masks has a gap");
        }
    }
    return true;
}

/* Old files leave unused colours out without saying so, so the palette also ends where the pixels start. */
static void read_palette(tw_reader colors, size_t entry_size, uint32_t claimed, bmp_file *bmp) {
    size_t count = colors.size / entry_size;
    count = claimed > 0 && claimed < count ? claimed : count;
    bmp->color_count = count < 256 ? count : 256;
    for (size_t i = 0; i < bmp->color_count; i++) {
        const uint8_t *entry = colors.bytes + i * entry_size;
        bmp->palette[i] = (tw_color){entry[2], entry[1], entry[0], 255};
    }
}

static bool read_header(tw_reader file, bmp_file *bmp, tw_error *error) {
    bmp->pixels = file;
    tw_read_bytes(&file, FILE_HEADER_SIZE - 4);
    uint32_t offset = tw_read_u32(&file);
    uint32_t size = tw_read_u32(&file);
    bool is_core = size == CORE_HEADER_SIZE;
    if (!file.overrun && !is_core && (size < 16 || size > 1024)) {
        return tw_fail(error, "its header claims %lu bytes, which no version of BMP has",
                       (unsigned long)size);
    }
    tw_reader header = tw_read_part(&file, size - 4);
    if (file.overrun) {
        return tw_fail_truncated(error, "its header");
    }
    /* A short header reads as zero past its end, which is each field's default. */
    bmp->width = is_core ? tw_read_u16(&header) : tw_read_i32(&header);
    bmp->height = is_core ? tw_read_u16(&header) : tw_read_i32(&header);
    bmp->top_down = bmp->height < 0;
    bmp->height = bmp->top_down ? -bmp->height : bmp->height;
    unsigned planes = tw_read_u16(&header);
    bmp->depth = tw_read_u16(&header);
    bmp->compression = tw_read_u32(&header);
    if (bmp->compression == JPEG && bmp->depth == 24 && size == 64) {
        bmp->compression = RLE24;
    }
    tw_read_bytes(&header, 12);
    uint32_t color_count = tw_read_u32(&header);
    tw_read_bytes(&header, 4);
    if (planes > 1) {
        return tw_fail(error, "it claims %u planes, and BMP has only one", planes);
    }
    if (!tw_check_sides(bmp->width, bmp->height, error) || !check_depth(bmp, error) ||
        !read_fields(&header, &file, bmp, error)) {
        return false;
    }
    if (file.overrun || tw_read_bytes(&bmp->pixels, offset) == NULL) {
        return tw_fail(error, "the file is truncated: it ends before its pixels");
    }
    if (bmp->pixels.size > file.size) {
        return tw_fail(error, "its pixels are said to start inside its header");
    }
    read_palette(tw_read_part(&file, file.size - bmp->pixels.size), is_core ? 3 : 4, color_count, bmp);
    return true;
}

static uint8_t extract(bit_field field, uint32_t bits, uint8_t absent) {
    uint64_t value = bits >> field.shift & field.mask;
    if (field.mask == 255) {
        return (uint8_t)value;
    }
    return field.mask == 0 ? absent : (uint8_t)((value * 255 + field.mask / 2) / field.mask);
}

/* At 64 bits, channels are signed fixed point with 13 bits of fraction, and colour is linear light. */
static uint8_t from_fixed(const uint8_t *bytes, bool is_color) {
    double value = fmin(fmax((int16_t)tw_unpack(bytes, 2, false) / 8192.0, 0), 1);
    if (is_color) {
        value = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
    }
    return (uint8_t)lround(value * 255);
}

static bool read_pixel(const bmp_file *bmp, const uint8_t *row, size_t x, tw_color *color, tw_error *error) {
    size_t bit = x * bmp->depth;
    const uint8_t *at = row + bit / 8;
    if (bmp->depth <= 8) {
        unsigned index = (unsigned)*at >> (8 - bmp->depth - bit % 8) & ((1U << bmp->depth) - 1);
        *color = bmp->palette[index];
        return index < bmp->color_count ||
               tw_fail(error, "a pixel has colour %u, but the palette has only %d", index,
                       (int)bmp->color_count);
    }
    if (bmp->depth == 64) {
        *color = (tw_color){from_fixed(at + 4, true), from_fixed(at + 2, true), from_fixed(at, true),
                            from_fixed(at + 6, false)};
        return true;
    }
    uint32_t bits = (uint32_t)tw_unpack(at, bmp->depth / 8, false);
    *color = (tw_color){extract(bmp->fields[0], bits, 0), extract(bmp->fields[1], bits, 0),
                        extract(bmp->fields[2], bits, 0), extract(bmp->fields[3], bits, 255)};
    return true;
}

static tw_color *row_of(const bmp_file *bmp, const tw_bitmap *bitmap, int64_t y) {
    return bitmap->pixels + (bmp->top_down ? y : bmp->height - 1 - y) * bmp->width;
}

/* The fourth byte of a plain 32-bit pixel is unused on paper, but editors keep alpha in it. */
static bool uses_spare_byte(const bmp_file *bmp) {
    for (int64_t i = 0; i < bmp->width * bmp->height; i++) {
        if (bmp->pixels.bytes[i * 4 + 3] != 0) {
            return true;
        }
    }
    return false;
}

static bool decode_rows(bmp_file *bmp, tw_bitmap *bitmap, tw_error *error) {
    int64_t bits = bmp->width * bmp->depth;
    int64_t stride = (bits + 31) / 32 * 4;
    if (stride * (bmp->height - 1) + (bits + 7) / 8 > (int64_t)bmp->pixels.size) {
        return tw_fail_truncated(error, "its pixels");
    }
    if (bmp->depth == 32 && !has_fields(bmp) && uses_spare_byte(bmp)) {
        bmp->fields[3] = (bit_field){255, 24};
    }
    bool ok = tw_bitmap_create(bitmap, (int)bmp->width, (int)bmp->height, error);
    for (int64_t y = 0; ok && y < bmp->height; y++) {
        tw_color *row = row_of(bmp, bitmap, y);
        for (int x = 0; ok && x < bitmap->width; x++) {
            ok = read_pixel(bmp, bmp->pixels.bytes + y * stride, (size_t)x, &row[x], error);
        }
    }
    return ok;
}

typedef struct run {
    int64_t x, y;
    size_t length;
    const uint8_t *bytes;
    size_t period; /* After how many pixels `bytes` repeats. */
} run;

static bool put_run(const bmp_file *bmp, const run *at, tw_bitmap *bitmap, tw_error *error) {
    /* Some encoders compress a row's padding along with it. */
    if (at->x + (int64_t)at->length > (bmp->width + 7) / 8 * 8 + 1) {
        return tw_fail(error, "its compressed pixels are damaged: a run passes the end of its row");
    }
    for (size_t i = 0; bitmap != NULL && i < at->length && at->x + (int64_t)i < bmp->width; i++) {
        if (!read_pixel(bmp, at->bytes, i % at->period, row_of(bmp, bitmap, at->y) + at->x + i, error)) {
            return false;
        }
    }
    return true;
}

/* With no bitmap, it only checks. Pixels that the runs skip stay transparent. */
static bool decode_runs(const bmp_file *bmp, tw_bitmap *bitmap, tw_error *error) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    tw_reader data = bmp->pixels;
    run at = {0};
    while (at.y < bmp->height - 1 || (at.y < bmp->height && at.x < bmp->width)) {
        at.length = tw_read_u8(&data);
        int escape = at.length == 0 ? tw_read_u8(&data) : -1;
        if (escape < 0) {
            at.bytes = tw_read_bytes(&data, (bmp->depth + 7) / 8);
            at.period = bmp->depth == 4 ? 2 : 1;
        } else if (escape == END_OF_ROW) {
            at = (run){.y = at.y + 1};
        } else if (escape == END_OF_PICTURE) {
            return true;
        } else if (escape == MOVE) {
            at.x += tw_read_u8(&data);
            at.y += tw_read_u8(&data);
        } else {
            at.length = at.period = (size_t)escape;
            at.bytes = tw_read_bytes(&data, (at.length * bmp->depth + 15) / 16 * 2);
        }
        if (data.overrun) {
            return tw_fail_truncated(error, "its pixels");
        }
        if (!put_run(bmp, &at, bitmap, error)) {
            return false;
        }
        at.x += (int64_t)at.length;
    }
    return true;
}

static bool decode(tw_reader file, tw_bitmap *bitmap, tw_error *error) {
    bmp_file bmp = {0};
    if (!read_header(file, &bmp, error)) {
        return false;
    }
    if (bmp.compression == JPEG || bmp.compression == PNG) {
        const char *format = bmp.compression == PNG ? "png" : "jpeg";
        const tw_picture_calls *calls = tw_format_require(format, "the picture inside it", error);
        return calls != NULL && calls->decode(bmp.pixels, bitmap, error);
    }
    if (bmp.compression == PLAIN || has_fields(&bmp)) {
        return decode_rows(&bmp, bitmap, error);
    }
    return decode_runs(&bmp, NULL, error) &&
           tw_bitmap_create(bitmap, (int)bmp.width, (int)bmp.height, error) &&
           decode_runs(&bmp, bitmap, error);
}

const tw_format tw_format_bmp = {"bmp", &(const tw_picture_calls){.decode = decode}};
