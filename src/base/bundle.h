/* What `tickwell ship` links into a game. It writes a definition of its own, which the linker finds before
 * the library's empty one; tools/tickwell/bundle.c must match this struct. */
#ifndef TW_BASE_BUNDLE_H
#define TW_BASE_BUNDLE_H

#include <stdint.h>

#define TW_ICON_SIDE 64

typedef struct tw_bundle {
    const char *name;     /* So that a player who renames the program keeps their saves. */
    const uint32_t *icon; /* For the window: rows of 0xAARRGGBB, or NULL. */
    int holds_assets;     /* The program's file ends in a zip archive of them. */
} tw_bundle;

extern const tw_bundle tw_game_bundle;

#endif
