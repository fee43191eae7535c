#include "formats/fonts/tables.h"

#include <string.h>

#include <tickwell/math.h>

#include "formats/format.h"

enum { DIRECTORY_HEAD = 12, DIRECTORY_ROW = 16, USE_TYPO_METRICS = 1 << 7, MIN_EM = 16, MAX_EM = 16384 };

bool tw_table_has_tag(tw_font_table table, size_t at, const char *tag) {
    return table.size >= 4 && at <= table.size - 4 && memcmp(table.bytes + at, tag, 4) == 0;
}

int tw_font_face_count(tw_font_table file) {
    const uint32_t count = tw_table_has_tag(file, 0, "ttcf") ? tw_table_u32(file, 8) : 1;
    return count < TW_MAX_FACES ? (int)count : TW_MAX_FACES;
}

static tw_font_table directory_of(tw_font_face face) {
    const bool is_collection = tw_table_has_tag(face.file, 0, "ttcf");
    return is_collection ? tw_table_from(face.file, tw_table_u32(face.file, 12 + 4 * (size_t)face.index))
                         : face.file;
}

static bool table_of_row(tw_font_face face, uint32_t row, tw_font_table *table) {
    tw_font_table directory = directory_of(face);
    size_t at = DIRECTORY_HEAD + (size_t)row * DIRECTORY_ROW;
    uint32_t offset = tw_table_u32(directory, at + 8);
    uint32_t size = tw_table_u32(directory, at + 12);
    if (at + DIRECTORY_ROW > directory.size || (uint64_t)offset + size > face.file.size) {
        return false;
    }
    *table = (tw_font_table){face.file.bytes + offset, size};
    return true;
}

tw_font_table tw_font_find_table(tw_font_face face, const char *tag) {
    tw_font_table directory = directory_of(face);
    tw_font_table table = {0};
    for (uint32_t row = 0; row < tw_table_u16(directory, 4) && table.size == 0; row++) {
        if (tw_table_has_tag(directory, DIRECTORY_HEAD + (size_t)row * DIRECTORY_ROW, tag)) {
            table_of_row(face, row, &table);
        }
    }
    return table;
}

/* A font has up to three sets of line metrics. This picks as browsers on Linux do. */
static void read_metrics(tw_font_face face, tw_font *font) {
    tw_font_table hhea = tw_font_find_table(face, "hhea");
    tw_font_table os2 = tw_font_find_table(face, "OS/2");
    int em = (int)tw_table_u16(tw_font_find_table(face, "head"), 18);
    const int sets[][3] = {{tw_table_i16(os2, 68), -tw_table_i16(os2, 70), tw_table_i16(os2, 72)},
                           {tw_table_i16(hhea, 4), -tw_table_i16(hhea, 6), tw_table_i16(hhea, 8)},
                           {tw_table_i16(os2, 68), -tw_table_i16(os2, 70), tw_table_i16(os2, 72)},
                           {(int)tw_table_u16(os2, 74), (int)tw_table_u16(os2, 76), 0},
                           {em * 4 / 5, em - em * 4 / 5, 0}};
    int i = (tw_table_u16(os2, 62) & USE_TYPO_METRICS) != 0 ? 0 : 1;
    while (sets[i][0] <= 0 && i + 1 < TW_COUNT(sets)) {
        i++;
    }
    const int gap = tw_max_int(sets[i][2], 0);
    font->em = (float)em;
    font->ascent = sets[i][0] + gap / 2;
    /* Some fonts give the descent the wrong sign. */
    font->line_height = sets[i][0] + tw_max_int(sets[i][1], -sets[i][1]) + gap;
    font->lightest = font->heaviest =
        tw_table_u16(os2, 4) > 0 ? (int)tw_table_u16(os2, 4) : TW_REGULAR_WEIGHT;
}

static bool has_table(tw_font_face face, const char *tag) {
    return tw_font_find_table(face, tag).size > 0;
}

bool tw_font_has_outlines(tw_font_face face) {
    return has_table(face, "glyf") || has_table(face, "CFF ") || has_table(face, "CFF2");
}

static bool has_needed_tables(tw_font_face face, tw_error *error) {
    static const char *const needed[] = {"head", "maxp", "cmap", "hhea", "hmtx"};
    if (!tw_font_has_outlines(face) && !has_table(face, "CBDT") && !has_table(face, "sbix")) {
        return tw_fail(error, "the font has %s; it needs outlines or colour pictures",
                       has_table(face, "EBDT") ? "only bitmaps" : "no glyphs");
    }
    for (int i = 0; i < TW_COUNT(needed); i++) {
        if (!has_table(face, needed[i])) {
            return tw_fail(error, "the font is damaged: it has no \"%s\" table", needed[i]);
        }
    }
    return true;
}

bool tw_font_inspect(tw_font_face face, tw_font *font, tw_error *error) {
    const tw_font_table file = face.file;
    if (tw_table_has_tag(file, 0, "wOFF") || tw_table_has_tag(file, 0, "wOF2")) {
        return tw_fail(error, "WOFF fonts are not supported; use the TTF or OTF file");
    }
    if (face.index > 0 && face.index >= tw_font_face_count(file)) {
        return tw_fail(error, "it has no face #%d; its last is #%d", face.index,
                       tw_font_face_count(file) - 1);
    }
    tw_font_table directory = directory_of(face);
    if (directory.size < DIRECTORY_HEAD) {
        return file.size == 0 ? tw_fail(error, "the file is empty") : tw_fail_truncated(error, "its header");
    }
    if (!tw_table_has_tag(directory, 0, "\0\1\0\0") && !tw_table_has_tag(directory, 0, "OTTO") &&
        !tw_table_has_tag(directory, 0, "true")) {
        return tw_fail(error, "not a TrueType or OpenType font");
    }
    /* The libraries pass over a table that is cut short, and would show half a font. */
    for (uint32_t row = 0; row < tw_table_u16(directory, 4); row++) {
        tw_font_table table;
        if (!table_of_row(face, row, &table)) {
            return tw_fail_truncated(error, "one of its tables");
        }
    }
    read_metrics(face, font);
    return has_needed_tables(face, error) && ((font->em >= MIN_EM && font->em <= MAX_EM) ||
                                              tw_fail(error, "the font is damaged: it has no size"));
}

uint32_t tw_font_roman_glyph(tw_font_table cmap, uint32_t code) {
    enum { APPLE_ROMAN = 0x10000, BY_BYTE = 0, TRIMMED = 6 };
    const tw_font_table map = tw_table_from(cmap, tw_table_u32(cmap, 8));
    if (tw_table_u16(cmap, 2) != 1 || tw_table_u32(cmap, 4) != APPLE_ROMAN || code > 127) {
        return 0;
    }
    const uint32_t place = code - tw_table_u16(map, 6);
    return tw_table_u16(map, 0) == BY_BYTE ? tw_table_u16(map, 5 + (size_t)code) & 255
           : tw_table_u16(map, 0) == TRIMMED && place < tw_table_u16(map, 8)
               ? tw_table_u16(map, 10 + 2 * (size_t)place)
               : 0;
}
