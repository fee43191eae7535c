/* Builds the index of the mounts. */
#include "assets/mounts.h"

#include <string.h>

#include <tickwell/debug.h>

#include "assets/mount_index.h"
#include "base/text.h"
#include "formats/format.h"

static uint32_t keep_text(tw_mounts *mounts, const char *text) {
    size_t offset = mounts->text.size;
    tw_buffer_append(&mounts->text, text, strlen(text) + 1);
    return (uint32_t)offset;
}

typedef struct scan {
    tw_mounts *mounts;
    const char *root;
    uint32_t mount;
    bool warned;                   /* Of something that is left out. */
    char last_folder[TW_MAX_NAME]; /* Of an archive, whose entries mostly share it. */
} scan;

static bool add_file(scan *s, const char *name, const tw_archive_entry *entry, bool folder, tw_error *error) {
    tw_mounts *mounts = s->mounts;
    if (tw_mounts_count(mounts) >= TW_MAX_MOUNTED_FILES) {
        return tw_fail(error, "%s: more files than the limit of %d", s->root, TW_MAX_MOUNTED_FILES);
    }
    char shown[TW_MAX_NAME];
    tw_name_compose(name, shown);
    tw_mounted_file file = {
        .mount = s->mount, .size = entry->size, .position = entry->position, .folder = folder};
    file.name = keep_text(mounts, name);
    file.shown = strcmp(shown, name) == 0 ? file.name : keep_text(mounts, shown);
    file.stored = strcmp(entry->name, name) == 0 ? file.name : keep_text(mounts, entry->name);
    if (mounts->text.failed || !tw_buffer_append(&mounts->files, &file, sizeof file)) {
        return tw_fail(error, "%s: not enough memory to list it", s->root);
    }
    return true;
}

/* What file managers and version control leave about, and which would make a listing differ by machine. */
static bool is_litter(const char *name) {
    static const char *const litter[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    for (const char *part = name; part != NULL; part = strchr(part, '/')) {
        part += *part == '/';
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(part, "/"), part);
        for (int i = 0; i < TW_COUNT(litter); i++) {
            if (*part == '.' || tw_text_same(word, litter[i])) {
                return true;
            }
        }
    }
    return false;
}

/* An archive need not list its folders, so each entry adds those above it. */
static bool add_folders_above(scan *s, char *name, tw_error *error) {
    bool added = true;
    for (char *slash = strchr(name, '/'); added && slash != NULL; slash = strchr(slash + 1, '/')) {
        if (strncmp(name, s->last_folder, (size_t)(slash - name) + 1) != 0) {
            *slash = '\0';
            added = add_file(s, name, &(tw_archive_entry){.name = name}, true, error);
            *slash = '/';
        }
    }
    memcpy(s->last_folder, name, strlen(name) + 1);
    return added;
}

static bool visit_entry(void *user, const tw_archive_entry *entry, tw_error *error) {
    scan *s = user;
    char name[TW_MAX_NAME];
    tw_error cause;
    if (!tw_name_clean(entry->name, name, &cause)) {
        return tw_fail(error, "%s: %s", s->root, cause.message);
    }
    if (name[0] == '\0' || is_litter(name)) {
        return true;
    }
    bool folder = strchr("/\\", entry->name[strlen(entry->name) - 1]) != NULL;
    return add_folders_above(s, name, error) && add_file(s, name, entry, folder, error);
}

/* Zipping the assets folder itself, and not what it holds, is too common to refuse. */
static void strip_assets_folder(tw_mounts *mounts, size_t first) {
    static const char folder[] = "assets/";
    const uint32_t size = sizeof folder - 1;
    tw_mounted_file *files = (tw_mounted_file *)(void *)mounts->files.bytes;
    size_t count = tw_mounts_count(mounts);
    for (size_t i = first; i < count; i++) {
        const char *name = tw_mounts_text(mounts, files[i].name);
        if (strncmp(name, folder, size) != 0 && !(files[i].folder && strcmp(name, "assets") == 0)) {
            return;
        }
    }
    size_t kept = first;
    for (size_t i = first; i < count; i++) {
        if (strchr(tw_mounts_text(mounts, files[i].name), '/') != NULL) {
            files[i].name += size;
            files[i].shown += size;
            files[kept++] = files[i];
        }
    }
    mounts->files.size = kept * sizeof *files;
}

static bool scan_archive(scan *s, tw_error *error) {
    size_t first = tw_mounts_count(s->mounts);
    if (!s->mounts->zip->list(s->root, visit_entry, s, error)) {
        return false;
    }
    strip_assets_folder(s->mounts, first);
    return true;
}

typedef struct folder_scan {
    scan *scan;
    char folder[TW_MAX_NAME]; /* As stored; "" for the root. */
    bool failed;
    tw_error *error;
} folder_scan;

/* It is not worth failing the mount. One warning serves, since a link to its own folder makes many. */
static void leave_out(scan *s, const char *folder, const char *child, const char *cause) {
    if (!s->warned) {
        tw_warn("%s: \"%.80s\" in \"%.80s\" is left out, since %s", s->root, child, folder, cause);
    }
    s->warned = true;
}

