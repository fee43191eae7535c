/* What the files behind mounts.h share. */
#ifndef TW_ASSETS_MOUNT_INDEX_H
#define TW_ASSETS_MOUNT_INDEX_H

#include "assets/mounts.h"
#include "platform/os.h"

typedef struct tw_mount_place {
    uint32_t path;
    bool archive;
} tw_mount_place;

static inline const tw_mount_place *tw_mounts_places(const tw_mounts *mounts) {
    return (const tw_mount_place *)(const void *)mounts->places.bytes;
}

static inline const tw_mounted_file *tw_mounts_files(const tw_mounts *mounts) {
    return (const tw_mounted_file *)(const void *)mounts->files.bytes;
}

static inline size_t tw_mounts_count(const tw_mounts *mounts) {
    return mounts->files.size / sizeof(tw_mounted_file);
}

/* The order of the index, like strcmp's. It keeps the files of a folder together. */
int tw_mounts_order(const char *a, const char *b);

#endif
