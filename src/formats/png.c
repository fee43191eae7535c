/* Reads a PNG's chunks, and unpacks its rows. */
#include "formats/png.h"

#include "formats/decoder.h"
#include "formats/deflate.h"

typedef struct png_file {
    tw_png png;
    tw_bytes packed;  /* The only IDAT chunk, or `joined`. */
    tw_buffer joined; /* All of them, if there are several. */
} png_file;

static bool read_header(tw_reader chunk, tw_png *png, tw_error *error) {
    static const struct {
        int channels, depths;
    } types[] = {[TW_PNG_GRAY] = {1, 1 | 2 | 4 | 8 | 16},
                 [TW_PNG_RGB] = {3, 8 | 16},
                 [TW_PNG_INDEXED] = {1, 1 | 2 | 4 | 8},
                 [TW_PNG_GRAY_ALPHA] = {2, 8 | 16},
                 [TW_PNG_RGBA] = {4, 8 | 16}};
    if (chunk.size != 13 || png->width > 0) {
        return tw_fail(error, "its IHDR chunk is repeated, or of the wrong size");
    }
    const uint32_t width = tw_read_u32(&chunk);
    const uint32_t height = tw_read_u32(&chunk);
    const int depth = tw_read_u8(&chunk);
    const int type = tw_read_u8(&chunk);
    if (type >= TW_COUNT(types) || (types[type].depths & depth) == 0 || (depth & (depth - 1)) != 0) {
        return tw_fail(error, "PNG has no colour type %d with a bit depth of %d", type, depth);
    }
    const int methods = tw_read_u16(&chunk);
    const int interlacing = tw_read_u8(&chunk);
    if (methods != 0 || interlacing > 1) {
        return tw_fail(error, "its method of compression, filtering or interlacing is unknown");
    }
    *png = (tw_png){(int)width, (int)height, type, types[type].channels, depth, interlacing == 1};
    return tw_check_sides(width, height, error);
}

/* `rest` is what follows the chunk in the file, which bounds those still to come. */
static bool add_packed(png_file *file, tw_bytes chunk, size_t rest) {
    if (file->packed.size == 0) {
        file->packed = chunk;
        return true;
    }
    if (file->joined.size == 0 && tw_buffer_reserve(&file->joined, file->packed.size + chunk.size + rest)) {
        tw_buffer_append(&file->joined, file->packed.bytes, file->packed.size);
    }
    tw_buffer_append(&file->joined, chunk.bytes, chunk.size);
    file->packed = (tw_bytes){file->joined.bytes, file->joined.size};
    return !file->joined.failed;
}

static bool take_chunk(const char *name, tw_reader chunk, size_t rest, png_file *file, tw_error *error) {
    const tw_bytes contents = {chunk.bytes, chunk.size};
    if (strcmp(name, "IHDR") == 0) {
        return read_header(chunk, &file->png, error);
    }
    if (strcmp(name, "CgBI") == 0) {
        return tw_fail(error, "Apple's CgBI variant of PNG is not supported; use the original file");
    }
    if (file->png.width == 0) {
        return tw_fail(error, "its first chunk is %s, not IHDR", name);
    }
    if (strcmp(name, "IDAT") == 0) {
        return add_packed(file, contents, rest) || tw_fail(error, "not enough memory");
    }
    if (strcmp(name, "PLTE") == 0) {
        file->png.palette = contents;
    } else if (strcmp(name, "tRNS") == 0) {
        file->png.transparency = contents;
    } else if (name[0] < 'a' && strcmp(name, "IEND") != 0) {
        return tw_fail(error, "it needs a chunk, %s, that PNG does not define", name);
    }
    return true;
}

static bool read_chunks(tw_reader rest, png_file *file, tw_error *error) {
    char name[5] = "";
    while (strcmp(name, "IEND") != 0) {
        uint32_t size = tw_read_u32(&rest);
        const uint8_t *start = tw_read_bytes(&rest, 4);
        tw_reader chunk = tw_read_part(&rest, size);
        uint32_t crc = tw_read_u32(&rest);
        if (start == NULL || rest.overrun) {
            return tw_fail(error, "the file is truncated: it ends before its IEND chunk");
        }
        for (int i = 0; i < 4; i++) {
            name[i] = (char)(start[i] >= 'A' && start[i] <= 'z' ? start[i] : '?');
        }
        /* Tools that edit these get their sums wrong, and the pixels are none the worse. */
        bool is_metadata = strstr("tEXt zTXt iTXt tIME eXIf pHYs iCCP sRGB gAMA cHRM", name) != NULL;
        if (!is_metadata && tw_crc32(start, chunk.size + 4) != crc) {
            return tw_fail(error, "the file is damaged: its %s chunk fails its checksum", name);
        }
        if (!take_chunk(name, chunk, rest.size, file, error)) {
            return false;
        }
    }
    return true;
}

