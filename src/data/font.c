#include "data/font.h"

#include "base/characters.h"

enum { NARROW_NO_BREAK_SPACE = 0x202f };

/* The character at `*at`, joined with as many of its marks as the font has a glyph for. */
static uint32_t next_code(const tw_font *font, const tw_plain_glyphs *plain, const tw_text_run *run,
                          int32_t *at) {
    const int32_t first = (*at)++;
    uint32_t code = run->codes[first];
    uint32_t joined = code;
    for (int32_t i = *at; joined != 0 && i < run->end && run->clusters[i] == run->clusters[first]; i++) {
        joined = tw_compose(joined, run->codes[i]);
        if (joined != 0 && plain->index(font, joined) != 0) {
            code = joined;
            *at = i + 1;
        }
    }
    if (run->is_backward && plain->index(font, tw_mirrored(code)) != 0) {
        return tw_mirrored(code);
    }
    const bool is_space =
        code > ' ' && (code == NARROW_NO_BREAK_SPACE || tw_character_of(code).bidi == TW_BIDI_WS);
    return is_space && plain->index(font, code) == 0 ? ' ' : code;
}

bool tw_shape_plainly(const tw_font *font, const tw_plain_glyphs *plain, const tw_text_run *run,
                      tw_buffer *glyphs) {
    if (!tw_buffer_reserve(glyphs, (size_t)(run->end - run->start) * sizeof(tw_shaped_glyph))) {
        return false;
    }
    tw_shaped_glyph *last = NULL;
    uint32_t previous = 0;
    for (int32_t at = run->start; at < run->end;) {
        const int32_t cluster = run->clusters[at];
        const bool is_first = cluster == at;
        const uint32_t code = next_code(font, plain, run, &at);
        const uint32_t index = plain->index(font, code);
        /* One box stands for a whole grapheme. */
        if (index == 0 && (!is_first || tw_character_of(code).flags & TW_IS_IGNORABLE)) {
            continue;
        }
        tw_shaped_glyph glyph = {index, cluster, plain->advance(font, index)};
        if (last != NULL && plain->kerning != NULL && run->is_backward) {
            glyph.advance += plain->kerning(font, code, previous);
        } else if (last != NULL && plain->kerning != NULL) {
            last->advance += plain->kerning(font, previous, code);
        }
        last = (tw_shaped_glyph *)(void *)(glyphs->bytes + glyphs->size);
        tw_buffer_append(glyphs, &glyph, sizeof glyph);
        previous = code;
    }
    return true;
}
