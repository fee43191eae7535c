/* Fonts in the store, and the atlas that keeps the glyphs drawn from them. */
#ifndef TW_ASSETS_FONTS_H
#define TW_ASSETS_FONTS_H

#include "assets/cache.h"
#include "formats/font.h"

#define TW_REMEMBERED_CHARACTERS 512

struct tw_typeface {
    tw_content content;
    tw_buffer file;
    const tw_font_format *format;
    tw_face *face;
    tw_face_metrics metrics;
    const char *fallback;
    struct {
        uint32_t character, glyph;
        float advance;
    } remembered[TW_REMEMBERED_CHARACTERS];
};

tw_font_source tw_store_fonts(tw_store *store);

/* The `sprite` of a tw_font_source. */
bool tw_glyph_atlas_sprite(void *store, tw_font_glyph glyph, float pixels_per_em, float shift,
                           tw_glyph_sprite *sprite);
void tw_glyph_atlas_free(tw_store *store);

#endif
