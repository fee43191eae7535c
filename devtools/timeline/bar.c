/* The bar at the foot of the window: the track, and a row of buttons under it. */
#include <inttypes.h>

#include "queries/edits.h"
#include "timeline/state.h"

enum {
    MARGIN = 10,
    PADDING = 12,
    TRACK_HEIGHT = 40,
    BUTTON = 28,
    FOOT = 8,
    GAP = 6,
    MARK_GAP = 80,
    ROOMY = 900,
    NARROW = 780,
    CRAMPED = 470,
    TINY = 340
};

typedef struct Status {
    const char *word;
    tw_color color;
} Status;

/* Lays buttons out from the left, or with a negative direction from the right. */
typedef struct Row {
    tw_timeline *timeline;
    const tw_painter *painter;
    tw_vec2 at; /* The middle of the next one's near edge. */
    float direction;
} Row;

static bool is_live(const tw_timeline *timeline) {
    return !timeline->paused && !tw_timeline_loops(timeline) && timeline->rewinder.run->pass == TW_PASS_LIVE;
}

static Status status_of(const tw_timeline *timeline) {
    if (timeline->export.running) {
        return (Status){"SAVING", TW_ACCENT};
    }
    if (timeline->crashed) {
        return (Status){"CRASHED", TW_BAD};
    }
    if (timeline->seeking && timeline->target > tw_rewinder_indexed(&timeline->rewinder)) {
        return (Status){"SEEKING", TW_ACCENT};
    }
    if (timeline->paused) {
        return (Status){"PAUSED", TW_INK};
    }
    return tw_timeline_loops(timeline) ? (Status){"LOOP", TW_AMBER}
           : is_live(timeline)         ? (Status){"LIVE", TW_GOOD}
                                       : (Status){"REPLAY", TW_ACCENT};
}

/* With the bar hidden, a game that does not answer its keys must still say why. */
static bool needs_reminder(const tw_timeline *timeline) {
    return timeline->paused || tw_timeline_loops(timeline);
}

bool tw_overlay_has_content(const tw_timeline *timeline) {
    return timeline->overlay.shown || needs_reminder(timeline) || timeline->notice.size > 0 ||
           timeline->report.size > 0 || timeline->toasts[0].text[0] != '\0' ||
           tw_inspector_has_pins(timeline->inspector);
}

static void write_time(char *text, size_t size, const tw_timeline *timeline, uint32_t tick, bool exact) {
    uint32_t rate = (uint32_t)tw_app_game(timeline->app)->tick_rate;
    snprintf(text, size, exact ? "%" PRIu32 ":%02" PRIu32 ".%02" PRIu32 : "%" PRIu32 ":%02" PRIu32,
             tick / rate / 60, tick / rate % 60, tick % rate * 100 / rate);
}

/* A zoomed view follows the playhead when that moves out of it. */
static void frame_view(tw_timeline *timeline) {
    tw_overlay *overlay = &timeline->overlay;
    double length = tw_rewinder_length(&timeline->rewinder);
    double place = tw_timeline_place(timeline);
    if (!overlay->zoomed || overlay->view_span >= length) {
        overlay->zoomed = false;
        overlay->view_span = length > 1 ? length : 1;
    } else if (overlay->drag == TW_DRAG_NOTHING && place != overlay->last_place) {
        overlay->view_start = place < overlay->view_start ? place : overlay->view_start;
        overlay->view_start = place > overlay->view_start + overlay->view_span ? place - overlay->view_span
                                                                               : overlay->view_start;
    }
    double latest = length - overlay->view_span;
    overlay->view_start = overlay->view_start < latest ? overlay->view_start : latest;
    overlay->view_start = overlay->view_start > 0 ? overlay->view_start : 0;
    overlay->last_place = tw_timeline_place(timeline);
}

