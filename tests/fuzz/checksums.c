#include "checksums.h"

#include <ogg/ogg.h>

#include "formats/deflate.h"
#include "formats/reader.h"

void mend_png_checksums(tw_buffer *file) {
    tw_reader rest = {file->bytes, file->size, .big_endian = true};
    tw_read_bytes(&rest, 8);
    for (;;) {
        const tw_reader summed = tw_read_part(&rest, (uint64_t)tw_read_u32(&rest) + 4);
        if (tw_read_bytes(&rest, 4) == NULL) {
            return;
        }
        const uint32_t sum = tw_crc32(summed.bytes, summed.size);
        for (size_t i = 0; i < 4; i++) {
            file->bytes[file->size - rest.size - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

void mend_ogg_checksums(tw_buffer *file) {
    enum { SEGMENTS_AT = 26 };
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
        const size_t header = (size_t)(rest.bytes - page) - body;
        ogg_page_checksum_set(&(ogg_page){page, (long)header, page + header, (long)body});
    }
}
