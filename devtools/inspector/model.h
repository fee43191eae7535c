/* What the inspector's own files share. */
#ifndef TW_INSPECTOR_MODEL_H
#define TW_INSPECTOR_MODEL_H

#include "inspector/changes.h"
#include "inspector/finder.h"
#include "inspector/inspector.h"
#include "inspector/look.h"
#include "queries/plots.h"
#include "queries/search.h"
#include "queries/why.h"
#include "timeline/state.h"

enum { TW_MAX_PINS = 12, TW_MAX_LANES = 4, TW_MESSAGE_BYTES = 512 };

typedef enum tw_inspector_action {
    TW_ACT_NOTHING,
    TW_ACT_WATCH,
    TW_ACT_CHART,
    TW_ACT_BACK,
    TW_ACT_NEXT,
    TW_ACT_WHEN,
    TW_ACT_WHY,
    TW_ACT_SEARCH,
    TW_ACT_SIDE,
    TW_ACT_CLOSE,
    TW_ACT_CLEAR_SEARCH,
    TW_ACT_EDIT_CONDITION,
    TW_ACT_CLEAR_CONDITION,
    TW_ACT_CANCEL,
    TW_ACT_CLOSE_CARD,
    TW_ACT_COUNT
} tw_inspector_action;

typedef struct tw_action_row {
    tw_control key;
    const char *hint;
    const char *label; /* Of a button at the panel's foot. It has the key's letter in it. */
} tw_action_row;

extern const tw_action_row tw_inspector_actions[TW_ACT_COUNT];

typedef enum tw_typing {
    TW_TYPING_NOTHING,
    TW_TYPING_SEARCH,
    TW_TYPING_VALUE,
    TW_TYPING_CONDITION
} tw_typing;

typedef enum tw_grip {
    TW_GRIP_NOTHING,
    TW_GRIP_EDGE,
    TW_GRIP_SCROLL_BAR,
    TW_GRIP_VALUE, /* Pressed, and not yet moved, so it may turn out to be a click. */
    TW_GRIP_NUMBER
} tw_grip;

/* A field that is watched or plotted. One that is not in use has an empty path. */
typedef struct tw_pin {
    char path[TW_MAX_QUERY_TEXT];
    tw_rect area, cross; /* Where it was last drawn. */
    int widest;          /* Of its values so far, in columns. */
} tw_pin;

/* A value that is being typed or dragged. */
typedef struct tw_editor {
    tw_text_box box;
    tw_buffer path;
    bool is_pending; /* The box's text is to be set, at the next moment between ticks. */
    char error[TW_MESSAGE_BYTES];
    int choice, first_choice; /* Among the constants that an enum offers. */
    double start, step;       /* Of a drag. */
} tw_editor;

typedef enum tw_question_stage {
    TW_ASKING_NOTHING,
    TW_ASKING_WHEN,
    TW_ASKING_WHEN_FOR_WHY,
    TW_ASKING_WHY /* It waits a frame, in which the panel says so, since the answer blocks. */
} tw_question_stage;

typedef struct tw_question {
    tw_question_stage stage;
    char text[TW_MAX_QUERY_TEXT];
    bool is_backwards, is_condition;
    tw_search *search;
    tw_search_status status;
} tw_question;

/* The answer to "why". Each line is a letter for its style, a label, a zero, its text and a zero. */
typedef struct tw_card {
    tw_buffer title, lines;
    int scroll;
} tw_card;

/* Where things were last drawn. What was not has no size. */
typedef struct tw_inspector_layout {
    tw_rect panel, rows, edge, value_box, choices, watches, card;
    tw_rect buttons[TW_ACT_COUNT];
    float row_height, value_x;
} tw_inspector_layout;

struct tw_inspector {
    tw_timeline *timeline;
    bool is_open, has_keys, is_on_left;
    float width; /* Before scaling. Zero suits the window. */

    uint32_t seen_tick, seen_revisions;
    uint64_t revision; /* Goes up when state changes. */
    uint64_t listed, filtered, refilter_at;

    tw_tree tree;
    int scroll, rows_shown;
    bool follows_cursor; /* The next frame scrolls to it. */
    tw_changes changes;
    tw_finder finder;
    tw_text_box search_box, condition_box;
    tw_query_error condition_error; /* Its message is empty if there is none. */
    tw_typing typing;
    tw_editor editor;
    tw_question question;
    tw_card card;
    tw_pin watches[TW_MAX_PINS], lanes[TW_MAX_LANES];
    tw_plots *plots;

    char message[TW_MESSAGE_BYTES];
    tw_color message_color;
    tw_buffer scratch;
    tw_inspector_layout layout;

