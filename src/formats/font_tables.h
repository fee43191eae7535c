/* The parts of a font file that are read without FreeType: its directory, its line metrics, and the pair
 * kerning in its GPOS table, which FreeType leaves to shaping libraries. */
#ifndef TW_FORMATS_FONT_TABLES_H
#define TW_FORMATS_FONT_TABLES_H

#include "base/buffer.h"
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

/* Checks that every table of the file is whole, and reads the metrics. */
bool tw_font_inspect(tw_font_table file, tw_face_metrics *metrics, tw_error *error);
/* Empty if there is none. */
tw_font_table tw_font_find_table(tw_font_table file, const char *tag);

/* Appends what tw_gpos_kerning needs; nothing if the font has no pair kerning there. */
void tw_gpos_gather(tw_font_table gpos, tw_buffer *pair_tables);
int tw_gpos_kerning(const tw_buffer *pair_tables, uint32_t left, uint32_t right);

#endif
