/* JPEG. This checks every segment and scan, and hands stb_image a clean file of those that matter. */
#include <stdint.h>

/* stb_image's function of this name, which widens 4:2:2 chroma, swaps the weights of the last column but one.
 * The macro renames its definition and leaves its use, which has no parentheses, to find this one. */
static inline uint8_t *stbi__resample_row_h_2(uint8_t *wide, uint8_t *row, uint8_t *other_row, int width,
                                              int factor) {
    (void)other_row;
    for (int x = 0; x < width * factor; x++) {
        int neighbor = x / 2 + (x % 2 == 0 ? -(x > 0) : x / 2 < width - 1);
        wide[x] = (uint8_t)((3 * row[x / 2] + row[neighbor] + 1 + x % 2) / 4);
    }
    return wide;
}
#define stbi__resample_row_h_2(...) stbi_replaced_resample_row(__VA_ARGS__)

#define STBI_ONLY_JPEG
#include "formats/stb.h"

#include "formats/decoder.h"
#include "formats/jpeg_scan.h"

enum {
    BASELINE = 0xC0,
    PROGRESSIVE = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_ARITHMETIC = 0xC9,
    LAST_FRAME = 0xCF,
    FIRST_RESTART = 0xD0,
    START = 0xD8,
    END = 0xD9,
    SCAN = 0xDA,
    QUANTIZERS = 0xDB,
    RESTART_INTERVAL = 0xDD,
    JFIF = 0xE0,
    EXIF = 0xE1,
    ADOBE = 0xEE,
};
enum { MAX_SCANS = 256 };

typedef struct jpeg_file {
    tw_jpeg_frame frame;
    int scan_count;
    int orientation; /* As EXIF numbers them, or zero. */
    tw_buffer clean;
} jpeg_file;

static size_t nonzero_size(const tw_jpeg_component *component) {
    return (size_t)component->columns * (size_t)component->rows * sizeof *component->nonzero;
}

static int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

static bool lay_out(tw_jpeg_frame *frame, int width, int height, tw_error *error) {
    int across = 1;
    int down = 1;
    for (int i = 0; i < frame->component_count; i++) {
        across = frame->components[i].across > across ? frame->components[i].across : across;
        down = frame->components[i].down > down ? frame->components[i].down : down;
    }
    frame->columns = divide_up(width, 8 * across);
    frame->rows = divide_up(height, 8 * down);
    for (int i = 0; i < frame->component_count; i++) {
        tw_jpeg_component *component = &frame->components[i];
        if (across % component->across != 0 || down % component->down != 0) {
            return tw_fail(error, "JPEG with fractional subsampling is not supported; save it again");
        }
        component->columns = divide_up(width * component->across, 8 * across);
        component->rows = divide_up(height * component->down, 8 * down);
        if (frame->progressive) {
            component->nonzero = tw_alloc(nonzero_size(component));
            if (component->nonzero == NULL) {
                return tw_fail(error, "not enough memory");
            }
        }
    }
    return true;
}

static bool read_frame(tw_jpeg_frame *frame, int marker, tw_reader segment, tw_error *error) {
    if (marker > PROGRESSIVE) {
        const char *kind = marker >= FIRST_ARITHMETIC ? "arithmetic-coded"
                           : marker % 4 == 3          ? "lossless"
                                                      : "hierarchical";
        return tw_fail(error, "%s JPEG is not supported; save it as baseline or progressive JPEG", kind);
    }
    int precision = tw_read_u8(&segment);
    int height = tw_read_u16(&segment);
    int width = tw_read_u16(&segment);
    int count = tw_read_u8(&segment);
    if (frame->component_count > 0 || segment.overrun || segment.size != (size_t)count * 3) {
        return tw_fail(error, "its frame header is damaged or repeated");
    }
    if (precision != 8 || (count != 1 && count != 3 && count != 4)) {
        return tw_fail(error,
                       "%d-bit JPEG with %d components is not supported; save it as 8-bit grey or colour",
                       precision, count);
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *bytes = segment.bytes + (size_t)i * 3;
        tw_jpeg_component component = {bytes[0], bytes[1] / 16, bytes[1] % 16, bytes[2]};
        if (component.across < 1 || component.across > 4 || component.down < 1 || component.down > 4 ||
            component.quantizer > 3) {
            return tw_fail(error, "its frame header is damaged");
        }
        frame->components[i] = component;
    }
    frame->component_count = count;
    frame->progressive = marker == PROGRESSIVE;
    return tw_check_sides(width, height, error) && lay_out(frame, width, height, error);
}

static bool read_quantizers(tw_jpeg_frame *frame, tw_reader segment, tw_error *error) {
    while (segment.size > 0) {
        unsigned slot = tw_read_u8(&segment);
        if ((slot & ~0x13U) != 0 || tw_read_bytes(&segment, slot >= 16 ? 128 : 64) == NULL) {
            return tw_fail(error, "one of its quantisation tables is damaged");
        }
        frame->quantizers[slot & 3] = true;
    }
    return true;
}

