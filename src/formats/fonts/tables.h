/* The parts of an OpenType file that the engine reads itself: its directory and its line metrics. */
#ifndef TW_FORMATS_FONTS_TABLES_H
#define TW_FORMATS_FONTS_TABLES_H

#include "formats/font.h"

/* Tables point into each other by offsets. Whatever lies outside one reads as zero, which is "none". */
typedef struct tw_font_table {
    const uint8_t *bytes;
    size_t size;
} tw_font_table;

static inline uint32_t tw_table_u16(tw_font_table table, size_t at) {
    return table.size >= 2 && at <= table.size - 2 ? (uint32_t)table.bytes[at] << 8 | table.bytes[at + 1] : 0;
}

static inline int tw_table_i16(tw_font_table table, size_t at) {
    return (int)(tw_table_u16(table, at) ^ 0x8000) - 0x8000;
}

static inline uint32_t tw_table_u32(tw_font_table table, size_t at) {
    return tw_table_u16(table, at) << 16 | tw_table_u16(table, at + 2);
}

static inline tw_font_table tw_table_from(tw_font_table table, size_t offset) {
    bool inside = offset > 0 && offset < table.size;
    return inside ? (tw_font_table){table.bytes + offset, table.size - offset} : (tw_font_table){0};
}

bool tw_table_has_tag(tw_font_table table, size_t at, const char *tag);

/* One face of a file. */
typedef struct tw_font_face {
    tw_font_table file;
    int index;
} tw_font_face;

int tw_font_face_count(tw_font_table file);
/* Checks that the face has the tables that it needs, each of them whole, and sets the font's measures. The
 * error gives the cause. */
bool tw_font_inspect(tw_font_face face, tw_font *font, tw_error *error);
bool tw_font_has_outlines(tw_font_face face);
/* Empty if there is none. */
tw_font_table tw_font_find_table(tw_font_face face, const char *tag);
/* For a font whose only map of characters is Apple's old one, which agrees with Unicode in ASCII. */
uint32_t tw_font_roman_glyph(tw_font_table cmap, uint32_t code);

#endif
