/* Deflate and its checksum, on whole blocks of memory. */
#ifndef TW_FORMATS_DEFLATE_H
#define TW_FORMATS_DEFLATE_H

#include <tickwell/asset.h>

#include "base/buffer.h"

/* Deflate can do no better than this, so a header that promises more is wrong. */
#define TW_MAX_DEFLATE_RATIO 1032

/* What is around the compressed data. zlib and gzip add a checksum, which is checked. */
typedef enum tw_deflate_wrapper { TW_DEFLATE_BARE, TW_DEFLATE_ZLIB, TW_DEFLATE_GZIP } tw_deflate_wrapper;

typedef enum tw_inflate_result {
    TW_INFLATE_DONE,
    TW_INFLATE_TOO_SHORT, /* The data is sound, and does not fill the block. */
    TW_INFLATE_TOO_LONG,
    TW_INFLATE_DAMAGED,
    TW_INFLATE_NO_MEMORY,
} tw_inflate_result;

/* Unpacks into a block of `size` bytes. `filled` may be NULL; if it is not, it gets how many were written. */
tw_inflate_result tw_inflate(tw_deflate_wrapper wrapper, tw_bytes packed, uint8_t *bytes, size_t size,
                             size_t *filled);

typedef enum tw_deflate_level { TW_DEFLATE_QUICKLY = 1, TW_DEFLATE_WELL = 6 } tw_deflate_level;

/* Appends a zlib stream. False if memory is short. */
bool tw_deflate(tw_bytes plain, tw_deflate_level level, tw_buffer *packed);
/* The CRC of PNG, gzip and zip. */
uint32_t tw_crc32(const uint8_t *bytes, size_t size);

#endif
