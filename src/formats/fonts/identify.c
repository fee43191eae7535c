#include "formats/font.h"

#include "base/text.h"
#include "formats/reader.h"

const char *tw_font_format_of(const char *path, const uint8_t *bytes, size_t size) {
    const tw_reader file = {bytes, size};
    const size_t start = tw_reader_has(&file, 0, "\xef\xbb\xbf") ? 3 : 0;
    const char *extension = strrchr(path, '.');
    /* Some exporters name theirs .txt or .xml. */
    const bool is_bmfont = (extension != NULL && tw_text_same(extension, ".fnt")) ||
                           tw_reader_has(&file, 0, "BMF") || tw_reader_has(&file, start, "info ") ||
                           tw_reader_has(&file, start, "<?xml") || tw_reader_has(&file, start, "<font");
    return is_bmfont ? "bmfont" : "font";
}
