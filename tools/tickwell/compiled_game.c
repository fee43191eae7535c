#include "compiled_game.h"

#include <string.h>

#include <tickwell/game.h>

#include "binary_file.h"

_Static_assert(offsetof(tw_game, title) == 0, "the title is looked for at the start of a tw_game");

/* Pointers' widths from `online` to the mark, which is the same number on every target. */
enum { ONLINE_BEFORE_MARK = 10 };
_Static_assert(offsetof(tw_game, internal.mark) - offsetof(tw_game, online) ==
                       ONLINE_BEFORE_MARK * sizeof(void *) &&
                   offsetof(tw_online, internal) == 0 && offsetof(tw_online, relays) == sizeof(void *),
               "a game's relays are looked for there");

/* A part of the file that is in memory when the program starts. */
typedef struct Segment {
    uint64_t address, offset, size;
} Segment;

typedef struct Image {
    const tw_buffer *file;
    unsigned pointer_size;
    tw_buffer segments;
    Segment relocations; /* ELF's, which hold the pointers of a program that may be loaded anywhere. */
} Image;

static void add_segment(Image *image, Segment segment) {
    if (segment.offset <= image->file->size && segment.size <= image->file->size - segment.offset) {
        tw_buffer_append(&image->segments, &segment, sizeof segment);
    }
}

static void list_elf_segments(Image *image) {
    enum { TYPE_PROGBITS = 1, TYPE_RELA = 4 };
    const tw_buffer *file = image->file;
    for (uint64_t i = 0; i < tw_number_at(file, TW_ELF_SECTION_COUNT, 2); i++) {
        const uint64_t at = tw_number_at(file, TW_ELF_SECTIONS, 8) + i * TW_ELF_SECTION_BYTES;
        const uint64_t type = tw_number_at(file, at + TW_ELF_TYPE, 4);
        const Segment section = {tw_number_at(file, at + TW_ELF_ADDRESS, 8),
                                 tw_number_at(file, at + TW_ELF_OFFSET, 8),
                                 tw_number_at(file, at + TW_ELF_SIZE, 8)};
        if (type == TYPE_PROGBITS && section.address != 0) {
            add_segment(image, section);
        } else if (type == TYPE_RELA && image->relocations.size == 0 && section.size <= file->size) {
            image->relocations = section; /* Those of data come before those of calls. */
        }
    }
}

static void list_pe_segments(Image *image) {
    enum { HEADER_AT = 0x3C, COUNT_AT = 6, OPTIONS_SIZE_AT = 20, OPTIONS_AT = 24, BASE_AT = 48 };
    enum { SECTION_BYTES = 40, ADDRESS_AT = 12, SIZE_AT = 16, OFFSET_AT = 20 };
    const tw_buffer *file = image->file;
    const uint64_t header = tw_number_at(file, HEADER_AT, 4);
    const uint64_t base = tw_number_at(file, header + BASE_AT, 8);
    uint64_t at = header + OPTIONS_AT + tw_number_at(file, header + OPTIONS_SIZE_AT, 2);
    for (uint64_t i = 0; i < tw_number_at(file, header + COUNT_AT, 2); i++, at += SECTION_BYTES) {
        add_segment(image,
                    (Segment){base + tw_number_at(file, at + ADDRESS_AT, 4),
                              tw_number_at(file, at + OFFSET_AT, 4), tw_number_at(file, at + SIZE_AT, 4)});
    }
}

static uint64_t read_leb128(const tw_buffer *file, uint64_t *at) {
    uint64_t number = 0;
    uint64_t byte = 0x80;
    for (unsigned shift = 0; byte >= 0x80 && shift < 35; shift += 7) {
        byte = tw_number_at(file, (*at)++, 1);
        number |= (byte & 0x7F) << shift;
    }
    return number;
}

