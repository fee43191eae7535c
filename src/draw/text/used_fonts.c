/* Which font shows each grapheme, and how large. */
#include <tickwell/internal/warnings.h>

#include "draw/font.h"
#include "draw/text/private.h"

enum { MAX_FONTS = 256, NO_FONT = -1, NOT_ASKED = -2, TEXT_SELECTOR = 0xfe0e, EMOJI_SELECTOR = 0xfe0f };

static tw_used_font *used_fonts(const tw_typesetter *t) {
    return TW_ITEMS(t->fonts, tw_used_font);
}

static tw_font *use(tw_typesetter *t, tw_font_name name) {
    return name.file != NULL ? t->source->use(t->source->user, name) : &tw_built_in_font;
}

float tw_crisp_size_of(const tw_font *font, float size) {
    const float own = (float)font->line_height;
    return font->is_pixel ? own * tw_max(1, tw_round(size / own)) : size;
}

/* Other fonts have the main one's em. Beside a crisp pixel font, another stays crisp: its pixels are as large
 * as the main one's, unless it has many more of them. */
static double scale_beside(const tw_used_font *main, const tw_font *font) {
    const double same_em = main->scale * main->font->em / font->em;
    if (!font->is_pixel || !main->font->is_pixel) {
        return same_em;
    }
    if (font->em <= main->font->em * 1.25f) {
        return main->scale;
    }
    const bool is_crisp = main->scale == tw_floor((float)main->scale);
    return is_crisp ? tw_max(1, tw_floor((float)same_em + 0.25f)) : same_em;
}

static int32_t list_font(tw_typesetter *t, const char *path) {
    tw_font_name name = {0};
    if (t->source != NULL && path != NULL && !t->source->find(t->source->user, path, &name)) {
        t->failed = true;
        return NO_FONT;
    }
    const int32_t count = TW_ITEM_COUNT(t->fonts, tw_used_font);
    for (int32_t i = 0; i < count; i++) {
        if (used_fonts(t)[i].name.file == name.file && used_fonts(t)[i].name.face == name.face) {
            return i;
        }
    }
    if (count == MAX_FONTS) {
        TW_WARN_ONCE("a text has more than %d fonts, with their fallbacks; the later ones are not searched",
                     MAX_FONTS);
        return NO_FONT;
    }
    tw_used_font used = {name, use(t, name), .fallback = NOT_ASKED};
    used.id = used.font != NULL ? used.font->id : 0;
    const tw_used_font *main = t->main_font != NO_FONT ? &used_fonts(t)[t->main_font] : NULL;
    if (used.font != NULL && main != NULL && main->font != NULL) {
        used.scale = scale_beside(main, used.font);
    }
    tw_push(t, &t->fonts, &used, sizeof used);
    return t->failed ? NO_FONT : count;
}

void tw_open_main_font(tw_typesetter *t) {
    t->fonts.size = 0;
    t->main_font = NO_FONT;
    const int32_t named = list_font(t, t->font);
    t->main_font = named != NO_FONT && used_fonts(t)[named].font != NULL ? named : list_font(t, NULL);
    if (t->failed) {
        return;
    }
    tw_used_font *main = &used_fonts(t)[t->main_font];
    const tw_layout_request *request = &t->request;
    const float size =
        request->size != TW_AUTO ? request->size : tw_crisp_size_of(main->font, request->usual_size);
    main->scale = (double)size / main->font->line_height;
    t->layout = (tw_layout){.line_height = size,
                            .ascent = (float)(main->font->ascent * main->scale),
                            .line_step = size * request->line_spacing,
                            .pixel = main->font->is_pixel ? (float)main->scale : 0};
}

bool tw_renew_fonts(tw_typesetter *t, tw_layout *layout) {
    for (tw_used_font *used = layout->fonts; used < layout->fonts + layout->font_count; used++) {
        used->font = use(t, used->name);
        if ((used->font != NULL ? used->font->id : 0) != used->id) {
            return false;
        }
    }
    return true;
}

