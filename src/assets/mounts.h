/* An ordered list of folders and archives, seen as one tree in which later mounts override earlier ones.
 *
 * Each is indexed when it is mounted, and names are looked up in that index and never by the operating
 * system. That is why letter case and accents count alike everywhere, and why no path can lead outside.
 * Calls that take `const` change nothing, so several threads may make them at once. */
#ifndef TW_ASSETS_MOUNTS_H
#define TW_ASSETS_MOUNTS_H

#include <tickwell/game.h>

#include "assets/archive.h"
#include "assets/names.h"

#define TW_MAX_ASSET_SIZE ((size_t)1 << 30)
#define TW_MAX_MOUNTED_FILES 1000000
#define TW_MAX_FOLDER_DEPTH 32

/* Strings are offsets into the mounts' `text`. */
typedef struct tw_mounted_file {
    uint32_t name;   /* Clean. */
    uint32_t shown;  /* Composed. */
    uint32_t stored; /* As its folder or archive spells it. */
    uint32_t mount;
    uint64_t size;
    uint64_t position; /* In an archive. */
    bool folder;
} tw_mounted_file;

/* Zeroed, it is empty. */
typedef struct tw_mounts {
    const tw_archive_format *zip; /* Once an archive is mounted. */
    tw_buffer places;             /* The path of each mount, as a tw_mount_place. */
    tw_buffer files;              /* Sorted by folder and then by name, with no name twice. */
    tw_buffer ids;                /* For each file, the id of `shown` above its index, in 64 bits; sorted. */
    tw_buffer text;
} tw_mounts;

/* Mounts a folder or a zip archive over the others. On failure nothing changes. */
bool tw_mounts_add(tw_mounts *mounts, const char *path, tw_error *error);
/* Mounts `folder`, or else the game's assets beside the program, and then the rows of its `mounts` table. A
 * row that can't be read gets a warning, so that a broken mod does not stop the game. */
bool tw_mounts_add_game(tw_mounts *mounts, const tw_game *game, const char *folder, bool user_folder,
                        tw_error *error);
/* Indexes every mount again. On failure nothing changes. */
bool tw_mounts_refresh(tw_mounts *mounts, tw_error *error);
void tw_mounts_free(tw_mounts *mounts);

/* The file or folder of a clean name, or NULL. It lasts until the mounts change. */
const tw_mounted_file *tw_mounts_find(const tw_mounts *mounts, const char *name);
/* The one whose `shown` has this id, or NULL. */
const tw_mounted_file *tw_mounts_find_id(const tw_mounts *mounts, tw_id id);
/* What a folder holds, in order of name: returns how many, and sets the first. */
int tw_mounts_list(const tw_mounts *mounts, const char *folder, const tw_mounted_file **first);
const char *tw_mounts_text(const tw_mounts *mounts, uint32_t offset);

/* Fills an empty buffer, or leaves it empty. The error starts with `path`. */
bool tw_mounts_read(const tw_mounts *mounts, const char *path, tw_buffer *contents, tw_error *error);

#endif
