/* Scenes form a stack, and only the top one is updated. A change takes effect when the tick ends,
 * so a scene can go on using its state after it asks for one. Changes apply in the order asked, and those
 * asked for inside `enter` or `leave` follow in the same tick. Nothing is smoothed across a change. */
#ifndef TICKWELL_SCENE_H
#define TICKWELL_SCENE_H

#include <tickwell/asset.h>

TW_BEGIN_DECLS

#define TW_MAX_SCENE_DEPTH 64

/** A row of the game's `scenes` table; the game starts in the first. Every callback is optional. */
typedef struct tw_scene {
    const char *name;
    void (*enter)(tw_sim *sim);
    void (*update)(tw_sim *sim);
    void (*leave)(tw_sim *sim);
    void (*suspend)(tw_sim *sim); /**< Another scene was pushed over this one. */
    void (*resume)(tw_sim *sim);  /**< That scene was popped. */
    void (*draw)(tw_gfx *gfx);
    bool overlay;          /**< The scene below is drawn first, as behind a pause menu. */
    tw_asset_table assets; /**< Loaded on entering, and kept while the scene is on the stack. */
    const void *data;    /**< Yours, for tw_scene_data, so that one set of callbacks can serve many scenes. */
    uint32_t state_size; /**< Bytes of state of its own, zeroed when it is entered. */
    bool modal; /**< Listeners of the scenes below hear no key or pointer event but releases, and their loops
                   are silent. */
} tw_scene;

typedef struct tw_scene_table {
    const tw_scene *rows;
    int count;
} tw_scene_table;

/** Leaves the current scene and enters `name` in its place. Returns false if there is no such scene. */
bool tw_scene_change(tw_sim *sim, const char *name);
/** Suspends the current scene and enters `name` above it. False, with a warning, if the stack is full. */
bool tw_scene_push(tw_sim *sim, const char *name);
/** Leaves the current scene and resumes the one below. Returns false if there is none. */
bool tw_scene_pop(tw_sim *sim);
/** Leaves every scene, from the top down, and enters `name`. */
bool tw_scene_reset(tw_sim *sim, const char *name);

/** Whether `name` is on top. */
bool tw_scene_is(const tw_sim *sim, const char *name);
/** How many updates the current scene has ended. In a scene's `draw`, and in its listeners, processes and
 * jobs, that scene is the current one; elsewhere it is the one on top. */
uint32_t tw_scene_ticks(const tw_sim *sim);
/** The `data` of the current scene's row. */
const void *tw_scene_data(const tw_sim *sim);
/** The current scene's own state, or NULL if it has none. */
void *tw_scene_state(tw_sim *sim);
/** The same, for `draw`. */
const void *tw_scene_view(const tw_gfx *gfx);

TW_END_DECLS

#endif
