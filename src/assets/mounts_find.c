/* Looks names up in the index of the mounts, and reads the files. */
#include <string.h>

#include "assets/mount_index.h"
#include "platform/file.h"

const char *tw_mounts_text(const tw_mounts *mounts, uint32_t offset) {
    return (const char *)mounts->text.bytes + offset;
}

static const char *last_part(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash != NULL ? slash + 1 : name;
}

int tw_mounts_order(const char *a, const char *b) {
    size_t a_folder = (size_t)(last_part(a) - a);
    size_t b_folder = (size_t)(last_part(b) - b);
    return a_folder == b_folder ? strcmp(a, b) : a_folder < b_folder ? -1 : 1;
}

/* The first file that is not before `name`. */
static size_t lower_bound(const tw_mounts *mounts, const char *name) {
    size_t low = 0;
    for (size_t high = tw_mounts_count(mounts); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tw_mounts_order(tw_mounts_text(mounts, tw_mounts_files(mounts)[middle].name), name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const tw_mounted_file *tw_mounts_find(const tw_mounts *mounts, const char *name) {
    size_t index = lower_bound(mounts, name);
    if (index == tw_mounts_count(mounts)) {
        return NULL;
    }
    const tw_mounted_file *file = &tw_mounts_files(mounts)[index];
    return strcmp(tw_mounts_text(mounts, file->name), name) == 0 ? file : NULL;
}

const tw_mounted_file *tw_mounts_find_id(const tw_mounts *mounts, tw_id id) {
    const uint64_t *rows = (const uint64_t *)(const void *)mounts->ids.bytes;
    size_t count = tw_mounts_count(mounts);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rows[middle] >> 32 < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && rows[low] >> 32 == id ? &tw_mounts_files(mounts)[(uint32_t)rows[low]] : NULL;
}

int tw_mounts_list(const tw_mounts *mounts, const char *folder, const tw_mounted_file **first) {
    /* No name holds the byte 0xFF, so these two lie either side of the folder's. */
    char bound[TW_MAX_NAME + 2];
    tw_join_path(bound, sizeof bound, folder, "");
    size_t start = lower_bound(mounts, bound);
    tw_join_path(bound, sizeof bound, folder, "\xFF");
    size_t count = lower_bound(mounts, bound) - start;
    *first = count > 0 ? &tw_mounts_files(mounts)[start] : NULL;
    return (int)count;
}

static void copy_stem(const char *name, char stem[TW_MAX_NAME]) {
    const char *dot = strrchr(last_part(name), '.');
    snprintf(stem, TW_MAX_NAME, "%.*s", (int)(dot != NULL ? (size_t)(dot - name) : strlen(name)), name);
}

/* The likely slips, best first: the letter case, the folder, the extension. */
static const char *likely_meant(const tw_mounts *mounts, const char *name) {
    char stem[TW_MAX_NAME];
    char other_stem[TW_MAX_NAME];
    copy_stem(name, stem);
    const char *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < tw_mounts_count(mounts); i++) {
        const tw_mounted_file *file = &tw_mounts_files(mounts)[i];
        const char *other = tw_mounts_text(mounts, file->name);
        copy_stem(other, other_stem);
        int rank = tw_name_alike(name, other)                         ? 3
                   : tw_name_alike(last_part(name), last_part(other)) ? 2
                                                                      : tw_name_alike(stem, other_stem);
        if (!file->folder && rank > best_rank) {
            best = tw_mounts_text(mounts, file->shown);
            best_rank = rank;
        }
    }
    return best;
}

static bool fail_to_find(const tw_mounts *mounts, const char *path, const char *name, tw_error *error) {
    const char *meant = likely_meant(mounts, name);
    if (meant != NULL) {
        return tw_fail(error, "%s: not found (did you mean \"%s\"?)", path, meant);
    }
    size_t count = mounts->places.size / sizeof(tw_mount_place);
    if (count == 0) {
        return tw_fail(error, "%s: not found; there is no assets folder beside the program", path);
    }
    return tw_fail(error, "%s: not found in %s%s", path,
                   tw_mounts_text(mounts, tw_mounts_places(mounts)->path),
                   count > 1 ? " or the mounts over it" : "");
}

bool tw_mounts_read(const tw_mounts *mounts, const char *path, tw_buffer *contents, tw_error *error) {
    char name[TW_MAX_NAME];
    if (!tw_name_clean(path, name, error)) {
        return false;
    }
    const tw_mounted_file *file = tw_mounts_find(mounts, name);
    if (file == NULL) {
        return fail_to_find(mounts, path, name, error);
    }
    if (file->folder) {
        return tw_fail(error, "%s: it is a folder, not a file", path);
    }
    if (file->size > TW_MAX_ASSET_SIZE) {
        return tw_fail(error, "%s: the file is larger than the limit of %zu bytes", path, TW_MAX_ASSET_SIZE);
    }
    const tw_mount_place *place = &tw_mounts_places(mounts)[file->mount];
    const char *root = tw_mounts_text(mounts, place->path);
    tw_archive_entry entry = {tw_mounts_text(mounts, file->stored), file->size, file->position};
    char full[TW_MAX_PATH];
    tw_join_path(full, sizeof full, root, entry.name);
    tw_error cause;
    bool read = place->archive ? mounts->zip->read(root, &entry, contents, &cause)
                               : tw_file_read(full, TW_MAX_ASSET_SIZE, contents, &cause);
    return read || tw_fail(error, "%s: %s", path, cause.message);
}