static void visit_file(void *user, const char *child) {
    folder_scan *f = user;
    char stored[TW_MAX_NAME];
    char name[TW_MAX_NAME];
    char path[TW_MAX_PATH];
    tw_os_file_info info;
    if (f->failed || is_litter(child)) {
        return;
    }
    if (strchr(child, '\\') != NULL || (f->folder[0] == '\0' && child[1] == ':')) {
        leave_out(f->scan, f->folder, child, "its name reads as a path on Windows");
    } else if (tw_name_depth(f->folder) >= TW_MAX_FOLDER_DEPTH) {
        leave_out(f->scan, f->folder, child, "its path has more than the limit of 32 parts");
    } else if (!tw_join_path(stored, sizeof stored, f->folder, child) || !tw_name_clean(stored, name, NULL)) {
        leave_out(f->scan, f->folder, child, "its path is longer than the limit of 495 bytes");
    } else if (!tw_join_path(path, sizeof path, f->scan->root, stored)) {
        leave_out(f->scan, f->folder, child, "its whole path is longer than the limit of 1023 bytes");
    } else if (!tw_os_stat(path, &info)) {
        leave_out(f->scan, f->folder, child, "it is a link to nothing, or can't be reached");
    } else {
        tw_archive_entry entry = {stored, info.folder ? 0 : info.size};
        f->failed = !add_file(f->scan, name, &entry, info.folder, f->error);
    }
}

/* The index is its own queue of folders still to be listed. */
static bool scan_folder(scan *s, tw_error *error) {
    folder_scan f = {.scan = s, .error = error};
    size_t next = tw_mounts_count(s->mounts);
    if (!tw_os_list(s->root, visit_file, &f, error)) {
        return false;
    }
    for (; !f.failed && next < tw_mounts_count(s->mounts); next++) {
        const tw_mounted_file *file = &tw_mounts_files(s->mounts)[next];
        const char *stored = tw_mounts_text(s->mounts, file->stored);
        char path[TW_MAX_PATH];
        tw_error cause;
        if (file->folder && tw_join_path(path, sizeof path, s->root, stored)) {
            memcpy(f.folder, stored, strlen(stored) + 1);
            if (!tw_os_list(path, visit_file, &f, &cause)) {
                tw_warn("%s", cause.message);
            }
        }
    }
    return !f.failed;
}

/* Within a name the winner comes last: the later mount, and within an archive the later entry. */
static int compare_files(const void *left, const void *right, void *user) {
    const tw_mounted_file *a = left;
    const tw_mounted_file *b = right;
    int order = tw_mounts_order(tw_mounts_text(user, a->name), tw_mounts_text(user, b->name));
    if (order == 0 && a->mount == b->mount && a->position == b->position) {
        return strcmp(tw_mounts_text(user, a->stored), tw_mounts_text(user, b->stored));
    }
    return order;
}

static int compare_ids(const void *a, const void *b, void *user) {
    (void)user;
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The room for this was reserved with the mount. */
static void index_ids(tw_mounts *mounts) {
    tw_buffer_clear(&mounts->ids);
    for (size_t i = 0; i < tw_mounts_count(mounts); i++) {
        uint64_t row = (uint64_t)tw_id_of(tw_mounts_text(mounts, tw_mounts_files(mounts)[i].shown)) << 32 | i;
        tw_buffer_append(&mounts->ids, &row, sizeof row);
    }
    tw_sort(mounts->ids.bytes, tw_mounts_count(mounts), sizeof(uint64_t), compare_ids, NULL);
}

static void sort_and_override(tw_mounts *mounts) {
    tw_mounted_file *files = (tw_mounted_file *)(void *)mounts->files.bytes;
    size_t count = tw_mounts_count(mounts);
    tw_sort(files, count, sizeof *files, compare_files, mounts);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count ||
            strcmp(tw_mounts_text(mounts, files[i].name), tw_mounts_text(mounts, files[i + 1].name)) != 0) {
            files[kept++] = files[i];
        }
    }
    mounts->files.size = kept * sizeof *files;
    index_ids(mounts);
}

static bool scan_place(tw_mounts *mounts, const char *path, tw_error *error) {
    tw_os_file_info info;
    if (!tw_os_stat(path, &info)) {
        return tw_fail(error, "%s: there is no such folder or archive", path);
    }
    if (!info.folder && mounts->zip == NULL) {
        mounts->zip = tw_format_require("zip", path, error);
        if (mounts->zip == NULL) {
            return false;
        }
    }
    scan s = {mounts, path, (uint32_t)(mounts->places.size / sizeof(tw_mount_place))};
    if (!(info.folder ? scan_folder(&s, error) : scan_archive(&s, error))) {
        return false;
    }
    tw_mount_place place = {keep_text(mounts, path), !info.folder};
    return (!mounts->text.failed &&
            tw_buffer_reserve(&mounts->ids, tw_mounts_count(mounts) * sizeof(uint64_t)) &&
            tw_buffer_append(&mounts->places, &place, sizeof place)) ||
           tw_fail(error, "%s: not enough memory to list it", path);
}

bool tw_mounts_add(tw_mounts *mounts, const char *path, tw_error *error) {
    size_t files_size = mounts->files.size;
    size_t text_size = mounts->text.size;
    if (!scan_place(mounts, path, error)) {
        mounts->files.size = files_size;
        mounts->text.size = text_size;
        mounts->text.failed = false;
        return false;
    }
    sort_and_override(mounts);
    return true;
}

bool tw_mounts_refresh(tw_mounts *mounts, tw_error *error) {
    tw_mounts fresh = {.zip = mounts->zip};
    for (size_t i = 0; i < mounts->places.size / sizeof(tw_mount_place); i++) {
        if (!scan_place(&fresh, tw_mounts_text(mounts, tw_mounts_places(mounts)[i].path), error)) {
            tw_mounts_free(&fresh);
            return false;
        }
    }
    sort_and_override(&fresh);
    tw_mounts_free(mounts);
    *mounts = fresh;
    return true;
}

void tw_mounts_free(tw_mounts *mounts) {
    tw_buffer_free(&mounts->text);
    tw_buffer_free(&mounts->ids);
    tw_buffer_free(&mounts->files);
    tw_buffer_free(&mounts->places);
}
