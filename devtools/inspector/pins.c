/* The lists of watched and plotted fields, and the panel that shows the watched ones. */
#include <string.h>

#include "inspector/model.h"

enum { FEWEST_VALUE_COLUMNS = 10, MOST_VALUE_COLUMNS = 30 };

int tw_count_pins(const tw_pin *pins, int room) {
    int count = 0;
    while (count < room && pins[count].path[0] != '\0') {
        count++;
    }
    return count;
}

int tw_find_pin(const tw_pin *pins, int room, const char *path) {
    int index = tw_count_pins(pins, room) - 1;
    while (index >= 0 && strcmp(pins[index].path, path) != 0) {
        index--;
    }
    return index;
}

tw_color tw_lane_color(int lane) {
    static const tw_color colors[TW_MAX_LANES] = {TW_RGB_INIT(0x56d68a), TW_RGB_INIT(0xff8f6b),
                                                  TW_RGB_INIT(0xc792ff), TW_RGB_INIT(0x6fe0d6)};
    return colors[lane];
}

/* False if it was not there. */
static bool remove_pin(tw_pin *pins, int room, const char *path) {
    int index = tw_find_pin(pins, room, path);
    if (index >= 0) {
        memmove(&pins[index], &pins[index + 1], (size_t)(room - index - 1) * sizeof *pins);
        pins[room - 1] = (tw_pin){0};
    }
    return index >= 0;
}

static bool add_pin(tw_inspector *inspector, tw_pin *pins, int room, const char *path) {
    int count = tw_count_pins(pins, room);
    if (count == room) {
        tw_inspector_say(inspector, TW_AMBER, "There is room for %d. Remove one first.", room);
    } else if (path[0] == '\0' || strlen(path) >= sizeof pins->path) {
        tw_inspector_say(inspector, TW_BAD,
                         path[0] == '\0' ? "Select a field first." : "That path is too long.");
    } else {
        memcpy(pins[count].path, path, strlen(path) + 1);
        return true;
    }
    return false;
}

void tw_toggle_watch(tw_inspector *inspector, const char *path) {
    if (!remove_pin(inspector->watches, TW_MAX_PINS, path)) {
        add_pin(inspector, inspector->watches, TW_MAX_PINS, path);
    }
}

static bool start_plot(tw_inspector *inspector, const char *path, tw_error *error) {
    if (inspector->plots == NULL) {
        inspector->plots = tw_plots_create(&inspector->timeline->rewinder);
    }
    return inspector->plots != NULL ? tw_plots_add(inspector->plots, path, error)
                                    : tw_fail(error, "There is not enough memory for a plot.");
}

void tw_toggle_lane(tw_inspector *inspector, const char *path) {
    tw_error error;
    if (remove_pin(inspector->lanes, TW_MAX_LANES, path)) {
        tw_plots_remove(inspector->plots, path);
    } else if (add_pin(inspector, inspector->lanes, TW_MAX_LANES, path) &&
               !start_plot(inspector, path, &error)) {
        remove_pin(inspector->lanes, TW_MAX_LANES, path);
        tw_inspector_say(inspector, TW_BAD, "%s", error.message);
    }
    /* So that nothing is sampled for nobody. */
    if (inspector->plots != NULL && tw_count_pins(inspector->lanes, TW_MAX_LANES) == 0) {
        tw_plots_destroy(inspector->plots);
        inspector->plots = NULL;
    }
}

void tw_select_next_pin(tw_inspector *inspector) {
    const char *paths[TW_MAX_PINS + TW_MAX_LANES];
    int count = 0;
    int next = 0;
    for (int i = 0; i < TW_COUNT(paths); i++) {
        const char *path =
            i < TW_MAX_PINS ? inspector->watches[i].path : inspector->lanes[i - TW_MAX_PINS].path;
        if (path[0] != '\0' && (i < TW_MAX_PINS || tw_find_pin(inspector->watches, TW_MAX_PINS, path) < 0)) {
            paths[count++] = path;
            next = strcmp(path, tw_selection(inspector)) == 0 ? count : next;
        }
    }
    if (count > 0) {
        tw_inspector_reveal(inspector, paths[next % count]);
    }
}

