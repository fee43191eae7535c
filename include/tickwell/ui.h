/* An interface is code in `update` that lists its widgets anew every tick, a tw_ui_state in state, and one
 * call in `draw`. It works by mouse, touch, keys and pad:
 *
 *     tw_ui ui = tw_ui_begin(sim, &state->shop, NULL);
 *     tw_ui_panel(ui, NULL);
 *     tw_ui_label(ui, "Potions", NULL);
 *     if (tw_ui_button(ui, "Buy", &TW_WIDGET(.disabled = state->gold < 5))) buy(state);
 *     tw_ui_end(ui);
 *
 *     tw_draw_ui(gfx, &state->shop, NULL);
 *
 * Every text is a phrase (language.h), and is copied. Each machine lays the widgets out in its own language,
 * mirrored if that runs from the right. Wherever a call takes a description, NULL is the default. */
#ifndef TICKWELL_UI_H
#define TICKWELL_UI_H

#include <tickwell/input.h>
#include <tickwell/internal/ui_workings.h>
#include <tickwell/language.h>
#include <tickwell/nine_slice.h>
#include <tickwell/typing.h>

TW_BEGIN_DECLS

#define TW_MAX_WIDGETS 20000
#define TW_MAX_COLUMNS 64
#define TW_MAX_FIELD 4096 /**< Bytes that can be typed into a field, with the terminator. */

typedef struct tw_theme_desc {
    TW_DESC_MARK;
    const char *font;
    float text_size TW_DEFAULT(TW_AUTO); /**< TW_AUTO suits the canvas. The other sizes follow from it. */
    float radius TW_DEFAULT(TW_AUTO);    /**< Of corners. */
    float padding TW_DEFAULT(TW_AUTO);   /**< Inside a panel. */
    float gap TW_DEFAULT(TW_AUTO);       /**< Between widgets. */
    tw_color text TW_DEFAULT(TW_RGB(0xd5dbea));
    tw_color accent TW_DEFAULT(TW_RGB(0xfbd93f));
    tw_color focused_text TW_DEFAULT(TW_RGB(0x12141f)); /**< On the accent. */
    tw_color panel TW_DEFAULT({0x12, 0x14, 0x1f, 240});
    tw_color border TW_DEFAULT(TW_RGB(0x454c6b));
    tw_color button TW_DEFAULT(TW_AUTO_COLOR); /**< This and the next are mixed from `panel` if left out. */
    tw_color well TW_DEFAULT(TW_AUTO_COLOR);   /**< Of fields and tracks. */
    tw_color veil TW_DEFAULT({0, 0, 0, 140});  /**< Behind a dialog. */
    /** Pictures in place of those colours. `focused` is a button or a card in focus. */
    struct {
        tw_skin panel, button, focused, well;
    } skins;
    float skin_scale TW_DEFAULT(1);
    const char *move_sound, *choose_sound;
} tw_theme_desc;

#define TW_THEME(...) TW_VALUE(tw_theme_desc, TW_THEME_INIT(__VA_ARGS__))
#define TW_THEME_INIT(...)                                                                                \
    TW_FIELDS((.text_size = TW_AUTO, .radius = TW_AUTO, .padding = TW_AUTO, .gap = TW_AUTO,               \
               .text = TW_RGB_INIT(0xd5dbea), .accent = TW_RGB_INIT(0xfbd93f),                            \
               .focused_text = TW_RGB_INIT(0x12141f), .panel = {0x12, 0x14, 0x1f, 240},                   \
               .border = TW_RGB_INIT(0x454c6b), .button = TW_AUTO_COLOR_INIT, .well = TW_AUTO_COLOR_INIT, \
               .veil = {0, 0, 0, 140}, .skin_scale = 1),                                                  \
              __VA_ARGS__)

/** The start is the top, or the side at which reading starts. */
typedef enum tw_place {
    TW_PLACE_AUTO = 0,
    TW_PLACE_START = 1,
    TW_PLACE_CENTER = 2,
    TW_PLACE_END = 3,
    TW_PLACE_FILL = 4
} tw_place;

