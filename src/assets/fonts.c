#include "assets/fonts.h"

#include <tickwell/internal/warnings.h>

#include "formats/format.h"

#define MAX_FALLBACKS 256

static bool decode_font(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    tw_typeface *typeface = (tw_typeface *)content;
    typeface->format = tw_format_require("font", entry->asset.path, error);
    if (typeface->format == NULL) {
        return false;
    }
    typeface->file = *file;
    *file = (tw_buffer){0};
    typeface->fallback = entry->asset.fallback;
    content->bytes = sizeof *typeface + typeface->file.size;
    typeface->face =
        typeface->format->open(typeface->file.bytes, typeface->file.size, &typeface->metrics, error);
    return typeface->face != NULL || tw_fail_in(entry->asset.path, error);
}

static void release_font(tw_content *content) {
    tw_typeface *typeface = (tw_typeface *)content;
    if (typeface->face != NULL) {
        typeface->format->close(typeface->face);
    }
    tw_buffer_free(&typeface->file);
}

const tw_kind tw_font_kind = {sizeof(tw_typeface), decode_font, release_font, "; using another font",
                              TW_FILE_KEY};

static float in_ems(const tw_typeface *typeface, int units) {
    return (float)units / (float)typeface->metrics.units_per_em;
}

static tw_found_font find_font(void *store, const char *path) {
    tw_typeface *typeface = (tw_typeface *)tw_cache_read(store, &tw_font_kind, path);
    if (typeface == NULL) {
        return (tw_found_font){0};
    }
    return (tw_found_font){typeface, in_ems(typeface, typeface->metrics.ascent),
                           in_ems(typeface, typeface->metrics.line_height)};
}

static tw_font_glyph own_glyph(tw_typeface *typeface, uint32_t character) {
    size_t slot = character % TW_REMEMBERED_CHARACTERS;
    if (typeface->remembered[slot].character != character) {
        uint32_t glyph = typeface->format->glyph(typeface->face, character);
        typeface->remembered[slot].character = character;
        typeface->remembered[slot].glyph = glyph;
        typeface->remembered[slot].advance =
            in_ems(typeface, typeface->format->advance(typeface->face, glyph));
    }
    return (tw_font_glyph){typeface, typeface->remembered[slot].glyph, typeface->remembered[slot].advance};
}

/* A fallback is loaded only when a character needs it. */
static tw_font_glyph find_glyph(void *store, tw_typeface *typeface, uint32_t character) {
    tw_font_glyph own = own_glyph(typeface, character);
    const tw_typeface *earlier = typeface;
    for (int count = 1; own.index == 0; count++) {
        typeface = (tw_typeface *)tw_cache_read(store, &tw_font_kind, typeface->fallback);
        if (typeface == NULL || typeface == earlier) {
            break;
        }
        if (count > MAX_FALLBACKS) {
            TW_WARN_ONCE("a font has more than %d fallbacks in a chain; the later ones are not searched",
                         MAX_FALLBACKS);
            break;
        }
        /* Moving this on at each power of two finds a ring of any length. */
        earlier = (count & (count - 1)) == 0 ? typeface : earlier;
        tw_font_glyph other = own_glyph(typeface, character);
        own = other.index != 0 ? other : own;
    }
    return own;
}

static float kerning(tw_font_glyph left, tw_font_glyph right) {
    tw_typeface *typeface = right.typeface;
    if (typeface == NULL || left.typeface != typeface) {
        return 0;
    }
    return in_ems(typeface, typeface->format->kerning(typeface->face, left.index, right.index));
}

tw_font_source tw_store_fonts(tw_store *store) {
    return (tw_font_source){store, find_font, find_glyph, kerning, tw_glyph_atlas_sprite};
}