static void paint_ruler(const tw_timeline *timeline, float y) {
    static const uint32_t steps[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36000};
    const tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    uint64_t rate = (uint64_t)tw_app_game(timeline->app)->tick_rate;
    double least = overlay->view_span * tw_px(painter, MARK_GAP) / tw_max(overlay->track.width, 1);
    uint64_t step = rate;
    for (int i = 0; i < TW_COUNT(steps) && (double)step < least; i++) {
        step = steps[i] * rate;
    }
    for (uint64_t tick = ((uint64_t)overlay->view_start + step - 1) / step * step;
         (double)tick <= overlay->view_start + overlay->view_span; tick += step) {
        char time[32];
        write_time(time, sizeof time, timeline, (uint32_t)tick, false);
        float x = tw_track_x(overlay, (double)tick);
        tw_draw_rect(painter->gfx, (tw_rect){x, y - tw_px(painter, 5), 1, tw_px(painter, 12)},
                     TW_RGB(0x4a5470));
        if (x + tw_px(painter, 5) + tw_text_width(painter, time) < overlay->track.x + overlay->track.width) {
            tw_paint_text(painter, tw_v2(x + tw_px(painter, 5), y), TW_ALIGN_LEFT, TW_DIM_INK, "%s", time);
        }
    }
}

static tw_rect stretch_of(const tw_overlay *overlay, uint32_t from, uint32_t to, float y, float half_height) {
    float left = tw_track_x(overlay, from);
    half_height = tw_px(&overlay->painter, half_height);
    return (tw_rect){left, y - half_height, tw_track_x(overlay, to) - left, 2 * half_height};
}

static bool is_in_view(const tw_overlay *overlay, uint32_t tick) {
    return tick >= overlay->view_start - 0.5 && tick <= overlay->view_start + overlay->view_span + 0.5;
}

/* Where values were changed by hand. Those that fall on one pixel share a mark. */
static void paint_edits(const tw_timeline *timeline, float y) {
    const tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float last = -1;
    for (size_t i = 0, count = tw_edit_count(&timeline->rewinder); i < count; i++) {
        uint32_t tick = tw_edit_at(&timeline->rewinder, i).tick;
        float x = tw_track_x(overlay, tick);
        if (x != last && is_in_view(overlay, tick)) {
            float half = tw_px(painter, 4);
            tw_vec2 points[] = {{x - half, y - 1.5f * half}, {x + half, y - 1.5f * half}, {x, y}};
            tw_draw_polygon(painter->gfx, points, 3, TW_AMBER);
            last = x;
        }
    }
}

static void paint_track(const tw_timeline *timeline) {
    const tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float y = overlay->track.y + tw_px(painter, 30);
    uint32_t place = tw_timeline_place(timeline);
    paint_ruler(timeline, overlay->track.y + tw_px(painter, 14));
    if (tw_timeline_loops(timeline)) {
        tw_paint_box(painter, stretch_of(overlay, timeline->loop_start, timeline->loop_end, y, 7), 3,
                     tw_color_fade(TW_AMBER, 0.35f));
    }
    tw_paint_box(painter, stretch_of(overlay, 0, UINT32_MAX, y, 3), 2, TW_WELL);
    tw_paint_box(painter, stretch_of(overlay, 0, tw_rewinder_indexed(&timeline->rewinder), y, 3), 2,
                 TW_RGB(0x4a5470));
    tw_paint_box(painter, stretch_of(overlay, 0, timeline->rewinder.run->tick, y, 3), 2, TW_ACCENT);
    if (tw_timeline_loops(timeline) && timeline->rewinder.run->tick > timeline->loop_start) {
        uint32_t end = timeline->rewinder.run->tick < timeline->loop_end ? timeline->rewinder.run->tick
                                                                         : timeline->loop_end;
        tw_paint_box(painter, stretch_of(overlay, timeline->loop_start, end, y, 3), 0, TW_AMBER);
    }
    if (is_in_view(overlay, place)) {
        tw_vec2 head = {tw_track_x(overlay, place), y};
        tw_draw_circle(painter->gfx, head, tw_px(painter, 9), TW_PANEL);
        tw_draw_circle(painter->gfx, head, tw_px(painter, 7), TW_INK);
    }
    paint_edits(timeline, y - tw_px(painter, 5));
}

static tw_rect take_room(Row *row, float width) {
    float half = tw_px(row->painter, BUTTON / 2.0f);
    tw_rect area = {row->direction > 0 ? row->at.x : row->at.x - width, row->at.y - half, width, 2 * half};
    row->at.x += row->direction * (width + tw_px(row->painter, 4));
    return area;
}

