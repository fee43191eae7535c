/* Paints the rows that show. */
#include <inttypes.h>
#include <string.h>

#include "inspector/model.h"

enum { GUTTER = 8, TWISTY = 14, INDENT = 12, RIGHT_GUTTER = 10 };

/* A range of a dictionary or a grid goes by its first item, since its positions mean nothing to anyone. */
static void write_range(const tw_sim *sim, const tw_row *row, const tw_node *branch, char *name,
                        size_t size) {
    tw_type_form form = branch->type != NULL ? branch->type->form : TW_FORM_DICTIONARY;
    uint64_t cursor = row->from;
    tw_node first;
    if ((form == TW_FORM_DICTIONARY || form == TW_FORM_GRID) && tw_node_next(sim, branch, &cursor, &first)) {
        snprintf(name, size, "from %s", first.name);
    } else {
        snprintf(name, size, "[%" PRIu64 "..%" PRIu64 "]", row->from, row->to - 1);
    }
}

static const char *name_of(const tw_tree *tree, const tw_row *row) {
    const char *path = tw_row_path(tree, row);
    const char *step = row->is_result ? path : path + tw_path_parent_length(path);
    return step + (*step == '.');
}

static float name_offset(const tw_painter *painter, const tw_row *row) {
    return tw_px(painter, GUTTER + TWISTY) + (float)row->depth * tw_px(painter, INDENT);
}

/* Values start in one column, which gives way to long names. */
static float value_offset(const tw_inspector *inspector, float width, int last) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    float offset = width * 0.42f;
    for (int index = inspector->scroll; index < last; index++) {
        const tw_row *row = tw_tree_row(&inspector->tree, index);
        float name = row->to > 0 ? 0 : tw_text_width(painter, name_of(&inspector->tree, row));
        offset = tw_max(offset, name_offset(painter, row) + name + 2 * painter->letter);
    }
    return tw_round(tw_min(offset, width * 0.68f));
}

static void paint_twisty(const tw_painter *painter, tw_vec2 middle, bool is_open) {
    float wide = tw_px(painter, 4);
    float deep = 2.5f * painter->scale;
    const tw_vec2 closed[] = {
        {middle.x - deep, middle.y - wide}, {middle.x + deep, middle.y}, {middle.x - deep, middle.y + wide}};
    const tw_vec2 open[] = {
        {middle.x - wide, middle.y - deep}, {middle.x + wide, middle.y - deep}, {middle.x, middle.y + deep}};
    tw_draw_polygon(painter->gfx, is_open ? open : closed, 3, TW_DIM_INK);
}

static void underline_words(const tw_inspector *inspector, tw_rect area, const char *name) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    int count = tw_count_letters(name);
    int hidden = tw_max_int(count - tw_columns_in(painter, area.width), 0);
    for (int word = 0; word < inspector->finder.word_count; word++) {
        const char *found = tw_finder_find_word(&inspector->finder, word, name);
        int column = found != NULL ? count - tw_count_letters(found) - hidden : -1;
        if (column >= (hidden > 0)) {
            tw_draw_rect(painter->gfx,
                         (tw_rect){area.x + (float)column * painter->letter,
                                   tw_round(tw_rect_center(area).y) + tw_px(painter, 7),
                                   tw_text_width(painter, inspector->finder.words[word]), tw_px(painter, 1)},
                         TW_ACCENT);
        }
    }
}

/* A dot for each way in which it is pinned. Returns the room that is left. */
static tw_rect paint_pin_marks(const tw_inspector *inspector, const char *path, tw_rect area) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    int lane = tw_find_pin(inspector->lanes, TW_MAX_LANES, path);
    const bool has[] = {lane >= 0, tw_find_pin(inspector->watches, TW_MAX_PINS, path) >= 0};
    for (int i = 0; i < TW_COUNT(has); i++) {
        if (has[i]) {
            area.width -= tw_px(painter, 10);
            tw_draw_circle(painter->gfx,
                           tw_v2(area.x + area.width + tw_px(painter, 6), tw_rect_center(area).y),
                           tw_px(painter, 3), i == 0 ? tw_lane_color(lane) : TW_ACCENT);
        }
    }
    return area;
}

/* With what it was a tick ago, if that was something else and there is room. */
static void paint_value(tw_inspector *inspector, const char *path, const tw_node *node, tw_rect area,
                        float glow) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_sim *before = tw_changes_before(&inspector->changes);
    const char *value =
        node->label != NULL ? node->label : tw_inspector_print(inspector, tw_inspected(inspector), node);
    area = paint_pin_marks(inspector, path, area);
    float width = tw_min(tw_text_width(painter, value), area.width);
    float rim = tw_px(painter, 3);
    if (glow > 0 && !tw_node_is_branch(node)) {
        tw_paint_box(painter,
                     (tw_rect){area.x - rim, area.y + tw_px(painter, 2), width + 2 * rim,
                               area.height - tw_px(painter, 4)},
                     3, tw_color_fade(TW_AMBER, 0.2f * glow));
    }
    tw_paint_fitted(painter, area, TW_ELIDE_END, tw_color_of_node(node), value);
    if (tw_text_width(painter, value) > area.width && tw_inspector_points_at(inspector, area)) {
        tw_overlay_hint(&inspector->timeline->overlay, tw_v2(area.x, area.y + 2 * area.height), "%s", value);
    }
    tw_node old;
    if (glow > 0 && before != NULL && !tw_node_is_branch(node) && tw_node_find(before, path, &old, NULL)) {
        value = tw_inspector_print(inspector, before, &old);
        if (width + tw_text_width(painter, value) + 5 * painter->letter + rim <= area.width) {
            tw_paint_text(painter, tw_v2(area.x + width + painter->letter + rim, tw_rect_center(area).y),
                          TW_ALIGN_LEFT, TW_DIM_INK, "was %s", value);
        }
    }
}

