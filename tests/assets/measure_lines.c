/* Usage: measure_lines FONT < LINES. Prints each line's width in font units, kerning included. */
#include <stdio.h>

#include "base/text.h"
#include "formats/font.h"
#include "formats/format.h"
#include "platform/file.h"

int main(int argc, char **argv) {
    tw_buffer file = {0};
    tw_face_metrics metrics;
    tw_error error = {"it needs a font"};
    const tw_font_format *font = tw_format_require("font", "", NULL);
    bool read = argc == 2 && tw_file_read(argv[1], 1 << 30, &file, &error);
    tw_face *face = read ? font->open(file.bytes, file.size, &metrics, &error) : NULL;
    for (char line[256]; face != NULL && fgets(line, sizeof line, stdin) != NULL;) {
        int width = 0;
        uint32_t previous = 0;
        for (const char *at = line; *at != '\n' && *at != '\0';) {
            uint32_t glyph = font->glyph(face, tw_utf8_next(&at));
            width += font->advance(face, glyph) + (previous != 0 ? font->kerning(face, previous, glyph) : 0);
            previous = glyph;
        }
        printf("%d\n", width);
    }
    if (face == NULL) {
        fprintf(stderr, "%s\n", error.message);
    }
    font->close(face);
    tw_buffer_free(&file);
    return face == NULL;
}
