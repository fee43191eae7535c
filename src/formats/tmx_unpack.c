/* The compressions of a layer's cells. */
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/deflate.h"
#include "formats/tmx_reader.h"

#define TOO_MANY "it holds too many tiles"
#define TOO_FEW "it holds too few tiles"
#define DAMAGED "it is damaged or cut short"

const char *tw_tmx_inflate(tw_bytes packed, uint8_t *bytes, size_t size) {
    static const char *const causes[] = {[TW_INFLATE_TOO_SHORT] = TOO_FEW,
                                         [TW_INFLATE_TOO_LONG] = TOO_MANY,
                                         [TW_INFLATE_DAMAGED] = DAMAGED,
                                         [TW_INFLATE_NO_MEMORY] = "not enough memory"};
    const bool is_gzip = packed.size >= 2 && packed.bytes[0] == 0x1F && packed.bytes[1] == 0x8B;
    return causes[tw_inflate(is_gzip ? TW_DEFLATE_GZIP : TW_DEFLATE_ZLIB, packed, bytes, size, NULL)];
}

const char *tw_tmx_unzstd(tw_bytes packed, uint8_t *bytes, size_t size) {
    const size_t result = ZSTD_decompress(bytes, size, packed.bytes, packed.size);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? TOO_MANY : DAMAGED;
    }
    return result == size ? NULL : TOO_FEW;
}
