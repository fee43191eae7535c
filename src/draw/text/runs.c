/* Shapes letters in runs of one font, weight and level. A change of colour does not end a run, so letters
 * join and kern across it. */
#include "draw/text/private.h"

enum { SPACES_IN_TAB = 4, LEAST_BOLD = 600 };
#define THICKENING_IN_EMS 0.04

static bool is_same_run(const tw_typesetter *t, int32_t a, int32_t b) {
    const tw_letter *letters = tw_letters(t);
    const tw_text_look *first = tw_look_of(t, a);
    const tw_text_look *second = tw_look_of(t, b);
    return letters[a].font == letters[b].font && letters[a].level == letters[b].level &&
           (first == second || (first->weight == second->weight && !first->inset && !second->inset));
}

/* A glyph can have only one look. */
static bool has_ligature_of_two_looks(const tw_typesetter *t, const tw_shaped_run *run) {
    const tw_shaped_glyph *glyphs = TW_ITEMS(t->shaped, tw_shaped_glyph);
    for (int32_t g = run->first_glyph; g < run->end_glyph; g++) {
        const int32_t after = g + 1 < run->end_glyph ? glyphs[g + 1].cluster : run->end;
        if (after > glyphs[g].cluster && tw_look_of(t, glyphs[g].cluster) != tw_look_of(t, after - 1)) {
            return true;
        }
    }
    return false;
}

static void shape_run(tw_typesetter *t, tw_shaped_run *run) {
    const tw_used_font *used = tw_font_of(t, run->start);
    tw_text_run text = {.codes = TW_ITEMS(t->codes, uint32_t),
                        .clusters = TW_ITEMS(t->clusters, int32_t),
                        .length = tw_max_int(TW_ITEM_COUNT(t->letters, tw_letter), run->end),
                        .start = run->start,
                        .end = run->end,
                        .is_backward = tw_letters(t)[run->start].level % 2 != 0,
                        .weight = tw_look_of(t, run->start)->weight,
                        .language = t->language};
    do {
        t->shaped.size = (size_t)run->first_glyph * sizeof(tw_shaped_glyph);
        t->failed |= !used->font->calls->shape(used->font, &text, &t->shaped);
        run->end_glyph = TW_ITEM_COUNT(t->shaped, tw_shaped_glyph);
        text.keeps_letters_apart = !text.keeps_letters_apart;
    } while (text.keeps_letters_apart && has_ligature_of_two_looks(t, run));
    if (text.weight >= LEAST_BOLD && used->font->heaviest < LEAST_BOLD && !used->font->has_color) {
        run->thickening = used->scale * (used->font->is_pixel ? 1 : used->font->em * THICKENING_IN_EMS);
    }
}

tw_vec2 tw_inset_size(const tw_layout *layout, const tw_text_look *look) {
    if (look->inset == TW_INSET_PICTURE) {
        return tw_v2(look->width * layout->line_height, layout->line_height);
    }
    /* Beside a pixel font, a prompt's units are whole pixels. It may be a little higher than the line. */
    const float pixels = layout->pixel > 0 ? tw_round(layout->line_height / layout->pixel) : 0;
    const float unit = pixels > 0 ? layout->pixel * tw_max(tw_floor((pixels + 2) / TW_PROMPT_HEIGHT), 1)
                                  : layout->line_height / TW_PROMPT_HEIGHT;
    return tw_v2(TW_PROMPT_WIDTH * unit, TW_PROMPT_HEIGHT * unit);
}

double tw_advance_of(const tw_typesetter *t, const tw_shaped_run *run, const tw_shaped_glyph *glyph) {
    const tw_text_look *look = tw_look_of(t, glyph->cluster);
    if (look->inset != TW_INSET_NONE) {
        return tw_inset_size(&t->layout, look).x;
    }
    const int times = tw_letters(t)[glyph->cluster].code == '\t' ? SPACES_IN_TAB : 1;
    return (glyph->advance * tw_font_of(t, run->start)->scale + (glyph->advance > 0 ? run->thickening : 0)) *
           times;
}

void tw_shape_letters(tw_typesetter *t, int32_t start, int32_t end) {
    while (start < end && !t->failed) {
        tw_shaped_run run = {start, start + 1, TW_ITEM_COUNT(t->shaped, tw_shaped_glyph)};
        while (run.end < end && is_same_run(t, start, run.end)) {
            run.end++;
        }
        if (tw_look_of(t, start)->inset != TW_INSET_NONE) {
            tw_push(t, &t->shaped, &(tw_shaped_glyph){.cluster = start}, sizeof(tw_shaped_glyph));
            run.end_glyph = TW_ITEM_COUNT(t->shaped, tw_shaped_glyph);
        } else {
            shape_run(t, &run);
        }
        for (int32_t g = run.first_glyph; g < run.end_glyph; g++) {
            run.width += tw_advance_of(t, &run, &TW_ITEMS(t->shaped, tw_shaped_glyph)[g]);
        }
        tw_push(t, &t->runs, &run, sizeof run);
        start = run.end;
    }
}

/* The graphemes of a ligature get equal parts of it. */
static void share(tw_letter *letters, int32_t start, int32_t end, double width) {
    int graphemes = 0;
    for (int32_t i = start; i < end; i++) {
        graphemes += (letters[i].flags & TW_LETTER_STARTS_GRAPHEME) != 0;
    }
    for (int32_t i = start; i < end; i++) {
        letters[i].width = letters[i].flags & TW_LETTER_STARTS_GRAPHEME ? (float)(width / graphemes) : 0;
        letters[i].flags = (uint8_t)((letters[i].flags & ~TW_LETTER_STARTS_CLUSTER) |
                                     (i == start ? TW_LETTER_STARTS_CLUSTER : 0));
    }
}

void tw_measure_letters(tw_typesetter *t) {
    const tw_shaped_glyph *glyphs = TW_ITEMS(t->shaped, tw_shaped_glyph);
    for (int32_t r = 0; r < TW_ITEM_COUNT(t->runs, tw_shaped_run); r++) {
        const tw_shaped_run *run = &TW_ITEMS(t->runs, tw_shaped_run)[r];
        int32_t start = run->start;
        double width = 0;
        for (int32_t g = run->first_glyph; g < run->end_glyph; g++) {
            if (glyphs[g].cluster > start) {
                share(tw_letters(t), start, glyphs[g].cluster, width);
                start = glyphs[g].cluster;
                width = 0;
            }
            width += tw_advance_of(t, run, &glyphs[g]);
        }
        share(tw_letters(t), start, run->end, width);
    }
}
