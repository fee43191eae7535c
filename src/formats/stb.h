/* Compiles a private copy of one part of stb, on the engine's heap, so that each format links alone. Before
 * including this, define STBI_ONLY_PNG, STBI_ONLY_JPEG, or TW_STB_WRITE with an allocator. */
#ifndef TW_FORMATS_STB_H
#define TW_FORMATS_STB_H

#include <string.h>

#include <tickwell/bitmap.h>
#include <tickwell/memory.h>

/* stb frees without a size, so each block carries its own. */
typedef struct tw_stb_block {
    uint64_t size;
    uint64_t first_size;
} tw_stb_block;

/* stb gives no reason, or the wrong one, when a block is refused. */
static _Thread_local bool tw_stb_starved;

static inline void *tw_stb_alloc(size_t size) {
    tw_stb_block *block = size < SIZE_MAX / 2 ? tw_alloc(sizeof *block + size) : NULL;
    if (block == NULL) {
        tw_stb_starved = true;
        return NULL;
    }
    *block = (tw_stb_block){size, size};
    return block + 1;
}

static inline void tw_stb_free(void *bytes) {
    if (bytes != NULL) {
        tw_stb_block *block = (tw_stb_block *)bytes - 1;
        tw_free(block, sizeof *block + (size_t)block->size);
    }
}

static inline void *tw_stb_resize(void *bytes, size_t size) {
    if (bytes == NULL) {
        return tw_stb_alloc(size);
    }
    tw_stb_block *block = (tw_stb_block *)bytes - 1;
#ifdef STBI_ONLY_PNG
    /* The only block that grows is the one being inflated into, which starts at the size that the header
     * implies. Interlacing adds a little; much more is a decompression bomb. */
    if (size > block->first_size * 4 + 65536) {
        return NULL;
    }
#endif
    block = tw_resize(block, sizeof *block + (size_t)block->size, sizeof *block + size);
    if (block == NULL) {
        tw_stb_starved = true;
        return NULL;
    }
    block->size = size;
    return block + 1;
}

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

/* The static analyser is given the declarations alone: it judges our code, not stb's. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif

#ifdef TW_STB_WRITE
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
#else
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC tw_stb_alloc
#define STBI_REALLOC tw_stb_resize
#define STBI_FREE tw_stb_free
#include <stb_image.h>

static inline bool tw_stb_fail(const uint8_t *bytes, size_t size, tw_error *error) {
    const char *reason = stbi_failure_reason() != NULL ? stbi_failure_reason() : "no reason given";
    if (tw_stb_starved || strcmp(reason, "too large") == 0) {
        int width = 0;
        int height = 0;
        return stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) != 0
                   ? tw_fail(error, "not enough memory for a picture of %dx%d pixels", width, height)
                   : tw_fail(error, "not enough memory for its pixels");
    }
    return strcmp(reason, "outofmem") == 0 ? tw_fail(error, "it unpacks to more data than its size calls for")
                                           : tw_fail(error, "its compressed pixels are damaged (%s)", reason);
}

/* Decodes a file that has been checked already. */
static inline bool tw_stb_decode(const uint8_t *bytes, size_t size, tw_bitmap *bitmap, tw_error *error) {
    if (size > INT32_MAX) {
        return tw_fail(error, "the file is larger than 2 GiB");
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    tw_stb_starved = false;
    /* stb_image would narrow 16-bit samples itself, but in another block, and it leaks if it can't get one.
     */
    bool is_deep = stbi_is_16_bit_from_memory(bytes, (int)size);
    void *pixels = is_deep ? (void *)stbi_load_16_from_memory(bytes, (int)size, &width, &height, &channels, 4)
                           : (void *)stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4);
    if (pixels == NULL) {
        return tw_stb_fail(bytes, size, error);
    }
    bool ok = tw_bitmap_create(bitmap, width, height, error);
    size_t samples = (size_t)width * (size_t)height * sizeof(tw_color);
    if (ok && is_deep) {
        for (size_t i = 0; i < samples; i++) {
            ((uint8_t *)bitmap->pixels)[i] = (uint8_t)(((const uint16_t *)pixels)[i] >> 8);
        }
    } else if (ok) {
        memcpy(bitmap->pixels, pixels, samples);
    }
    tw_stb_free(pixels);
    return ok;
}
#endif

#endif