/** Any widget takes any of these that make sense for it. */
typedef struct tw_widget_desc {
    TW_DESC_MARK;
    /** Keeps its focus and scrolling when others come and go before it. No two in an interface may share one.
     */
    const char *name;

    float width TW_DEFAULT(TW_AUTO), height TW_DEFAULT(TW_AUTO); /**< TW_AUTO suits its content. */
    float max_width TW_DEFAULT(TW_AUTO), max_height TW_DEFAULT(TW_AUTO);
    float grow; /**< Its share of the room that is left along its row or column. */
    /** Its anchors on the screen or in a stack, where it is otherwise in the middle. In a row `down` places
     * it, in a column `across`, and in a grid's cell both. */
    tw_place across, down;
    tw_vec2 offset; /**< From those anchors: inward from an edge, and right and down from the middle. */

    float padding TW_DEFAULT(TW_AUTO), gap TW_DEFAULT(TW_AUTO);
    tw_place justify;       /**< Of a row's or a column's widgets along it, or of a text in its widget. */
    tw_direction direction; /**< Of a group and all in it, whatever the language. */

    const char *detail;  /**< A second text: at a button's end, on a bar, or in an empty field. */
    const char *tooltip; /**< Shown when the focus, the mouse or a finger rests on it. */
    const char *picture; /**< The path of a sheet, for a button or a label to show before its text. */
    int frame;           /**< Of that. */
    const char *font;
    float text_size TW_DEFAULT(TW_AUTO);
    tw_color color TW_DEFAULT(TW_AUTO_COLOR); /**< Of its text, or of a picture or a bar. */
    tw_color background TW_DEFAULT(TW_AUTO_COLOR);
    tw_skin skin; /**< In place of its background. */
    bool markup;  /**< Its texts have tags; see text.h. */
    float hidden; /**< Of a label that types itself out, as in text.h. */
    bool flat;    /**< It has no background until it is in focus, like a menu's row. */

    bool disabled;
    bool starts_in_focus;      /**< When it appears. */
    bool starts_at_end;        /**< Of a scrolling panel, such as a chat's: it stays there as it grows. */
    tw_keyboard_kind keyboard; /**< Of a field. */
    /** Drag and drop. Kinds are bits of your choosing: it can be dragged as one, with `payload`, and takes
     * drops of any in `accepts`. */
    uint32_t drags_as, accepts;
    int32_t payload;
} tw_widget_desc;

#define TW_WIDGET(...) TW_VALUE(tw_widget_desc, TW_WIDGET_INIT(__VA_ARGS__))
#define TW_WIDGET_INIT(...)                                                                           \
    TW_FIELDS((.width = TW_AUTO, .height = TW_AUTO, .max_width = TW_AUTO, .max_height = TW_AUTO,      \
               .padding = TW_AUTO, .gap = TW_AUTO, .text_size = TW_AUTO, .color = TW_AUTO_COLOR_INIT, \
               .background = TW_AUTO_COLOR_INIT),                                                     \
              __VA_ARGS__)

typedef struct tw_ui_desc {
    TW_DESC_MARK;
    const tw_theme_desc *theme;
    int player TW_DEFAULT(TW_ANY_PLAYER); /**< Who works it. */
    bool pointer_only; /**< It leaves keys and pads to the game, as a display in play must. */
    bool frozen;       /**< It takes no input in this tick. */
    tw_rect area;      /**< Its part of a split screen. All zeroes is the whole. */
} tw_ui_desc;

#define TW_UI(...) TW_VALUE(tw_ui_desc, TW_UI_INIT(__VA_ARGS__))
#define TW_UI_INIT(...) TW_FIELDS((.player = TW_ANY_PLAYER), __VA_ARGS__)

/** Lives in state. Zero it to start afresh. */
typedef struct tw_ui_state {
    tw_ui_workings internal;
} tw_ui_state;

/** An interface that is being listed. It lasts until the callback returns. */
typedef struct tw_ui {
    tw_sim *sim;
    tw_ui_state *state;
} tw_ui;

/** Reads input, and starts the list. It takes none unless it was listed in the last tick too, so the press
 * that opens an interface does not also act in it. */
tw_ui tw_ui_begin(tw_sim *sim, tw_ui_state *state, const tw_ui_desc *desc);

/* A group holds what is listed until its tw_ui_end. They nest 15 deep. */

