/* What a tw_ui_state remembers between ticks. No part of the interface. Any bytes are safe here, since a slot
 * or a save may hold them: tw_ui_begin starts afresh unless they are in range. */
#ifndef TICKWELL_INTERNAL_UI_WORKINGS_H
#define TICKWELL_INTERNAL_UI_WORKINGS_H

#include <tickwell/internal/kept.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

enum { TW_UI_DEPTH = 16, TW_UI_SCROLLS = 24, TW_UI_LAYERS = 6 };

/* A group that is being listed. */
typedef struct tw_ui_scope {
    tw_id id, seed;
    uint32_t count; /* Of the ids that it has given out. */
    int32_t layer;
} tw_ui_scope;

typedef struct tw_ui_scrolled {
    tw_id id;
    float offset;
} tw_ui_scrolled;

/* What this tick's input asks of the widgets, which learn it as they are listed. */
typedef struct tw_ui_asked {
    tw_id chosen, stepped, slid, picked, dropped_on, submitted;
    int32_t step, pick, payload, edit;
    uint32_t kind;
    float fraction;
    int32_t back; /* One more than the layer that it is for. */
} tw_ui_asked;

typedef struct tw_ui_pointing {
    tw_vec2 at, pressed_at;
    int32_t grip, player, finger, held_ticks, ticks_since_click;
    tw_id pressed, scroller;
    float grab;       /* Where on a scroll bar's thumb, or from which offset. */
    float speed, end; /* Of a panel that coasts, and how far it can. */
    uint8_t is_finger, is_over, is_on_focus, led_last;
} tw_ui_pointing;

typedef struct tw_ui_editing {
    tw_id field;
    int32_t caret, anchor, player, ticks;
    float shift;
    uint8_t is_opening, has_moved, shows_keys, capitals;
} tw_ui_editing;

typedef struct tw_ui_workings {
    uint32_t mark;
    tw_kept tree; /* The widgets as they were listed; see modules/ui/tree.h. */
    uint32_t listed_at;
    int32_t player, only_player;
    tw_id focus, focus_group, carried;
    uint32_t carried_kind;
    int32_t focus_order, focus_ticks, held_ticks;
    int32_t layer;          /* The top one. */
    tw_id preferred, title; /* What starts in focus on that layer, and its heading. */
    tw_rect area;
    tw_id focus_below[TW_UI_LAYERS];
    uint8_t reveals_focus, is_pointer_only, takes_input, unused;
    tw_ui_asked asked;
    tw_ui_pointing pointer;
    tw_ui_editing editing;
    tw_ui_editing edited; /* As the tick began. Its typing came before whatever moved or closed the field. */
    tw_ui_scrolled scrolled[TW_UI_SCROLLS]; /* The latest first. */

    float text_size; /* The theme's. */
    tw_id last, next;
    int32_t count, depth, too_deep, layers;
    tw_ui_scope scopes[TW_UI_DEPTH];
} tw_ui_workings;

TW_END_DECLS

#endif
