/* What a text field needs of the system: input methods, a phone's keyboard, the clipboard, and editing keys
 * by the player's own layout and rate of repeat. ui.h has a whole field; these are for one of your own. */
#ifndef TICKWELL_TYPING_H
#define TICKWELL_TYPING_H

#include <tickwell/device.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

typedef struct tw_edit_step {
    tw_edit_key key; /**< TW_EDIT_NONE if `character` was typed or pasted. */
    bool selects;    /**< A move that extends the selection. */
    uint32_t character;
    char text[5]; /**< That character in UTF-8. */
} tw_edit_step;

/** Gives the `index`th thing that the player did to a text since the last tick; false after the last. */
bool tw_edit_step_at(const tw_sim *sim, int player, int index, tw_edit_step *step);

/** An effect: puts `text` on the clipboard of the machine where the player sits. */
void tw_copy_text(tw_sim *sim, int player, const char *text);

typedef struct tw_text_entry {
    tw_rect field, caret;  /**< In screen coordinates. An input method puts its list beside the caret. */
    const char *selection; /**< What copying or cutting takes; NULL if nothing. */
    tw_keyboard_kind keyboard;
} tw_text_entry;

/** Call it in each frame in which a player of this machine has a field open. */
void tw_show_text_entry(tw_gfx *gfx, const tw_text_entry *entry);

/** What an input method has not committed yet, to be drawn at the caret. */
typedef struct tw_composition {
    const char *text; /**< Empty if there is none. */
    int32_t caret;    /**< In its bytes. */
} tw_composition;

tw_composition tw_composition_of(const tw_gfx *gfx);

TW_END_DECLS

#endif