/* Returns its middle. */
static tw_vec2 add_button(Row *row, tw_overlay_command command, float width, tw_color color) {
    tw_overlay *overlay = &row->timeline->overlay;
    tw_rect area = overlay->buttons[command] = take_room(row, width);
    bool hovered = overlay->drag == TW_DRAG_NOTHING && tw_rect_contains(area, overlay->pointer);
    tw_paint_box(row->painter, area, 6, hovered ? tw_color_lerp(color, TW_WHITE, 0.15f) : color);
    return tw_rect_center(area);
}

static void add_word_button(Row *row, tw_overlay_command command, const char *word, bool on, tw_color color) {
    float width = tw_text_width(row->painter, word) + tw_px(row->painter, 16);
    tw_vec2 middle = add_button(row, command, width, on ? color : TW_WELL);
    tw_paint_text(row->painter, middle, TW_ALIGN_CENTER, on ? TW_RGB(0x0c1018) : TW_INK, "%s", word);
}

/* An icon is spelled from left to right in arrowheads and bars. */
static void add_icon_button(Row *row, tw_overlay_command command, const char *icon, bool main) {
    const tw_painter *painter = row->painter;
    tw_vec2 at = add_button(row, command, tw_px(painter, main ? 40 : BUTTON), main ? TW_ACCENT : TW_WELL);
    tw_color ink = main ? TW_RGB(0x0c1018) : TW_INK;
    float half = tw_px(painter, main ? 6 : 5);
    float head = tw_px(painter, main ? 11 : 6);
    float bar = tw_px(painter, main ? 3 : 2);
    for (const char *part = icon; *part != '\0'; part++) {
        at.x -= (*part == '<' || *part == '>' ? head : bar) / 2;
    }
    at.x = tw_round(at.x);
    for (const char *part = icon; *part != '\0'; part++) {
        if (*part == '<' || *part == '>') {
            float base = *part == '<' ? at.x + head : at.x;
            tw_vec2 points[] = {
                {base, at.y - half}, {*part == '<' ? at.x : at.x + head, at.y}, {base, at.y + half}};
            tw_draw_polygon(painter->gfx, points, 3, ink);
        } else if (*part == '|') {
            tw_draw_rect(painter->gfx, (tw_rect){at.x, at.y - half, bar, 2 * half}, ink);
        }
        at.x += *part == '<' || *part == '>' ? head : bar;
    }
}

static void add_more_button(Row *row) {
    const tw_painter *painter = row->painter;
    bool on = row->timeline->overlay.shows_menu;
    tw_vec2 middle = add_button(row, TW_DO_MORE, tw_px(painter, BUTTON), on ? TW_ACCENT : TW_WELL);
    for (int dot = -1; dot <= 1; dot++) {
        tw_draw_circle(painter->gfx, tw_v2(middle.x + (float)dot * tw_px(painter, 6), middle.y),
                       1.6f * painter->scale, on ? TW_RGB(0x0c1018) : TW_INK);
    }
}

static void add_speed(Row *row) {
    int speed = row->timeline->speed;
    add_word_button(row, TW_DO_SLOWER, "-", false, TW_WELL);
    tw_paint_text(row->painter, tw_rect_center(take_room(row, 4 * row->painter->letter)), TW_ALIGN_CENTER,
                  speed != 0 ? TW_AMBER : TW_DIM_INK, speed < 0 ? "1/%d" : "%dx",
                  1 << (speed < 0 ? -speed : speed));
    add_word_button(row, TW_DO_FASTER, "+", false, TW_WELL);
}

/* As much as fits before `right`. */
static void paint_readout(const tw_timeline *timeline, tw_vec2 at, float right) {
    const tw_painter *painter = &timeline->overlay.painter;
    Status status = status_of(timeline);
    char time[32];
    char tick[32];
    write_time(time, sizeof time, timeline, tw_timeline_place(timeline), true);
    snprintf(tick, sizeof tick, "tick %" PRIu32, tw_timeline_place(timeline));
    tw_draw_circle(painter->gfx, tw_v2(at.x + tw_px(painter, 10), at.y), tw_px(painter, 4), status.color);
    at.x += tw_px(painter, 20);
    const Status parts[] = {status, {time, TW_INK}, {tick, TW_DIM_INK}};
    for (int i = 0; i < TW_COUNT(parts) && at.x + tw_text_width(painter, parts[i].word) <= right; i++) {
        float width = tw_paint_text(painter, at, TW_ALIGN_LEFT, parts[i].color, "%s", parts[i].word);
        at.x += tw_max(width, 7 * painter->letter) + painter->letter;
    }
}