/* EXIF is a small TIFF file, with the orientation among the tags of its first directory. */
static int read_orientation(tw_reader exif) {
    enum { ORIENTATION_TAG = 0x112 };
    tw_read_bytes(&exif, 6);
    exif.big_endian = tw_reader_has(&exif, 0, "MM");
    tw_reader header = exif;
    tw_read_bytes(&header, 4);
    tw_read_bytes(&exif, tw_read_u32(&header));
    for (int count = tw_read_u16(&exif); count > 0 && !exif.overrun; count--) {
        tw_reader entry = tw_read_part(&exif, 12);
        if (tw_read_u16(&entry) == ORIENTATION_TAG) {
            tw_read_bytes(&entry, 6);
            int orientation = tw_read_u16(&entry);
            return orientation <= 8 ? orientation : 0;
        }
    }
    return 0;
}

/* Skips padding and stray bytes, as libjpeg does. Zero at the end of the file. */
static int next_marker(tw_reader *file) {
    for (int previous = 0; file->size > 0;) {
        int byte = tw_read_u8(file);
        if (previous == 255 && byte > 1 && byte < 255 && (byte < FIRST_RESTART || byte > START)) {
            return byte;
        }
        previous = byte;
    }
    return 0;
}

static bool read_segment(jpeg_file *jpeg, int marker, tw_reader *file, tw_error *error) {
    const uint8_t *start = file->bytes - 2;
    unsigned size = tw_read_u16(file);
    tw_reader segment = tw_read_part(file, size < 2 ? 0 : size - 2);
    bool ok = true;
    if (file->overrun) {
        ok = tw_fail_truncated(error, "a header");
    } else if (marker == HUFFMAN_TABLES) {
        ok = tw_jpeg_read_tables(&jpeg->frame, segment, error);
    } else if (marker >= BASELINE && marker <= LAST_FRAME) {
        ok = read_frame(&jpeg->frame, marker, segment, error);
    } else if (marker == QUANTIZERS) {
        ok = read_quantizers(&jpeg->frame, segment, error);
    } else if (marker == RESTART_INTERVAL) {
        jpeg->frame.restart_interval = tw_read_u16(&segment);
    } else if (marker == SCAN) {
        ok = ++jpeg->scan_count <= MAX_SCANS ? tw_jpeg_walk_scan(&jpeg->frame, segment, file, error)
                                             : tw_fail(error, "it has more than %d scans", MAX_SCANS);
    } else if (marker != JFIF && marker != ADOBE) {
        if (marker == EXIF && jpeg->orientation == 0 && tw_reader_has(&segment, 0, "Exif")) {
            jpeg->orientation = read_orientation(segment);
        }
        return true;
    }
    return ok && tw_buffer_append(&jpeg->clean, start, (size_t)(file->bytes - start));
}

static bool read_segments(jpeg_file *jpeg, tw_reader file, tw_error *error) {
    /* With this much room, no append fails. */
    if (!tw_buffer_reserve(&jpeg->clean, file.size + 4)) {
        return tw_fail(error, "not enough memory");
    }
    tw_buffer_append(&jpeg->clean, "\xff\xd8", 2);
    file.big_endian = true;
    for (int marker = next_marker(&file); marker != END; marker = next_marker(&file)) {
        if (marker == 0) {
            return tw_fail(error, "the file is truncated: its end marker is missing");
        }
        if (!read_segment(jpeg, marker, &file, error)) {
            return false;
        }
    }
    bool whole = jpeg->frame.component_count > 0;
    for (int i = 0; i < jpeg->frame.component_count; i++) {
        whole = whole && jpeg->frame.components[i].scanned;
    }
    tw_buffer_append(&jpeg->clean, "\xff\xd9", 2);
    return whole || tw_fail(error, "the file is truncated or damaged: a scan is missing");
}

static bool transpose(tw_bitmap *bitmap, tw_error *error) {
    tw_bitmap turned;
    if (!tw_bitmap_create(&turned, bitmap->height, bitmap->width, error)) {
        return false;
    }
    for (int y = 0; y < turned.height; y++) {
        for (int x = 0; x < turned.width; x++) {
            turned.pixels[y * turned.width + x] = bitmap->pixels[x * bitmap->width + y];
        }
    }
    tw_bitmap_destroy(bitmap);
    *bitmap = turned;
    return true;
}

/* A camera stores its sensor's rows and a tag. Every viewer and editor obeys the tag, so the artist saw it
 * turned. */
static bool orient(tw_bitmap *bitmap, int orientation, tw_error *error) {
    if (orientation >= 5 && !transpose(bitmap, error)) {
        return false;
    }
    int turn = orientation > 0 ? (orientation - 1) % 4 : 0;
    tw_bitmap_mirror(bitmap, turn == 1 || turn == 2, turn >= 2);
    return true;
}

static bool decode(tw_reader file, tw_bitmap *bitmap, tw_error *error) {
    jpeg_file jpeg = {0};
    bool ok = read_segments(&jpeg, file, error);
    for (int i = 0; i < jpeg.frame.component_count; i++) {
        tw_free(jpeg.frame.components[i].nonzero, nonzero_size(&jpeg.frame.components[i]));
    }
    ok = ok && tw_stb_decode(jpeg.clean.bytes, jpeg.clean.size, bitmap, error);
    tw_buffer_free(&jpeg.clean);
    return ok && orient(bitmap, jpeg.orientation, error);
}

const tw_format tw_format_jpeg = {"jpeg", &(const tw_picture_calls){.decode = decode}};
