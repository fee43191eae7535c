/* Paints the panel around the rows: the search box above them, and under them the selection, what is being
 * looked for, and the buttons. */
#include <ctype.h>
#include <inttypes.h>

#include "inspector/model.h"

enum { NARROWEST = 308, WIDEST_UNASKED = 420, ROOM_FOR_HINTS = 320 };

bool tw_place_button(tw_inspector *inspector, tw_inspector_action action, tw_rect area) {
    const char *hint = tw_inspector_actions[action].hint;
    float away = tw_px(tw_inspector_painter(inspector), 18);
    bool is_pointed = tw_inspector_points_at(inspector, area);
    inspector->layout.buttons[action] = area;
    if (is_pointed && hint != NULL) {
        float y = area.y < 3 * away ? area.y + area.height + away : area.y - away;
        tw_overlay_hint(&inspector->timeline->overlay, tw_v2(tw_rect_center(area).x, y), "%s", hint);
    }
    return is_pointed;
}

void tw_paint_cross_button(tw_inspector *inspector, tw_inspector_action action, tw_rect area) {
    tw_paint_cross(tw_inspector_painter(inspector), tw_rect_center(area),
                   tw_place_button(inspector, action, area) ? TW_INK : TW_DIM_INK);
}

static tw_rect take_square(tw_rect *area) {
    area->width -= area->height;
    return (tw_rect){area->x + area->width, area->y, area->height, area->height};
}

/* A window, with the panel on the side that it would go to. */
static void paint_side_button(tw_inspector *inspector, tw_rect area) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_color ink = tw_place_button(inspector, TW_ACT_SIDE, area) ? TW_INK : TW_DIM_INK;
    tw_rect window = {area.x + tw_px(painter, 6), area.y + tw_px(painter, 7), tw_px(painter, 14),
                      tw_px(painter, 10)};
    tw_draw_rect(painter->gfx, window, ink);
    window = tw_rect_grow(window, -tw_px(painter, 1));
    window.width -= tw_px(painter, 4);
    window.x += inspector->is_on_left ? 0 : tw_px(painter, 4);
    tw_draw_rect(painter->gfx, window, TW_PANEL);
}

static void paint_lens(const tw_painter *painter, tw_vec2 middle) {
    float scale = painter->scale;
    tw_draw_shape(painter->gfx,
                  &TW_SHAPE(middle, .radius = 4.5f * scale, .outline = 1.3f * scale, .color = TW_DIM_INK));
    tw_draw_line(painter->gfx, tw_v2(middle.x + 3 * scale, middle.y + 3 * scale),
                 tw_v2(middle.x + 6.5f * scale, middle.y + 6.5f * scale), 1.5f * scale, TW_DIM_INK);
}

static void paint_head(tw_inspector *inspector, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_finder *finder = &inspector->finder;
    float indent = tw_px(painter, 24);
    float middle = tw_rect_center(line).y;
    tw_paint_cross_button(inspector, TW_ACT_CLOSE, take_square(&line));
    paint_side_button(inspector, take_square(&line));
    tw_place_button(inspector, TW_ACT_SEARCH, line);
    tw_paint_text_box(painter, line, indent, &inspector->search_box,
                      inspector->typing == TW_TYPING_SEARCH ? TW_ACCENT : (tw_color){0});
    paint_lens(painter, tw_v2(line.x + tw_px(painter, 11), middle - tw_px(painter, 1)));
    if (!tw_inspector_is_filtered(inspector)) {
        tw_paint_text(painter, tw_v2(line.x + indent + tw_px(painter, 2), middle), TW_ALIGN_LEFT,
                      TW_FAINT_INK, "%s",
                      inspector->typing == TW_TYPING_SEARCH ? "Words, or a path" : "Search the state  [/]");
        return;
    }
    char count[32];
    bool has_more =
        finder->count >= TW_MAX_RESULTS || (tw_finder_is_running(finder) && !finder->is_refreshing);
    snprintf(count, sizeof count, "%d%s", finder->count, has_more ? "+" : "");
    float spare = line.width - line.height - indent - tw_text_width(painter, inspector->search_box.text);
    tw_rect cross = take_square(&line);
    if (spare >= 0) {
        tw_paint_cross_button(inspector, TW_ACT_CLEAR_SEARCH, cross);
    }
    if (spare >= tw_text_width(painter, count) + painter->letter) {
        tw_paint_text(painter, tw_v2(cross.x, middle), TW_ALIGN_RIGHT, TW_DIM_INK, "%s", count);
    }
}

static const char *key_hints(const tw_inspector *inspector) {
    tw_node node;
    if (!inspector->has_keys) {
        return "The game has the keys. F2 takes them";
    }
    switch (inspector->typing) {
    case TW_TYPING_SEARCH:
        return "Up, Down choose  Enter done  Esc tree";
    case TW_TYPING_VALUE:
        return "Enter sets it  Esc leaves it";
    case TW_TYPING_CONDITION:
        return "Enter next  Shift+Enter back";
    default:
        break;
    }
    if (!tw_inspector_selected_node(inspector, &node) || !tw_node_is_editable(&node)) {
        return "Arrows move and open  Esc back";
    }
    return node.type->kind == TW_TYPE_BOOL ? "Enter flips it  Esc back"
           : tw_enum_of_node(&node) != NULL || node.type->kind == TW_TYPE_ARRAY
               ? "Enter changes it  Esc back"
               : "Enter types  Shift+Left, Right nudge";
}

