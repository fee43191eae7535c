/* Reads numbers from bytes that can't be trusted. A read past the end gives zero and sets `overrun`, so a
 * parser can read a whole header and check once. */
#ifndef TW_FORMATS_READER_H
#define TW_FORMATS_READER_H

#include <string.h>

#include <tickwell/core.h>

typedef struct tw_reader {
    const uint8_t *bytes; /* What is still to be read. */
    size_t size;
    bool big_endian;
    bool overrun;
} tw_reader;

/* Moves past `count` bytes and returns them, or NULL if there are fewer. */
static inline const uint8_t *tw_read_bytes(tw_reader *reader, uint64_t count) {
    if (count > reader->size) {
        reader->size = 0;
        reader->overrun = true;
        return NULL;
    }
    const uint8_t *bytes = reader->bytes;
    reader->bytes = count > 0 ? bytes + count : bytes; /* An empty reader may have NULL. */
    reader->size -= (size_t)count;
    return bytes;
}

/* Moves past `count` bytes and returns a reader of those alone. */
static inline tw_reader tw_read_part(tw_reader *reader, uint64_t count) {
    tw_reader part = *reader;
    part.size = tw_read_bytes(reader, count) != NULL ? (size_t)count : 0;
    part.overrun = reader->overrun;
    return part;
}

static inline uint64_t tw_unpack(const uint8_t *bytes, size_t count, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    }
    return value;
}

static inline uint64_t tw_read_number(tw_reader *reader, size_t count) {
    const uint8_t *bytes = tw_read_bytes(reader, count);
    return bytes != NULL ? tw_unpack(bytes, count, reader->big_endian) : 0;
}

static inline uint8_t tw_read_u8(tw_reader *reader) {
    return (uint8_t)tw_read_number(reader, 1);
}

static inline uint16_t tw_read_u16(tw_reader *reader) {
    return (uint16_t)tw_read_number(reader, 2);
}

static inline uint32_t tw_read_u32(tw_reader *reader) {
    return (uint32_t)tw_read_number(reader, 4);
}

static inline int16_t tw_read_i16(tw_reader *reader) {
    return (int16_t)tw_read_number(reader, 2);
}

static inline int32_t tw_read_i32(tw_reader *reader) {
    return (int32_t)tw_read_number(reader, 4);
}

/* Whether `text`, less its terminator, is at `offset` of what is still to be read. */
static inline bool tw_reader_has(const tw_reader *reader, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset + length <= reader->size && memcmp(reader->bytes + offset, text, length) == 0;
}

#endif
