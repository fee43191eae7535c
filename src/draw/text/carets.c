/* The calls of caret.h. */
#include <string.h>

#include <tickwell/caret.h>

#include "base/bidi.h"
#include "base/unicode.h"
#include "draw/text/layout.h"

/* It needs tw_text_end, even after NULL. */
static const tw_layout *open_layout(tw_text_job *job, const tw_sim *sim, const tw_text_desc *style,
                                    const char *text) {
    *job = (tw_text_job){sim, NULL, style, text, .is_plain = true, .wants_cells = true};
    return tw_text_begin(job) ? tw_text_layout(job) : NULL;
}

static tw_vec2 corner_of(const tw_layout *layout, const tw_text_desc *style, int32_t line) {
    return tw_vec2_add(style->position, tw_line_corner(layout, style, line));
}

/* Where the caret is before a cell, which may be the one after the line's last. Where two directions meet it
 * stays with the outer one, so that each offset has a place of its own. */
static float caret_before(const tw_layout *layout, const tw_text_line *line, int32_t cell) {
    const bool is_backward = line->level % 2 != 0;
    const float start = is_backward ? line->width : 0;
    const float end = is_backward ? 0 : line->width;
    const bool is_first = cell == line->first_cell;
    const bool is_last = cell == line[1].first_cell;
    const tw_text_cell before =
        is_first ? (tw_text_cell){0, start, start, line->level} : layout->cells[cell - 1];
    const tw_text_cell after = is_last ? (tw_text_cell){0, end, end, line->level} : layout->cells[cell];
    if (before.level <= after.level) {
        return before.level % 2 != 0 ? before.left : before.right;
    }
    return after.level % 2 != 0 ? after.right : after.left;
}

static int32_t offset_before(const tw_layout *layout, const tw_text_line *line, int32_t cell) {
    return cell == line->first_cell     ? line->start
           : cell == line[1].first_cell ? line->end
                                        : layout->cells[cell].offset;
}

tw_rect tw_caret_area(const tw_sim *sim, const tw_text_desc *style, const char *text, int32_t offset) {
    TW_EXPECT_MADE_BY(style, TW_TEXT);
    tw_text_job job;
    const tw_layout *layout = open_layout(&job, sim, style, text);
    tw_rect area = {style->position.x, style->position.y, 0, 0};
    if (layout != NULL) {
        int32_t index = 0;
        while (index + 1 < layout->line_count && layout->lines[index + 1].start <= offset) {
            index++;
        }
        const tw_text_line *line = &layout->lines[index];
        int32_t cell = line->first_cell;
        while (cell < line[1].first_cell && offset_before(layout, line, cell + 1) <= offset) {
            cell++;
        }
        /* A carriage return has no cell, and the caret before it is after the last one. */
        const bool is_at_return = offset >= 0 && offset == line->end - 1 && text[offset] == '\r';
        const tw_vec2 corner = corner_of(layout, style, index);
        area = (tw_rect){corner.x + caret_before(layout, line, is_at_return ? line[1].first_cell : cell),
                         corner.y, 0, layout->line_height};
    }
    tw_text_end(&job);
    return area;
}

int32_t tw_caret_at(const tw_sim *sim, const tw_text_desc *style, const char *text, tw_vec2 point) {
    TW_EXPECT_MADE_BY(style, TW_TEXT);
    tw_text_job job;
    const tw_layout *layout = open_layout(&job, sim, style, text);
    int32_t offset = 0;
    if (layout != NULL) {
        const float below_first = point.y - corner_of(layout, style, 0).y - layout->line_height / 2;
        const float lines = layout->line_step > 0 ? tw_floor(below_first / layout->line_step + 0.5f) : 0;
        const int32_t index = tw_to_int(tw_clamp(lines, 0, (float)(layout->line_count - 1)));
        const tw_text_line *line = &layout->lines[index];
        /* The end of a line that was wrapped is the start of the next. */
        const int32_t last =
            line[1].first_cell - (index + 1 < layout->line_count && line[1].start == line->end);
        const float x = tw_clamp(point.x - corner_of(layout, style, index).x, 0, line->width);
        int32_t nearest = line->first_cell;
        for (int32_t cell = nearest + 1; cell <= last; cell++) {
            const float gain = tw_abs(caret_before(layout, line, nearest) - x) -
                               tw_abs(caret_before(layout, line, cell) - x);
            nearest = gain > 0 ? cell : nearest;
        }
        offset = offset_before(layout, line, nearest);
        offset -= offset > line->start && text[offset] == '\n' && text[offset - 1] == '\r';
    }
    tw_text_end(&job);
    return offset;
}

/* Joins it to the last rectangle if they touch. Returns the new count. */
static int add_area(tw_rect *areas, int count, int capacity, tw_rect area) {
    tw_rect *last = count > 0 ? &areas[count - 1] : NULL;
    const float near = area.height / 100;
    if (last != NULL && last->y == area.y && area.x <= last->x + last->width + near &&
        last->x <= area.x + area.width + near) {
        const float left = tw_min(last->x, area.x);
        *last =
            (tw_rect){left, area.y, tw_max(last->x + last->width, area.x + area.width) - left, area.height};
        return count;
    }
    if (count < capacity && area.width > 0) {
        areas[count++] = area;
    }
    return count;
}

