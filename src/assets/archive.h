/* What the mounts need from an archive format. Both calls open the file for themselves, so any thread may
 * make them, and a player can replace a mod while the game runs. */
#ifndef TW_ASSETS_ARCHIVE_H
#define TW_ASSETS_ARCHIVE_H

#include "base/buffer.h"

typedef struct tw_archive_entry {
    const char *name;  /* UTF-8, and otherwise as stored: it may be hostile. */
    uint64_t size;     /* Once unpacked. */
    uint64_t position; /* For `read`. */
} tw_archive_entry;

/* Returns false to stop the listing, having set `error`. */
typedef bool tw_archive_visit(void *user, const tw_archive_entry *entry, tw_error *error);

/* The calls of the format "zip". */
typedef struct tw_archive_format {
    bool (*list)(const char *archive, tw_archive_visit *visit, void *user, tw_error *error);
    /* Fills an empty buffer with exactly `entry->size` bytes that pass their checksum, or leaves it empty. */
    bool (*read)(const char *archive, const tw_archive_entry *entry, tw_buffer *contents, tw_error *error);
} tw_archive_format;

#endif
