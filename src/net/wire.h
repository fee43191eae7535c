/* Writes and reads the fields of packets. Numbers of a fixed size are little-endian, and a *count* takes
 * seven bits to a byte. In this folder all times are tw_os_now's nanoseconds, and are passed in. */
#ifndef TW_NET_WIRE_H
#define TW_NET_WIRE_H

#include <tickwell/asset.h>
#include <tickwell/debug.h>

#include "formats/reader.h"

#define TW_MILLISECOND UINT64_C(1000000)
#define TW_SECOND UINT64_C(1000000000)

/* Of what a link sends, which with any sealing stays under 1,100 bytes; and of any datagram that is read. */
enum { TW_MAX_PACKET = 1024, TW_MAX_DATAGRAM = 1600 };
enum { TW_MAX_MESSAGE = 2040 };

/* Set only `size`, to zero: the rest is large. What is written is never of a length that a stranger chose. */
typedef struct tw_writer {
    size_t size;
    uint8_t bytes[TW_MAX_MESSAGE + 8];
} tw_writer;

static inline uint8_t *tw_write_room(tw_writer *writer, size_t size) {
    TW_ASSERT(size <= sizeof writer->bytes - writer->size, "%zu more bytes do not fit in a packet", size);
    writer->size += size;
    return writer->bytes + writer->size - size;
}

static inline void tw_write_bytes(tw_writer *writer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(tw_write_room(writer, size), bytes, size);
    }
}

static inline void tw_write_number(tw_writer *writer, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *tw_write_room(writer, 1) = (uint8_t)(value >> (8 * i));
    }
}

static inline void tw_write_count(tw_writer *writer, uint32_t value) {
    for (; value >= 0x80; value >>= 7) {
        tw_write_number(writer, value | 0x80, 1);
    }
    tw_write_number(writer, value, 1);
}

/* After a count of its bytes. */
static inline void tw_write_text(tw_writer *writer, const char *text) {
    tw_write_count(writer, (uint32_t)strlen(text));
    tw_write_bytes(writer, text, strlen(text));
}

static inline tw_bytes tw_written(const tw_writer *writer) {
    return (tw_bytes){writer->bytes, writer->size};
}

static inline tw_reader tw_reader_of(tw_bytes bytes) {
    return (tw_reader){bytes.bytes, bytes.size};
}

static inline uint32_t tw_read_count(tw_reader *reader) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const uint32_t byte = tw_read_u8(reader);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return value;
}

/* A count, and that many bytes. */
static inline tw_bytes tw_read_counted(tw_reader *reader) {
    const tw_reader part = tw_read_part(reader, tw_read_count(reader));
    return (tw_bytes){part.bytes, part.size};
}

/* Zeroes, if there are too few. */
static inline void tw_read_into(tw_reader *reader, void *bytes, size_t size) {
    const uint8_t *read = tw_read_bytes(reader, size);
    if (read != NULL) {
        memcpy(bytes, read, size);
    } else {
        memset(bytes, 0, size);
    }
}

static inline tw_bytes tw_read_rest(tw_reader *reader) {
    const tw_reader rest = tw_read_part(reader, reader->size);
    return (tw_bytes){rest.bytes, rest.size};
}

#endif