static bool is_on(const tw_inspector *inspector, tw_inspector_action action) {
    return (action == TW_ACT_WATCH &&
            tw_find_pin(inspector->watches, TW_MAX_PINS, tw_selection(inspector)) >= 0) ||
           (action == TW_ACT_CHART &&
            tw_find_pin(inspector->lanes, TW_MAX_LANES, tw_selection(inspector)) >= 0) ||
           (action == TW_ACT_WHEN && inspector->condition_box.text[0] != '\0') ||
           (action == TW_ACT_WHY && inspector->card.lines.size > 0);
}

/* They share the line, and each has its key's letter underlined. */
static void paint_buttons(tw_inspector *inspector, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    float gap = tw_px(painter, 4);
    float spare = line.width + gap;
    for (int action = TW_ACT_WATCH; action <= TW_ACT_WHY; action++) {
        spare -= tw_text_width(painter, tw_inspector_actions[action].label) + gap;
    }
    for (tw_inspector_action action = TW_ACT_WATCH; action <= TW_ACT_WHY; action++) {
        const tw_action_row *row = &tw_inspector_actions[action];
        float share = tw_floor(spare / (float)(TW_ACT_WHY + 1 - action));
        spare -= share;
        line.width = tw_text_width(painter, row->label) + share;
        bool on = is_on(inspector, action);
        tw_color color = on ? TW_ACCENT : TW_WELL;
        tw_paint_box(painter, line, 5,
                     tw_place_button(inspector, action, line) ? tw_color_lerp(color, TW_WHITE, 0.15f)
                                                              : color);
        tw_vec2 at = {line.x + tw_round(share / 2), tw_round(tw_rect_center(line).y)};
        tw_paint_text(painter, at, TW_ALIGN_LEFT, on ? TW_HOLLOW : TW_INK, "%s", row->label);
        for (const char *letter = row->label; tolower(*letter) != 'a' + (int)row->key - TW_KEY_A; letter++) {
            at.x += painter->letter;
        }
        tw_draw_rect(
            painter->gfx,
            (tw_rect){at.x, at.y + tw_px(painter, 8), painter->letter - tw_px(painter, 1), tw_px(painter, 1)},
            on                    ? TW_HOLLOW
            : inspector->has_keys ? TW_ACCENT
                                  : TW_FAINT_INK);
        line.x += line.width + gap;
    }
}

static void paint_progress(tw_inspector *inspector, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_question *question = &inspector->question;
    char text[64];
    if (question->stage == TW_ASKING_WHY) {
        snprintf(text, sizeof text, "Running tick %" PRIu32 " again", question->status.tick);
    } else {
        snprintf(text, sizeof text, "Looking %s  [Esc] stops", question->is_backwards ? "back" : "ahead");
        tw_paint_cross_button(inspector, TW_ACT_CANCEL, take_square(&line));
    }
    tw_paint_box(painter, line, 4, TW_HOLLOW);
    tw_rect done = line;
    done.width = tw_round(line.width *
                          (question->stage == TW_ASKING_WHY ? 1 : tw_clamp(question->status.progress, 0, 1)));
    tw_paint_box(painter, done, 4, TW_CHOSEN);
    tw_paint_fitted(painter, tw_rect_grow(line, -tw_px(painter, TW_GAP)), TW_ELIDE_END, TW_INK, text);
}

static void paint_condition(tw_inspector *inspector, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const tw_query_error *error = &inspector->condition_error;
    bool is_wrong = error->error.message[0] != '\0';
    float indent = 5 * painter->letter + tw_px(painter, TW_GAP);
    tw_paint_cross_button(inspector, TW_ACT_CLEAR_CONDITION, take_square(&line));
    tw_place_button(inspector, TW_ACT_EDIT_CONDITION, line);
    float left = tw_paint_text_box(painter, line, indent, &inspector->condition_box,
                                   inspector->typing != TW_TYPING_CONDITION ? (tw_color){0}
                                   : is_wrong                               ? TW_BAD
                                                                            : TW_ACCENT);
    tw_paint_text(painter, tw_v2(line.x + tw_px(painter, TW_GAP), tw_rect_center(line).y), TW_ALIGN_LEFT,
                  TW_ACCENT, "when");
    float from = tw_max(left + (float)error->at * painter->letter, line.x + indent);
    float to = tw_min(left + (float)(error->at + tw_max_int(error->length, 1)) * painter->letter,
                      line.x + line.width);
    if (is_wrong && to > from) {
        tw_draw_rect(painter->gfx,
                     (tw_rect){from, line.y + line.height - tw_px(painter, 5), to - from, tw_px(painter, 2)},
                     TW_BAD);
    }
}