static bool check_parts(const png_file *file, tw_error *error) {
    if (file->packed.size == 0) {
        return tw_fail(error, "it has no pixels: the IDAT chunk is missing");
    }
    if (tw_png_rows_size(&file->png) / TW_MAX_DEFLATE_RATIO > file->packed.size) {
        return tw_fail(error, "it has too little pixel data for the size that it claims");
    }
    size_t palette = file->png.palette.size;
    if (file->png.color_type == TW_PNG_INDEXED && (palette == 0 || palette > 768 || palette % 3 != 0)) {
        return tw_fail(error, "its palette is missing, or of the wrong size");
    }
    return true;
}

/* Fills `rows` with what the data unpacks to, if that is at most `room` bytes. zlib's checksum is not read:
 * the chunks' have passed, and some writers get it wrong. */
static tw_inflate_result unpack(tw_bytes packed, uint64_t room, tw_buffer *rows) {
    enum { ZLIB_HEADER = 2, DEFLATED = 8, HAS_DICTIONARY = 32 };
    tw_buffer_free(rows);
    if (packed.size < ZLIB_HEADER || packed.bytes[0] % 16 != DEFLATED ||
        (packed.bytes[1] & HAS_DICTIONARY) != 0) {
        return TW_INFLATE_DAMAGED;
    }
    if (room > SIZE_MAX / 2 || !tw_buffer_reserve(rows, (size_t)room)) {
        return TW_INFLATE_NO_MEMORY;
    }
    return tw_inflate(TW_DEFLATE_BARE, (tw_bytes){packed.bytes + ZLIB_HEADER, packed.size - ZLIB_HEADER},
                      rows->bytes, (size_t)room, &rows->size);
}

static bool read_pixels(const png_file *file, tw_buffer *rows, tw_bitmap *bitmap, tw_error *error) {
    const tw_png *png = &file->png;
    const uint64_t size = tw_png_rows_size(png);
    tw_inflate_result result = unpack(file->packed, size, rows);
    /* Some writers add data past the last row. Much more is a decompression bomb. */
    if (result == TW_INFLATE_TOO_LONG) {
        result = unpack(file->packed, 4 * size + 65536, rows);
    }
    if (result == TW_INFLATE_NO_MEMORY) {
        return tw_fail(error, "not enough memory for a picture of %dx%d pixels", png->width, png->height);
    }
    if (result == TW_INFLATE_TOO_LONG) {
        return tw_fail(error, "it unpacks to more data than its size calls for");
    }
    if (result == TW_INFLATE_DAMAGED || rows->size < size) {
        return tw_fail(error, "its compressed pixels are damaged%s",
                       result == TW_INFLATE_DAMAGED ? "" : ": they end early");
    }
    return tw_bitmap_create(bitmap, png->width, png->height, error) &&
           (tw_png_read_rows(png, rows->bytes, bitmap) ||
            tw_fail(error, "its pixels are damaged: a row has an unknown filter"));
}

static bool decode(tw_reader contents, tw_bitmap *bitmap, tw_error *error) {
    if (contents.size >= 8 && !tw_reader_has(&contents, 0, TW_PNG_SIGNATURE)) {
        return tw_fail(error, "its PNG signature is damaged, as happens when a file is copied as text");
    }
    contents.big_endian = true;
    tw_read_bytes(&contents, 8);
    png_file file = {0};
    tw_buffer rows = {0};
    const bool ok = read_chunks(contents, &file, error) && check_parts(&file, error) &&
                    read_pixels(&file, &rows, bitmap, error);
    tw_buffer_free(&rows);
    tw_buffer_free(&file.joined);
    return ok;
}

const tw_format tw_format_png = {"png", &(const tw_picture_calls){.decode = decode}};
