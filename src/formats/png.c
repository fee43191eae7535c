/* PNG. stb_image checks little, so this checks every chunk and hands it a clean file of those that matter. */
#define STBI_ONLY_PNG
#include "formats/stb.h"

#include "formats/decoder.h"
#include "formats/png_crc.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

enum { GRAY = 0, RGB = 2, INDEXED = 3, GRAY_ALPHA = 4, RGBA = 6 };

typedef struct png_parts {
    tw_reader header, palette, transparency;
    tw_buffer pixels; /* Every IDAT chunk, joined. */
    int color_type;
    uint64_t pixel_bytes; /* What `pixels` must unpack to, at least. */
} png_parts;

static bool read_header(tw_reader chunk, png_parts *png, tw_error *error) {
    static const struct {
        unsigned channels, depths;
    } types[] = {[GRAY] = {1, 1 | 2 | 4 | 8 | 16},
                 [RGB] = {3, 8 | 16},
                 [INDEXED] = {1, 1 | 2 | 4 | 8},
                 [GRAY_ALPHA] = {2, 8 | 16},
                 [RGBA] = {4, 8 | 16}};
    if (chunk.size != 13 || png->header.bytes != NULL) {
        return tw_fail(error, "its IHDR chunk is repeated, or of the wrong size");
    }
    png->header = chunk;
    uint32_t width = tw_read_u32(&chunk);
    uint32_t height = tw_read_u32(&chunk);
    unsigned depth = tw_read_u8(&chunk);
    int type = png->color_type = tw_read_u8(&chunk);
    if (type >= TW_COUNT(types) || (types[type].depths & depth) == 0 || (depth & (depth - 1)) != 0) {
        return tw_fail(error, "PNG has no colour type %d with a bit depth of %u", type, depth);
    }
    if (tw_read_u16(&chunk) != 0 || tw_read_u8(&chunk) > 1) {
        return tw_fail(error, "its method of compression, filtering or interlacing is unknown");
    }
    png->pixel_bytes = (uint64_t)width * height / 8 * depth * types[type].channels;
    return tw_check_sides(width, height, error);
}

static bool take_chunk(const char *name, tw_reader chunk, png_parts *png, tw_error *error) {
    if (strcmp(name, "IHDR") == 0) {
        return read_header(chunk, png, error);
    }
    if (strcmp(name, "CgBI") == 0) {
        return tw_fail(error, "Apple's CgBI variant of PNG is not supported; use the original file");
    }
    if (png->header.bytes == NULL) {
        return tw_fail(error, "its first chunk is %s, not IHDR", name);
    }
    if (strcmp(name, "IDAT") == 0) {
        return tw_buffer_append(&png->pixels, chunk.bytes, chunk.size) || tw_fail(error, "not enough memory");
    }
    if (strcmp(name, "PLTE") == 0) {
        png->palette = chunk;
    } else if (strcmp(name, "tRNS") == 0) {
        png->transparency = chunk;
    } else if (name[0] < 'a' && strcmp(name, "IEND") != 0) {
        return tw_fail(error, "it needs a chunk, %s, that PNG does not define", name);
    }
    return true;
}

static bool read_chunks(tw_reader file, png_parts *png, tw_error *error) {
    uint32_t table[256];
    tw_png_fill_crc_table(table);
    char name[5] = "";
    while (strcmp(name, "IEND") != 0) {
        uint32_t size = tw_read_u32(&file);
        const uint8_t *start = tw_read_bytes(&file, 4);
        tw_reader chunk = tw_read_part(&file, size);
        uint32_t crc = tw_read_u32(&file);
        if (start == NULL || file.overrun) {
            return tw_fail(error, "the file is truncated: it ends before its IEND chunk");
        }
        for (int i = 0; i < 4; i++) {
            name[i] = (char)(start[i] >= 'A' && start[i] <= 'z' ? start[i] : '?');
        }
        /* Tools that edit these get their sums wrong, and the pixels are none the worse. */
        bool is_metadata = strstr("tEXt zTXt iTXt tIME eXIf pHYs iCCP sRGB gAMA cHRM", name) != NULL;
        if (!is_metadata && tw_png_crc(table, start, chunk.size + 4) != crc) {
            return tw_fail(error, "the file is damaged: its %s chunk fails its checksum", name);
        }
        if (!take_chunk(name, chunk, png, error)) {
            return false;
        }
    }
    return true;
}

