/* Adds widgets to the interface that is being listed. */
#ifndef TW_UI_LISTING_H
#define TW_UI_LISTING_H

#include "tree.h"

typedef struct tw_ui_widget {
    tw_ui_record is;
    tw_ui_texts texts; /* Any may be NULL. The choices have bars between them. */
} tw_ui_widget;

/* Empties the list. */
void tw_ui_start_listing(tw_ui ui);
/* Gives it its id, so that the caller can look for what is asked of it before adding it. */
tw_ui_widget tw_ui_describe(tw_ui ui, tw_ui_kind kind, const char *label, const tw_widget_desc *desc);
void tw_ui_add(tw_ui ui, const tw_ui_widget *widget);
/* The next widget takes this id, which is below TW_UI_FIRST_ID, and keeps its label on one line. */
void tw_ui_number_next(tw_ui ui, tw_id id);

/* Whether `asked`, one of the ids in tw_ui_asked, is this widget's, and it can act. */
static inline bool tw_ui_is_asked(const tw_ui_widget *widget, tw_id asked) {
    return asked != 0 && asked == widget->is.id && (widget->is.flags & TW_UI_DISABLED) == 0;
}

/* One of some texts that have bars between them, without the blanks round it. */
typedef struct tw_ui_span {
    const char *start; /* NULL if there are not that many. */
    size_t length;
} tw_ui_span;

tw_ui_span tw_ui_split(const char *choices, int index);
int32_t tw_ui_count_choices(const char *choices);
/* How far a list is asked to move: back, on, or not at all. */
int32_t tw_ui_list_step(tw_ui ui, const tw_ui_widget *list);

/* In field.c: gives a field the keys when it is next listed, and takes them away. */
void tw_ui_open_field(tw_ui_workings *state, tw_id field);
void tw_ui_close_field(tw_ui_workings *state);
/* In keyboard.c: lists the keys on screen, and returns what the one that was chosen does. */
tw_edit_step tw_ui_list_keyboard(tw_ui ui, tw_keyboard_kind kind);

#endif
