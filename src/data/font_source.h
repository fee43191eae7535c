/* How text gets at fonts without knowing where they come from. The asset store fills one tw_font_source, and
 * a simulation's view points to it. Measures are in ems, and the same on every platform. */
#ifndef TW_DATA_FONT_SOURCE_H
#define TW_DATA_FONT_SOURCE_H

#include <tickwell/math.h>

typedef struct tw_typeface tw_typeface;

/* A font lasts until the frame ends, and so do its glyphs. */
typedef struct tw_found_font {
    tw_typeface *typeface; /* NULL if it can't be loaded. */
    float ascent, line_height;
} tw_found_font;

typedef struct tw_font_glyph {
    tw_typeface *typeface; /* The font itself, or a fallback. */
    uint32_t index;
    float advance;
} tw_font_glyph;

/* A frame of a sheet, valid for this frame. */
typedef struct tw_glyph_sprite {
    uint32_t sheet;
    int frame;
    tw_vec2 middle; /* In pixels from the pen. */
    float scale;    /* 1, but for glyphs too large to keep at their size. */
} tw_glyph_sprite;

typedef struct tw_font_source {
    void *user;
    tw_found_font (*find)(void *user, const char *path);
    tw_font_glyph (*glyph)(void *user, tw_typeface *typeface, uint32_t character);
    float (*kerning)(tw_font_glyph left, tw_font_glyph right);
    /* The pen is `shift` of a pixel past a whole one, from 0 to 1. False if there is nothing to draw. */
    bool (*sprite)(void *user, tw_font_glyph glyph, float pixels_per_em, float shift,
                   tw_glyph_sprite *sprite);
} tw_font_source;

#endif
