/* Rings when something in a tree of folders may have changed. It does not say what: every system drops events
 * and reports renames in its own way, so the caller looks for itself. */
#ifndef TW_PLATFORM_FOLDER_BELL_H
#define TW_PLATFORM_FOLDER_BELL_H

#include <tickwell/core.h>

typedef struct tw_folder_bell tw_folder_bell;

/* NULL if the system has none to give, or `root` does not exist. */
tw_folder_bell *tw_folder_bell_create(const char *root);
void tw_folder_bell_destroy(tw_folder_bell *bell);
/* Call it for each folder in the tree, before listing that. False if that one will not ring. */
bool tw_folder_bell_cover(tw_folder_bell *bell, const char *folder);
/* Whether it has rung since the last call. */
bool tw_folder_bell_rang(tw_folder_bell *bell);

#endif
