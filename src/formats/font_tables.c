#include "formats/font_tables.h"

#include <string.h>

#include "formats/format.h"

enum { DIRECTORY_HEAD = 12, DIRECTORY_ROW = 16, USE_TYPO_METRICS = 1 << 7 };

bool tw_table_has_tag(tw_font_table table, size_t at, const char *tag) {
    return table.size >= 4 && at <= table.size - 4 && memcmp(table.bytes + at, tag, 4) == 0;
}

static tw_font_table directory_of(tw_font_table file) {
    return tw_table_has_tag(file, 0, "ttcf") ? tw_table_from(file, tw_table_u32(file, 12)) : file;
}

static bool table_of_row(tw_font_table file, uint32_t row, tw_font_table *table) {
    tw_font_table directory = directory_of(file);
    size_t at = DIRECTORY_HEAD + (size_t)row * DIRECTORY_ROW;
    uint32_t offset = tw_table_u32(directory, at + 8);
    uint32_t size = tw_table_u32(directory, at + 12);
    if (at + DIRECTORY_ROW > directory.size || (uint64_t)offset + size > file.size) {
        return false;
    }
    *table = (tw_font_table){file.bytes + offset, size};
    return true;
}

tw_font_table tw_font_find_table(tw_font_table file, const char *tag) {
    tw_font_table directory = directory_of(file);
    tw_font_table table = {0};
    for (uint32_t row = 0; row < tw_table_u16(directory, 4) && table.size == 0; row++) {
        if (tw_table_has_tag(directory, DIRECTORY_HEAD + (size_t)row * DIRECTORY_ROW, tag)) {
            table_of_row(file, row, &table);
        }
    }
    return table;
}

/* A font has up to three sets of line metrics. This picks as browsers on Linux do. */
static tw_face_metrics metrics_of(tw_font_table file) {
    tw_font_table hhea = tw_font_find_table(file, "hhea");
    tw_font_table os2 = tw_font_find_table(file, "OS/2");
    int em = (int)tw_table_u16(tw_font_find_table(file, "head"), 18);
    const int sets[][3] = {{tw_table_i16(os2, 68), -tw_table_i16(os2, 70), tw_table_i16(os2, 72)},
                           {tw_table_i16(hhea, 4), -tw_table_i16(hhea, 6), tw_table_i16(hhea, 8)},
                           {tw_table_i16(os2, 68), -tw_table_i16(os2, 70), tw_table_i16(os2, 72)},
                           {(int)tw_table_u16(os2, 74), (int)tw_table_u16(os2, 76), 0}};
    for (int i = (tw_table_u16(os2, 62) & USE_TYPO_METRICS) != 0 ? 0 : 1; i < TW_COUNT(sets); i++) {
        /* Some fonts give the descent the wrong sign. */
        int height = sets[i][0] + (sets[i][1] < 0 ? -sets[i][1] : sets[i][1]);
        int gap = sets[i][2] > 0 ? sets[i][2] : 0;
        if (sets[i][0] > 0) {
            return (tw_face_metrics){em, sets[i][0] + gap / 2, height + gap};
        }
    }
    return (tw_face_metrics){em, em * 4 / 5, em};
}

bool tw_font_inspect(tw_font_table file, tw_face_metrics *metrics, tw_error *error) {
    if (tw_table_has_tag(file, 0, "wOFF") || tw_table_has_tag(file, 0, "wOF2")) {
        return tw_fail(error, "WOFF fonts are not supported; use the TTF or OTF file");
    }
    tw_font_table directory = directory_of(file);
    if (directory.size < DIRECTORY_HEAD) {
        return file.size == 0 ? tw_fail(error, "the file is empty") : tw_fail_truncated(error, "its header");
    }
    if (!tw_table_has_tag(directory, 0, "\0\1\0\0") && !tw_table_has_tag(directory, 0, "OTTO") &&
        !tw_table_has_tag(directory, 0, "true")) {
        return tw_fail(error, "not a TrueType or OpenType font");
    }
    /* FreeType passes over a table that is cut short, and would draw half a font. */
    for (uint32_t row = 0; row < tw_table_u16(directory, 4); row++) {
        tw_font_table table;
        if (!table_of_row(file, row, &table)) {
            return tw_fail_truncated(error, "one of its tables");
        }
    }
    *metrics = metrics_of(file);
    return metrics->units_per_em > 0 || tw_fail(error, "the font is damaged: it has no size");
}
