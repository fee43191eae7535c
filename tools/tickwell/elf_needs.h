/* What a 64-bit Linux program needs from the player's system. */
#ifndef TW_TOOLS_ELF_NEEDS_H
#define TW_TOOLS_ELF_NEEDS_H

#include "base/buffer.h"

typedef struct tw_elf_needs {
    int glibc_major, glibc_minor; /* Zero if it needs none. */
    char others[256];             /* The shared libraries that are no part of glibc, between commas. */
} tw_elf_needs;

tw_elf_needs tw_elf_read_needs(const tw_buffer *program);

#endif
