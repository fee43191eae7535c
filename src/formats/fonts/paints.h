/* Colour glyphs of the COLR table. In its version 0 a glyph is layers of one colour each, and in version 1 a
 * tree of *paints*: outlines, gradients, transforms and blends. Variations of paints are not applied. */
#ifndef TW_FORMATS_FONTS_PAINTS_H
#define TW_FORMATS_FONTS_PAINTS_H

#include "formats/fonts/outlines.h"

typedef struct tw_color_tables {
    tw_font_table paints, palette; /* COLR and CPAL. */
} tw_color_tables;

bool tw_has_paints(const tw_color_tables *tables, uint32_t glyph);
/* The request's scale is to the file's units. False if it is too large, or with an error if memory is short.
 */
bool tw_draw_paints(const tw_color_tables *tables, tw_outlines *outlines, const tw_glyph_request *request,
                    tw_buffer *pixels, tw_glyph_image *image, tw_error *error);

/* For paints.c, from gradients.c. */

/* From 0 to 1, and multiplied by alpha. */
typedef struct tw_tint {
    float v[4];
} tw_tint;

enum { TW_SOLID_FILL = 2 };

/* A solid colour or a gradient. */
typedef struct tw_fill {
    tw_font_table paint;
    int format, extend;
    float first, last; /* The places of the ends of the ramp. */
    tw_tint ramp[256];
} tw_fill;

static inline int tw_table_u8(tw_font_table table, size_t at) {
    return at < table.size ? table.bytes[at] : 0;
}

/* What an offset of three bytes points to. */
static inline tw_font_table tw_table_near(tw_font_table table, size_t at) {
    return tw_table_from(table, tw_table_u32(table, at - 1) & 0xffffff);
}

static inline float tw_table_fraction(tw_font_table table, size_t at) {
    return (float)tw_table_i16(table, at) / 16384;
}

static inline tw_vec2 tw_table_point(tw_font_table table, size_t at) {
    return tw_v2((float)tw_table_i16(table, at), (float)tw_table_i16(table, at + 2));
}

tw_tint tw_palette_tint(tw_font_table palette, uint32_t index, float alpha);
/* Of a paint whose format is from 2 to 9. */
void tw_fill_read(tw_fill *fill, tw_font_table paint, tw_font_table palette);
tw_tint tw_fill_at(const tw_fill *fill, tw_vec2 point);
/* `mode` is as the table numbers them. */
tw_tint tw_composite(tw_tint source, tw_tint backdrop, int mode);

#endif
