/* The notice, which stays until it is withdrawn; the report, until it is dismissed; and the toasts, which
 * pass.
 */
#include <string.h>

#include "base/text.h"
#include "timeline/state.h"

enum {
    MARGIN = 10,
    PADDING = 14,
    TITLE_HEIGHT = 36,
    MOST_COLUMNS = 140,
    FEWEST_COLUMNS = 8,
    TAB = 4,
    LINE_BYTES = 4 * MOST_COLUMNS + 8
};

static const uint64_t toast_time = 3000000000U;

/* Takes the next line, as wrapped at `columns`, and says whether the text's own line ended there. */
static bool take_line(const char **text, int columns, char line[LINE_BYTES]) {
    size_t size = 0;
    for (int column = 0; column < columns && **text != '\0' && **text != '\n';) {
        const char *start = *text;
        uint32_t codepoint = tw_utf8_next(text);
        if (codepoint == '\t') {
            do {
                line[size++] = ' ';
            } while (++column % TAB != 0);
        } else if (codepoint == 0x1B && **text == '[') {
            /* A terminal's colours. */
            *text += 1 + strspn(*text + 1, "0123456789;");
            *text += **text != '\0';
        } else if (codepoint >= ' ') {
            memcpy(line + size, start, (size_t)(*text - start));
            size += (size_t)(*text - start);
            column++;
        }
    }
    line[size] = '\0';
    *text += **text == '\r';
    bool ended = **text == '\n' || **text == '\0';
    *text += **text == '\n';
    return ended;
}

static bool line_has(const char *text, const char *word) {
    size_t length = strlen(word);
    for (; *text != '\0' && *text != '\n'; text++) {
        if (strncmp(text, word, length) == 0) {
            return true;
        }
    }
    return false;
}

static tw_color color_of(const char *text) {
    return line_has(text, "error")      ? TW_RGB(0xff9a9a)
           : line_has(text, "warning:") ? TW_AMBER
           : line_has(text, "note:")    ? TW_DIM_INK
                                        : TW_INK;
}

static void paint_lines(const tw_painter *painter, const char *text, tw_vec2 at, int columns, int first,
                        int count, bool is_calm) {
    tw_color color = color_of(text);
    for (int index = 0; index < first + count; index++) {
        char line[LINE_BYTES];
        bool ended = take_line(&text, columns, line);
        if (index >= first) {
            tw_paint_text(painter, at, TW_ALIGN_LEFT, is_calm ? TW_INK : color, "%s", line);
            at.y += painter->line;
        }
        color = ended ? color_of(text) : color;
    }
}

void tw_timeline_report(tw_app *app, const char *title, const char *text) {
    tw_timeline *timeline = app->timeline;
    tw_buffer_clear(&timeline->report);
    timeline->overlay.notice_scroll = timeline->notice.size > 0 ? timeline->overlay.notice_scroll : 0;
    if (title != NULL) {
        tw_buffer_print(&timeline->report, "%s\n%s", title, text != NULL ? text : "");
    }
}

void tw_paint_notice(tw_timeline *timeline) {
    static const char dismissal[] = "  [Esc] closes";
    tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    const bool is_calm = timeline->notice.size == 0;
    const char *text = tw_buffer_text(is_calm ? &timeline->report : &timeline->notice);
    const tw_color accent = is_calm ? TW_ACCENT : TW_BAD;
    overlay->notice = (tw_rect){0};
    if (*text == '\0') {
        return;
    }
    float margin = tw_px(painter, MARGIN);
    float padding = tw_px(painter, PADDING);
    float head = tw_px(painter, TITLE_HEIGHT);
    int columns = (int)tw_clamp((painter->window.x - 2 * (margin + padding)) / painter->letter,
                                FEWEST_COLUMNS, MOST_COLUMNS);
    char title[LINE_BYTES];
    char line[LINE_BYTES];
    for (bool ended = take_line(&text, columns, title); !ended;) {
        ended = take_line(&text, columns, line);
    }
    int lines = 0;
    float width = tw_text_width(painter, title);
    bool tells_key = is_calm && width + tw_text_width(painter, dismissal) <= (float)columns * painter->letter;
    width += tells_key ? tw_text_width(painter, dismissal) : 0;
    for (const char *rest = text; *rest != '\0'; lines++) {
        take_line(&rest, columns, line);
        width = tw_max(width, tw_text_width(painter, line));
    }
    int room = (int)tw_max((painter->window.y * 0.7f - head - padding) / painter->line, 1);
    int shown = tw_min_int(lines, room);
    overlay->notice_scroll = tw_clamp_int(overlay->notice_scroll, 0, lines - shown);

    float body = (float)shown * painter->line;
    tw_rect area = overlay->notice =
        (tw_rect){margin, margin, width + 2 * padding, head + (shown > 0 ? body + margin : 0)};
    tw_paint_panel(painter, area);
    tw_paint_box(painter,
                 (tw_rect){area.x + tw_px(painter, 5), area.y + margin, tw_px(painter, 3), head - 2 * margin},
                 1, accent);
    tw_paint_text(painter, tw_v2(area.x + padding, area.y + head / 2), TW_ALIGN_LEFT, accent, "%s", title);
    if (tells_key) {
        tw_paint_text(painter, tw_v2(area.x + padding + width, area.y + head / 2), TW_ALIGN_RIGHT, TW_DIM_INK,
                      "%s", dismissal);
    }
    paint_lines(painter, text, tw_v2(area.x + padding, area.y + head + painter->line / 2), columns,
                overlay->notice_scroll, shown, is_calm);
    if (shown < lines) {
        float each = body / (float)lines;
        tw_paint_box(painter,
                     (tw_rect){area.x + area.width - tw_px(painter, 8),
                               area.y + head + each * (float)overlay->notice_scroll, tw_px(painter, 4),
                               tw_max(each * (float)shown, margin)},
                     2, TW_DIM_INK);
    }
}

void tw_paint_toasts(tw_timeline *timeline) {
    const tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float y = overlay->room.y + overlay->room.height - tw_px(painter, overlay->shown ? 48 : 14);
    for (tw_toast *toast = timeline->toasts; toast < timeline->toasts + TW_MAX_TOASTS; toast++) {
        /* Its time starts when it is first seen. */
        toast->since = toast->since != 0 ? toast->since : tw_os_now();
        if (tw_os_now() - toast->since > toast_time) {
            toast->text[0] = '\0';
        } else if (toast->text[0] != '\0') {
            const char *rest = toast->text;
            const float columns = painter->window.x / painter->letter - 2 * (float)sizeof "...";
            char line[LINE_BYTES];
            if (!take_line(&rest, (int)tw_clamp(columns, FEWEST_COLUMNS, MOST_COLUMNS), line)) {
                memcpy(line + strlen(line), "...", sizeof "...");
            }
            tw_paint_label(painter, tw_v2(tw_rect_center(overlay->room).x, y),
                           toast == timeline->toasts ? TW_INK : TW_DIM_INK, line);
            y -= tw_px(painter, 32);
        }
    }
}
