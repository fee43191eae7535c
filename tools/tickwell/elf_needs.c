#include "elf_needs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "binary_file.h"

enum { TYPE_DYNAMIC = 6, DYNAMIC_ENTRY_SIZE = 16, TAG_NEEDED = 1 };

static const char *text_at(const tw_buffer *file, uint64_t at) {
    return at < file->size ? (const char *)file->bytes + at : "";
}

static void note_library(tw_elf_needs *needs, const char *name) {
    static const char *const glibc[] = {"libc.so",  "libm.so",    "libdl.so",     "libpthread.so",
                                        "librt.so", "libutil.so", "libresolv.so", "ld-linux"};
    for (int i = 0; i < TW_COUNT(glibc); i++) {
        if (tw_text_starts(name, glibc[i])) {
            return;
        }
    }
    size_t used = strlen(needs->others);
    snprintf(needs->others + used, sizeof needs->others - used, "%s%s", used > 0 ? ", " : "", name);
}

static void note_version(tw_elf_needs *needs, const char *name) {
    if (!tw_text_starts(name, "GLIBC_")) {
        return;
    }
    char *end = NULL;
    int major = (int)strtol(name + strlen("GLIBC_"), &end, 10);
    int minor = *end == '.' ? (int)strtol(end + 1, NULL, 10) : 0;
    if (major > needs->glibc_major || (major == needs->glibc_major && minor > needs->glibc_minor)) {
        needs->glibc_major = major;
        needs->glibc_minor = minor;
    }
}

/* The dynamic section's table of strings names each library, and each version of a symbol, that is needed. */
tw_elf_needs tw_elf_read_needs(const tw_buffer *program) {
    tw_elf_needs needs = {0};
    const uint64_t sections = tw_number_at(program, TW_ELF_SECTIONS, 8);
    for (uint64_t i = 0; i < tw_number_at(program, TW_ELF_SECTION_COUNT, 2); i++) {
        const uint64_t section = sections + i * TW_ELF_SECTION_BYTES;
        if (tw_number_at(program, section + TW_ELF_TYPE, 4) != TYPE_DYNAMIC) {
            continue;
        }
        const uint64_t table =
            sections + tw_number_at(program, section + TW_ELF_LINK, 4) * TW_ELF_SECTION_BYTES;
        const uint64_t strings = tw_number_at(program, table + TW_ELF_OFFSET, 8);
        const uint64_t strings_end = strings + tw_number_at(program, table + TW_ELF_SIZE, 8);
        for (uint64_t at = strings; at < strings_end && at < program->size;
             at += strlen(text_at(program, at)) + 1) {
            note_version(&needs, text_at(program, at));
        }
        for (uint64_t entry = tw_number_at(program, section + TW_ELF_OFFSET, 8);
             tw_number_at(program, entry, 8) != 0; entry += DYNAMIC_ENTRY_SIZE) {
            if (tw_number_at(program, entry, 8) == TAG_NEEDED) {
                note_library(&needs, text_at(program, strings + tw_number_at(program, entry + 8, 8)));
            }
        }
    }
    return needs;
}
