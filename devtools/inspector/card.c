/* The card that answers "why": each write, the source around it, and its callers. */
#include <inttypes.h>
#include <string.h>

#include "inspector/model.h"
#include "platform/file.h"

enum {
    LINES_BEFORE = 3,
    LINES_AFTER = 2,
    LARGEST_SOURCE = 16 << 20,
    TAB = 4,
    MOST_COLUMNS = 110,
    FEWEST_COLUMNS = 56,
    HEAD = 30
};

typedef enum Style { GAP = 'g', WRITE = 'w', SOURCE = 's', BLAMED = 'b', CALLER = 'c', NOTE = 'n' } Style;

static void begin_line(tw_card *card, Style style) {
    tw_buffer_print(&card->lines, "%c", (char)style);
}

/* Ends the label, or the text. */
static void end_part(tw_card *card) {
    tw_buffer_append(&card->lines, "", 1);
}

static void add_line(tw_card *card, Style style, const char *label, const char *text) {
    begin_line(card, style);
    tw_buffer_append(&card->lines, label, strlen(label) + 1);
    tw_buffer_append(&card->lines, text, strlen(text) + 1);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static int indent_of(const char *line) {
    int columns = 0;
    for (; *line == ' ' || *line == '\t'; line++) {
        columns += *line == '\t' ? TAB : 1;
    }
    return strchr("\r\n", *line) != NULL ? INT32_MAX : columns;
}

/* The lines around it, without the indent that they share. */
static void add_source(tw_card *card, const char *source, int blamed) {
    int first = tw_max_int(blamed - LINES_BEFORE, 1);
    for (int number = 1; number < first; number++) {
        source = next_line(source);
    }
    int indent = INT32_MAX;
    int last = first - 1;
    for (const char *line = source; *line != '\0' && last < blamed + LINES_AFTER;
         line = next_line(line), last++) {
        indent = tw_min_int(indent, indent_of(line));
    }
    for (int number = first; number <= last && last >= blamed; number++, source = next_line(source)) {
        const char *text = source + strspn(source, " \t");
        int spaces = indent_of(source) == INT32_MAX ? 0 : indent_of(source) - indent;
        begin_line(card, number == blamed ? BLAMED : SOURCE);
        tw_buffer_print(&card->lines, "%*d", snprintf(NULL, 0, "%d", last), number);
        end_part(card);
        tw_buffer_print(&card->lines, "%*s%.*s", spaces, "", (int)strcspn(text, "\r\n"), text);
        end_part(card);
    }
}

/* The game's own, with their source in one column. */
static void add_callers(tw_card *card, const tw_why_write *write) {
    char labels[TW_MAX_WHY_CALLS][128];
    int width = 0;
    for (int pass = 0; pass < 2 && write->blamed >= 0; pass++) {
        for (int i = write->blamed + 1; i < write->call_count; i++) {
            const tw_why_call *call = &write->calls[i];
            if (call->is_games && pass == 0) {
                snprintf(labels[i], sizeof labels[i], call->line > 0 ? "from %s, %s:%d" : "from %s",
                         call->function, tw_file_name_of(call->file), call->line);
                width = tw_max_int(width, (int)strlen(labels[i]));
            } else if (call->is_games) {
                begin_line(card, CALLER);
                tw_buffer_print(&card->lines, "%-*s", width, labels[i]);
                end_part(card);
                tw_buffer_append(&card->lines, call->source, strlen(call->source) + 1);
            }
        }
    }
}

static void add_write(tw_card *card, const tw_why_write *write) {
    begin_line(card, WRITE);
    tw_buffer_print(&card->lines, "%s -> %s", write->before, write->after);
    end_part(card);
    tw_buffer_print(&card->lines, "by %s", write->summary);
    end_part(card);
    const tw_why_call *blamed = write->blamed >= 0 ? &write->calls[write->blamed] : NULL;
    tw_buffer file = {0};
    if (blamed != NULL && blamed->line > 0 && tw_file_read(blamed->file, LARGEST_SOURCE, &file, NULL)) {
        add_source(card, tw_buffer_text(&file), blamed->line);
    }
    tw_buffer_free(&file);
    add_callers(card, write);
}

void tw_card_explain(tw_card *card, const char *path, const tw_why *why) {
    char note[96];
    card->scroll = 0;
    card->lines.failed = false;
    tw_buffer_clear(&card->lines);
    tw_buffer_clear(&card->title);
    if (why->tick > 0) {
        tw_buffer_print(&card->title, "%s, at tick %" PRIu32, path, why->tick);
    } else {
        tw_buffer_print(&card->title, "%s, since the start", path);
    }
    /* The last write is the answer, so it must not be the one that is out of sight. */
    for (int i = why->write_count - 1; i >= 0; i--) {
        add_write(card, &why->writes[i]);
        if (i > 0) {
            add_line(card, GAP, "", "");
            add_line(card, NOTE, "", "Before that:");
        }
    }
    if (why->left_out > 0) {
        snprintf(note, sizeof note, "%" PRIu32 " earlier writes in this tick are left out.", why->left_out);
        add_line(card, NOTE, "", note);
    }
    if (why->write_count == 0 || why->note[0] != '\0') {
        add_line(card, NOTE, "", why->note[0] != '\0' ? why->note : "Nothing has changed it.");
    }
    if (card->lines.failed) {
        tw_buffer_clear(&card->lines);
    }
}

typedef struct Line {
    Style style;
    const char *label, *text;
    int indent; /* Of the text, in columns. */
} Line;

static bool read_line(const tw_card *card, size_t *at, Line *line) {
    if (*at >= card->lines.size) {
        return false;
    }
    const char *start = (const char *)card->lines.bytes + *at;
    *line = (Line){(Style)*start, start + 1, start + strlen(start) + 1};
    line->indent = line->label[0] != '\0' ? tw_count_letters(line->label) + 2 : 0;
    *at += (size_t)(line->text - start) + strlen(line->text) + 1;
    return true;
}

static void paint_line(const tw_painter *painter, const Line *line, tw_rect area, bool is_first, int length) {
    Style style = line->style;
    float rim = tw_px(painter, TW_GAP);
    if (style == SOURCE || style == BLAMED) {
        tw_draw_rect(painter->gfx, (tw_rect){area.x - rim, area.y, area.width + 2 * rim, area.height},
                     style == BLAMED ? TW_RGB(0x45391c) : TW_HOLLOW);
    }
    if (is_first) {
        tw_paint_fitted(painter, area, TW_ELIDE_END,
                        style == WRITE || style == BLAMED ? TW_AMBER
                        : style == CALLER                 ? TW_DIM_INK
                                                          : TW_FAINT_INK,
                        line->label);
    }
    area.x += (float)line->indent * painter->letter;
    area.width -= (float)line->indent * painter->letter;
    if (length < 0) {
        tw_paint_fitted(painter, area, TW_ELIDE_END, TW_DIM_INK, line->text);
    } else {
        tw_paint_text(painter, tw_v2(area.x, tw_rect_center(area).y), TW_ALIGN_LEFT,
                      style == NOTE ? TW_DIM_INK : TW_INK, "%.*s", length, line->text);
    }
}

/* Paints those from `first` that fit in `area`, and returns how many there are. What matters is wrapped, and
 * what is only around it is cut short. */
static int paint_lines(const tw_painter *painter, const tw_card *card, tw_rect area, int first) {
    int columns = tw_columns_in(painter, area.width);
    int count = 0;
    Line line;
    for (size_t at = 0; read_line(card, &at, &line);) {
        bool wraps = line.style != SOURCE && line.style != CALLER;
        bool is_alone = wraps && line.indent > columns / 2;
        line.indent = is_alone ? 2 : line.indent;
        for (bool is_first = true; is_first || (wraps && line.text[0] != '\0'); is_first = false) {
            const char *rest = line.text;
            int length = !wraps ? -1 : is_first && is_alone ? 0 : tw_wrap_line(&rest, columns - line.indent);
            if (count++ >= first && area.height >= painter->line) {
                paint_line(painter, &line, tw_take_top(&area, painter->line), is_first, length);
            }
            line.text = rest;
        }
    }
    return count;
}

/* Beside the panel, or over it in a window that is too narrow for source. */
void tw_paint_card(tw_inspector *inspector) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_overlay *overlay = &inspector->timeline->overlay;
    tw_card *card = &inspector->card;
    if (card->lines.size == 0) {
        return;
    }
    float padding = tw_px(painter, 12);
    float head = tw_px(painter, HEAD);
    int columns = tw_count_letters(tw_buffer_text(&card->title)) + 8;
    Line line;
    for (size_t at = 0; read_line(card, &at, &line);) {
        columns = tw_max_int(columns, line.indent + tw_count_letters(line.text));
    }
    tw_rect room = overlay->room;
    if (tw_columns_in(painter, room.width - 2 * padding) < tw_min_int(columns, FEWEST_COLUMNS)) {
        room.x = overlay->bar.x;
        room.width = overlay->bar.width;
    }
    float width =
        tw_min((float)tw_min_int(columns, MOST_COLUMNS) * painter->letter, room.width - 2 * padding);
    int count = paint_lines(painter, card, (tw_rect){.width = width}, 0);
    int shown = tw_min_int(count, (int)tw_max((room.height - head - padding) / painter->line, 1));
    card->scroll = tw_clamp_int(card->scroll, 0, count - shown);

    float body = (float)shown * painter->line;
    tw_rect area = {room.x, room.y + room.height - head - body - tw_px(painter, TW_PADDING),
                    width + 2 * padding, head + body + tw_px(painter, TW_PADDING)};
    area.x += inspector->is_on_left ? room.width - area.width : 0;
    inspector->layout.card = area;
    tw_paint_panel(painter, area);
    tw_rect title = {area.x + padding, area.y, width - head / 2, head};
    float taken = tw_paint_fitted(painter, title, TW_ELIDE_END, TW_ACCENT, "Why ");
    tw_paint_fitted(painter, (tw_rect){title.x + taken, title.y, title.width - taken, head}, TW_ELIDE_START,
                    TW_INK, tw_buffer_text(&card->title));
    tw_paint_cross_button(inspector, TW_ACT_CLOSE_CARD,
                          (tw_rect){area.x + area.width - head, area.y, head, head});
    tw_rect lines = {area.x + padding, area.y + head, width, body};
    paint_lines(painter, card, lines, card->scroll);
    lines.width += padding - tw_px(painter, 2);
    tw_paint_scroll_bar(painter, lines, card->scroll, shown, count);
}
