/* Reads the numbers in a linked program's file. Every target is little-endian. */
#ifndef TW_TOOLS_BINARY_FILE_H
#define TW_TOOLS_BINARY_FILE_H

#include "base/buffer.h"

/* Where 64-bit ELF has the fields of its header, and of each section's. */
enum { TW_ELF_SECTIONS = 0x28, TW_ELF_SECTION_COUNT = 0x3C, TW_ELF_SECTION_BYTES = 64 };
enum { TW_ELF_TYPE = 4, TW_ELF_ADDRESS = 16, TW_ELF_OFFSET = 24, TW_ELF_SIZE = 32, TW_ELF_LINK = 40 };

/* Of `size` bytes. It is zero beyond the file's end. */
static inline uint64_t tw_number_at(const tw_buffer *file, uint64_t at, unsigned size) {
    uint64_t number = 0;
    while (at < file->size && size <= file->size - at && size > 0) {
        size--;
        number = number << 8 | file->bytes[at + size];
    }
    return number;
}

#endif
