/* Fonts in the store, and the atlas that keeps the glyphs drawn from them. */
#ifndef TW_ASSETS_FONTS_H
#define TW_ASSETS_FONTS_H

#include "assets/cache.h"
#include "formats/font.h"

void tw_fonts_open(tw_store *store);
void tw_fonts_close(tw_store *store);

/* Whether a row of a table is about a font, by more than its file's extension. */
bool tw_row_is_font(const tw_asset *row);
/* The entry of a font's file, whose path may end in a face's number. NULL for the built-in font. */
tw_entry *tw_font_entry(tw_store *store, const char *path);
void tw_fonts_forget_fallbacks(tw_store *store);
void tw_fonts_learn_fallback(tw_store *store, const tw_asset *row);

/* The `sprite` of a tw_font_source. */
bool tw_glyph_atlas_sprite(void *store, tw_font *font, const tw_glyph_look *look, tw_glyph_sprite *sprite);
void tw_glyph_atlas_free(tw_store *store);

/* Paints the part of a glyph that `look` asks for into `area`, which is larger by `margin` on each side. */
void tw_paint_glyph(tw_bitmap *page, tw_area area, int margin, const tw_glyph_image *image,
                    const tw_glyph_look *look, bool is_square);

#endif
