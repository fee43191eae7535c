/* A game's identity names its user folder, so that no two games share one. docs/saves.md says where it comes
 * from. */
#ifndef TW_LOCAL_IDENTITY_H
#define TW_LOCAL_IDENTITY_H

#include <tickwell/game.h>
#include <tickwell/internal/description.h>

enum { TW_MAX_IDENTITY = 256 };

typedef struct tw_identity {
    char text[TW_MAX_IDENTITY];
    bool from_project;
    bool game_has_name;
    bool is_new; /* As in tw_program. */
} tw_identity;

/* `game` is as its author described it, and `program` is the name that stands in for a missing `.name`. */
tw_identity tw_identity_of(const tw_game *game, const tw_program *description, const char *program);

/* Makes the user folder, private. A new one starts as a copy of the folder that the game had before, which
 * stays, since another game may share it. If that copy fails, the identity becomes the old folder's for this
 * run. `game` has its name filled in. */
void tw_identity_prepare_folder(tw_identity *identity, const tw_game *game);

#endif
