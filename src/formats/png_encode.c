#include <string.h>

#include <tickwell/memory.h>

#include "formats/picture.h"
#include "formats/png_crc.h"

/* stb's compressor writes past a list that it could not grow, so room for its lists is taken first: for
 * 16,384 short hash chains at each of their sizes, and then for the output, at nine bits a byte. */
enum { LONGEST_CHAIN = 256, CHAIN_BYTES = 7 << 20, OUTPUT_SLACK = 1024, MAX_BYTES = INT32_MAX / 2 };

static _Thread_local tw_arena lists;

static void *grow_list(const void *list, size_t size, size_t new_size) {
    void *grown =
        new_size <= LONGEST_CHAIN ? tw_arena_take(&lists, new_size) : (uint8_t *)lists.block + CHAIN_BYTES;
    return size > 0 && grown != list ? memcpy(grown, list, size) : grown;
}

/* In place of stb's, whose table is a kilobyte that no compressor shrinks. */
static uint32_t checksum_of(const uint8_t *bytes, int size) {
    uint32_t table[256];
    tw_png_fill_crc_table(table);
    return tw_png_crc(table, bytes, (size_t)size);
}

#define TW_STB_WRITE
#define STBIW_CRC32 checksum_of
#define STBIW_MALLOC tw_stb_alloc
#define STBIW_REALLOC_SIZED grow_list
#define STBIW_FREE(p) tw_stb_free((uintptr_t)(p) - (uintptr_t)lists.block < lists.size ? NULL : (p))
#include "formats/stb.h"

static void append(void *png, void *bytes, int size) {
    tw_buffer_append(png, bytes, (size_t)size);
}

bool tw_png_encode(const tw_bitmap *bitmap, tw_buffer *png, tw_error *error) {
    if (!tw_bitmap_check(bitmap, (tw_area){0, 0, 1, 1}, error)) {
        return false;
    }
    uint64_t bytes = ((uint64_t)bitmap->width * sizeof(tw_color) + 1) * (uint64_t)bitmap->height;
    size_t size = (size_t)(bytes + bytes / 8) + CHAIN_BYTES + OUTPUT_SLACK;
    lists = (tw_arena){bytes <= MAX_BYTES ? tw_alloc(size) : NULL, size};
    bool encoded = lists.block != NULL &&
                   stbi_write_png_to_func(append, png, bitmap->width, bitmap->height, 4, bitmap->pixels, 0) &&
                   !png->failed;
    tw_free(lists.block, size);
    return encoded || tw_fail(error, "not enough memory to encode a picture of %dx%d pixels", bitmap->width,
                              bitmap->height);
}