/* Its path, and its type if there is room. */
static void paint_selection(const tw_inspector *inspector, tw_rect line) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const char *path = tw_selection(inspector);
    tw_node node;
    bool exists = path[0] == '\0' || tw_node_find(tw_inspected(inspector), path, &node, NULL);
    const char *note = !exists ? "absent" : path[0] != '\0' && node.type != NULL ? node.type->name : "";
    float width = tw_text_width(painter, note) + painter->letter;
    if (!exists || tw_text_width(painter, path) + width <= line.width) {
        tw_paint_text(painter, tw_v2(line.x + line.width, tw_rect_center(line).y), TW_ALIGN_RIGHT,
                      exists ? TW_FAINT_INK : TW_AMBER, "%s", note);
        line.width -= width;
    }
    tw_paint_fitted(painter, line, TW_ELIDE_START, TW_INK, path);
}

static void paint_message(const tw_painter *painter, tw_rect *area, tw_color color, const char *text) {
    float height = tw_min(tw_wrapped_height(painter, area->width, text), area->height - 2 * painter->line);
    tw_paint_wrapped(painter, tw_take_bottom(area, height), color, text);
}

/* From the bottom up. What is left of `area` is for the rows. */
static void paint_foot(tw_inspector *inspector, tw_rect *area) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    float control = tw_px(painter, TW_CONTROL_HEIGHT);
    float gap = tw_px(painter, 4);
    if (area->height >= tw_px(painter, ROOM_FOR_HINTS)) {
        tw_paint_fitted(painter, tw_take_bottom(area, painter->line), TW_ELIDE_END, TW_DIM_INK,
                        key_hints(inspector));
        tw_take_bottom(area, gap);
    }
    paint_buttons(inspector, tw_take_bottom(area, control));
    tw_take_bottom(area, gap);
    if (inspector->question.stage != TW_ASKING_NOTHING) {
        paint_progress(inspector, tw_take_bottom(area, painter->line));
    } else if (inspector->condition_error.error.message[0] != '\0') {
        paint_message(painter, area, TW_BAD, inspector->condition_error.error.message);
    } else {
        paint_message(painter, area, inspector->message_color, inspector->message);
    }
    if (inspector->typing == TW_TYPING_CONDITION || inspector->condition_box.text[0] != '\0') {
        tw_take_bottom(area, gap / 2);
        paint_condition(inspector, tw_take_bottom(area, control));
    } else {
        paint_selection(inspector, tw_take_bottom(area, painter->line));
    }
    tw_take_bottom(area, gap);
    tw_draw_rect(painter->gfx, tw_take_bottom(area, tw_px(painter, 1)), TW_RULE);
}

static const char *why_no_rows(const tw_inspector *inspector) {
    if (!tw_inspector_is_filtered(inspector)) {
        return "This game keeps nothing in state.";
    }
    return tw_finder_is_running(&inspector->finder) && !inspector->finder.is_refreshing
               ? "Searching"
               : "No path has all of those words at this tick.";
}

void tw_paint_inspector_panel(tw_inspector *inspector) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_inspector_layout *layout = &inspector->layout;
    tw_rect *room = &inspector->timeline->overlay.room;
    float gap = tw_px(painter, TW_GAP);
    float wanted = inspector->width > 0 ? inspector->width
                                        : tw_min(painter->window.x / painter->scale * 0.38f, WIDEST_UNASKED);
    tw_rect area = *room;
    area.width = tw_min(tw_px(painter, tw_max(wanted, NARROWEST)), room->width);
    area.x += inspector->is_on_left ? 0 : room->width - area.width;
    room->x += inspector->is_on_left ? area.width + gap : 0;
    room->width = tw_max(room->width - area.width - gap, 0);
    layout->panel = area;
    layout->edge = (tw_rect){inspector->is_on_left ? area.x + area.width - gap / 2 : area.x - gap, area.y,
                             1.5f * gap, area.height};
    tw_paint_panel(painter, area);
    bool is_gripped = inspector->grip == TW_GRIP_EDGE || tw_inspector_points_at(inspector, layout->edge);
    tw_vec2 grip = {inspector->is_on_left ? area.x + area.width : area.x, tw_round(tw_rect_center(area).y)};
    tw_paint_box(painter, tw_rect_around(grip, tw_v2(2 * tw_px(painter, 2), 2 * tw_px(painter, 14))), 2,
                 is_gripped ? TW_ACCENT : TW_RGB(0x4a5470));

    area = tw_rect_grow(area, -tw_px(painter, TW_PADDING));
    paint_head(inspector, tw_take_top(&area, tw_px(painter, TW_CONTROL_HEIGHT)));
    tw_take_top(&area, gap);
    paint_foot(inspector, &area);
    if (tw_tree_count(&inspector->tree) == 0) {
        tw_paint_wrapped(painter, area, TW_DIM_INK, why_no_rows(inspector));
    }
    area.x -= tw_px(painter, 4);
    area.width += 2 * tw_px(painter, 4);
    tw_paint_rows(inspector, area);
}
