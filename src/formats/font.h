/* TrueType and OpenType fonts. Measures are whole font units, straight from the file's tables, so they are
 * the same on every platform; only the pixels depend on FreeType's version. A face is for one thread at a
 * time. */
#ifndef TW_FORMATS_FONT_H
#define TW_FORMATS_FONT_H

#include <tickwell/core.h>

typedef struct tw_face tw_face;

typedef struct tw_face_metrics {
    int units_per_em;
    int ascent;      /* From the top of a line to its baseline, with half of the gap between lines. */
    int line_height; /* At least 1. */
} tw_face_metrics;

/* Coverage, a byte to a pixel. It lasts until the face draws another. */
typedef struct tw_glyph_image {
    const uint8_t *coverage;
    int width, height, pitch;
    int left, top; /* From the pen, on the baseline, to its top left corner; y points down. */
} tw_glyph_image;

/* The calls of the format "font". Glyph zero stands for the characters that a face lacks. */
typedef struct tw_font_format {
    /* `bytes` must outlive the face. Of a collection it opens the first font. The error gives the cause. */
    tw_face *(*open)(const uint8_t *bytes, size_t size, tw_face_metrics *metrics, tw_error *error);
    void (*close)(tw_face *face);
    uint32_t (*glyph)(tw_face *face, uint32_t character);
    int (*advance)(tw_face *face, uint32_t glyph);
    /* What to add to the advance of `left` when `right` follows. */
    int (*kerning)(tw_face *face, uint32_t left, uint32_t right);
    /* Draws it `shift` of a pixel to the right of the pen. False if it is damaged or wider than `limit`. */
    bool (*draw)(tw_face *face, uint32_t glyph, float pixels_per_em, float shift, int limit,
                 tw_glyph_image *image);
} tw_font_format;

#endif
