/* Breaks paragraphs into lines, and places their glyphs. A paragraph is shaped whole to find where it breaks,
 * and then each line by itself, since a ligature or a kerned pair can't span two. */
#include "base/unicode.h"
#include "draw/text/private.h"

/* A line that is still too wide when it is shaped by itself is shortened this often. */
enum { MAX_TRIES = 4, ELLIPSIS = 0x2026 };

typedef struct line {
    int32_t start, end; /* What it shows. */
    int32_t next;       /* Where the line after it starts, or the paragraph ends. */
    uint8_t level;
    double width;
} line;

static bool is_blank(const tw_letter *letter) {
    return letter->character.bidi == TW_BIDI_WS || letter->code == '\t';
}

static int32_t without_blanks(const tw_typesetter *t, int32_t start, int32_t end) {
    while (end > start && is_blank(&tw_letters(t)[end - 1])) {
        end--;
    }
    return end;
}

static double gap_after(const tw_typesetter *t, int32_t letter) {
    const tw_used_font *used = tw_font_of(t, letter);
    return tw_look_of(t, letter)->inset == TW_INSET_NONE ? used->font->end_gap * used->scale : 0;
}

/* Puts the runs in order from left to right, in `pieces`, and returns their width. */
static double order_runs(tw_typesetter *t) {
    const tw_shaped_run *runs = TW_ITEMS(t->runs, tw_shaped_run);
    const int32_t count = TW_ITEM_COUNT(t->runs, tw_shaped_run);
    tw_bidi_piece *pieces = tw_room_for(t, &t->pieces, count, sizeof *pieces);
    if (pieces == NULL || count == 0) {
        return 0;
    }
    double width = 0;
    for (int32_t r = 0; r < count; r++) {
        pieces[r] = (tw_bidi_piece){r, tw_letters(t)[runs[r].start].level};
        width += runs[r].width;
    }
    tw_bidi_reorder(pieces, count);
    width -= gap_after(t, runs[pieces[count - 1].index].start);
    return width > 0 ? width : 0;
}

/* A hyphen or an ellipsis goes in the spare room after the letters, and looks like the letter `like`. Returns
 * how many letters it has. */
static int32_t make_suffix(tw_typesetter *t, uint32_t code, int32_t count, int32_t like, uint8_t level) {
    const int32_t start = TW_ITEM_COUNT(t->letters, tw_letter);
    tw_letter *letters = tw_letters(t);
    tw_letter letter = letters[TW_ITEMS(t->clusters, int32_t)[like]];
    letter.look = tw_look_of(t, like)->inset != TW_INSET_NONE ? letters[start - 1].look : letter.look;
    letter.code = code;
    letter.character = tw_character_of(code);
    letter.flags = TW_LETTER_STARTS_GRAPHEME;
    letter.level = level;
    for (int32_t i = start; i < start + count; i++) {
        letters[i] = letter;
        TW_ITEMS(t->codes, uint32_t)[i] = code;
        TW_ITEMS(t->clusters, int32_t)[i] = i;
    }
    tw_choose_fonts(t, start, start + count);
    return count;
}

static int32_t make_ellipsis(tw_typesetter *t, const line *l) {
    const int32_t like = tw_max_int(l->start, l->end - 1);
    make_suffix(t, ELLIPSIS, 1, like, l->level);
    const bool is_missing = tw_letters(t)[TW_ITEM_COUNT(t->letters, tw_letter)].flags & TW_LETTER_IS_MISSING;
    return is_missing ? make_suffix(t, '.', TW_MAX_SUFFIX, like, l->level) : 1;
}

static void shape_line(tw_typesetter *t, line *l, int32_t suffix) {
    const int32_t spare = TW_ITEM_COUNT(t->letters, tw_letter);
    t->runs.size = t->shaped.size = 0;
    tw_shape_letters(t, l->start, l->end);
    tw_shape_letters(t, spare, spare + suffix);
    l->width = order_runs(t);
}

/* The first grapheme with ink that would pass `room`, or `end`. */
static int32_t first_beyond(const tw_typesetter *t, int32_t start, int32_t end, double room) {
    const tw_letter *letters = tw_letters(t);
    double pen = 0;
    for (int32_t i = start; i < end; i++) {
        pen += letters[i].width;
        if (letters[i].flags & TW_LETTER_STARTS_GRAPHEME && !is_blank(&letters[i]) &&
            pen - gap_after(t, i) > room) {
            return i;
        }
    }
    return end;
}

/* The last place after `ink` and up to `limit` where a line may start: between words, or else between glyphs,
 * or else between graphemes. If there is none, it is `ink`. */
