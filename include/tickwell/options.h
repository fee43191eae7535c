/* Options are the player's settings, kept in an XML file that they may also edit. Every game has these:
 *
 *     "fullscreen" "vsync"                       true or false
 *     "volume" "music_volume" "effects_volume"   from 0 to 1
 *     "width" "height"                           of the window, in pixels; 0 suits the screen
 *     "renderer"                                 auto, gl or soft
 *     "language"                                 a tag such as pt-BR; auto follows the system
 *
 * and rows in its `options` table add more, or give one of these another default. `update` may read them,
 * and so they may change play, but they are the machine's own: a rewind leaves them as they are. Setting one
 * takes effect at once and is kept; "vsync", the window's size and the renderer apply from the next start. */
#ifndef TICKWELL_OPTIONS_H
#define TICKWELL_OPTIONS_H

#include <tickwell/input.h>

TW_BEGIN_DECLS

#define TW_MAX_OPTION_TEXT 256 /**< Bytes, with the terminator. */

typedef enum tw_option_kind {
    TW_OPTION_TEXT = 0,
    TW_OPTION_BOOL = 1,
    TW_OPTION_INT = 2,
    TW_OPTION_FLOAT = 3 /**< Kept to six decimals. */
} tw_option_kind;

/** `{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9}` or `{"mode", .choices = "easy|hard"}` */
typedef struct tw_option {
    const char *name; /**< Letters, digits and underscores. */
    tw_option_kind kind;
    const char *initial; /**< As the file would have it. NULL is false, the least, the first choice, or "". */
    float low, high;     /**< The range of a number; any if both are zero. */
    const char *choices; /**< The only texts allowed, with bars between them. */
    const char *label;   /**< Its row in the pause menu; with none it is not shown there. */
} tw_option;

typedef struct tw_option_table {
    const tw_option *rows;
    int count;
} tw_option_table;

/** What an option allows; NULL if there is none by that name. */
const tw_option *tw_find_option(const tw_sim *sim, const char *name);

bool tw_option_bool(const tw_sim *sim, const char *name);
int32_t tw_option_int(const tw_sim *sim, const char *name);
float tw_option_float(const tw_sim *sim, const char *name);
/** Of any kind of option. The text lasts until an option next changes, or the callback returns. */
const char *tw_option_text(const tw_sim *sim, const char *name);

/* Each returns false, and changes nothing, if the option's row does not allow the value. */
bool tw_set_option_bool(tw_sim *sim, const char *name, bool value);
bool tw_set_option_int(tw_sim *sim, const char *name, int32_t value);
bool tw_set_option_float(tw_sim *sim, const char *name, float value);
bool tw_set_option_text(tw_sim *sim, const char *name, const char *text);

/** The controls of an action; unused places are none. */
typedef struct tw_bindings {
    tw_control controls[TW_MAX_BINDINGS];
} tw_bindings;

/** Player 0's keys go with the keyboard if it is given to another. One beyond the game's `players` has player
 * 0's bindings. */
tw_bindings tw_action_bindings(const tw_sim *sim, int player, const char *action);
/** NULL bindings are the game's own, a NULL action is all of them, and TW_ANY_PLAYER is everybody. */
void tw_set_action_bindings(tw_sim *sim, int player, const char *action, const tw_bindings *bindings);

/** An effect, for rebinding: while it is on, the next key or button to go down is not played but captured,
 * which turns it off. */
void tw_capture_control(tw_sim *sim, bool on);
/** What was captured since the last tick, or none. */
tw_control tw_captured_control(const tw_sim *sim);

TW_END_DECLS

#endif
