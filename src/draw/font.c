#include "draw/font.h"

enum { SHEET_WIDTH = TW_GLYPHS_ACROSS * TW_GLYPH_CELL, LETTER_GAP = 1, BASELINE = 8 };

int tw_glyph_of(uint32_t codepoint) {
    /* What word processors put into Latin text, at the places that Windows-1252 gives it. */
    static const uint16_t extras[][2] = {{0x20ac, 0x80}, {0x2026, 0x85}, {0x2022, 0x95}, {0x2013, 0x96},
                                         {0x2014, 0x97}, {0x2018, '\''}, {0x2019, '\''}, {0x201c, '"'},
                                         {0x201d, '"'},  {0x2212, '-'},  {0x200b, 0},    {0xfeff, 0}};
    if (codepoint < TW_GLYPH_COUNT) {
        const bool is_control = codepoint < ' ' || (codepoint >= 0x7f && codepoint < 0xa0);
        return is_control ? 0 : (int)codepoint;
    }
    for (int i = 0; i < TW_COUNT(extras); i++) {
        if (extras[i][0] == codepoint) {
            return extras[i][1];
        }
    }
    return TW_GLYPH_MISSING;
}

static int width_of(const char *rows) {
    int width = 0;
    while (rows != NULL && rows[width] != ' ' && rows[width] != '\0') {
        width++;
    }
    return width;
}

static uint32_t index_of(const tw_font *font, uint32_t code) {
    (void)font;
    const int glyph = tw_glyph_of(code);
    return glyph == TW_GLYPH_MISSING ? 0 : (uint32_t)glyph;
}

static int advance_of(const tw_font *font, uint32_t index) {
    (void)font;
    return width_of(tw_glyphs[index != 0 ? index : TW_GLYPH_MISSING].rows) + LETTER_GAP;
}

static bool has(const tw_font *font, uint32_t code) {
    return index_of(font, code) != 0;
}

static bool shape(tw_font *font, const tw_text_run *run, tw_buffer *glyphs) {
    static const tw_plain_glyphs plain = {index_of, advance_of};
    return tw_shape_plainly(font, &plain, run, glyphs);
}

static const tw_font_calls calls = {has, shape};
tw_font tw_built_in_font = {.calls = &calls,
                            .em = TW_FONT_SIZE,
                            .ascent = BASELINE,
                            .line_height = TW_FONT_SIZE,
                            .end_gap = LETTER_GAP,
                            .lightest = TW_REGULAR_WEIGHT,
                            .heaviest = TW_REGULAR_WEIGHT,
                            .is_bitmap = true,
                            .is_pixel = true};

static void paint_rows(tw_font_sheet *sheet, int left, int y, const char *rows) {
    for (int x = left; rows != NULL && *rows != '\0'; rows++) {
        if (*rows == '#') {
            sheet->pixels[y * SHEET_WIDTH + x] = TW_WHITE;
        }
        y += *rows == ' ';
        x = *rows == ' ' ? left : x + 1;
    }
}

void tw_font_sheet_paint(tw_font_sheet *sheet) {
    for (int i = 0; i < TW_GLYPH_COUNT; i++) {
        const tw_glyph *glyph = &tw_glyphs[i];
        const int width = width_of(glyph->rows);
        const tw_area frame = {i % TW_GLYPHS_ACROSS * TW_GLYPH_CELL, i / TW_GLYPHS_ACROSS * TW_FONT_SIZE,
                               width > 0 ? width : 1, TW_FONT_SIZE};
        sheet->frames[i] = frame;
        paint_rows(sheet, frame.x, frame.y + glyph->top, glyph->rows);
        paint_rows(sheet, frame.x + (width - width_of(glyph->accent)) / 2, frame.y, glyph->accent);
    }
    sheet->data = (tw_sheet_data){
        .bitmap = {sheet->pixels, SHEET_WIDTH, TW_GLYPH_COUNT / TW_GLYPHS_ACROSS * TW_FONT_SIZE},
        .frames = sheet->frames,
        .frame_count = TW_GLYPH_COUNT,
        .filter = TW_FILTER_NEAREST,
        .revision = 1};
}
