/* How text gets at fonts without knowing where they come from. The asset store fills one tw_font_source, and
 * a simulation's view points to it. */
#ifndef TW_DATA_FONT_SOURCE_H
#define TW_DATA_FONT_SOURCE_H

#include <tickwell/math.h>

#include "data/font.h"

/* It lasts as long as the source. Zeroed, it is the built-in font. */
typedef struct tw_font_name {
    void *file;
    int face;
} tw_font_name;

typedef enum tw_glyph_part {
    TW_GLYPH_ITSELF,
    TW_GLYPH_OUTLINE,   /* Without the glyph, so that it does not show through one that fades. */
    TW_GLYPH_SILHOUETTE /* Both together. */
} tw_glyph_part;

typedef struct tw_glyph_look {
    uint32_t index;
    int weight;
    float scale; /* Pixels to one of the font's units. */
    float shift; /* The pen is this much of a pixel past a whole one, from 0 to 1. */
    tw_glyph_part part;
    float outline; /* In pixels. */
} tw_glyph_look;

/* A frame of a sheet, valid for this frame. */
typedef struct tw_glyph_sprite {
    uint32_t sheet;
    int frame;
    tw_vec2 middle; /* In pixels from the pen. */
    float scale;    /* 1, but for glyphs too large to keep at their size. */
    bool keeps_its_color;
} tw_glyph_sprite;

typedef struct tw_font_source {
    void *user;
    /* False if memory is short. */
    bool (*find)(void *user, const char *path, tw_font_name *name);
    /* NULL if it can't be loaded. It lasts until the frame ends. */
    tw_font *(*use)(void *user, tw_font_name name);
    /* The path of the font for what this one lacks, or NULL. */
    const char *(*fallback)(void *user, tw_font_name name);
    /* False if there is nothing to draw. */
    bool (*sprite)(void *user, tw_font *font, const tw_glyph_look *look, tw_glyph_sprite *sprite);
    uint32_t fallbacks_revision;
} tw_font_source;

#endif