static bool check_parts(const png_parts *png, tw_error *error) {
    if (png->pixels.size == 0) {
        return tw_fail(error, "it has no pixels: the IDAT chunk is missing");
    }
    if (png->pixel_bytes / TW_MAX_DEFLATE_RATIO > png->pixels.size) {
        return tw_fail(error, "it has too little pixel data for the size that it claims");
    }
    size_t palette = png->palette.size;
    if (png->color_type == INDEXED && (palette == 0 || palette > 768 || palette % 3 != 0)) {
        return tw_fail(error, "its palette is missing, or of the wrong size");
    }
    return true;
}

/* The sum is left zero, since stb_image does not read it. */
static void put_chunk(tw_buffer *file, const char *name, const uint8_t *bytes, size_t size) {
    uint8_t length[4] = {(uint8_t)(size >> 24), (uint8_t)(size >> 16), (uint8_t)(size >> 8), (uint8_t)size};
    tw_buffer_append(file, length, 4);
    tw_buffer_append(file, name, 4);
    tw_buffer_append(file, bytes, size);
    tw_buffer_append(file, "\0\0\0", 4);
}

static bool write_clean(const png_parts *png, tw_buffer *file, tw_error *error) {
    tw_buffer_reserve(file, png->pixels.size + 2048);
    tw_buffer_append(file, SIGNATURE, 8);
    put_chunk(file, "IHDR", png->header.bytes, png->header.size);
    size_t transparency = png->transparency.size;
    if (png->color_type == INDEXED && png->palette.bytes != NULL) {
        /* An index past the palette is black, as in browsers. */
        uint8_t palette[768] = {0};
        memcpy(palette, png->palette.bytes, png->palette.size);
        put_chunk(file, "PLTE", palette, sizeof palette);
        transparency = transparency < 256 ? transparency : 256;
    } else if (!(png->color_type == GRAY && transparency == 2) &&
               !(png->color_type == RGB && transparency == 6)) {
        transparency = 0;
    }
    if (transparency > 0) {
        put_chunk(file, "tRNS", png->transparency.bytes, transparency);
    }
    put_chunk(file, "IDAT", png->pixels.bytes, png->pixels.size);
    put_chunk(file, "IEND", NULL, 0);
    return !file->failed || tw_fail(error, "not enough memory");
}

static bool decode(tw_reader file, tw_bitmap *bitmap, tw_error *error) {
    if (file.size >= 8 && !tw_reader_has(&file, 0, SIGNATURE)) {
        return tw_fail(error, "its PNG signature is damaged, as happens when a file is copied as text");
    }
    file.big_endian = true;
    tw_read_bytes(&file, 8);
    png_parts png = {0};
    tw_buffer clean = {0};
    bool ok = read_chunks(file, &png, error) && check_parts(&png, error) && write_clean(&png, &clean, error);
    tw_buffer_free(&png.pixels);
    ok = ok && tw_stb_decode(clean.bytes, clean.size, bitmap, error);
    tw_buffer_free(&clean);
    return ok;
}

const tw_format tw_format_png = {"png", &(const tw_picture_calls){.decode = decode}};

static uint32_t adler_of(const uint8_t *bytes, size_t size) {
    uint64_t low = 1;
    uint64_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low += bytes[i];
        high += low;
        if ((i & 0xFFFF) == 0) {
            low %= 65521;
            high %= 65521;
        }
    }
    return (uint32_t)(high % 65521 << 16 | low % 65521);
}

bool tw_inflate(tw_reader packed, uint8_t *bytes, size_t size) {
    if (size > INT32_MAX || packed.size > INT32_MAX || packed.size < 6) {
        return false;
    }
    int count =
        stbi_zlib_decode_buffer((char *)bytes, (int)size, (const char *)packed.bytes, (int)packed.size);
    return count == (int)size && adler_of(bytes, size) == tw_unpack(packed.bytes + packed.size - 4, 4, true);
}
