/* A font of any kind, as text sees it. Its measures are in units of its own, and the same on every platform.
 * It is for one thread at a time. */
#ifndef TW_DATA_FONT_H
#define TW_DATA_FONT_H

#include <tickwell/color.h>

#include "base/buffer.h"

enum { TW_REGULAR_WEIGHT = 400, TW_BOLD_WEIGHT = 700 };

typedef struct tw_font tw_font;

/* Characters of one font and direction. Those round them only decide how the ends join. */
typedef struct tw_text_run {
    const uint32_t *codes;   /* The whole text. */
    const int32_t *clusters; /* For each character, the first of its grapheme. */
    int32_t length, start, end;
    bool is_backward; /* It runs from right to left. */
    bool keeps_letters_apart;
    int weight;
    const char *language; /* Or NULL. */
} tw_text_run;

typedef struct tw_shaped_glyph {
    uint32_t index;  /* Zero stands for a character that the font lacks. */
    int32_t cluster; /* The first character that it shows. */
    int32_t advance;
    int32_t x, y; /* From the pen; y points down. */
} tw_shaped_glyph;

typedef struct tw_glyph_request {
    uint32_t index;
    int weight;
    float scale; /* Pixels to a unit. */
    float shift; /* The pen is this much of a pixel past a whole one. */
    int limit;   /* Of each side. */
} tw_glyph_request;

/* It lasts until the font draws another. */
typedef struct tw_glyph_image {
    const uint8_t *coverage; /* A byte to a pixel; or else */
    const tw_color *colors;  /* straight alpha. */
    int width, height, pitch;
    int left, top;        /* From the pen, on the baseline, to its top left corner; y points down. */
    bool keeps_its_color; /* Whatever the text's is. */
} tw_glyph_image;

typedef struct tw_font_calls {
    bool (*has)(const tw_font *font, uint32_t code);
    /* Appends tw_shaped_glyphs, in reading order. False if memory is short. */
    bool (*shape)(tw_font *font, const tw_text_run *run, tw_buffer *glyphs);
    /* False if the glyph is too large, or else with an error if the font is at fault. */
    bool (*draw)(tw_font *font, const tw_glyph_request *request, tw_glyph_image *image, tw_error *error);
    void (*close)(tw_font *font);
} tw_font_calls;

/* The start of each kind's own struct. */
struct tw_font {
    const tw_font_calls *calls;
    float em;
    int ascent;      /* From the top of a line to its baseline, with half of the gap between lines. */
    int line_height; /* At least 1. */
    int end_gap;     /* The blank part of each advance, which a line's width leaves out. */
    int lightest, heaviest;
    bool is_bitmap; /* Its units are the pixels that it was made in. */
    bool is_pixel;  /* And they are meant to show. */
    bool has_color;
    size_t bytes; /* Of memory, besides its file. */
    uint64_t id;  /* From its file's hash, so it outlasts an eviction and not a reload. */
    const char *path;
};

/* A font with no rules for scripts has a glyph for each character, and perhaps kerns pairs. */
typedef struct tw_plain_glyphs {
    uint32_t (*index)(const tw_font *font, uint32_t code);
    int (*advance)(const tw_font *font, uint32_t index);
    int (*kerning)(const tw_font *font, uint32_t left, uint32_t right); /* Of characters. It may be NULL. */
} tw_plain_glyphs;

/* The `shape` of such a font. */
bool tw_shape_plainly(const tw_font *font, const tw_plain_glyphs *plain, const tw_text_run *run,
                      tw_buffer *glyphs);

#endif
