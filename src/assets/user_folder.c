#include "assets/user_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "assets/names.h"

enum { DISK_BLOCK = 4096, PIECE = 16384 };

static void make_entry_private(void *folder, const char *name) {
    char path[TW_MAX_PATH];
    if (tw_join_path(path, sizeof path, folder, name) && tw_os_make_private(path)) {
        tw_os_list(path, make_entry_private, path, NULL);
    }
}

void tw_folder_make_private(const char *folder) {
    /* By way of ".", since the player may have made the folder itself a link to another disk. */
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s", folder);
    make_entry_private(path, ".");
}

static void remove_entry(void *folder, const char *name) {
    char path[TW_MAX_PATH];
    if (tw_join_path(path, sizeof path, folder, name)) {
        tw_os_list(path, remove_entry, path, NULL);
        tw_os_remove(path, NULL);
    }
}

static bool copy_file(const char *from, const char *to, tw_error *error) {
    FILE *source = tw_os_open(from, "rb", error);
    FILE *target = source != NULL ? tw_os_open_private(to, "wb", error) : NULL;
    bool copied = target != NULL;
    while (copied && !feof(source)) {
        uint8_t piece[PIECE];
        const size_t size = fread(piece, 1, sizeof piece, source);
        copied = (!ferror(source) && fwrite(piece, 1, size, target) == size) ||
                 tw_fail(error, "%s: can't copy it: %s", from, strerror(errno));
    }
    copied = copied && tw_os_sync(target, to, error);
    if (target != NULL) {
        fclose(target);
    }
    if (source != NULL) {
        fclose(source);
    }
    return copied;
}

typedef struct Walk {
    tw_folder_copy *copy;
    char from[TW_MAX_PATH], to[TW_MAX_PATH];
    uint64_t bytes;
    bool failed;
    tw_error *error;
} Walk;

static void copy_entry(void *user, const char *name);

static bool copy_path(Walk *walk) {
    tw_folder_copy *copy = walk->copy;
    tw_os_file_info info = {0};
    if (!tw_os_stat(walk->from, &info) || info.special ||
        (!info.folder && !copy->wants(copy->user, walk->from, walk->from + strlen(copy->from) + 1))) {
        return true;
    }
    walk->bytes += info.size + DISK_BLOCK;
    copy->too_large = walk->bytes > copy->most_bytes;
    if (copy->too_large) {
        return tw_fail(walk->error, "%s: it is too large to copy", copy->from);
    }
    return info.folder ? tw_os_make_private_folder(walk->to, walk->error) &&
                             tw_os_list(walk->from, copy_entry, walk, walk->error) && !walk->failed
                       : copy_file(walk->from, walk->to, walk->error);
}

static bool descend(char path[TW_MAX_PATH], const char *name, tw_error *error) {
    const size_t room = TW_MAX_PATH - strlen(path);
    return (size_t)snprintf(path + strlen(path), room, "/%s", name) < room ||
           tw_fail(error, "%.200s...: the path is too long", path);
}

static void copy_entry(void *user, const char *name) {
    Walk *walk = user;
    const size_t from_length = strlen(walk->from);
    const size_t to_length = strlen(walk->to);
    walk->failed = walk->failed || !descend(walk->from, name, walk->error) ||
                   !descend(walk->to, name, walk->error) || !copy_path(walk);
    walk->from[from_length] = walk->to[to_length] = '\0';
}

bool tw_copy_folder(tw_folder_copy *copy, tw_error *error) {
    Walk walk = {copy, .error = error};
    snprintf(walk.from, sizeof walk.from, "%s", copy->from);
    if (snprintf(walk.to, sizeof walk.to, "%s.new-%08" PRIx32, copy->to, (uint32_t)tw_os_entropy()) >=
        (int)sizeof walk.to) {
        return tw_fail(error, "%.200s...: the path is too long", copy->to);
    }
    const tw_os_lock lock = tw_os_lock_folder(copy->from);
    const bool copied = copy_path(&walk) && tw_os_rename(walk.to, copy->to, error);
    tw_os_unlock(lock);
    if (!copied) {
        tw_os_list(walk.to, remove_entry, walk.to, NULL);
        tw_os_remove(walk.to, NULL);
    }
    return copied;
}
