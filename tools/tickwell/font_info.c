#include "font_info.h"

#include <stdio.h>

#include "assets/mounts.h"
#include "formats/font.h"
#include "formats/format.h"
#include "platform/file.h"

bool tw_is_font_file(const char *path) {
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".otc", ".fnt", ".woff", ".woff2"};
    return tw_name_ends_any(path, endings, TW_COUNT(endings));
}

static bool read_page(void *font, const char *name, tw_buffer *contents, tw_error *error) {
    char path[2 * TW_MAX_NAME];
    tw_font_page_path(path, sizeof path, font, name);
    return tw_file_read(path, TW_MAX_ASSET_SIZE, contents, error);
}

static void print_face(tw_font *font, const tw_font_facts *facts) {
    printf("\nglyphs: %d\n", facts->glyphs);
    if (facts->pages > 0) {
        printf("pages: %d\n", facts->pages);
    }
    if (font->lightest < font->heaviest) {
        printf("weight: %d to %d\n", font->lightest, font->heaviest);
    } else {
        printf("weight: %d\n", font->lightest);
    }
    printf("colour glyphs: %s\npixel font: %s\n", font->has_color ? "yes" : "no",
           font->is_pixel ? "yes" : "no");
    if (font->is_bitmap) {
        printf("own size: %d\n", font->line_height);
    }
    printf("line height in ems: %.3f\n", font->line_height / (double)font->em);
}

/* A font is only shown to FreeType when it first draws. */
static bool can_draw(tw_font *font, tw_error *error) {
    tw_error cause = {""};
    font->calls->draw(font, &(tw_glyph_request){0, font->lightest, 16 / font->em, 0, 256},
                      &(tw_glyph_image){0}, &cause);
    return cause.message[0] == '\0' || tw_fail(error, "%s: %s", font->path, cause.message);
}

bool tw_font_file_print(const char *path, void (*print_name)(const char *key, const char *name),
                        tw_error *error) {
    tw_buffer bytes = {0};
    bool is_good = tw_file_read(path, TW_MAX_ASSET_SIZE, &bytes, error);
    const tw_font_format *format =
        tw_format_require(tw_font_format_of(path, bytes.bytes, bytes.size), path, NULL);
    const tw_font_file file = {path, bytes.bytes, bytes.size, read_page, (void *)path};
    for (int face = 0, faces = 1; is_good && face < faces; face++) {
        tw_font *font = format->open(&file, face, error);
        is_good = font != NULL && can_draw(font, error);
        if (is_good) {
            const tw_font_facts facts = format->describe(font);
            char key[32];
            faces = facts.faces;
            if (face == 0) {
                printf("kind: font\nformat: %s\nfaces: %d\n", facts.format, faces);
            }
            snprintf(key, sizeof key, "face #%d", face);
            print_name(key, facts.name);
            print_face(font, &facts);
        }
        if (font != NULL) {
            font->calls->close(font);
        }
    }
    tw_buffer_free(&bytes);
    return is_good;
}
