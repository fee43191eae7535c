/* Keeps a project's game built as a library: watches its sources, builds in the background when one is saved,
 * and writes what happens to the live host's feed. */
#ifndef TW_TOOLS_BUILDER_H
#define TW_TOOLS_BUILDER_H

#include "common/file_watcher.h"
#include "project.h"

enum { TW_MAX_WATCHED_TREES = 32 };

typedef struct tw_builder {
    tw_project project;
    tw_build build;
    char home[TW_MAX_PATH]; /* The folder of the live host. */
    bool configured;

    tw_file_watcher watchers[TW_MAX_WATCHED_TREES]; /* The project, and its sources' folders outside it. */
    int watcher_count;
    bool outdated;
    int64_t oldest_change; /* The least date of the files that have changed since the last build began. */

    tw_child *running;
    uint64_t started;
    tw_buffer output;
    bool failed;

    char folder[TW_MAX_PATH]; /* This run's own, for the feed and a copy of each library. */
    char feed_path[TW_MAX_PATH];
    FILE *feed;
    int libraries;
    uint64_t library_hash;
} tw_builder;

/* It must stay where it is, and be closed even if this fails. */
bool tw_builder_open(tw_builder *builder, const char *folder, tw_error *error);
void tw_builder_close(tw_builder *builder);
/* Starts a build if one is due, or waits up to `milliseconds` for the one that is running. */
void tw_builder_work(tw_builder *builder, int milliseconds);

#endif