static void paint_row(tw_inspector *inspector, const tw_row *row, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_sim *sim = tw_inspected(inspector);
    const char *path = tw_row_path(&inspector->tree, row);
    const char *name = name_of(&inspector->tree, row);
    float right = line.x + line.width - tw_px(painter, RIGHT_GUTTER);
    tw_rect value = {inspector->layout.value_x, line.y, right - inspector->layout.value_x, line.height};
    tw_rect label = {tw_min(line.x + name_offset(painter, row), value.x - 4 * painter->letter), line.y, 0,
                     line.height};
    label.width = (row->to > 0 ? right : value.x - painter->letter) - label.x;
    bool is_selected = row->id == inspector->tree.selected;
    if (is_selected || tw_inspector_points_at(inspector, line)) {
        tw_paint_box(painter, line, 4,
                     !is_selected          ? TW_RGB(0x1c212d)
                     : inspector->has_keys ? TW_CHOSEN
                                           : TW_WELL);
    }
    for (int depth = 0; depth < row->depth; depth++) {
        float x = line.x + tw_px(painter, GUTTER + TWISTY / 2.0f - 1) + (float)depth * tw_px(painter, INDENT);
        if (x < label.x - tw_px(painter, TWISTY) && !is_selected) {
            tw_draw_rect(painter->gfx, (tw_rect){x, line.y, tw_px(painter, 1), line.height}, TW_RULE);
        }
    }
    tw_node node;
    char range[2 * TW_MAX_NODE_NAME];
    if (!tw_node_find(sim, path, &node, NULL)) {
        tw_paint_fitted(painter, label, TW_ELIDE_START, TW_FAINT_INK, name);
        return;
    }
    if (row->to > 0) {
        write_range(sim, row, &node, range, sizeof range);
        name = range;
    }
    bool is_branch = tw_node_is_branch(&node);
    if (is_branch) {
        paint_twisty(painter, tw_v2(label.x - tw_px(painter, TWISTY / 2.0f + 1), tw_rect_center(line).y),
                     row->is_open);
    }
    tw_paint_fitted(painter, label, row->is_result ? TW_ELIDE_START : TW_ELIDE_END,
                    row->to > 0 || name[0] == '@' ? TW_DIM_INK : TW_INK, name);
    if (row->is_result) {
        underline_words(inspector, label, name);
    }
    /* The rows under an open branch show what changed in it. */
    float glow = is_branch && row->is_open ? 0 : tw_changes_glow(&inspector->changes, sim, row, path, &node);
    tw_paint_change_mark(painter, line.x + tw_px(painter, 2), line, glow);
    if (row->to == 0) {
        paint_value(inspector, path, &node, value, glow);
    }
}

static void scroll_rows(tw_inspector *inspector) {
    int cursor = inspector->tree.cursor;
    int shown = inspector->rows_shown;
    if (inspector->follows_cursor || inspector->typing == TW_TYPING_VALUE) {
        int spare = tw_min_int(2, (shown - 1) / 2);
        /* A row that is clicked stays under the pointer. */
        spare = tw_rect_contains(inspector->layout.rows, inspector->timeline->overlay.pointer) ? 0 : spare;
        inspector->scroll = tw_clamp_int(inspector->scroll, cursor + spare + 1 - shown, cursor - spare);
    }
    inspector->follows_cursor = false;
    inspector->scroll =
        tw_clamp_int(inspector->scroll, 0, tw_max_int(tw_tree_count(&inspector->tree) - shown, 0));
}

void tw_paint_rows(tw_inspector *inspector, tw_rect area) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_inspector_layout *layout = &inspector->layout;
    int count = tw_tree_count(&inspector->tree);
    layout->row_height = painter->line + (painter->window.y >= tw_px(painter, 480) ? tw_px(painter, 2) : 0);
    inspector->rows_shown = (int)(area.height / layout->row_height);
    if (inspector->rows_shown <= 0) {
        return;
    }
    area.height = (float)inspector->rows_shown * layout->row_height;
    layout->rows = area;
    scroll_rows(inspector);
    int last = tw_min_int(count, inspector->scroll + inspector->rows_shown);
    layout->value_x = area.x + value_offset(inspector, area.width, last);
    for (int index = inspector->scroll; index < last; index++) {
        paint_row(inspector, tw_tree_row(&inspector->tree, index), tw_take_top(&area, layout->row_height));
    }
    tw_paint_scroll_bar(painter, layout->rows, inspector->scroll, inspector->rows_shown, count);
}
