/* A new game's recorded test. The template's game is linked into this program and played here, so that the
 * recording has the new game's title and is never of an older engine. */
#ifndef TW_TOOLS_FIRST_TEST_H
#define TW_TOOLS_FIRST_TEST_H

#include <tickwell/core.h>

#define TW_FIRST_TEST "tests/first.twr"

/* Writes TW_FIRST_TEST in the game's folder. */
bool tw_record_first_test(const char *folder, const char *title, tw_error *error);

#endif
