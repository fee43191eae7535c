#include "net/record.h"

/* Nearly all records are ticks and short input, which take one byte before their bodies. */
enum { SHORT_INPUT = 0x80, LONGEST_SHORT_INPUT = 15 };

void tw_record_write(tw_writer *writer, tw_record record) {
    if (record.kind == TW_RECORD_INPUT && record.body.size <= LONGEST_SHORT_INPUT) {
        tw_write_number(writer, SHORT_INPUT | record.body.size << 3 | (size_t)record.seat, 1);
    } else {
        tw_write_number(writer, (uint32_t)record.kind << 3 | (uint32_t)record.seat, 1);
        if (record.kind != TW_RECORD_TICK) {
            tw_write_count(writer, (uint32_t)record.body.size);
        }
    }
    tw_write_bytes(writer, record.body.bytes, record.body.size);
}

bool tw_record_read(tw_bytes log, uint32_t *at, tw_record *record) {
    if (*at >= log.size) {
        return false;
    }
    tw_reader reader = {log.bytes + *at, log.size - *at};
    const uint32_t head = tw_read_u8(&reader);
    *record =
        (tw_record){head >= SHORT_INPUT ? TW_RECORD_INPUT : (tw_record_kind)(head >> 3), (int)(head & 7)};
    record->body.size = head >= SHORT_INPUT              ? head >> 3 & LONGEST_SHORT_INPUT
                        : record->kind != TW_RECORD_TICK ? tw_read_count(&reader)
                                                         : 0;
    record->body.bytes = tw_read_bytes(&reader, record->body.size);
    *at = reader.overrun ? *at : (uint32_t)(log.size - reader.size);
    return !reader.overrun;
}
