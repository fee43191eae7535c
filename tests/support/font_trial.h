/* Opens bytes as a font, and shapes and draws a little with it. Every page that it names is a small white
 * picture. */
#ifndef TEST_FONT_TRIAL_H
#define TEST_FONT_TRIAL_H

#include <stdlib.h>

#include "formats/font.h"
#include "formats/format.h"
#include "formats/picture.h"

static bool read_white_page(void *user, const char *name, tw_buffer *contents, tw_error *error) {
    enum { SIDE = 32 };
    static tw_color pixels[SIDE * SIDE];
    (void)user, (void)name;
    tw_bitmap page = {pixels, SIDE, SIDE};
    tw_bitmap_fill(&page, (tw_area){0, 0, SIDE, SIDE}, TW_WHITE);
    return tw_png_encode(&page, contents, error);
}

static bool try_font(const char *kind, const char *path, const uint8_t *bytes, size_t size, tw_error *error) {
    static const uint32_t codes[] = {'A', 'V', 'L', 'T', 0x301, 0x628, 0x628, 0x1f3af};
    static const int32_t clusters[] = {0, 1, 2, 3, 3, 5, 6, 7};
    const tw_font_format *format = tw_format_require(kind, path, NULL);
    tw_font *font = format->open(&(tw_font_file){path, bytes, size, read_white_page}, 0, error);
    if (font == NULL) {
        return false;
    }
    if (!(font->line_height > 0 && font->em > 0)) {
        abort();
    }
    tw_buffer glyphs = {0};
    font->calls->shape(
        font, &(tw_text_run){codes, clusters, TW_COUNT(codes), 0, TW_COUNT(codes), .weight = 700}, &glyphs);
    for (size_t at = 0; at < glyphs.size && at < 8 * sizeof(tw_shaped_glyph); at += sizeof(tw_shaped_glyph)) {
        const tw_glyph_request request = {((tw_shaped_glyph *)(void *)(glyphs.bytes + at))->index, 700,
                                          20 / font->em, 0.25f, 100};
        font->calls->draw(font, &request, &(tw_glyph_image){0}, &(tw_error){0});
    }
    tw_buffer_free(&glyphs);
    format->describe(font);
    font->calls->close(font);
    return true;
}

#endif
