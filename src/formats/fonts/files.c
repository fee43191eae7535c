#include "formats/font.h"

#include <stdio.h>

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

static const char *after_last_slash(const char *path) {
    const char *name = path;
    for (; *path != '\0'; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

void tw_font_page_path(char *path, size_t capacity, const char *font, const char *name) {
    /* An exporter may write the whole path that the page had on its machine. */
    const bool is_absolute = name[0] == '/' || name[0] == '\\' || strchr(name, ':') != NULL;
    snprintf(path, capacity, "%.*s%s", (int)(after_last_slash(font) - font), font,
             is_absolute ? after_last_slash(name) : name);
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
}