static int32_t last_break(const tw_typesetter *t, int32_t ink, int32_t limit) {
    const tw_letter *letters = tw_letters(t);
    int32_t between_glyphs = ink;
    int32_t between_graphemes = ink;
    for (int32_t i = limit; i > ink; i--) {
        const int flags = is_blank(&letters[i]) ? 0 : letters[i].flags;
        if (flags & (TW_LETTER_MAY_START_LINE | TW_LETTER_AFTER_SOFT_HYPHEN)) {
            return i;
        }
        if (flags & TW_LETTER_STARTS_GRAPHEME) {
            const bool is_free =
                (flags & (TW_LETTER_STARTS_CLUSTER | TW_LETTER_CLINGS)) == TW_LETTER_STARTS_CLUSTER;
            between_glyphs = is_free ? tw_max_int(between_glyphs, i) : between_glyphs;
            between_graphemes = tw_max_int(between_graphemes, i);
        }
    }
    return between_glyphs > ink ? between_glyphs : between_graphemes;
}

static int32_t next_ink(const tw_typesetter *t, int32_t i, int32_t end) {
    while (i < end &&
           (is_blank(&tw_letters(t)[i]) || !(tw_letters(t)[i].flags & TW_LETTER_STARTS_GRAPHEME))) {
        i++;
    }
    return i;
}

/* Ends the line at `next`, and shapes it. Blanks at its end take no room, unless they end the paragraph and
 * fit. */
static void end_line(tw_typesetter *t, line *l, int32_t next, int32_t end) {
    const tw_letter *letters = tw_letters(t);
    l->next = next;
    l->end = next < end ? without_blanks(t, l->start, next) : end;
    const bool has_hyphen = next < end && l->end == next && letters[next].flags & TW_LETTER_AFTER_SOFT_HYPHEN;
    shape_line(t, l, has_hyphen ? make_suffix(t, '-', 1, next - 1, letters[next - 1].level) : 0);
    if (l->width > t->request.wrap && l->end > without_blanks(t, l->start, l->end)) {
        l->end = without_blanks(t, l->start, l->end);
        shape_line(t, l, 0);
    }
}

/* Every line gets at least one grapheme with ink. */
static void wrap_line(tw_typesetter *t, line *l, int32_t end) {
    const int32_t ink = next_ink(t, l->start, end);
    const int32_t least = next_ink(t, tw_min_int(ink + 1, end), end);
    const int32_t beyond = tw_max_int(least, first_beyond(t, l->start, end, t->request.wrap));
    end_line(t, l, beyond < end ? last_break(t, ink, beyond) : end, end);
    for (int tries = 1; tries < MAX_TRIES && l->width > t->request.wrap && l->next > least; tries++) {
        end_line(t, l, last_break(t, ink, l->next - 1), end);
    }
}

static void cut_line(tw_typesetter *t, line *l) {
    line ellipsis = {l->start, l->start};
    shape_line(t, &ellipsis, make_ellipsis(t, l));
    double room = t->request.cut - ellipsis.width;
    for (int tries = 0; tries < MAX_TRIES && l->width > t->request.cut; tries++) {
        const int32_t beyond = first_beyond(t, l->start, l->end, room - gap_after(t, l->start));
        l->end = without_blanks(t, l->start, beyond);
        shape_line(t, l, room >= 0 ? make_ellipsis(t, l) : 0);
        room -= l->width - t->request.cut;
    }
}

static void place_glyphs(tw_typesetter *t, const tw_shaped_run *run, double pen) {
    const bool is_backward = tw_letters(t)[run->start].level % 2 != 0;
    const double scale = tw_font_of(t, run->start)->scale;
    for (int32_t n = 0; n < run->end_glyph - run->first_glyph; n++) {
        const tw_shaped_glyph *glyph = &TW_ITEMS(
            t->shaped, tw_shaped_glyph)[is_backward ? run->end_glyph - 1 - n : run->first_glyph + n];
        const tw_letter *letter = &tw_letters(t)[glyph->cluster];
        const bool is_last = glyph->cluster + 1 == run->end || letter[1].flags & TW_LETTER_STARTS_GRAPHEME;
        tw_placed_glyph placed = {(float)(pen + glyph->x * scale),
                                  (float)(glyph->y * scale),
                                  glyph->index,
                                  letter->step,
                                  letter->look,
                                  letter->font,
                                  letter->beat};
        /* A space may carry a mark, or be one that the font lacks. */
        const int copies = TW_ITEMS(t->codes, uint32_t)[glyph->cluster] == ' ' && is_last ? 0
                           : run->thickening > 0                                          ? 2
                                                                                          : 1;
        for (int copy = 0; copy < copies; copy++) {
            tw_push(t, &t->glyphs, &placed, sizeof placed);
            placed.x += (float)run->thickening;
        }
        pen += tw_advance_of(t, run, glyph);
    }
}

static void place_letters(tw_typesetter *t, const tw_shaped_run *run, double pen) {
    const bool is_backward = tw_letters(t)[run->start].level % 2 != 0;
    /* A caret stands in the gap before a letter. */
    pen -= gap_after(t, run->start);
    for (int32_t n = 0; n < run->end - run->start; n++) {
        tw_letter *letter = &tw_letters(t)[is_backward ? run->end - 1 - n : run->start + n];
        letter->x = (float)pen;
        pen += letter->width;
    }
}

