/* The feed is how `tickwell run` tells the live host what happens: lines of "KIND TIME TEXT", appended to a
 * file that the host reads on from where it stopped. A file works alike on every system, and never blocks
 * either side. */
#ifndef TW_COMMON_BUILD_FEED_H
#define TW_COMMON_BUILD_FEED_H

#include "platform/os.h"

/* The host's exit status after a crash that it could not go on from, and has explained; and after an edit
 * that its room can't take, for which all the players start again. */
enum { TW_LIVE_CRASHED = 3, TW_LIVE_OUTDATED = 4 };

/* Just after the feed's path, with "2/3" for the second of three players. */
#define TW_LIVE_PLAYER_FLAG "--player="

typedef enum tw_feed_kind {
    /* Folders, which come before the first library. */
    TW_FEED_PROJECT,
    TW_FEED_ASSETS,
    TW_FEED_LOGS,

    TW_FEED_BUILDING, /* Outdates the messages so far. */
    TW_FEED_MESSAGE,  /* A line of the compiler's. */
    TW_FEED_FAILED,
    TW_FEED_BUILT,     /* A new library, which nothing will overwrite. */
    TW_FEED_UNCHANGED, /* The build succeeded, and gave the last library again. */
    TW_FEED_QUIT,
    TW_FEED_PLAY /* Hosts are being started, for which no earlier quit was meant. */
} tw_feed_kind;

typedef struct tw_feed_entry {
    tw_feed_kind kind;
    uint64_t time; /* From tw_os_now, which is one clock for all processes. */
    char text[TW_MAX_PATH];
} tw_feed_entry;

/* Only the first line of `text` is sent. */
void tw_feed_write(FILE *file, tw_feed_kind kind, uint64_t time, const char *text);
/* False if there is no whole line yet. */
bool tw_feed_read(FILE *file, tw_feed_entry *entry);

#endif
