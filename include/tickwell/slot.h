/* A slot is a saved game under a name: all of state, or one struct.
 *
 *     if (tw_pressed(sim, 0, "save")) tw_slot_save(sim, "quick");
 *     if (tw_pressed(sim, 0, "load")) tw_slot_load(sim, "quick");
 *
 * It is a file of the player's, as safe as the save in save.h. It opens on every platform, and in a later
 * version of the game, whose fields keep their values by name. A name is any UTF-8, and letter case tells two
 * apart. docs/slots.md has the rest. */
#ifndef TICKWELL_SLOT_H
#define TICKWELL_SLOT_H

#include <tickwell/internal/sites.h>

TW_BEGIN_DECLS

#define TW_MAX_SLOT_NAME 255 /**< Bytes. */
#define TW_MAX_SLOTS 4096

/* Saving and removing return false if they are refused, as for a slot from a newer version of the game. The
 * player is then told, and tw_slot_error says why. */

/** Saves all of state as this tick leaves it, but for changes of scene that are asked for after this call. */
#define tw_slot_save(sim, name) tw_typed_slot_save(&tw_this_fields, (sim), (name))
/** Saves what a pointer points to, as it is now, with all that its containers and offsets hold. */
#define tw_slot_save_struct(sim, name, ...)                                                         \
    tw_typed_slot_save_struct(TW_SITE(#__VA_ARGS__), &tw_this_fields, (sim), (name), (__VA_ARGS__), \
                              sizeof *(__VA_ARGS__))
bool tw_slot_remove(tw_sim *sim, const char *name);

/* A load gets the slot as this tick leaves it, and takes effect just before the next; in a match, some ticks
 * later. One that fails changes nothing. */

/** Replaces all of state, with its scenes, processes, music and tw_tick. No scene is left or entered. */
#define tw_slot_load(sim, name) tw_typed_slot_load(&tw_this_fields, (sim), (name))
/** Replaces what a pointer points to, which is in the game's struct, a scene's state or the arena. */
#define tw_slot_load_struct(sim, name, ...)                                                         \
    tw_typed_slot_load_struct(TW_SITE(#__VA_ARGS__), &tw_this_fields, (sim), (name), (__VA_ARGS__), \
                              sizeof *(__VA_ARGS__))

/* Each is true for one tick, the first after the load. A NULL name is any slot. */
bool tw_slot_loaded(const tw_sim *sim, const char *name);
bool tw_slot_failed(const tw_sim *sim, const char *name);
/** Why the last save, load or removal failed, in words for the player. Empty if it has not. */
const char *tw_slot_error(const tw_sim *sim);

/* These know the player's slots from `start` on. */
bool tw_slot_exists(const tw_sim *sim, const char *name);
/** The `index`th in order of name, or NULL after the last. It lasts until a slot is saved or removed. */
const char *tw_slot_name(const tw_sim *sim, int index);

/** What the game's `upgrade_slot` is given, once the fields have been loaded by name. */
typedef struct tw_old_slot {
    const char *name;
    uint32_t save_version; /**< Of the game that wrote it. */
    void *value;           /**< The struct that was loaded, or NULL if all of state was. */
    struct tw_old_values *internal;
} tw_old_slot;

/** A number, a bool or an enum as it was saved, by a path such as "enemies[3].health". That of a struct
 * starts inside it. */
double tw_slot_old_number(const tw_old_slot *slot, const char *path, double fallback);
/** An array of chars, a tw_string, or the name of an enum's constant. It lasts until the next call. */
const char *tw_slot_old_text(const tw_old_slot *slot, const char *path, const char *fallback);

TW_END_DECLS

#endif
