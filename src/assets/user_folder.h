/* The folder in which a game keeps the player's files. */
#ifndef TW_ASSETS_USER_FOLDER_H
#define TW_ASSETS_USER_FOLDER_H

#include <tickwell/game.h>

#include "platform/os.h"

/* The program gives a game its identity. A run that is driven without it has only the game's name, if that.
 */
static inline const char *tw_user_folder_name(const tw_game *game) {
    return game->internal.identity != NULL ? game->internal.identity : game->name;
}

/* Closes a folder, and all that is in it, to other users. */
void tw_folder_make_private(const char *folder);

typedef struct tw_folder_copy {
    const char *from, *to;
    /* Whether to copy a file. `name` is its path from the top folder. */
    bool (*wants)(const void *user, const char *path, const char *name);
    const void *user;
    uint64_t most_bytes; /* Each file and folder counts for at least a block of the disk. */
    bool too_large;      /* Set if it failed for that reason. */
} tw_folder_copy;

/* Makes `to` in one step, whole and private, or not at all. */
bool tw_copy_folder(tw_folder_copy *copy, tw_error *error);

#endif
