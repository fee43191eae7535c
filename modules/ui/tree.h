/* An interface's widgets. State holds them as they were listed, in kept bytes that have no language or layout
 * in them: a version, then for each widget its record and texts, and after a group's last a record that ends
 * it. Whoever needs more reads those into a tree of nodes, which lasts until the next is read. */
#ifndef TW_UI_TREE_H
#define TW_UI_TREE_H

#include <tickwell/ui.h>

/* Raise it when a record changes. A slot's interface is then blank until it is next listed. */
enum { TW_UI_VERSION = 0x75690001 };

typedef enum tw_ui_kind {
    TW_UI_END,
    TW_UI_ROW,
    TW_UI_COLUMN,
    TW_UI_GRID,
    TW_UI_STACK,
    TW_UI_PANEL,
    TW_UI_SCROLL,
    TW_UI_SCROLL_ACROSS,
    TW_UI_CARD,
    TW_UI_DIALOG,
    TW_UI_KEYBOARD, /* A field's keys on screen. Like a dialog, it is a layer over the rest. */
    TW_UI_LABEL,
    TW_UI_PICTURE,
    TW_UI_PROGRESS,
    TW_UI_SPACE,
    TW_UI_BUTTON,
    TW_UI_TABS,
    TW_UI_TOGGLE,
    TW_UI_SLIDER,
    TW_UI_LIST,
    TW_UI_FIELD,
    TW_UI_KINDS
} tw_ui_kind;

enum {
    TW_UI_MARKUP = 1,
    TW_UI_FLAT = 2,
    TW_UI_DISABLED = 4,
    TW_UI_STARTS_IN_FOCUS = 8,
    TW_UI_ONE_LINE = 16,
    TW_UI_HEADING = 32,
    TW_UI_STARTS_AT_END = 64
};
enum { TW_X, TW_Y };

typedef struct tw_ui_record {
    uint8_t kind, flags, place[2], justify, direction, keyboard, unused;
    tw_id id; /* Zero if nothing needs to find it again. */
    uint32_t drags_as, accepts;
    int32_t payload, frame, skin_frame, skin_border;
    int32_t index;   /* The choice, or a grid's columns. */
    int32_t choices; /* How many follow its other texts. */
    tw_color color, background;
    float size[2], most[2], offset[2], grow, padding, gap, text_size;
    float value; /* How full it is, or how much of a label is hidden. */
} tw_ui_record;

_Static_assert(sizeof(tw_ui_record) == 96, "it is hashed, so it may have no padding");

/* `value` is a field's text, or a slider's number. */
typedef struct tw_ui_texts {
    const char *label, *value, *detail, *tooltip, *picture, *font, *skin, *slice, *choices;
} tw_ui_texts;

typedef struct tw_ui_node {
    tw_ui_record is;
    tw_ui_texts texts; /* None is NULL. A zero ends each choice. */
    struct tw_ui_node *parent, *child, *sibling;
    struct tw_ui_node *scroller; /* The nearest that it is inside. */
    int layer;

    /* From layout.h. */
    bool mirrored;
    float least[2], wanted[2], at[2], size[2];
    float scroll, most_scroll;
    tw_rect area, clip;
} tw_ui_node;

typedef struct tw_ui_tree {
    const tw_sim *sim;
    const tw_ui_workings *state;
    tw_ui_node *nodes, *end; /* In the order listed, after a root that is the screen. */
    int layer;               /* The top one. */
    tw_theme_desc theme;     /* With all that was left out worked out. */
    float hairline;
    const char *language; /* NULL until it is laid out. */
} tw_ui_tree;

/* A count of ticks stops here, so that it can't overflow. */
enum { TW_UI_MANY = 1 << 30 };
/* Whether its numbers are in range. The second starts it afresh if not, and is called for each widget too,
 * since a game may load its struct in the middle of a list. */
bool tw_ui_is_sound(const tw_ui_workings *state);
void tw_ui_make_sound(tw_ui_workings *state);

/* False if it has no widgets, or memory is short. It lives in the simulation's workspace. */
bool tw_ui_read(tw_ui_tree *tree, const tw_sim *sim, const tw_ui_workings *state, const tw_theme_desc *theme);
/* A tree of no widgets, for its theme. */
tw_ui_tree tw_ui_blank(const tw_sim *sim, const tw_theme_desc *theme);
/* NULL for zero, and for an id that it lacks. */
tw_ui_node *tw_ui_find(const tw_ui_tree *tree, tw_id id);
/* Ids below this are a menu's rows. */
#define TW_UI_FIRST_ID 0x80000000U

static inline tw_id tw_ui_id_named(const char *name) {
    return tw_id_of(name) | TW_UI_FIRST_ID;
}

static inline bool tw_ui_is_group(tw_ui_kind kind) {
    return kind >= TW_UI_ROW && kind <= TW_UI_KEYBOARD;
}

static inline bool tw_ui_is_layer(tw_ui_kind kind) {
    return kind == TW_UI_DIALOG || kind == TW_UI_KEYBOARD;
}

static inline bool tw_ui_is_control(tw_ui_kind kind) {
    return kind == TW_UI_CARD || kind >= TW_UI_BUTTON;
}

static inline bool tw_ui_scrolls(tw_ui_kind kind) {
    return kind == TW_UI_SCROLL || kind == TW_UI_SCROLL_ACROSS;
}

/* A frame scrolls too, as a last resort. */
static inline bool tw_ui_may_scroll(tw_ui_kind kind) {
    return tw_ui_scrolls(kind) || kind == TW_UI_PANEL || kind == TW_UI_DIALOG;
}

static inline bool tw_ui_has(const tw_ui_node *node, int flag) {
    return (node->is.flags & flag) != 0;
}

static inline bool tw_ui_is_inside(const tw_ui_node *node, const tw_ui_node *group) {
    while (node != NULL && node != group) {
        node = node->parent;
    }
    return node != NULL;
}

/* Whether it has a background, and so hides what is behind it. */
bool tw_ui_is_solid(const tw_ui_node *node);
/* The dialog or keyboard that has the input, or else the root. */
const tw_ui_node *tw_ui_top(const tw_ui_tree *tree);
const char *tw_ui_choice(const tw_ui_node *node, int index);

#endif
