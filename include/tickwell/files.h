/* Reading assets as data, and keeping files of the player's.
 *
 * Assets never change while a game runs, so `update` may read them: a call waits until the file is whole, and
 * the file's hash goes into the recording. Pointers last until the callback returns, so ask again each time;
 * that costs a look-up.
 *
 *     const Level *level = tw_asset_data(sim, "levels/cave.level"); */
#ifndef TICKWELL_FILES_H
#define TICKWELL_FILES_H

#include <tickwell/asset.h>

TW_BEGIN_DECLS

typedef struct tw_asset_info {
    uint64_t size;
    bool folder;
} tw_asset_info;

/** Whether there is such a file or folder. If so, fills `info` unless it is NULL. */
bool tw_asset_exists(const tw_sim *sim, const char *path, tw_asset_info *info);
/** The path of the `index`th file or folder in `folder`, in order of name, or NULL after the last. The top
 * folder is "". */
const char *tw_asset_list(const tw_sim *sim, const char *folder, int index);
/** The path that tw_asset_list gives and whose tw_id_of is `id`, or NULL. State keeps ids, not paths. */
const char *tw_asset_path(const tw_sim *sim, tw_id id);

/** A file's contents. If it can't be read, `bytes` is NULL and there is one message. */
tw_bytes tw_asset_bytes(const tw_sim *sim, const char *path);
/** What the game's loader for that extension made of a file. NULL, with one message, if it failed. */
const void *tw_asset_data(const tw_sim *sim, const char *path);

/* The user folder is the game's own, in the place where the platform keeps such things. A path can't lead out
 * of it. Headless runs and replays leave it alone. */

#define TW_MAX_USER_FILE_SIZE (16U << 20)

/** Replaces a file in one step when the tick ends, making its folders if need be. A failure leaves the old
 * file, and the player is told. */
void tw_write_user_file(tw_sim *sim, const char *path, const void *bytes, size_t size);
/** Asks for a file, which arrives in the next tick. */
void tw_read_user_file(tw_sim *sim, const char *path);
/** Whether that file arrived for this tick. If it could not be read, `contents->bytes` is NULL. */
bool tw_user_file_arrived(const tw_sim *sim, const char *path, tw_bytes *contents);

/** tw_sim_create, whose simulation finds no assets, for a game that reads them in `update`. `folder` may
 * also be a zip archive. */
tw_sim *tw_sim_create_with_assets(const tw_game *game, uint64_t seed, const char *folder, tw_error *error);

TW_END_DECLS

#endif
