/* A notice is in the painter's own lettering while that has its letters, and otherwise in the game's font. If
 * that lacks them too it is in English, which tells a player more than boxes would. */
#include "app/notice.h"

#include "base/text.h"
#include "draw/context.h"
#include "language/catalog.h"

enum { FONT_LINE = 22 };

typedef struct Column {
    const tw_painter *painter;
    const tw_sim *sim; /* NULL for English. */
    const char *language;
    const tw_catalog_calls *font; /* NULL for the lettering. */
    bool is_mirrored;
    int letters;
    bool paints; /* Or only measures. */
    tw_vec2 pen; /* The top of the next line, at the side where lines start. */
    float widest;
} Column;

static bool is_ascii(const char *text) {
    while (*text != '\0' && (uint8_t)*text < 0x80) {
        text++;
    }
    return *text == '\0';
}

static Column choose_letters(const tw_painter *painter, const tw_gfx *game, const char *first,
                             const char *second) {
    const tw_sim *sim = game->sim;
    const tw_catalog_calls *calls = tw_tables_of(sim).calls;
    if (calls == NULL) {
        return (Column){painter};
    }
    const char *language = tw_language(game);
    const char *both = TW_PHRASE(sim, "{a}\n{b}", TW_PHRASE_ARG("a", first), TW_PHRASE_ARG("b", second));
    if (is_ascii(tw_translate(sim, language, first)) && is_ascii(tw_translate(sim, language, second))) {
        return (Column){painter, sim, language};
    }
    if (!calls->can_draw(sim, language, both)) {
        return (Column){painter};
    }
    painter->gfx->sim = sim;
    painter->gfx->list.source = game->list.source;
    return (Column){painter, sim, language, calls, tw_language_direction(language) == TW_RIGHT_TO_LEFT};
}

/* How many bytes of `text` go on a line, which breaks at a space if it has one. */
static size_t line_length(const char *text, int columns) {
    const char *end = text;
    const char *space = NULL;
    for (int column = 0; *end != '\0' && *end != '\n' && column < columns; column++) {
        tw_utf8_next(&end);
        space = *end == ' ' ? end : space;
    }
    return (size_t)((*end != '\0' && *end != '\n' && space != NULL ? space : end) - text);
}