int tw_selection_areas(const tw_sim *sim, const tw_text_desc *style, const char *text, int32_t from,
                       int32_t to, tw_rect *areas, int capacity) {
    TW_EXPECT_MADE_BY(style, TW_TEXT);
    tw_text_job job;
    const tw_layout *layout = open_layout(&job, sim, style, text);
    int count = 0;
    for (int32_t index = 0; layout != NULL && index < layout->line_count; index++) {
        const tw_text_line *line = &layout->lines[index];
        const tw_vec2 corner = corner_of(layout, style, index);
        tw_rect run = {0};
        int in_run = 0;
        for (int32_t i = line->first_cell; i <= line[1].first_cell; i++) {
            const tw_text_cell *cell = i < line[1].first_cell ? &layout->cells[i] : NULL;
            /* A nested run starts at its far end, so it touches the one before only once it is whole. */
            if (in_run > 0 && (cell == NULL || cell->level != cell[-1].level)) {
                count = add_area(areas, count, capacity, run);
                in_run = 0;
            }
            if (cell != NULL && cell->offset >= tw_min_int(from, to) && cell->offset < tw_max_int(from, to)) {
                in_run = add_area(&run, in_run, 1,
                                  (tw_rect){corner.x + cell->left, corner.y, cell->right - cell->left,
                                            layout->line_height});
            }
        }
    }
    tw_text_end(&job);
    return count;
}

/* Goes through a text by graphemes. */
typedef struct walk {
    const char *text;
    int32_t at;
    uint32_t code; /* The first character of the grapheme at `at`, or zero at the end. */
    tw_grapheme_scan scan;
    const char *rest;
} walk;

static void walk_on(walk *w) {
    do {
        w->at = (int32_t)(w->rest - w->text);
        w->code = tw_utf8_next(&w->rest);
    } while (w->code != 0 && !tw_starts_grapheme(&w->scan, w->code, tw_character_of(w->code)));
}

/* Stands at `offset` or some way before: at the start of the line that has the byte before it. */
static walk walk_from(const char *text, int32_t *offset) {
    text = text != NULL ? text : "";
    const char *end = memchr(text, '\0', (size_t)tw_max_int(*offset, 0));
    *offset = end != NULL ? (int32_t)(end - text) : tw_max_int(*offset, 0);
    walk w = {text, .rest = text + tw_max_int(*offset - 1, 0)};
    while (w.rest > text && w.rest[-1] != '\n') {
        w.rest--;
    }
    walk_on(&w);
    return w;
}

int32_t tw_next_character(const char *text, int32_t offset, int step) {
    walk w = walk_from(text, &offset);
    int32_t before = w.at;
    while (w.code != 0 && (w.at < offset || (w.at == offset && step > 0))) {
        before = w.at;
        walk_on(&w);
    }
    return step < 0 ? before : w.at;
}

/* Japanese has no spaces, so each of its scripts counts as a kind of word. Zero is no word. */
static int word_kind(const walk *w, int before) {
    enum { SPACED = 1, HIRAGANA, KATAKANA, IDEOGRAPH };
    const tw_character character = tw_character_of(w->code);
    const char *after = w->rest;
    if ((w->code == '\'' || w->code == 0x2019) && before == SPACED) {
        return tw_character_of(tw_utf8_next(&after)).flags & TW_IS_WORD ? SPACED : 0;
    }
    if (w->code >= 0x3041 && w->code <= 0x30ff && character.flags & TW_IS_WORD) {
        return w->code < 0x30a0 ? HIRAGANA : KATAKANA;
    }
    const bool is_ideograph = character.line == TW_BREAK_ID || character.line == TW_BREAK_NS;
    return !(character.flags & TW_IS_WORD) ? 0 : is_ideograph ? IDEOGRAPH : SPACED;
}

int32_t tw_next_word(const char *text, int32_t offset, int step) {
    int32_t start = 0;
    walk w = walk_from(text, &start);
    for (int before = 0; w.code != 0 && (step > 0 || w.at < offset); walk_on(&w)) {
        const int kind = word_kind(&w, before);
        if (kind != before && before != 0 && w.at > offset) {
            break;
        }
        start = kind != before && kind != 0 ? w.at : start;
        before = kind;
    }
    return step < 0 ? start : w.at;
}

tw_direction tw_direction_of(const char *text) {
    int32_t isolates = 0;
    for (uint32_t code; text != NULL && (code = tw_utf8_next(&text)) != 0;) {
        const int kind = tw_character_of(code).bidi;
        if (tw_bidi_is_strong(kind) && isolates == 0) {
            return kind == TW_BIDI_L ? TW_LEFT_TO_RIGHT : TW_RIGHT_TO_LEFT;
        }
        isolates += tw_bidi_is_isolate(kind) - (kind == TW_BIDI_PDI && isolates > 0);
    }
    return TW_DIRECTION_AUTO;
}
