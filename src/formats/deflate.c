#include "formats/deflate.h"

#include <libdeflate.h>

tw_inflate_result tw_inflate(tw_deflate_wrapper wrapper, tw_bytes packed, uint8_t *bytes, size_t size,
                             size_t *filled) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (decompressor == NULL) {
        return TW_INFLATE_NO_MEMORY;
    }
    size_t count = 0;
    const enum libdeflate_result result = (wrapper == TW_DEFLATE_BARE   ? libdeflate_deflate_decompress
                                           : wrapper == TW_DEFLATE_ZLIB ? libdeflate_zlib_decompress
                                                                        : libdeflate_gzip_decompress)(
        decompressor, packed.bytes, packed.size, bytes, size, &count);
    libdeflate_free_decompressor(decompressor);
    if (filled != NULL) {
        *filled = count;
    }
    if (result == LIBDEFLATE_SUCCESS) {
        return count == size ? TW_INFLATE_DONE : TW_INFLATE_TOO_SHORT;
    }
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? TW_INFLATE_TOO_LONG : TW_INFLATE_DAMAGED;
}

bool tw_deflate(tw_bytes plain, tw_deflate_level level, tw_buffer *packed) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor((int)level);
    if (compressor == NULL) {
        return false;
    }
    const size_t room = libdeflate_zlib_compress_bound(compressor, plain.size);
    const bool fits = tw_buffer_reserve(packed, room);
    if (fits) {
        packed->size +=
            libdeflate_zlib_compress(compressor, plain.bytes, plain.size, packed->bytes + packed->size, room);
        packed->bytes[packed->size] = 0;
    }
    libdeflate_free_compressor(compressor);
    return fits;
}

uint32_t tw_crc32(const uint8_t *bytes, size_t size) {
    return libdeflate_crc32(0, bytes, size);
}