/* A fallback is loaded only when a character needs it. */
static int32_t fallback_of(tw_typesetter *t, int32_t font) {
    if (used_fonts(t)[font].fallback == NOT_ASKED) {
        const char *path =
            t->source != NULL ? t->source->fallback(t->source->user, used_fonts(t)[font].name) : NULL;
        const int32_t fallback = path != NULL ? list_font(t, path) : NO_FONT;
        used_fonts(t)[font].fallback = fallback;
    }
    return used_fonts(t)[font].fallback;
}

typedef enum coverage { NOTHING, ONLY_ITS_BASE, IN_OTHER_STYLE, WHOLE } coverage;

static coverage coverage_of(const tw_typesetter *t, const tw_font *font, int32_t start, int32_t end) {
    const uint32_t *codes = TW_ITEMS(t->codes, uint32_t);
    const tw_letter *letters = tw_letters(t);
    const bool has_base =
        letters[start].character.flags & TW_IS_IGNORABLE || font->calls->has(font, codes[start]);
    bool wants_color = (letters[start].character.flags & TW_IS_EMOJI) != 0;
    bool wants_none = false;
    bool has_all = has_base;
    uint32_t joined = codes[start];
    for (int32_t i = start + 1; i < end; i++) {
        wants_none |= codes[i] == TEXT_SELECTOR;
        wants_color |= codes[i] == EMOJI_SELECTOR || letters[i].character.flags & TW_IS_EMOJI;
        joined = joined != 0 ? tw_compose(joined, codes[i]) : 0;
        has_all =
            (joined != 0 && font->calls->has(font, joined)) ||
            (has_all && (letters[i].character.flags & TW_IS_IGNORABLE || font->calls->has(font, codes[i])));
    }
    if (!has_all) {
        return has_base ? ONLY_ITS_BASE : NOTHING;
    }
    return (wants_none ? font->has_color : wants_color && !font->has_color) ? IN_OTHER_STYLE : WHOLE;
}

static int32_t choose_font(tw_typesetter *t, int32_t first, int32_t start, int32_t end) {
    int32_t chosen = first;
    coverage best = NOTHING;
    /* The count ends a ring. */
    for (int32_t font = first, tried = 0; font != NO_FONT && tried < TW_ITEM_COUNT(t->fonts, tw_used_font);
         tried++) {
        const tw_font *loaded = used_fonts(t)[font].font;
        const coverage covered = loaded != NULL ? coverage_of(t, loaded, start, end) : NOTHING;
        chosen = covered > best ? font : chosen;
        best = covered > best ? covered : best;
        font = best != WHOLE ? fallback_of(t, font) : NO_FONT;
    }
    tw_letters(t)[start].flags |= best < IN_OTHER_STYLE ? TW_LETTER_IS_MISSING : 0;
    return chosen;
}

static int32_t font_of_look(tw_typesetter *t, const tw_text_look *look) {
    char path[TW_MAX_TAG];
    const int32_t font =
        look->font.length > 0 ? list_font(t, tw_excerpt_text(t->text, look->font, path)) : NO_FONT;
    return font != NO_FONT && used_fonts(t)[font].font != NULL ? font : t->main_font;
}

void tw_choose_fonts(tw_typesetter *t, int32_t start, int32_t end) {
    tw_letter *letters = tw_letters(t);
    const tw_text_look *look = NULL;
    for (int32_t i = start, first = NO_FONT; i < end;) {
        int32_t after = i + 1;
        while (after < end && !(letters[after].flags & TW_LETTER_STARTS_GRAPHEME)) {
            after++;
        }
        if (look != tw_look_of(t, i)) {
            look = tw_look_of(t, i);
            first = font_of_look(t, look);
        }
        const bool needs_none = letters[i].code == '\n' || look->inset != TW_INSET_NONE;
        const int32_t font = needs_none ? first : choose_font(t, first, i, after);
        while (i < after) {
            letters[i++].font = (uint16_t)font;
        }
    }
}
