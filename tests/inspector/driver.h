/* Works the inspector as a person would, through the rig's events, in a window of 960 by 540. */
#ifndef TEST_INSPECTOR_DRIVER_H
#define TEST_INSPECTOR_DRIVER_H

#include "timeline/rig.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "inspector/model.h"

static inline tw_inspector *inspector(void) {
    return app.timeline->inspector;
}

static inline void show(void) {
    frame(0);
    tw_timeline_tools.show(&app);
}

static inline bool is_busy(void) {
    const tw_inspector *it = inspector();
    return app.timeline->seeking ||
           (it != NULL && it->is_open &&
            (it->question.stage != TW_ASKING_NOTHING || tw_finder_is_running(&it->finder) ||
             (app.timeline->paused && it->changes.before == TW_SCOUT_UNDER_WAY)));
}

/* Until all that is spread over frames is done. */
static inline void settle(void) {
    do {
        frame(0);
    } while (is_busy());
    show();
}

static inline void tap(tw_control control) {
    hold(control, true);
    hold(control, false);
    settle();
}

static inline void tap_with(tw_control modifier, tw_control control) {
    hold(modifier, true);
    hold(control, true);
    hold(control, false);
    hold(modifier, false);
    settle();
}

/* Each character comes with its key's press, as from a keyboard, and all within one frame. */
static inline void type(const char *text) {
    static const char marks[] = " -=[]/.,";
    static const tw_control keys[] = {TW_KEY_SPACE,         TW_KEY_MINUS, TW_KEY_EQUALS, TW_KEY_LEFT_BRACKET,
                                      TW_KEY_RIGHT_BRACKET, TW_KEY_SLASH, TW_KEY_PERIOD, TW_KEY_COMMA};
    for (uint32_t letter; (letter = tw_utf8_next(&text)) != 0;) {
        const char *mark = letter < 128 ? strchr(marks, (int)letter) : NULL;
        tw_control key = mark != NULL ? keys[mark - marks] : TW_KEY_1;
        key =
            letter < 128 && isalpha((int)letter) ? (tw_control)(TW_KEY_A + tolower((int)letter) - 'a') : key;
        hold(key, true);
        send((tw_device_event){TW_DEVICE_TEXT, .codepoint = letter});
        hold(key, false);
    }
    settle();
}

static inline void point_at(tw_vec2 at) {
    send((tw_device_event){TW_DEVICE_POINTER, .x = at.x, .y = at.y});
}

static inline void click(tw_rect area) {
    assert_true(area.width > 0);
    point_at(tw_rect_center(area));
    tap(TW_MOUSE_LEFT);
}

/* Paused, with the panel open. */
static inline void open_inspector(const tw_game *game, tw_flags flags, int ticks) {
    flags.timeline = true;
    flags.screenshot = "last.png";
    open_app(game, flags);
    play(ticks);
    tw_timeline_pause(&app, true);
    tap(TW_KEY_F2);
}

/* By searching for it, and leaving the search. */
static inline void go_to(const char *path) {
    type("/");
    type(path);
    tap(TW_KEY_ESCAPE);
}

static inline int row_count(void) {
    return tw_tree_count(&inspector()->tree);
}

static inline const char *path_at(int index) {
    assert_in_range(index, 0, row_count() - 1);
    return tw_row_path(&inspector()->tree, tw_tree_row(&inspector()->tree, index));
}

static inline bool selection_shows(void) {
    int line = inspector()->tree.cursor - inspector()->scroll;
    return tw_tree_selected_row(&inspector()->tree) != NULL && line >= 0 && line < inspector()->rows_shown;
}

/* The start of the selected row's value. */
static inline tw_rect selected_value(void) {
    const tw_inspector_layout *layout = &inspector()->layout;
    float line = (float)(inspector()->tree.cursor - inspector()->scroll);
    assert_true(selection_shows());
    return (tw_rect){layout->value_x, layout->rows.y + line * layout->row_height, 8, layout->row_height};
}

/* The rows that show a mark, as their paths with a space after each. A range has its first position. */
static inline const char *marked_rows(void) {
    static char text[512];
    tw_inspector *it = inspector();
    int length = 0;
    text[0] = '\0';
    for (int i = it->scroll; i < tw_min_int(row_count(), it->scroll + it->rows_shown); i++) {
        const tw_row *row = tw_tree_row(&it->tree, i);
        tw_node node;
        assert_true(tw_node_find(tw_inspected(it), path_at(i), &node, NULL));
        it->changes.spent = 0;
        if (!row->is_open && tw_changes_glow(&it->changes, tw_inspected(it), row, path_at(i), &node) > 0) {
            length += snprintf(text + length, sizeof text - (size_t)length, row->to > 0 ? "%s+%d " : "%s ",
                               path_at(i), (int)row->from);
        }
    }
    return text;
}

#endif
