/* Font files: bytes in, a tw_font out. The format "font" is TrueType and OpenType, and "bmfont" is BMFont. */
#ifndef TW_FORMATS_FONT_H
#define TW_FORMATS_FONT_H

#include "data/font.h"

enum { TW_MAX_FACES = 256, TW_MAX_FONT_NAME = 96 };

typedef struct tw_font_file {
    const char *path; /* Errors start with it. It and the bytes must outlive the font. */
    const uint8_t *bytes;
    size_t size;
    /* Fills an empty buffer with a file that the font names, from its own folder. */
    bool (*read)(void *user, const char *name, tw_buffer *contents, tw_error *error);
    void *user;
} tw_font_file;

typedef struct tw_font_facts {
    const char *format;
    char name[TW_MAX_FONT_NAME];
    int faces, glyphs, pages;
} tw_font_facts;

typedef struct tw_font_format {
    /* `face` is zero, but in a collection. */
    tw_font *(*open)(const tw_font_file *file, int face, tw_error *error);
    tw_font_facts (*describe)(tw_font *font);
} tw_font_format;

/* "font" or "bmfont". It links neither. */
const char *tw_font_format_of(const char *path, const uint8_t *bytes, size_t size);
/* Writes the path of a file that a font names. */
void tw_font_page_path(char *path, size_t capacity, const char *font, const char *name);

#endif
