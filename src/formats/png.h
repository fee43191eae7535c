/* What the parts of the PNG format share: png.c reads the chunks, png_rows.c makes pixels of the unpacked
 * data, and png_encode.c writes. */
#ifndef TW_FORMATS_PNG_H
#define TW_FORMATS_PNG_H

#include <stdlib.h>

#include <tickwell/asset.h>
#include <tickwell/bitmap.h>

#define TW_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum { TW_PNG_GRAY = 0, TW_PNG_RGB = 2, TW_PNG_INDEXED = 3, TW_PNG_GRAY_ALPHA = 4, TW_PNG_RGBA = 6 };
/* A row starts with one of these, which says what each of its bytes is the difference from. */
enum { TW_PNG_NONE, TW_PNG_LEFT, TW_PNG_UP, TW_PNG_AVERAGE, TW_PNG_PAETH };

typedef struct tw_png {
    int width, height;
    int color_type, channels, depth;
    bool interlaced;
    tw_bytes palette, transparency; /* The PLTE and tRNS chunks. */
} tw_png;

/* What the IDAT chunks must unpack to. */
uint64_t tw_png_rows_size(const tw_png *png);
/* Fills a bitmap of the picture's size, and spoils `rows`. False if a row has an unknown filter. */
bool tw_png_read_rows(const tw_png *png, uint8_t *rows, tw_bitmap *bitmap);

/* Whichever of the three neighbours is nearest to left + up - corner. */
static inline int tw_png_paeth(int left, int up, int corner) {
    const int from_left = abs(up - corner);
    const int from_up = abs(left - corner);
    const int from_corner = abs(left + up - 2 * corner);
    const int nearer = from_up <= from_corner ? up : corner;
    const int distance = from_up <= from_corner ? from_up : from_corner;
    return from_left <= distance ? left : nearer;
}

#endif