void tw_ui_row(tw_ui ui, const tw_widget_desc *desc);
void tw_ui_column(tw_ui ui, const tw_widget_desc *desc);
/** Filled row by row. Each column is as wide as its widest. */
void tw_ui_grid(tw_ui ui, int columns, const tw_widget_desc *desc);
/** Its widgets lie over each other, each at its anchors. */
void tw_ui_stack(tw_ui ui, const tw_widget_desc *desc);
/** A column in a frame. */
void tw_ui_panel(tw_ui ui, const tw_widget_desc *desc);
/** A column, and then a row, that scrolls when it has too little room or reaches its size. */
void tw_ui_scroll(tw_ui ui, const tw_widget_desc *desc);
void tw_ui_scroll_across(tw_ui ui, const tw_widget_desc *desc);
/** A row that is a button, such as a ware or a slot. Returns whether it was chosen. */
bool tw_ui_card(tw_ui ui, const tw_widget_desc *desc);
/** A panel over everything else, which has the input to itself for as long as it is listed. `title` may be
 * NULL. */
void tw_ui_dialog(tw_ui ui, const char *title, const tw_widget_desc *desc);
void tw_ui_end(tw_ui ui);

/** It wraps if it must. */
void tw_ui_label(tw_ui ui, const char *text, const tw_widget_desc *desc);
/** Fitted into its size, which is an icon's unless you give one. A NULL path only takes the room. */
void tw_ui_picture(tw_ui ui, const char *path, int frame, const tw_widget_desc *desc);
/** A bar, from 0 to 1. */
void tw_ui_progress(tw_ui ui, float fraction, const tw_widget_desc *desc);
/** Empty room. With no description it grows. */
void tw_ui_space(tw_ui ui, const tw_widget_desc *desc);
/** Returns whether it was chosen. */
bool tw_ui_button(tw_ui ui, const char *label, const tw_widget_desc *desc);

/* These return whether their value changed. A label may be NULL, and `choices` have bars between them:
 * "Easy|Normal|Hard". */

bool tw_ui_toggle(tw_ui ui, const char *label, bool *value, const tw_widget_desc *desc);
/** `step` is one press; zero is a tenth of the range. */
bool tw_ui_slider(tw_ui ui, const char *label, float *value, float low, float high, float step,
                  const tw_widget_desc *desc);
bool tw_ui_list(tw_ui ui, const char *label, int32_t *index, const char *choices, const tw_widget_desc *desc);
/** List the chosen page after it. The shoulder buttons work the first tabs from anywhere. */
bool tw_ui_tabs(tw_ui ui, int32_t *index, const char *choices, const tw_widget_desc *desc);
/** One line of UTF-8 in `capacity` bytes. */
bool tw_ui_field(tw_ui ui, const char *label, char *text, size_t capacity, const tw_widget_desc *desc);
/** A list of the game's languages, which sets the option. A game with only one gets no widget. */
bool tw_ui_language(tw_ui ui, const char *label, const tw_widget_desc *desc);

/* These are about the widget that was last listed, or the group that was last begun or ended. */

bool tw_ui_focused(tw_ui ui);
void tw_ui_take_focus(tw_ui ui);
/** Opens that field, as choosing it would. */
void tw_ui_start_typing(tw_ui ui);
/** Whether Enter closed that field. */
bool tw_ui_submitted(tw_ui ui);

typedef struct tw_ui_drop {
    uint32_t kind;
    int32_t payload;
} tw_ui_drop;

/** Whether something was dropped on it, and what. */
bool tw_ui_dropped(tw_ui ui, tw_ui_drop *drop);

/** Whether the player asked to go back. While there is a dialog, that is true only inside it. */
bool tw_ui_back(tw_ui ui);
/** Who last did anything in it. */
int tw_ui_player(tw_ui ui);
/** Whether it is using the pointer, or a field the keys, so that the game should leave them alone. */
bool tw_ui_has_pointer(tw_ui ui);
bool tw_ui_is_typing(tw_ui ui);

/** Draws it as it was last listed, with the same theme. It leaves the screen's coordinates set, and no clip.
 */
void tw_draw_ui(tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme);
/** Where the widget of that name is on the screen, to draw in it yourself. All zeroes if there is none. */
tw_rect tw_ui_area(const tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme, const char *name);

/** The same for each widget in the group of that name, such as a grid's slots, at the cost of one. Returns
 * how many it wrote. */
int tw_ui_areas_in(const tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme, const char *name,
                   tw_rect *areas, int capacity);

TW_END_DECLS

#endif