/* What the line does not show has no room, at the line's end. */
static void add_cells(tw_typesetter *t, const line *l) {
    const float width = (float)l->width;
    for (int32_t i = l->start; i < l->next; i++) {
        const tw_letter *letter = &tw_letters(t)[i];
        const float end = l->level % 2 != 0 ? 0 : width;
        const tw_text_cell cell =
            i < l->end ? (tw_text_cell){letter->offset, tw_clamp(letter->x, 0, width),
                                        tw_clamp(letter->x + letter->width, 0, width), letter->level}
                       : (tw_text_cell){letter->offset, end, end, l->level};
        if (letter->flags & TW_LETTER_STARTS_GRAPHEME) {
            tw_push(t, &t->cells, &cell, sizeof cell);
        }
    }
}

static void list_line(tw_typesetter *t, int32_t start, int32_t end, const line *l) {
    const tw_text_line listed = {TW_ITEM_COUNT(t->glyphs, tw_placed_glyph),
                                 TW_ITEM_COUNT(t->cells, tw_text_cell),
                                 start,
                                 end,
                                 (float)l->width,
                                 l->level};
    tw_push(t, &t->lines, &listed, sizeof listed);
    t->layout.size.x = tw_max(t->layout.size.x, listed.width);
}

/* Just after what ended the one before, which may be a separator of several bytes. */
static int32_t paragraph_offset(const tw_typesetter *t, int32_t start) {
    if (start == 0) {
        return 0;
    }
    const char *after = t->text + tw_letters(t)[start - 1].offset;
    tw_utf8_next(&after);
    return (int32_t)(after - t->text);
}

static void add_line(tw_typesetter *t, line *l) {
    const tw_letter *letters = tw_letters(t);
    if (l->width > t->request.cut) {
        cut_line(t, l);
    }
    const bool starts_paragraph = l->start == 0 || letters[l->start - 1].code == '\n';
    list_line(t, starts_paragraph ? paragraph_offset(t, l->start) : letters[l->start].offset,
              letters[l->next].offset, l);
    if (t->request.wants_cells) {
        tw_measure_letters(t);
    }
    double pen = 0;
    for (int32_t n = 0; n < TW_ITEM_COUNT(t->runs, tw_shaped_run) && !t->failed; n++) {
        const tw_shaped_run *run =
            &TW_ITEMS(t->runs, tw_shaped_run)[TW_ITEMS(t->pieces, tw_bidi_piece)[n].index];
        place_glyphs(t, run, pen);
        if (t->request.wants_cells) {
            place_letters(t, run, pen);
        }
        pen += run->width;
    }
    if (t->request.wants_cells) {
        add_cells(t, l);
    }
}

/* `end` is its line feed. */
static void set_paragraph(tw_typesetter *t, int32_t start, int32_t end) {
    line l = {start, end, end, tw_letters(t)[end].level};
    shape_line(t, &l, 0);
    if (l.width > tw_min(t->request.wrap, t->request.cut)) {
        tw_measure_letters(t);
    }
    if (!(l.width > t->request.wrap)) {
        add_line(t, &l);
        return;
    }
    for (; l.start < end && !t->failed; l.start = l.next) {
        wrap_line(t, &l, end);
        add_line(t, &l);
    }
}

void tw_set_lines(tw_typesetter *t) {
    tw_layout *layout = &t->layout;
    t->lines.size = t->glyphs.size = t->cells.size = 0;
    layout->is_backward = true;
    for (int32_t start = 0, end = 0; end < TW_ITEM_COUNT(t->letters, tw_letter) && !t->failed; end++) {
        if (tw_letters(t)[end].code == '\n') {
            layout->is_backward &= start == end || tw_letters(t)[end].level % 2 != 0;
            set_paragraph(t, start, end);
            start = end + 1;
        }
    }
    layout->line_count = TW_ITEM_COUNT(t->lines, tw_text_line);
    layout->size.y = layout->line_height + layout->line_step * (float)(layout->line_count - 1);
    list_line(t, t->length, t->length, &(line){0});
}

/* A pixel font is centred by whole pixels of its own, which keeps every line on one grid. */
static float half_of(const tw_layout *layout, float length) {
    return layout->pixel > 0 ? tw_floor(length / layout->pixel / 2 + 0.001f) * layout->pixel : length / 2;
}

tw_vec2 tw_line_corner(const tw_layout *layout, const tw_text_desc *style, int32_t index) {
    const float width = layout->lines[index].width;
    const float left = style->align == TW_ALIGN_CENTER  ? -half_of(layout, width)
                       : style->align == TW_ALIGN_RIGHT ? -width
                       : layout->is_backward            ? layout->size.x - width
                                                        : 0;
    const float rise = style->valign == TW_VALIGN_MIDDLE   ? half_of(layout, layout->size.y)
                       : style->valign == TW_VALIGN_BOTTOM ? layout->size.y
                                                           : 0;
    return tw_v2(left, layout->line_step * (float)index - rise);
}
