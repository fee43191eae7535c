/* JPEG, through libjpeg-turbo. */
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "formats/decoder.h"

#ifndef JCS_ALPHA_EXTENSIONS
#error "This libjpeg is not libjpeg-turbo"
#endif

enum { MAX_SCANS = 256 };

typedef struct jpeg_file {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape; /* The library's only way to give up. */
    tw_error *error;
    int orientation; /* As EXIF numbers them, or zero. */
} jpeg_file;

static bool refuse_kind(const char *kind, tw_error *error) {
    return tw_fail(error, "%s JPEG is not supported; save it as 8-bit baseline or progressive JPEG", kind);
}

static void give_up(j_common_ptr info) {
    enum { FIRST_ARITHMETIC_FRAME = 0xC9 };
    jpeg_file *jpeg = info->client_data;
    tw_error *error = jpeg->error;
    const int detail = info->err->msg_parm.i[0];
    char message[JMSG_LENGTH_MAX];
    switch (info->err->msg_code) {
    case JERR_OUT_OF_MEMORY:
        tw_fail(error, "not enough memory for its pixels");
        break;
    case JWRN_JPEG_EOF:
        tw_fail(error, "the file is truncated: its end marker is missing");
        break;
    case JWRN_HIT_MARKER:
        tw_fail(error, "the file is truncated or damaged: its pixels end early");
        break;
    case JERR_SOF_UNSUPPORTED:
        refuse_kind(detail >= FIRST_ARITHMETIC_FRAME ? "arithmetic-coded"
                    : detail % 4 == 3                ? "lossless"
                                                     : "hierarchical",
                    error);
        break;
    case JERR_IMAGE_TOO_BIG:
        tw_check_sides(jpeg->info.image_width, jpeg->info.image_height, error);
        break;
    case JERR_BAD_PRECISION:
        snprintf(message, sizeof message, "%d-bit", detail);
        refuse_kind(message, error);
        break;
    default:
        info->err->format_message(info, message);
        tw_fail(error, "it is damaged, or not supported; libjpeg says: %s", message);
    }
    longjmp(jpeg->escape, 1);
}

/* After a warning the library would go on, and make up the pixels that it lacks. These few spoil none. */
static void hear_message(j_common_ptr info, int level) {
    const int code = info->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        code != JWRN_NOT_SEQUENTIAL) {
        give_up(info);
    }
}

/* A scan of a few bytes can cost a pass over the whole picture. */
static void limit_scans(j_common_ptr info) {
    jpeg_file *jpeg = info->client_data;
    if (jpeg->info.input_scan_number > MAX_SCANS) {
        tw_fail(jpeg->error, "it has more than %d scans", MAX_SCANS);
        longjmp(jpeg->escape, 1);
    }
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

/* Takes an APP1 segment from the source, which holds the whole file. */
static boolean read_exif(j_decompress_ptr info) {
    jpeg_file *jpeg = info->client_data;
    tw_reader rest = {info->src->next_input_byte, info->src->bytes_in_buffer, .big_endian = true};
    const unsigned size = tw_read_u16(&rest);
    const tw_reader segment = tw_read_part(&rest, size < 2 ? 0 : size - 2);
    if (jpeg->orientation == 0 && tw_reader_has(&segment, 0, "Exif")) {
        jpeg->orientation = read_orientation(segment);
    }
    info->src->next_input_byte = rest.bytes;
    info->src->bytes_in_buffer = rest.size;
    return TRUE;
}

static bool check_header(const struct jpeg_decompress_struct *info, size_t file_size, tw_error *error) {
    /* Only some builds of the library have it, and none can tell when such a file is cut short. */
    if (info->arith_code) {
        return refuse_kind("arithmetic-coded", error);
    }
    if (!tw_check_sides(info->image_width, info->image_height, error)) {
        return false;
    }
    /* A block takes at least a bit, so no memory is spent on a size that the file can't fill. */
    uint64_t blocks = 0;
    for (int i = 0; i < info->num_components; i++) {
        blocks += (uint64_t)info->comp_info[i].width_in_blocks * info->comp_info[i].height_in_blocks;
    }
    return blocks / 8 <= file_size ||
           tw_fail(error, "the file is truncated or damaged: its pixels end early");
}

/* The inks are stored as Photoshop has them, with 255 for none. */
static void inks_to_colors(tw_color *pixels, int count) {
    for (int x = 0; x < count; x++) {
        const tw_color inks = pixels[x];
        pixels[x] =
            (tw_color){(uint8_t)((inks.r * inks.a + 127) / 255), (uint8_t)((inks.g * inks.a + 127) / 255),
                       (uint8_t)((inks.b * inks.a + 127) / 255), 255};
    }
}

static bool read_pixels(jpeg_file *jpeg, tw_reader file, tw_bitmap *bitmap) {
    struct jpeg_decompress_struct *info = &jpeg->info;
    jpeg_create_decompress(info);
    info->progress = &jpeg->progress;
    info->mem->max_memory_to_use = 0; /* No limit, whatever JPEGMEM says. */
    jpeg_mem_src(info, file.bytes, (unsigned long)file.size);
    jpeg_set_marker_processor(info, JPEG_APP0 + 1, read_exif);
    jpeg_read_header(info, TRUE);
    if (!check_header(info, file.size, jpeg->error) ||
        !tw_bitmap_create(bitmap, (int)info->image_width, (int)info->image_height, jpeg->error)) {
        return false;
    }
    /* With these, the library's vector code and its plain C give the same pixels. */
    info->dct_method = JDCT_ISLOW;
    info->do_block_smoothing = FALSE;
    info->out_color_space = info->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(info);
    for (int i = 0; i < info->num_components; i++) {
        /* A component is given its table by its first scan. */
        if (info->comp_info[i].quant_table == NULL) {
            return tw_fail(jpeg->error, "the file is truncated or damaged: a scan is missing");
        }
    }
    while (info->output_scanline < info->output_height) {
        tw_color *row = bitmap->pixels + (size_t)info->output_scanline * info->output_width;
        jpeg_read_scanlines(info, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (info->out_color_space == JCS_CMYK) {
            inks_to_colors(row, bitmap->width);
        }
    }
    return jpeg_finish_decompress(info);
}

/* Apart from `decode`, since a jump leaves the variables of the function that it lands in undefined. */
static bool try_to_read(jpeg_file *jpeg, tw_reader file, tw_bitmap *bitmap) {
    if (setjmp(jpeg->escape) != 0) {
        return false;
    }
    return read_pixels(jpeg, file, bitmap);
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
    jpeg_file jpeg = {.progress.progress_monitor = limit_scans, .error = error};
    jpeg.info.client_data = &jpeg;
    jpeg.info.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = give_up;
    jpeg.errors.emit_message = hear_message;
    const bool ok = try_to_read(&jpeg, file, bitmap);
    jpeg_destroy_decompress(&jpeg.info);
    return ok && orient(bitmap, jpeg.orientation, error);
}

const tw_format tw_format_jpeg = {"jpeg", &(const tw_picture_calls){.decode = decode}};
