/* The asset store holds one copy of each asset, and loads it when it is first asked for. Calls come from the
 * main thread. */
#ifndef TW_ASSETS_STORE_H
#define TW_ASSETS_STORE_H

#include "data/sheet.h"
#include "data/view.h"
#include "formats/sound.h"

typedef struct tw_store tw_store;

/* `folder` is the first mount; NULL finds the game's assets beside the program. Learns the frame sizes from
 * the game's and its scenes' tables, and loads the game's own. */
tw_store *tw_store_create(const tw_game *game, const char *folder, tw_error *error);
/* The same, less the mounts that are the player's, for a headless run. */
tw_store *tw_store_create_without_user_folder(const tw_game *game, const char *folder, tw_error *error);
/* The same, for a run that is seldom seen or heard: a table's pictures and sounds are not loaded until they
 * are used, though one that is missing gets its warning. */
tw_store *tw_store_create_unseen(const tw_game *game, const char *folder, tw_error *error);
void tw_store_destroy(tw_store *store);
/* Gives a simulation these assets, before it starts. */
void tw_store_attach(tw_store *store, tw_sim_view *view);

/* The language that --language asks for, and the system's as tw_backend lists them. Either may be NULL, and
 * both must outlive the store. */
void tw_store_set_languages(tw_store *store, const char *forced, const char *system);

/* Loads a table's assets, and keeps them until as many calls have dropped it. */
void tw_store_hold(tw_store *store, tw_asset_table assets);
void tw_store_drop(tw_store *store, tw_asset_table assets);
/* After each frame: what was only borrowed for it may now be evicted. */
void tw_store_end_frame(tw_store *store);

tw_sheet_source tw_store_sheets(tw_store *store);

typedef struct tw_sound_data {
    const char *path;
    tw_pcm pcm; /* At TW_AUDIO_RATE, in one or two channels. No samples if it is to be streamed. */
    const uint8_t *encoded; /* The file's bytes, if so. */
    size_t encoded_size;
} tw_sound_data;

/* The sound stays in memory, unchanged, until it is released. NULL, after one warning, if it can't be loaded.
 * A compressed file of more than a few seconds is left to be streamed. */
const tw_sound_data *tw_store_take_sound(tw_store *store, const char *path);
void tw_sound_data_release(const tw_sound_data *data);

/* Background loading, of one table at a time. Starting drops the table before; an empty one just does that.
 * The table is held, and what has loaded is taken in by tw_store_end_frame. Without `threaded`, or where
 * there are no threads, that call also does a few milliseconds of the loading. */
void tw_store_preload(tw_store *store, tw_asset_table assets, bool threaded);
/* Loads the rest now, for a run that must not depend on timing. */
void tw_store_finish_preload(tw_store *store);
/* From 0 to 1, by bytes of files. It is 1 only when all is taken in. */
float tw_store_preload_progress(const tw_store *store);

/* What a simulation may have read goes into its recording, as keys and their hashes. `note` gets each key
 * when it is first read, and again if its hash changes; those read before this call come at once. */
typedef void tw_data_note(void *user, const char *key, uint64_t hash);
void tw_store_watch_data(tw_store *store, tw_data_note *note, void *user);

/* Whether it has no file, and the game has neither made nor asked for any asset. */
bool tw_store_is_empty(const tw_store *store);
/* How many bytes of assets are in memory. */
size_t tw_store_bytes(const tw_store *store);

#endif
