/* The compressions of a layer's cells. */
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/tmx_reader.h"
#include "formats/zlib_api.h"

#define TOO_MANY "it holds too many tiles"
#define TOO_FEW "it holds too few tiles"
#define DAMAGED "it is damaged or cut short"

const char *tw_tmx_inflate(tw_bytes packed, uint8_t *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.bytes, .avail_in = (uInt)packed.size, .avail_out = (uInt)size};
    stream.next_out = bytes;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return "not enough memory";
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        return stream.avail_out == 0 ? NULL : TOO_FEW;
    }
    return status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0 ? TOO_MANY : DAMAGED;
}

const char *tw_tmx_unzstd(tw_bytes packed, uint8_t *bytes, size_t size) {
    const size_t result = ZSTD_decompress(bytes, size, packed.bytes, packed.size);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? TOO_MANY : DAMAGED;
    }
    return result == size ? NULL : TOO_FEW;
}