    tw_control repeating;
    uint64_t next_repeat;
    bool ignores_text; /* It comes from the key that began the typing. */
    tw_grip grip;
    tw_vec2 gripped_at;
    float wheel; /* What is left over of a row. */
};

static inline const tw_sim *tw_inspected(const tw_inspector *inspector) {
    return inspector->timeline->rewinder.run->sim;
}

static inline const tw_painter *tw_inspector_painter(const tw_inspector *inspector) {
    return &inspector->timeline->overlay.painter;
}

static inline const char *tw_selection(const tw_inspector *inspector) {
    return tw_buffer_text(&inspector->tree.selection);
}

static inline bool tw_inspector_is_filtered(const tw_inspector *inspector) {
    return inspector->search_box.text[0] != '\0';
}

/* inspector.c */
void tw_inspector_relist(tw_inspector *inspector);
/* After the search box has changed. */
void tw_inspector_refilter(tw_inspector *inspector);
void tw_inspector_select_row(tw_inspector *inspector, int index);
/* Leaves any search, and opens the panel and the tree as far as that field. */
void tw_inspector_reveal(tw_inspector *inspector, const char *path);
/* False for a range, or if nothing has the selected path at this tick. */
bool tw_inspector_selected_node(const tw_inspector *inspector, tw_node *node);
/* A line at the panel's foot, until the next key or click. */
void tw_inspector_say(tw_inspector *inspector, tw_color color, const char *format, ...) TW_PRINTF(3, 4);
/* The text lasts until the next call. */
const char *tw_inspector_print(tw_inspector *inspector, const tw_sim *sim, const tw_node *node);

/* actions.c */
void tw_inspector_act(tw_inspector *inspector, tw_inspector_action action);
void tw_inspector_set_open(tw_inspector *inspector, int index, bool open);
/* What Enter does to the selected row. */
void tw_inspector_activate(tw_inspector *inspector);
void tw_inspector_begin_typing(tw_inspector *inspector, tw_typing typing);

/* keys.c and pointer.c */
bool tw_inspector_take_key(tw_inspector *inspector, tw_control key, bool down);
bool tw_inspector_take_text(tw_inspector *inspector, uint32_t codepoint);
void tw_inspector_repeat_key(tw_inspector *inspector);
bool tw_inspector_take_click(tw_inspector *inspector, tw_control button, bool down);
bool tw_inspector_take_motion(tw_inspector *inspector);
bool tw_inspector_take_wheel(tw_inspector *inspector, float notches);
/* Whether the pointer is in `area`, and free to act on it. */
bool tw_inspector_points_at(const tw_inspector *inspector, tw_rect area);

/* editor.c, for the selected field. */
void tw_editor_begin(tw_inspector *inspector);
void tw_editor_commit(tw_inspector *inspector);
/* False unless it is a number that may be changed. */
bool tw_editor_begin_drag(tw_inspector *inspector);
void tw_editor_drag(tw_inspector *inspector, float steps);
/* The constants that suit what has been typed. Returns how many there are, and gives the one at `index`. */
int tw_editor_choices(const tw_inspector *inspector, int index, const tw_constant **choice);
void tw_editor_work(tw_inspector *inspector);

/* questions.c */
void tw_question_jump(tw_inspector *inspector, bool backwards);
void tw_question_why(tw_inspector *inspector);
void tw_question_cancel(tw_inspector *inspector);
void tw_question_work(tw_inspector *inspector);

/* pins.c. A list of pins has those in use first. */
int tw_count_pins(const tw_pin *pins, int room);
/* Minus one if it is not there. */
int tw_find_pin(const tw_pin *pins, int room, const char *path);
void tw_toggle_watch(tw_inspector *inspector, const char *path);
void tw_toggle_lane(tw_inspector *inspector, const char *path);
void tw_select_next_pin(tw_inspector *inspector);
tw_color tw_lane_color(int lane);

/* card.c */
void tw_card_explain(tw_card *card, const char *path, const tw_why *why);

/* Painting. */
void tw_paint_inspector_panel(tw_inspector *inspector);
void tw_paint_rows(tw_inspector *inspector, tw_rect area);
void tw_paint_editor(tw_inspector *inspector);
void tw_paint_watches(tw_inspector *inspector);
void tw_paint_lanes(tw_inspector *inspector);
void tw_paint_card(tw_inspector *inspector);
/* Notes where it is, and shows its hint if the pointer is there. Returns whether it is. */
bool tw_place_button(tw_inspector *inspector, tw_inspector_action action, tw_rect area);
void tw_paint_cross_button(tw_inspector *inspector, tw_inspector_action action, tw_rect area);

#endif
