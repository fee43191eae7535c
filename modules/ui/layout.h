/* Where each widget is, for one language and one screen. It reads no picture, so that `update` gets the same
 * answer on every machine. */
#ifndef TW_UI_LAYOUT_H
#define TW_UI_LAYOUT_H

#include "tree.h"

/* Gives each node its area and clip, all in whole units. */
void tw_ui_lay_out(tw_ui_tree *tree, const char *language, tw_rect screen);

/* A clip that reaches this far each way is none. */
#define TW_UI_FAR 1e7f

static inline int tw_ui_scroll_axis(const tw_ui_node *scroller) {
    return scroller->is.kind == TW_UI_SCROLL_ACROSS ? TW_X : TW_Y;
}

/* Between how far a panel is scrolled and what state holds of that, either way. */
static inline float tw_ui_as_stored(const tw_ui_node *scroller, float offset) {
    return tw_ui_has(scroller, TW_UI_STARTS_AT_END) ? scroller->most_scroll - offset : offset;
}

/* In settle.c: scrolls the panels, and gives each node its area and clip. */
void tw_ui_settle(const tw_ui_tree *tree);

static inline bool tw_ui_is_under(const tw_ui_node *node, tw_vec2 point) {
    return tw_rect_contains(node->area, point) && tw_rect_contains(node->clip, point);
}

/* In measure.c: what is inside one widget. */

/* Sets `least` and `wanted` for one that is no group. Its height comes after its width is known. */
void tw_ui_measure(const tw_ui_tree *tree, tw_ui_node *node, int axis);
float tw_ui_text_size(const tw_ui_tree *tree, const tw_ui_node *node);
tw_text_desc tw_ui_text_style(const tw_ui_tree *tree, const tw_ui_node *node);
float tw_ui_text_width(const tw_ui_tree *tree, const tw_ui_node *node, const char *phrase);
float tw_ui_padding(const tw_ui_tree *tree, const tw_ui_node *node, int axis);
/* Inside its padding. */
tw_rect tw_ui_inner(const tw_ui_tree *tree, const tw_ui_node *node);
/* The room that its picture takes before its text. */
float tw_ui_icon_room(const tw_ui_tree *tree, const tw_ui_node *node);
/* A slider's track, a list's value or a field's box: what its label leaves. */
tw_rect tw_ui_control_area(const tw_ui_tree *tree, const tw_ui_node *node);
tw_rect tw_ui_tab_area(const tw_ui_node *tabs, int index);
/* A part of `area`, `width` wide, that lies `from` its start. */
tw_rect tw_ui_part(const tw_ui_node *node, tw_rect area, float from, float width);

typedef struct tw_ui_bar {
    tw_rect track, thumb;
} tw_ui_bar;

/* It lies just outside the panel that it scrolls, so that it takes no room. */
tw_ui_bar tw_ui_scroll_bar(const tw_ui_tree *tree, const tw_ui_node *scroller);

/* How an open field shows `text`. */
typedef struct tw_ui_field_view {
    tw_rect box, keys_button;
    tw_text_desc style;
    float shift; /* From where it would start, to keep the caret in the box. */
} tw_ui_field_view;

tw_ui_field_view tw_ui_view_field(const tw_ui_tree *tree, const tw_ui_node *field, const char *text,
                                  int32_t caret);
/* An offset within the text, at the start of a character. */
int32_t tw_ui_sound_offset(const char *text, int32_t offset);

tw_rect tw_ui_overlap(tw_rect a, tw_rect b);

#endif
