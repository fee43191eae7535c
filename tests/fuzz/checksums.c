#include "checksums.h"

#include <zlib.h>

#include "formats/reader.h"

void mend_png_checksums(tw_buffer *file) {
    tw_reader rest = {file->bytes, file->size, .big_endian = true};
    tw_read_bytes(&rest, 8);
    for (;;) {
        const tw_reader summed = tw_read_part(&rest, (uint64_t)tw_read_u32(&rest) + 4);
        if (tw_read_bytes(&rest, 4) == NULL) {
            return;
        }
        const uLong sum = crc32(0, summed.bytes, (uInt)summed.size);
        for (size_t i = 0; i < 4; i++) {
            file->bytes[file->size - rest.size - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

static uint32_t ogg_sum_of(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint32_t)bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31) * 0x04C11DB7U;
        }
    }
    return sum;
}

void mend_ogg_checksums(tw_buffer *file) {
    enum { SUM_AT = 22, SEGMENTS_AT = 26 };
    for (tw_reader rest = {file->bytes, file->size};;) {
        uint8_t *page = file->bytes + file->size - rest.size;
        size_t body = 0;
        tw_read_bytes(&rest, SEGMENTS_AT);
        for (int segments = tw_read_u8(&rest); segments > 0; segments--) {
            body += tw_read_u8(&rest);
        }
        tw_read_bytes(&rest, body);
        if (rest.overrun) {
            return;
        }
        memset(page + SUM_AT, 0, sizeof(uint32_t));
        const uint32_t sum = ogg_sum_of(page, (size_t)(rest.bytes - page));
        memcpy(page + SUM_AT, &sum, sizeof sum);
    }
}