/* A narrow window keeps the buttons that matter most. The menu has the rest. */
static void paint_buttons(tw_timeline *timeline, float y) {
    const tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float width = painter->window.x / painter->scale;
    Row left = {timeline, painter, {overlay->bar.x + tw_px(painter, PADDING), y}, 1};
    add_icon_button(&left, TW_DO_START, "|<<", false);
    add_icon_button(&left, TW_DO_BACK, "< |", false);
    add_icon_button(&left, TW_DO_PAUSE, timeline->paused ? ">" : "| |", true);
    add_icon_button(&left, TW_DO_FORWARD, "| >", false);
    add_icon_button(&left, TW_DO_END, ">>|", false);
    if (width >= NARROW) {
        left.at.x += tw_px(painter, 8);
        add_speed(&left);
    }
    Row right = {timeline, painter, {overlay->bar.x + overlay->bar.width - tw_px(painter, PADDING), y}, -1};
    add_more_button(&right);
    if (width >= TINY) {
        add_word_button(&right, TW_DO_INSPECT, "Inspect", tw_inspector_is_open(timeline->inspector),
                        TW_ACCENT);
    }
    if (width >= ROOMY) {
        add_word_button(&right, TW_DO_STATS, "Stats", overlay->shows_stats, TW_ACCENT);
        add_word_button(&right, TW_DO_SHAPES, "Shapes", tw_debug_shown(tw_app_sim(timeline->app)), TW_ACCENT);
        right.at.x -= tw_px(painter, 8);
    }
    if (width >= CRAMPED) {
        add_word_button(&right, TW_DO_TAKE_OVER, "Take over",
                        tw_timeline_place(timeline) < tw_rewinder_length(&timeline->rewinder), TW_GOOD);
        add_word_button(&right, TW_DO_LOOP, "Loop", tw_timeline_loops(timeline), TW_AMBER);
    }
    paint_readout(timeline, left.at, right.at.x);
}

static void choose_hint(tw_timeline *timeline) {
    tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float y = overlay->bar.y - tw_px(painter, 20);
    if (overlay->drag != TW_DRAG_NOTHING) {
        char time[32];
        write_time(time, sizeof time, timeline, tw_timeline_place(timeline), true);
        tw_overlay_hint(overlay, tw_v2(tw_track_x(overlay, tw_timeline_place(timeline)), y), "%s", time);
        return;
    }
    for (int command = 0; command < TW_DO_COUNT && !overlay->shows_menu; command++) {
        if (tw_rect_contains(overlay->buttons[command], overlay->pointer)) {
            tw_overlay_hint(overlay, tw_v2(tw_rect_center(overlay->buttons[command]).x, y), "%s",
                            tw_overlay_commands[command].hint);
        }
    }
}

void tw_paint_bar(tw_timeline *timeline) {
    tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    float margin = tw_px(painter, MARGIN);
    overlay->room = tw_rect_grow((tw_rect){0, 0, painter->window.x, painter->window.y}, -margin);
    overlay->hint[0] = '\0';
    if (!overlay->shown) {
        if (needs_reminder(timeline)) {
            char text[64];
            snprintf(text, sizeof text, "%s  [F1]", status_of(timeline).word);
            tw_paint_label(painter, tw_v2(0, painter->window.y - tw_px(painter, 24)),
                           status_of(timeline).color, text);
        }
        return;
    }
    float height = tw_px(painter, TRACK_HEIGHT + 4 + BUTTON + FOOT);
    float inset = tw_px(painter, PADDING + 4);
    overlay->bar =
        (tw_rect){margin, painter->window.y - margin - height, painter->window.x - 2 * margin, height};
    overlay->track = (tw_rect){margin + inset, overlay->bar.y, overlay->bar.width - 2 * inset,
                               tw_px(painter, TRACK_HEIGHT + 2)};
    overlay->room.height = tw_max(overlay->room.height - height - tw_px(painter, GAP), 0);
    frame_view(timeline);
    tw_paint_panel(painter, overlay->bar);
    paint_track(timeline);
    paint_buttons(timeline, overlay->bar.y + height - tw_px(painter, FOOT + BUTTON / 2.0f));
    choose_hint(timeline);
}
