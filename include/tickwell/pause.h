/* A pause menu, with options and rebinding that are kept between runs. It is a row of the scenes table, and
 * one call in play:
 *
 *     static const tw_scene scenes[] = {
 *         {"play", .update = play, .draw = draw},
 *         TW_PAUSE_SCENE("pause", NULL),
 *     };
 *
 *     tw_pause_when_asked(sim, "pause");
 *
 * Its options are the volumes, fullscreen, and those of the game's own that have a `label`. Each of the
 * game's `players` has a page of controls. */
#ifndef TICKWELL_PAUSE_H
#define TICKWELL_PAUSE_H

#include <tickwell/internal/pause_scene.h>
#include <tickwell/menu.h>
#include <tickwell/scene.h>

TW_BEGIN_DECLS

/** Zeroed, or NULL, is a sound default. */
typedef struct tw_pause_menu {
    const tw_menu_style_desc *style;
    const char *restart; /**< The scene that "Restart" resets to; with none there is no such row. */
    const char *quit;    /**< The scene that "Quit" resets to; with none it ends the game. */
    /** Those that can be rebound, with bars between them. NULL is the directions and the game's own. */
    const char *actions;
    const char *sound;                 /**< Played on pausing. */
    void (*draw_heading)(tw_gfx *gfx); /**< Takes the place of the word "Paused". */
    /** Lists rows of the game's own, such as "Save", which stand before "Quit". */
    void (*list_rows)(tw_sim *sim, tw_menu *menu);
} tw_pause_menu;

/** Pushes the scene when anybody presses "start" or "back", or the window loses the focus. Call it after
 * whatever may change the scene in the same tick. Online it opens that player's lobby, and play goes on. */
void tw_pause_when_asked(tw_sim *sim, const char *scene);

/** A row of the scenes table. `description` points to a constant tw_pause_menu. */
#define TW_PAUSE_SCENE(scene_name, description) TW_MENU_SCENE(scene_name, description, tw_pause_enter)
/** The same, but only its options, for a title screen to push. */
#define TW_OPTIONS_SCENE(scene_name, description) \
    TW_MENU_SCENE(scene_name, description, tw_pause_enter_options)

TW_END_DECLS

#endif