static void add_lettering(Column *column, const char *text, tw_color color) {
    const tw_painter *painter = column->painter;
    while (*text != '\0') {
        char line[2 * TW_MAX_LOSS_CAUSE];
        const size_t length = line_length(text, column->letters);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (column->paints) {
            tw_paint_text(painter, tw_v2(column->pen.x, column->pen.y + painter->line / 2), TW_ALIGN_LEFT,
                          color, "%s", line);
        }
        column->widest = tw_max(column->widest, tw_text_width(painter, line));
        column->pen.y += painter->line;
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
}

static void add_phrase(Column *column, const char *phrase, tw_color color) {
    const tw_painter *painter = column->painter;
    if (column->font == NULL || phrase[0] == '\0') {
        add_lettering(column,
                      column->sim != NULL ? tw_translate(column->sim, column->language, phrase) : phrase,
                      color);
        return;
    }
    /* A whole multiple keeps the built-in font crisp. */
    const float size = tw_sim_view_of(column->sim)->font != NULL
                           ? tw_px(painter, FONT_LINE)
                           : TW_FONT_SIZE * tw_round(2 * painter->scale);
    const tw_text_desc style = TW_TEXT(.position = column->pen, .size = size, .color = color,
                                       .align = column->is_mirrored ? TW_ALIGN_RIGHT : TW_ALIGN_LEFT,
                                       .wrap = (float)column->letters * painter->letter);
    const tw_vec2 covered = column->paints
                                ? column->font->draw(painter->gfx, &style, phrase)
                                : column->font->measure(column->sim, column->language, &style, phrase);
    column->widest = tw_max(column->widest, tw_ceil(covered.x));
    column->pen.y += tw_ceil(covered.y);
}

static void add_paragraphs(Column *column, const tw_notice *notice, tw_color accent) {
    add_phrase(column, notice->panel->headline, accent);
    column->pen.y += notice->panel->explanation[0] != '\0' ? tw_px(column->painter, 4) : 0;
    add_phrase(column, notice->panel->explanation, TW_INK);
    if (column->font != NULL) {
        add_phrase(column, tw_verbatim(column->sim, "%s", notice->cause), TW_DIM_INK);
    } else {
        add_lettering(column, notice->cause, TW_DIM_INK);
    }
}

/* A disc, with an exclamation mark if it warns. */
static void paint_sign(const tw_painter *painter, tw_vec2 middle, tw_color color, bool warns) {
    const float unit = tw_px(painter, 1);
    tw_draw_circle(painter->gfx, middle, 9 * unit, color);
    if (warns) {
        tw_paint_box(painter, (tw_rect){middle.x - unit, middle.y - 5 * unit, 2 * unit, 6 * unit}, 0,
                     TW_PANEL);
        tw_paint_box(painter, (tw_rect){middle.x - unit, middle.y + 3 * unit, 2 * unit, 2 * unit}, 0,
                     TW_PANEL);
    } else {
        const tw_vec2 foot = {middle.x - unit, middle.y + 3 * unit};
        tw_draw_line(painter->gfx, tw_v2(foot.x - 3 * unit, foot.y - 3 * unit), foot, 2 * unit, TW_PANEL);
        tw_draw_line(painter->gfx, foot, tw_v2(foot.x + 5 * unit, foot.y - 6 * unit), 2 * unit, TW_PANEL);
    }
}

/* That far in from the side where lines start. */
static float inset(const Column *column, tw_rect area, float distance) {
    return column->is_mirrored ? area.x + area.width - distance : area.x + distance;
}

static void paint_panel(const tw_notice *notice, Column column, tw_edges unsafe) {
    enum { FEWEST_LETTERS = 12, MOST_LETTERS = 56 };
    const tw_painter *painter = column.painter;
    const bool warns = notice->subject != TW_LOSS_COUNT;
    const tw_color accent = warns ? TW_AMBER : TW_GOOD;
    const float margin = tw_px(painter, 12);
    const float indent = tw_px(painter, 44);
    const int letters =
        (int)((painter->window.x - 2 * tw_max(unsafe.left, unsafe.right) - indent - 3 * margin) /
              painter->letter);
    column.letters = tw_clamp_int(letters, FEWEST_LETTERS, MOST_LETTERS);
    add_paragraphs(&column, notice, accent);

    tw_rect area = {0, unsafe.top + margin, indent + column.widest + margin + tw_px(painter, 4),
                    column.pen.y + 2 * margin};
    area.x = tw_round(tw_max(painter->window.x - area.width, 0) / 2);
    tw_paint_panel(painter, area);
    const float first_line = column.font != NULL ? tw_px(painter, FONT_LINE) : painter->line;
    paint_sign(painter,
               tw_v2(inset(&column, area, tw_px(painter, 23)), area.y + margin + tw_round(first_line / 2)),
               accent, warns);
    column.paints = true;
    column.pen = tw_v2(inset(&column, area, indent), area.y + margin);
    add_paragraphs(&column, notice, accent);
}

static void paint_badge(const char *phrase, Column column, tw_edges unsafe) {
    enum { MOST_LETTERS = 56 };
    const tw_painter *painter = column.painter;
    const float margin = tw_px(painter, 8);
    const float indent = tw_px(painter, 30);
    column.letters = MOST_LETTERS;
    add_phrase(&column, phrase, TW_INK);
    tw_rect area = {0, unsafe.top + margin, indent + column.widest + tw_px(painter, 10),
                    tw_max(tw_px(painter, 28), column.pen.y)};
    area.x = painter->window.x - unsafe.right - margin - area.width;
    const float middle = tw_round(tw_rect_center(area).y);
    tw_paint_panel(painter, area);
    paint_sign(painter, tw_v2(inset(&column, area, tw_px(painter, 15)), middle), TW_AMBER, true);
    column.paints = true;
    column.pen = tw_v2(inset(&column, area, indent), middle - column.pen.y / 2);
    add_phrase(&column, phrase, TW_INK);
}

void tw_notice_paint(const tw_notice *notice, const tw_painter *painter, const tw_gfx *game) {
    const tw_edges unsafe = game->list.window.unsafe;
    if (notice->panel != NULL) {
        paint_panel(notice,
                    choose_letters(painter, game, notice->panel->headline, notice->panel->explanation),
                    unsafe);
    } else if (notice->badge != NULL) {
        paint_badge(notice->badge, choose_letters(painter, game, notice->badge, ""), unsafe);
    }
}