static void list_wasm_segments(Image *image) {
    /* A segment at a fixed address is a zero, `i32.const` and the address, `end`, a size and the bytes. */
    enum { FIRST_SECTION_AT = 8, DATA_SECTION = 11, AT_FIXED_ADDRESS = 0x4100 };
    const tw_buffer *file = image->file;
    uint64_t at = FIRST_SECTION_AT;
    while (at < file->size && file->bytes[at++] != DATA_SECTION) {
        const uint64_t size = read_leb128(file, &at);
        at += size;
    }
    read_leb128(file, &at); /* The section's size. */
    for (uint64_t left = read_leb128(file, &at); left > 0 && tw_number_at(file, at, 2) == AT_FIXED_ADDRESS;
         left--) {
        at += 2;
        const uint64_t address = read_leb128(file, &at);
        at++;
        const uint64_t size = read_leb128(file, &at);
        add_segment(image, (Segment){address, at, size});
        at += size;
    }
}

/* What no segment covers starts as zero, and WebAssembly leaves out zeros even in the middle of a struct. */
static uint8_t byte_at(const Image *image, uint64_t address) {
    const Segment *segments = (const Segment *)image->segments.bytes;
    for (size_t i = 0; i < image->segments.size / sizeof *segments; i++) {
        if (address - segments[i].address < segments[i].size) {
            return image->file->bytes[segments[i].offset + address - segments[i].address];
        }
    }
    return 0;
}

static uint64_t value_at(const Image *image, uint64_t address, unsigned size) {
    uint64_t value = 0;
    while (size > 0) {
        value = value << 8 | byte_at(image, address + --size);
    }
    return value;
}

static uint64_t pointer_at(const Image *image, uint64_t address) {
    enum { RELOCATION_BYTES = 24, VALUE_AT = 16 };
    const Segment *table = &image->relocations;
    for (uint64_t at = table->offset; at < table->offset + table->size; at += RELOCATION_BYTES) {
        if (tw_number_at(image->file, at, 8) == address) {
            return tw_number_at(image->file, at + VALUE_AT, 8);
        }
    }
    return value_at(image, address, image->pointer_size);
}

/* The address of a mark that TW_GAME leaves in the game, or zero. How far into the game it is follows it. */
static uint64_t find_mark(const Image *image) {
    const Segment *segments = (const Segment *)image->segments.bytes;
    for (size_t i = 0; i < image->segments.size / sizeof *segments; i++) {
        const uint8_t *bytes = image->file->bytes + segments[i].offset;
        for (uint64_t at = 0; at + strlen(TW_GAME_MARK) <= segments[i].size; at++) {
            if (memcmp(bytes + at, TW_GAME_MARK, strlen(TW_GAME_MARK)) == 0) {
                return segments[i].address + at;
            }
        }
    }
    return 0;
}

static Image open_image(const tw_buffer *file) {
    enum { ELF = 0x464C457F, PE = 0x5A4D, WASM = 0x6D736100, CLASS_AT = 4, CLASS_64 = 2 };
    Image image = {file, 8};
    if (tw_number_at(file, 0, 4) == ELF && tw_number_at(file, CLASS_AT, 1) == CLASS_64) {
        list_elf_segments(&image);
    } else if (tw_number_at(file, 0, 2) == PE) {
        list_pe_segments(&image);
    } else if (tw_number_at(file, 0, 4) == WASM) {
        image.pointer_size = 4;
        list_wasm_segments(&image);
    }
    return image;
}

static void append_text(const Image *image, uint64_t pointer_address, tw_buffer *text) {
    uint64_t at = pointer_at(image, pointer_address);
    for (uint8_t byte; at != 0 && (byte = byte_at(image, at)) != 0; at++) {
        tw_buffer_append(text, &byte, 1);
    }
}

void tw_compiled_game_title(const tw_buffer *file, tw_buffer *title) {
    Image image = open_image(file);
    const uint64_t mark = find_mark(&image);
    if (mark != 0) {
        append_text(&image, mark - value_at(&image, mark + sizeof TW_GAME_MARK, sizeof(uint16_t)), title);
    }
    title->failed |= image.segments.failed;
    tw_buffer_free(&image.segments);
}

tw_compiled_online tw_compiled_game_online(const tw_buffer *file) {
    Image image = open_image(file);
    tw_compiled_online online = {.relays.failed = image.segments.failed};
    const uint64_t mark = find_mark(&image);
    if (mark != 0) {
        const uint64_t at = mark - (uint64_t)ONLINE_BEFORE_MARK * image.pointer_size;
        online.is_online = pointer_at(&image, at) != 0;
        append_text(&image, at + image.pointer_size, &online.relays);
    }
    tw_buffer_free(&image.segments);
    return online;
}
