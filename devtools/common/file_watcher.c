#include "common/file_watcher.h"

#include <string.h>

#include <tickwell/math.h>

#include "assets/mounts.h"
#include "base/hash.h"

/* The least time between listings while files are changing, and while the notifier is silent, as it stays on
 * a network drive. For a large tree, each is stretched to a multiple of the time that a listing takes. */
enum { BUSY_NANOSECONDS = 15000000, BUSY_STRETCH = 10, IDLE_NANOSECONDS = 1000000000, IDLE_STRETCH = 1000 };

/* A stamp is a hash of a file's size and date, or zero if it is missing. */
typedef struct File {
    uint64_t id;
    uint64_t stamp, stamp_before, stamp_reported;
    size_t path;
} File;

typedef struct Listing {
    tw_file_watcher *watcher;
    size_t known; /* How many files were there before it; those are sorted. */
    char folder[TW_MAX_PATH];
} Listing;

static File *files_of(const tw_file_watcher *watcher) {
    return (File *)(void *)watcher->files.bytes;
}

static size_t count_of(const tw_file_watcher *watcher) {
    return watcher->files.size / sizeof(File);
}

static bool is_litter(const char *name) {
    static const char *const endings[] = {"~",     ".swp",  ".swx",        ".tmp",       ".bak",      ".orig",
                                          ".part", ".save", ".crdownload", "_jb_tmp___", "_jb_old___"};
    /* Vim tries a folder with a file of that name. */
    return name[0] == '.' || (name[0] == '#' && tw_name_ends(name, "#")) || strcmp(name, "4913") == 0 ||
           tw_name_ends_any(name, endings, TW_COUNT(endings));
}

static File *find(const Listing *listing, uint64_t id) {
    File *files = files_of(listing->watcher);
    size_t low = 0;
    for (size_t high = listing->known; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (files[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < listing->known && files[low].id == id ? &files[low] : NULL;
}

static void note_file(const Listing *listing, const char *path, const tw_os_file_info *info) {
    tw_file_watcher *watcher = listing->watcher;
    File file = {.id = tw_hash(path, strlen(path), 0),
                 .stamp = tw_hash(&info->modified, sizeof info->modified, info->size) | 1,
                 .path = watcher->paths.size};
    File *known = find(listing, file.id);
    if (known != NULL) {
        known->stamp = file.stamp;
    } else if (tw_buffer_append(&watcher->paths, path, strlen(path) + 1)) {
        tw_buffer_append(&watcher->files, &file, sizeof file);
    }
}

static void visit(void *user, const char *name) {
    const Listing *listing = user;
    tw_file_watcher *watcher = listing->watcher;
    char path[TW_MAX_PATH];
    tw_os_file_info info = {0};
    if (is_litter(name) || !tw_join_path(path, sizeof path, listing->folder, name) ||
        !tw_os_stat(path, &info) ||
        (watcher->wanted != NULL && !watcher->wanted(watcher->user, path, name, info.folder))) {
        return;
    }
    const char *from_root = path + strlen(watcher->root) + 1;
    if (!info.folder) {
        note_file(listing, from_root, &info);
    } else if (tw_name_depth(from_root) <= TW_MAX_FOLDER_DEPTH) { /* A link may lead round in a ring. */
        tw_buffer_append(&watcher->folders, path, strlen(path) + 1);
    }
}

static int compare_files(const void *a, const void *b, void *user) {
    (void)user;
    return (((const File *)a)->id > ((const File *)b)->id) - (((const File *)a)->id < ((const File *)b)->id);
}

static void list(tw_file_watcher *watcher) {
    uint64_t start = tw_os_now();
    Listing listing = {watcher, count_of(watcher)};
    for (size_t i = 0; i < listing.known; i++) {
        File *file = &files_of(watcher)[i];
        file->stamp_before = file->stamp;
        file->stamp = 0;
    }
    watcher->unsettled = false;
    tw_buffer_clear(&watcher->folders);
    tw_buffer_append(&watcher->folders, watcher->root, strlen(watcher->root) + 1);
    for (size_t at = 0; at < watcher->folders.size; at += strlen(listing.folder) + 1) {
        snprintf(listing.folder, sizeof listing.folder, "%s", (const char *)watcher->folders.bytes + at);
        /* Where the system does not report changes, only looking again and again will do. */
        watcher->unsettled |=
            watcher->notifier == NULL || !tw_change_notifier_watch(watcher->notifier, listing.folder);
        tw_os_list(listing.folder, visit, &listing, NULL);
    }
    if (count_of(watcher) > listing.known) {
        tw_sort(files_of(watcher), count_of(watcher), sizeof(File), compare_files, NULL);
    }
    watcher->listed_at = tw_os_now();
    /* One listing that the scheduler held up must not slow the next ones. */
    uint64_t taken = watcher->listed_at - start;
    uint64_t limit = watcher->listing_time * 2 + BUSY_NANOSECONDS / BUSY_STRETCH;
    watcher->listing_time = taken < limit ? taken : limit;
}

void tw_file_watcher_open(tw_file_watcher *watcher, const char *root, tw_watch_filter *wanted, void *user) {
    *watcher = (tw_file_watcher){.wanted = wanted, .user = user, .notifier = tw_change_notifier_create(root)};
    snprintf(watcher->root, sizeof watcher->root, "%s", root);
    list(watcher);
    for (size_t i = 0; i < count_of(watcher); i++) {
        files_of(watcher)[i].stamp_reported = files_of(watcher)[i].stamp;
    }
}

void tw_file_watcher_close(tw_file_watcher *watcher) {
    tw_change_notifier_destroy(watcher->notifier);
    tw_buffer_free(&watcher->files);
    tw_buffer_free(&watcher->paths);
    tw_buffer_free(&watcher->folders);
    *watcher = (tw_file_watcher){0};
}

static bool listing_is_due(tw_file_watcher *watcher) {
    watcher->unsettled |= watcher->notifier != NULL && tw_change_notifier_poll(watcher->notifier);
    uint64_t waited = tw_os_now() - watcher->listed_at;
    return watcher->unsettled ? waited >= BUSY_NANOSECONDS && waited >= watcher->listing_time * BUSY_STRETCH
                              : waited >= IDLE_NANOSECONDS && waited >= watcher->listing_time * IDLE_STRETCH;
}

int tw_file_watcher_poll(tw_file_watcher *watcher, void (*changed)(void *user, const char *path),
                         void *user) {
    if (!listing_is_due(watcher)) {
        return 0;
    }
    list(watcher);
    int count = 0;
    for (size_t i = 0; i < count_of(watcher); i++) {
        File *file = &files_of(watcher)[i];
        if (file->stamp != file->stamp_reported && file->stamp != file->stamp_before) {
            watcher->unsettled = true;
        } else if (file->stamp != file->stamp_reported) {
            file->stamp_reported = file->stamp;
            count++;
            if (changed != NULL) {
                changed(user, (const char *)watcher->paths.bytes + file->path);
            }
        }
    }
    return count;
}