static void paint_watch(tw_inspector *inspector, tw_pin *pin, tw_rect line, float name_width) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_sim *sim = tw_inspected(inspector);
    tw_node node;
    pin->area = line;
    pin->cross = (tw_rect){line.x + line.width - line.height, line.y, line.height, line.height};
    tw_paint_fitted(painter, (tw_rect){line.x, line.y, name_width, line.height}, TW_ELIDE_START, TW_DIM_INK,
                    pin->path);
    line.x += name_width + painter->letter;
    line.width -= name_width + painter->letter;
    if (tw_inspector_points_at(inspector, pin->area)) {
        line.width -= pin->cross.width;
        tw_paint_cross(painter, tw_rect_center(pin->cross),
                       tw_inspector_points_at(inspector, pin->cross) ? TW_INK : TW_DIM_INK);
    }
    if (!tw_node_find(sim, pin->path, &node, NULL)) {
        tw_paint_fitted(painter, line, TW_ELIDE_END, TW_FAINT_INK, "absent");
        return;
    }
    float glow = tw_changes_glow(&inspector->changes, sim, &(tw_row){tw_row_id(pin->path)}, pin->path, &node);
    tw_paint_change_mark(painter, pin->area.x - tw_px(painter, 7), line, glow);
    tw_paint_fitted(painter, line, TW_ELIDE_END, tw_color_of_node(&node),
                    tw_inspector_print(inspector, sim, &node));
}

/* A value's column only grows, so that the panel does not shake with its digits. */
static int value_columns(tw_inspector *inspector, int count) {
    for (int i = 0; i < count; i++) {
        tw_pin *pin = &inspector->watches[i];
        tw_node node;
        if (tw_node_find(tw_inspected(inspector), pin->path, &node, NULL)) {
            const char *value = tw_inspector_print(inspector, tw_inspected(inspector), &node);
            pin->widest = tw_max_int(pin->widest, tw_count_letters(value));
        }
    }
    int columns = FEWEST_VALUE_COLUMNS;
    for (int i = 0; i < count; i++) {
        columns = tw_max_int(columns, inspector->watches[i].widest);
    }
    return tw_min_int(columns, MOST_VALUE_COLUMNS);
}

/* In the top corner that is furthest from the panel. */
void tw_paint_watches(tw_inspector *inspector) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_rect *room = &inspector->timeline->overlay.room;
    int count = tw_count_pins(inspector->watches, TW_MAX_PINS);
    float padding = tw_px(painter, TW_PADDING + 4);
    float gap = tw_px(painter, TW_GAP);
    float name_width = 0;
    for (int i = 0; i < count; i++) {
        inspector->watches[i].area = inspector->watches[i].cross = (tw_rect){0};
        name_width = tw_max(name_width, tw_text_width(painter, inspector->watches[i].path));
    }
    count = tw_min_int(count, (int)((room->height - 2 * gap) / painter->line));
    if (count <= 0 || room->width < 4 * padding) {
        return;
    }
    float value_width = (float)(value_columns(inspector, count) + 1) * painter->letter;
    float inner = tw_min(name_width + value_width, room->width - 2 * padding);
    name_width = tw_min(name_width, tw_round(tw_max(inner - value_width, inner / 2)));
    tw_rect area = {room->x, room->y, inner + 2 * padding, (float)count * painter->line + 2 * gap};
    if (inspector->is_on_left) {
        area.x += room->width - area.width;
        tw_take_top(room, area.height + gap);
    }
    inspector->layout.watches = area;
    tw_paint_panel(painter, area);
    tw_rect lines = {area.x + padding, area.y + gap, inner, area.height};
    for (int i = 0; i < count; i++) {
        paint_watch(inspector, &inspector->watches[i], tw_take_top(&lines, painter->line), name_width);
    }
}
