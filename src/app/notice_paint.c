#include "app/notice.h"

#include "base/text.h"

/* How many bytes of `text` go on a line, which breaks at a space if it has one. */
static size_t line_length(const char *text, int columns) {
    const char *end = text;
    const char *space = NULL;
    for (int column = 0; *end != '\0' && column < columns; column++) {
        tw_utf8_next(&end);
        space = *end == ' ' ? end : space;
    }
    return (size_t)((*end != '\0' && space != NULL ? space : end) - text);
}

typedef struct Column {
    const tw_painter *painter;
    int letters;
    bool paints; /* Or only measures. */
    tw_vec2 pen; /* The top left of the next line. */
    float widest;
} Column;

static void add_paragraph(Column *column, const char *text, tw_color color) {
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
        text += length + (text[length] == ' ');
    }
}

static void add_paragraphs(Column *column, const tw_notice *notice, tw_color accent) {
    add_paragraph(column, notice->panel->headline, accent);
    column->pen.y += notice->panel->explanation[0] != '\0' ? tw_px(column->painter, 4) : 0;
    add_paragraph(column, notice->panel->explanation, TW_INK);
    add_paragraph(column, notice->cause, TW_DIM_INK);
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

static void paint_panel(const tw_notice *notice, const tw_painter *painter) {
    enum { FEWEST_LETTERS = 12, MOST_LETTERS = 56 };
    const bool warns = notice->subject != TW_LOSS_COUNT;
    const tw_color accent = warns ? TW_AMBER : TW_GOOD;
    const float margin = tw_px(painter, 12);
    const float indent = tw_px(painter, 44);
    const int letters = (int)((painter->window.x - indent - 3 * margin) / painter->letter);
    Column column = {painter, tw_clamp_int(letters, FEWEST_LETTERS, MOST_LETTERS)};
    add_paragraphs(&column, notice, accent);

    tw_rect area = {0, margin, indent + column.widest + margin + tw_px(painter, 4),
                    column.pen.y + 2 * margin};
    area.x = tw_round(tw_max(painter->window.x - area.width, 0) / 2);
    tw_paint_panel(painter, area);
    paint_sign(painter, tw_v2(area.x + tw_px(painter, 23), area.y + margin + tw_round(painter->line / 2)),
               accent, warns);
    column = (Column){painter, column.letters, true, {area.x + indent, area.y + margin}};
    add_paragraphs(&column, notice, accent);
}

static void paint_badge(const char *text, const tw_painter *painter) {
    const float margin = tw_px(painter, 8);
    const float indent = tw_px(painter, 30);
    tw_rect area = {0, margin, indent + tw_text_width(painter, text) + tw_px(painter, 10),
                    tw_px(painter, 28)};
    area.x = painter->window.x - margin - area.width;
    const float middle = tw_round(tw_rect_center(area).y);
    tw_paint_panel(painter, area);
    paint_sign(painter, tw_v2(area.x + tw_px(painter, 15), middle), TW_AMBER, true);
    tw_paint_text(painter, tw_v2(area.x + indent, middle), TW_ALIGN_LEFT, TW_INK, "%s", text);
}

void tw_notice_paint(const tw_notice *notice, const tw_painter *painter) {
    if (notice->panel != NULL) {
        paint_panel(notice, painter);
    } else if (notice->badge != NULL) {
        paint_badge(notice->badge, painter);
    }
}
