/* AngelCode's BMFont: glyphs that are parts of pictures, its *pages*, and a file that says where each is. */
#ifndef TW_FORMATS_FONTS_BMFONT_H
#define TW_FORMATS_FONTS_BMFONT_H

#include <tickwell/bitmap.h>

#include "formats/font.h"

enum {
    TW_BMFONT_ALL_CHANNELS = 15,
    TW_BMFONT_MAX_PAGES = 256,
    TW_BMFONT_MAX_FILE = 64 << 20,
    TW_BMFONT_MAX_PIXELS = 1 << 28
};

typedef struct tw_bmfont_glyph {
    int32_t code; /* Or -1, for the one that stands for those that are missing. */
    tw_area area;
    int32_t x, y, advance; /* From the pen, at the top of the line. */
    int32_t page, channel;
} tw_bmfont_glyph;

typedef struct tw_bmfont_pair {
    int32_t left, right, amount;
} tw_bmfont_pair;

/* What the file says, in its own order, and not yet checked. */
typedef struct tw_bmfont_file {
    const char *format;
    char name[TW_MAX_FONT_NAME];
    int32_t size, line_height, base;
    bool is_packed;                      /* Each glyph is in one channel of its page. */
    uint32_t pages[TW_BMFONT_MAX_PAGES]; /* One more than where each one's name starts in `names`; or zero. */
    tw_buffer names, glyphs, pairs;
} tw_bmfont_file;

/* Reads the text, XML or binary form into a zeroed struct, whose buffers are the caller's to free either way.
 */
bool tw_bmfont_read(const tw_font_file *file, tw_bmfont_file *read, tw_error *error);

#endif
