/* Each player's mouse cursor: its picture, and whether it is captured. Both are state, so they last until
 * they are set again and a rewind restores them. A machine shows the cursor of the player who has its mouse.
 *
 *     tw_set_cursor_picture(sim, TW_ANY_PLAYER, &TW_CURSOR_PICTURE(.path = "sight.png", .hot_spot = {7, 7}));
 *
 * In these calls, TW_ANY_PLAYER is every player. */
#ifndef TICKWELL_CURSOR_H
#define TICKWELL_CURSOR_H

#include <tickwell/desc.h>
#include <tickwell/input.h>

TW_BEGIN_DECLS

/** tw_set_cursor for one player. Either takes the place of a picture. */
void tw_set_player_cursor(tw_sim *sim, int player, tw_cursor_shape shape);

typedef struct tw_cursor_picture_desc {
    TW_DESC_MARK;
    const char *path; /**< Of a sheet. */
    int frame;
    tw_vec2 hot_spot;          /**< The pixel that points, from the frame's top left. */
    float scale TW_DEFAULT(1); /**< Canvas units for each of its pixels. */
} tw_cursor_picture_desc;

#define TW_CURSOR_PICTURE(...) TW_VALUE(tw_cursor_picture_desc, TW_CURSOR_PICTURE_INIT(__VA_ARGS__))
#define TW_CURSOR_PICTURE_INIT(...) TW_FIELDS((.scale = 1), __VA_ARGS__)

/** The system draws it, so unlike a sprite it never trails the mouse, and is in no screenshot. */
void tw_set_cursor_picture(tw_sim *sim, int player, const tw_cursor_picture_desc *picture);

/** Hides the cursor and keeps it in the window, while tw_pointer_motion goes on without end. The mouse is let
 * go for as long as a `modal` scene, the lobby or the timeline is open, or the window lacks the focus. */
void tw_capture_mouse(tw_sim *sim, int player, bool captured);
/** Whether the system has granted that. A browser waits for a click, and takes the mouse back on Escape. It
 * is recorded input, and needs a player's number. */
bool tw_mouse_is_captured(const tw_sim *sim, int player);

TW_END_DECLS

#endif
