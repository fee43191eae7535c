/* A game is a state struct and a description, joined by TW_GAME, which also supplies `main`:
 *
 *     TW_GAME(State, .title = "Hello", .update = update, .draw = draw)
 *
 * Every field is optional. A program that wants its own `main` defines TW_NO_MAIN and calls tw_run,
 * or steps the game from its own loop with host.h. */
#ifndef TICKWELL_GAME_H
#define TICKWELL_GAME_H

#include <tickwell/bot.h>
#include <tickwell/color.h>
#include <tickwell/drops.h>
#include <tickwell/event.h>
#include <tickwell/input.h>
#include <tickwell/internal/macros.h>
#include <tickwell/job.h>
#include <tickwell/local_ui.h>
#include <tickwell/online.h>
#include <tickwell/options.h>
#include <tickwell/scene.h>
#include <tickwell/slot.h>
#include <tickwell/synth.h>
#include <tickwell/touch.h>

TW_BEGIN_DECLS

struct tw_game {
    const char *title;
    int width, height;   /**< Of the canvas; 960 by 540 if zero. */
    bool pixel_perfect;  /**< Draws one pixel per unit, and enlarges them evenly. */
    tw_color background; /**< Black if zero. */
    int tick_rate;       /**< Ticks per second; 60 if zero. */

    void (*start)(tw_sim *sim);  /**< Once, before the first scene is entered. */
    void (*update)(tw_sim *sim); /**< Every tick, before the current scene's. */
    void (*draw)(tw_gfx *gfx);   /**< Every frame, over the scenes. */

    tw_scene_table scenes;
    tw_action_table actions;
    tw_asset_table assets; /**< Loaded at the start, and kept. */

    /* Here and below, a size is only the room that is taken at the start: each grows as needed, up to the
     * limit in docs/limits.md or to this size if that is more. */
    uint32_t arena_size;   /**< Bytes of state for tw_state_take. */
    uint32_t scratch_size; /**< Bytes for tw_scratch; 1 MiB if zero. */
    float dead_zone;       /**< The part of a stick's travel that counts as rest; 0.2 if zero. */
    /** At least 1, and at least as many as `actions` names. Each has bindings of their own. A pad beyond
     * these is a spare, and takes over from one pulled out. */
    int players;
    bool hide_cursor;
    bool confirms_close; /**< The game handles tw_close_requested, and calls tw_quit itself. */

    const char *name;        /**< Names its NAME.assets; the program's name if NULL. */
    tw_mount_table mounts;   /**< More places to find assets in, for patches and mods. */
    tw_loader_table loaders; /**< For files of the game's own types. */
    size_t asset_budget;     /**< Bytes of assets to keep once they are out of use; 256 MiB if zero. */

    tw_option_table options;
    uint32_t save_version; /**< Raise it when a saved key changes its meaning. Older games leave such saves
                              alone. */
    uint32_t save_size;    /**< Bytes of saved keys and values, with 8 more for each; 64 KiB if zero. */

    tw_listener_table listeners;
    tw_process_table processes;
    tw_job_table jobs;
    tw_bot_table bots;
    uint32_t event_size; /**< Bytes of events queued in one tick, each 16 and its payload; 16 KiB if zero. */
    int max_processes;   /**< Alive at once; 1,048,576 if zero. */

    tw_synth synth; /**< For samples of the game's own making. */

    /** The saved keys, options, user files and slots that an online match takes from the machine that made
     * its room, with bars between them: "level|rules.*". It starts with no others. */
    const char *room_keys;

    /* Under `tickwell run`, the old code's `before_reload` runs before new code is loaded, and then the new
     * code's `after_reload`. That runs again whenever the timeline goes back to a library heap that older
     * code left, so it is the place to give a library your callbacks anew. */
    void (*before_reload)(tw_sim *sim);
    void (*after_reload)(tw_sim *sim);

    /** After a slot from a lower `save_version` is loaded: mends the fields whose meaning has changed. */
    void (*upgrade_slot)(tw_sim *sim, const tw_old_slot *slot);
    /** After all of state is loaded from a slot, which leaves the library heap empty: fills it from state.
     * Without this, a game that has such a heap can save only structs. */
    void (*rebuild_libraries)(tw_sim *sim);

    const char *font;     /**< For text that names none, the engine's menus too; NULL is the built-in one. */
    const char *language; /**< Of the phrases in its source; "en" if NULL. */
    tw_touch_controls touch; /**< The stick and buttons on a touch screen. */
    bool widens;             /**< Shows more than the canvas, in place of bars; see screen.h. */
    tw_drops drops;          /**< TW_DROPS() takes the files that are dropped on the window. */
    tw_local_ui local_ui;    /**< TW_LOCAL_UI() is an interface that is no part of state. */

    tw_online online; /**< TW_ONLINE() lets its `players` sit at different machines. */

    /* TW_GAME fills these. A description of your own, for tw_sim_create, needs only the first. */
    uint32_t state_size;
    struct {
        const char *state_name;
        const char *source_file;
        const char *identity;
        char mark[sizeof TW_GAME_MARK];
        uint16_t mark_offset;
        const struct tw_field_table *fields; /* From the program's description, or NULL. */
    } internal;
};

/** The description that TW_GAME made. */
const tw_game *tw_this_game(void);
/** A simulation's description, with its defaults filled in. */
const tw_game *tw_game_of(const tw_sim *sim);

/** Runs a game with the engine's command-line flags, and returns the exit status. */
int tw_run(const tw_game *game, int argc, char **argv);

/** Joins a state struct and the fields of a tw_game, and supplies `main` unless TW_NO_MAIN is defined. */
#define TW_GAME(State, ...)                                                                            \
    const tw_game *tw_this_game(void) {                                                                \
        static const tw_game game = {                                                                  \
            __VA_ARGS__, .state_size = sizeof(State),                                                  \
            .internal = {#State, TW_FILE_NAME, NULL, TW_GAME_MARK, offsetof(tw_game, internal.mark)}}; \
        return &game;                                                                                  \
    }                                                                                                  \
    TW_MAIN

TW_END_DECLS

#endif
