/* Tells which files of a tree were saved, added or removed, however an editor did it. It compares listings,
 * and reports a file only once two in a row agree on it, which gives a writer time to finish. Hidden files
 * and editors' swap and backup files are left out. */
#ifndef TW_COMMON_FILE_WATCHER_H
#define TW_COMMON_FILE_WATCHER_H

#include "base/buffer.h"
#include "platform/change_notifier.h"
#include "platform/os.h"

/* `path` is whole, and `name` is its last part. A folder that is not wanted is not entered. */
typedef bool tw_watch_filter(void *user, const char *path, const char *name, bool folder);

typedef struct tw_file_watcher {
    char root[TW_MAX_PATH];
    tw_watch_filter *wanted;
    void *user;
    tw_change_notifier *notifier;
    tw_buffer files;   /* Sorted by the hash of the path. */
    tw_buffer paths;   /* Theirs, from the root. */
    tw_buffer folders; /* Those that a listing has found. */
    uint64_t listed_at, listing_time;
    bool unsettled; /* Another listing is due soon. */
} tw_file_watcher;

/* `root` need not exist yet. A NULL filter wants everything. */
void tw_file_watcher_open(tw_file_watcher *watcher, const char *root, tw_watch_filter *wanted, void *user);
void tw_file_watcher_close(tw_file_watcher *watcher);
/* Never waits, and is cheap enough for every frame. Calls `changed`, unless it is NULL, with each path from
 * the root, and returns how many there were. */
int tw_file_watcher_poll(tw_file_watcher *watcher, void (*changed)(void *user, const char *path), void *user);

#endif
