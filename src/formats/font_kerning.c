/* Pair kerning from a GPOS table: the lookups of the feature "kern", in each script's default language. */
#include "formats/font_tables.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4 };

/* Offsets can be shared, so a small hostile file could otherwise ask for billions of steps. */
#define MAX_STEPS 200000
#define MAX_PAIR_TABLES 2048

typedef struct pair_table {
    tw_font_table table;
    uint32_t lookup, script;
} pair_table;

typedef struct gatherer {
    tw_font_table scripts, features, lookups;
    tw_buffer *found;
    uint32_t script;
    int steps;
    uint8_t seen[65536 / 8]; /* A bit for each lookup. */
} gatherer;

static tw_font_table follow(tw_font_table table, size_t at) {
    return tw_table_from(table, tw_table_u16(table, at));
}

static void gather_lookup(gatherer *g, uint32_t index) {
    if (index >= tw_table_u16(g->lookups, 0) || (g->seen[index / 8] >> index % 8 & 1) != 0) {
        return;
    }
    g->seen[index / 8] |= (uint8_t)(1U << index % 8);
    tw_font_table lookup = follow(g->lookups, 2 + 2 * (size_t)index);
    for (size_t i = 0; i < tw_table_u16(lookup, 4) && g->steps++ < MAX_STEPS; i++) {
        pair_table pairs = {follow(lookup, 6 + 2 * i), index, g->script};
        uint32_t type = tw_table_u16(lookup, 0);
        if (type == EXTENSION_LOOKUP) {
            type = tw_table_u16(pairs.table, 2);
            pairs.table = tw_table_from(pairs.table, tw_table_u32(pairs.table, 4));
        }
        if (type == PAIR_LOOKUP && g->found->size / sizeof pairs < MAX_PAIR_TABLES) {
            tw_buffer_append(g->found, &pairs, sizeof pairs);
        }
    }
}

static void gather_script(gatherer *g, tw_font_table script) {
    tw_font_table language = follow(script, 0);
    if (language.size == 0 && tw_table_u16(script, 2) > 0) {
        language = follow(script, 8);
    }
    for (size_t i = 0; i < tw_table_u16(language, 4) && g->steps++ < MAX_STEPS; i++) {
        size_t row = 2 + 6 * (size_t)tw_table_u16(language, 6 + 2 * i);
        bool kern = tw_table_has_tag(g->features, row, "kern");
        tw_font_table feature = kern ? follow(g->features, row + 4) : (tw_font_table){0};
        for (size_t k = 0; k < tw_table_u16(feature, 2) && g->steps++ < MAX_STEPS; k++) {
            gather_lookup(g, tw_table_u16(feature, 4 + 2 * k));
        }
    }
    g->script++;
}

void tw_gpos_gather(tw_font_table gpos, tw_buffer *pair_tables) {
    gatherer g = {follow(gpos, 4), follow(gpos, 6), follow(gpos, 8), pair_tables};
    /* Latin comes first, so it settles the digits and punctuation that scripts share. */
    for (int latin = 1; latin >= 0; latin--) {
        for (size_t i = 0; i < tw_table_u16(g.scripts, 0); i++) {
            if (tw_table_has_tag(g.scripts, 2 + 6 * i, "latn") == (latin == 1)) {
                gather_script(&g, follow(g.scripts, 6 + 6 * i));
            }
        }
    }
}

/* Searches a counted, sorted list whose rows start with a glyph, or with a range of them. Returns where the
 * row is, or zero. */
static size_t find_row(tw_font_table table, size_t count_at, size_t row_size, bool ranges, uint32_t glyph) {
    for (size_t low = 0, high = tw_table_u16(table, count_at); low < high;) {
        size_t middle = (low + high) / 2;
        size_t at = count_at + 2 + middle * row_size;
        if (glyph < tw_table_u16(table, at)) {
            high = middle;
        } else if (glyph > tw_table_u16(table, ranges ? at + 2 : at)) {
            low = middle + 1;
        } else {
            return at;
        }
    }
    return 0;
}

static bool covers(tw_font_table coverage, uint32_t glyph, size_t *index) {
    bool ranges = tw_table_u16(coverage, 0) == 2;
    size_t at = find_row(coverage, 2, ranges ? 6 : 2, ranges, glyph);
    *index = ranges ? tw_table_u16(coverage, at + 4) + glyph - tw_table_u16(coverage, at) : (at - 4) / 2;
    return at != 0;
}

static size_t class_of(tw_font_table classes, uint32_t glyph) {
    if (tw_table_u16(classes, 0) == 1) {
        size_t index = glyph - tw_table_u16(classes, 2);
        return index < tw_table_u16(classes, 4) ? tw_table_u16(classes, 6 + 2 * index) : 0;
    }
    size_t at = find_row(classes, 2, 6, true, glyph);
    return at != 0 ? tw_table_u16(classes, at + 4) : 0;
}

/* A value record has two bytes for each bit of its format. */
static size_t value_size(uint32_t format) {
    size_t size = 0;
    for (format &= 0xFF; format != 0; format &= format - 1) {
        size += 2;
    }
    return size;
}

/* Whether the table has the pair, which then settles its lookup even if the value is zero. */
static bool find_pair(tw_font_table table, uint32_t left, uint32_t right, int *kerning) {
    size_t index;
    if (!covers(follow(table, 2), left, &index)) {
        return false;
    }
    uint32_t format = tw_table_u16(table, 4);
    size_t values_size = value_size(format) + value_size(tw_table_u16(table, 6));
    size_t at;
    if (tw_table_u16(table, 0) == 1) {
        table = index < tw_table_u16(table, 8) ? follow(table, 10 + 2 * index) : (tw_font_table){0};
        at = find_row(table, 0, 2 + values_size, false, right);
        if (at == 0) {
            return false;
        }
        at += 2;
    } else {
        size_t row = class_of(follow(table, 8), left);
        size_t column = class_of(follow(table, 10), right);
        if (row >= tw_table_u16(table, 12) || column >= tw_table_u16(table, 14)) {
            return false;
        }
        at = 16 + (row * tw_table_u16(table, 14) + column) * values_size;
    }
    *kerning = (format & X_ADVANCE) != 0 ? tw_table_i16(table, at + value_size(format & (X_ADVANCE - 1))) : 0;
    return true;
}

int tw_gpos_kerning(const tw_buffer *pair_tables, uint32_t left, uint32_t right) {
    const pair_table *tables = (const pair_table *)(const void *)pair_tables->bytes;
    const pair_table *last = NULL;
    int total = 0;
    /* A script's lookups add up. Text is not split by script, so the first that kerns the pair is taken. */
    for (size_t i = 0;
         i < pair_tables->size / sizeof *tables && (total == 0 || tables[i].script == last->script); i++) {
        int kerning;
        if ((last == NULL || tables[i].lookup != last->lookup) &&
            find_pair(tables[i].table, left, right, &kerning)) {
            total += kerning;
            last = &tables[i];
        }
    }
    return total;
}
