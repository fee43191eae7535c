/* The plots. Each has a lane above the bar, which shares the track's ticks and is dragged and zoomed as it
 * is.
 */
#include <math.h>

#include "base/doubles.h"
#include "inspector/model.h"

enum { TALLEST_LANE = 56, SHORTEST_LANE = 20 };

typedef struct Lane {
    tw_inspector *inspector;
    const char *path;
    tw_rect area; /* Of the curve. */
    tw_plot_span range;
    tw_color color;
} Lane;

static uint32_t tick_at(const tw_timeline *timeline, float x) {
    double tick = tw_track_tick(&timeline->overlay, x) + 0.5;
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    return tick < 0 ? 0 : tick > length ? length : (uint32_t)tick;
}

static float height_of(const Lane *lane, double value) {
    double part = (value - lane->range.least) / (lane->range.greatest - lane->range.least);
    float clamped = tw_is_finite(part) ? tw_clamp((float)part, 0, 1) : 0.5f;
    return tw_round(lane->area.y + (1 - clamped) * lane->area.height);
}

/* A column at a time, each reaching the one before, so that a step is a line and a spike is never lost. */
static void paint_curve(const Lane *lane) {
    const tw_timeline *timeline = lane->inspector->timeline;
    const tw_painter *painter = &timeline->overlay.painter;
    const float pen = tw_px(painter, 1);
    const float ground = lane->area.y + lane->area.height + pen;
    tw_plot_span last = {0};
    for (int column = 0; (float)column * pen < lane->area.width; column++) {
        float x = lane->area.x + (float)column * pen;
        tw_plot_span span = tw_plots_read(lane->inspector->plots, lane->path, tick_at(timeline, x),
                                          tick_at(timeline, x + pen));
        if (span.has_values) {
            float top = height_of(lane, last.has_values ? fmax(span.greatest, last.least) : span.greatest);
            float bottom =
                height_of(lane, last.has_values ? fmin(span.least, last.greatest) : span.least) + pen;
            tw_draw_rect(painter->gfx, (tw_rect){x, bottom, pen, ground - bottom},
                         tw_color_lerp(TW_PANEL, lane->color, 0.14f));
            tw_draw_rect(painter->gfx, (tw_rect){x, top, pen, bottom - top}, lane->color);
        }
        last = span;
    }
}

/* An enum's or a bool's by name. */
static void write_number(const Lane *lane, double value, char *text, size_t size) {
    tw_node node;
    const char *name = NULL;
    bool is_whole = value == floor(value) && fabs(value) < 1e15;
    if (is_whole && tw_node_find(tw_inspected(lane->inspector), lane->path, &node, NULL) &&
        node.type != NULL) {
        const tw_type *names = tw_enum_of_node(&node);
        name = names != NULL ? tw_type_constant_name(names, (int64_t)value) : NULL;
        name = node.type->kind == TW_TYPE_BOOL ? value != 0 ? "true" : "false" : name;
    }
    if (name != NULL) {
        snprintf(text, size, "%s", name);
    } else {
        snprintf(text, size, is_whole ? "%.0f" : "%.5g", value);
    }
}

static void write_span(const Lane *lane, tw_plot_span span, char *text, size_t size) {
    char least[64];
    char greatest[64];
    write_number(lane, span.least, least, sizeof least);
    write_number(lane, span.greatest, greatest, sizeof greatest);
    if (!span.has_values) {
        snprintf(text, size, "no value");
    } else if (span.least == span.greatest) {
        snprintf(text, size, "%s", least);
    } else {
        snprintf(text, size, "%s to %s", least, greatest);
    }
}

/* Its path and its range, over the start of the curve. */
static void paint_legend(const Lane *lane, tw_pin *pin, tw_rect row) {
    const tw_painter *painter = tw_inspector_painter(lane->inspector);
    char range[144];
    write_span(lane, lane->range, range, sizeof range);
    float name_width = tw_min(tw_text_width(painter, pin->path), tw_round(row.width / 3));
    float gap = painter->letter;
    tw_rect line = {row.x, tw_round(tw_rect_center(row).y - painter->line / 2),
                    name_width + tw_text_width(painter, range) + 2 * gap + painter->line, painter->line};
    pin->area = line;
    pin->cross = (tw_rect){line.x + line.width - line.height, line.y, line.height, line.height};
    tw_paint_box(painter, line, 4, tw_color_fade(TW_HOLLOW, 0.8f));
    line.x += tw_round(gap / 2);
    line.width = name_width;
    line.x += tw_paint_fitted(painter, line, TW_ELIDE_START, lane->color, pin->path) + gap;
    tw_paint_text(painter, tw_v2(line.x, tw_rect_center(line).y), TW_ALIGN_LEFT, TW_DIM_INK, "%s", range);
    tw_paint_cross(painter, tw_rect_center(pin->cross),
                   tw_inspector_points_at(lane->inspector, pin->cross) ? TW_INK : TW_FAINT_INK);
}

static void show_pointed_value(const Lane *lane) {
    tw_timeline *timeline = lane->inspector->timeline;
    const tw_painter *painter = &timeline->overlay.painter;
    uint32_t tick = tick_at(timeline, timeline->overlay.pointer.x);
    tw_plot_span span = tw_plots_read(lane->inspector->plots, lane->path, tick, tick);
    float x = tw_track_x(&timeline->overlay, tick);
    char value[144];
    write_span(lane, span, value, sizeof value);
    if (span.has_values) {
        tw_draw_circle(painter->gfx, tw_v2(x, height_of(lane, span.greatest)), tw_px(painter, 3), TW_INK);
    }
    tw_overlay_hint(&timeline->overlay, tw_v2(x, lane->area.y - tw_px(painter, 22)), "%s  at tick %u", value,
                    (unsigned)tick);
}

void tw_paint_lanes(tw_inspector *inspector) {
    tw_timeline *timeline = inspector->timeline;
    tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    int count = tw_count_pins(inspector->lanes, TW_MAX_LANES);
    if (count == 0) {
        return;
    }
    float gap = tw_px(painter, TW_GAP);
    float height = tw_round(tw_clamp(painter->window.y * (0.04f + 0.05f / (float)count),
                                     tw_px(painter, SHORTEST_LANE), tw_px(painter, TALLEST_LANE)));
    tw_rect area = overlay->lanes = tw_take_bottom(&overlay->room, height * (float)count + gap);
    tw_take_bottom(&overlay->room, gap);
    tw_paint_panel(painter, area);
    uint32_t place = tw_timeline_place(timeline);
    bool shows_place =
        place + 0.5 >= overlay->view_start && place - 0.5 <= overlay->view_start + overlay->view_span;
    for (int i = 0; i < count; i++) {
        tw_pin *pin = &inspector->lanes[i];
        tw_rect row = {overlay->track.x, area.y + gap / 2 + (float)i * height, overlay->track.width, height};
        Lane lane = {inspector,
                     pin->path,
                     {row.x, row.y + gap / 2, row.width, height - gap - 1},
                     tw_plots_read(inspector->plots, pin->path, tick_at(timeline, row.x),
                                   tick_at(timeline, row.x + row.width)),
                     tw_lane_color(i)};
        paint_curve(&lane);
        if (shows_place) {
            tw_draw_rect(painter->gfx,
                         (tw_rect){tw_track_x(overlay, place), tw_round(row.y), tw_px(painter, 1), height},
                         TW_INK);
        }
        paint_legend(&lane, pin, row);
        if (tw_inspector_points_at(inspector, row) && !tw_inspector_points_at(inspector, pin->area)) {
            show_pointed_value(&lane);
        }
    }
}
