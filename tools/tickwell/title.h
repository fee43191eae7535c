/* A game's title, found without running it, since the build may be for another machine. */
#ifndef TW_TOOLS_TITLE_H
#define TW_TOOLS_TITLE_H

#include "project.h"

/* The TITLE given to tickwell_add_game, or else the text after `.title =` in its TW_GAME, or else its name.
 */
bool tw_title_find(const tw_build *build, char *title, size_t size, tw_error *error);

#endif
