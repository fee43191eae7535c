/* Tells that something in a tree of folders may have changed. It does not say what: every system drops events
 * and reports renames in its own way, so the caller looks for itself. */
#ifndef TW_PLATFORM_CHANGE_NOTIFIER_H
#define TW_PLATFORM_CHANGE_NOTIFIER_H

#include <tickwell/core.h>

typedef struct tw_change_notifier tw_change_notifier;

/* NULL if the system has none to give, or `root` does not exist. */
tw_change_notifier *tw_change_notifier_create(const char *root);
void tw_change_notifier_destroy(tw_change_notifier *notifier);
/* Call it for each folder in the tree, before listing that. False if its changes won't be told. */
bool tw_change_notifier_watch(tw_change_notifier *notifier, const char *folder);
/* Whether anything may have changed since the last call. */
bool tw_change_notifier_poll(tw_change_notifier *notifier);

#endif
