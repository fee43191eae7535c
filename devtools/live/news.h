/* How `tickwell run` tells the live host what happens: lines of "KIND TIME TEXT", appended to a file that the
 * host reads on from where it stopped. A file works alike on every system, and never blocks either side. */
#ifndef TW_LIVE_NEWS_H
#define TW_LIVE_NEWS_H

#include "platform/os.h"

/* The host's exit status after a crash that it could not go on from, and has explained. */
enum { TW_LIVE_CRASHED = 3 };

typedef enum tw_news_kind {
    /* Folders, which come before the first library. */
    TW_NEWS_PROJECT,
    TW_NEWS_ASSETS,
    TW_NEWS_LOGS,

    TW_NEWS_BUILDING, /* Outdates the messages so far. */
    TW_NEWS_MESSAGE,  /* A line of the compiler's. */
    TW_NEWS_FAILED,
    TW_NEWS_BUILT,     /* A new library, which nothing will overwrite. */
    TW_NEWS_UNCHANGED, /* The build succeeded, and gave the last library again. */
    TW_NEWS_QUIT
} tw_news_kind;

typedef struct tw_news {
    tw_news_kind kind;
    uint64_t time; /* From tw_os_now, which is one clock for all processes. */
    char text[TW_MAX_PATH];
} tw_news;

/* Only the first line of `text` is sent. */
void tw_news_write(FILE *file, tw_news_kind kind, uint64_t time, const char *text);
/* False if there is no whole line yet. */
bool tw_news_read(FILE *file, tw_news *news);

#endif
