/* The checksum of a PNG's chunks. Not zlib's, which a game that only reads or writes PNG does not link. */
#ifndef TW_FORMATS_PNG_CRC_H
#define TW_FORMATS_PNG_CRC_H

#include <stddef.h>
#include <stdint.h>

static inline void tw_png_fill_crc_table(uint32_t table[256]) {
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t crc = i;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
        }
        table[i] = crc;
    }
}

static inline uint32_t tw_png_crc(const uint32_t table[256], const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    }
    return ~crc;
}

#endif
