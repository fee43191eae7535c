/* The built-in pixel font: its metrics, which need no memory, and a sheet with a frame for each glyph. */
#ifndef TW_DRAW_FONT_H
#define TW_DRAW_FONT_H

#include <tickwell/text.h>

#include "data/font.h"
#include "data/sheet.h"

/* A glyph's number is its Latin-1 code. Those of the control characters are free for other uses. */
enum { TW_GLYPH_COUNT = 256, TW_GLYPH_MISSING = 0x7f, TW_GLYPH_CELL = 8, TW_GLYPHS_ACROSS = 16 };

/* Capitals fill rows 1 to 7 of the line, small letters rows 3 to 7, and tails reach row 9. */
typedef struct tw_glyph {
    uint8_t top;        /* The row that `rows` starts at. */
    const char *rows;   /* '#' for ink and '.' for none, with a space between rows. */
    const char *accent; /* Likewise, centred in rows 0 and 1; or NULL. */
} tw_glyph;

typedef struct tw_font_sheet {
    tw_sheet_data data;
    tw_area frames[TW_GLYPH_COUNT];
    tw_color pixels[TW_GLYPH_COUNT * TW_GLYPH_CELL * TW_FONT_SIZE];
} tw_font_sheet;

extern const tw_glyph tw_glyphs[TW_GLYPH_COUNT];

/* It has no `draw`, since its glyphs are frames of the sheet. Nothing writes to it. */
extern tw_font tw_built_in_font;

/* The glyph that shows a character: TW_GLYPH_MISSING if there is none, and zero if it takes no room. */
int tw_glyph_of(uint32_t codepoint);
/* `sheet` must be zeroed, and must not move afterwards. */
void tw_font_sheet_paint(tw_font_sheet *sheet);

#endif
