#include "mesh/open.h"

#include <string.h>

#include "assets/mount_index.h"
#include "formats/format.h"
#include "mesh/import.h"

/* Finds the archive that `file` is or leads into, and gives the rest of the way. NULL if there is none. */
static const char *split_at_archive(const char *file, tw_model_path *archive) {
    for (const char *end = file; *end != '\0';) {
        end += 1 + strcspn(end + 1, "/\\:");
        *archive = tw_path_print("%.*s", (int)(end - file), file);
        tw_os_file_info info;
        if ((tw_name_ends(archive->text, ".pk3") || tw_name_ends(archive->text, ".zip")) &&
            tw_os_stat(archive->text, &info) && !info.folder) {
            return end + (*end != '\0');
        }
    }
    return NULL;
}

bool tw_is_archive_path(const char *file) {
    tw_model_path archive;
    return split_at_archive(file, &archive) != NULL;
}

/* Quake spreads one level's files over all the archives of a folder. */
static void mount_neighbours(tw_mounts *mounts, const char *archive) {
    const tw_model_path folder = tw_path_folder(archive);
    tw_buffer names = {0};
    for (size_t i = 0, count = tw_files_list(NULL, folder.text, ".pk3", &names); i < count; i++) {
        const char *name = tw_listed_name(&names, i);
        if (strcmp(name, tw_path_name(archive)) != 0) {
            tw_mounts_add(mounts, tw_path_print("%s%s", folder.text, name).text, NULL);
        }
    }
    tw_buffer_free(&names);
}

/* Of the last mount: a level if it has one. */
static const char *first_model(const tw_mounts *mounts) {
    const char *first = NULL;
    for (size_t i = 0; i < tw_mounts_count(mounts); i++) {
        const tw_mounted_file *file = &tw_mounts_files(mounts)[i];
        const char *name = tw_mounts_text(mounts, file->shown);
        if (file->folder || file->mount + 1 < mounts->places.size / sizeof(tw_mount_place)) {
            continue;
        }
        if (tw_name_ends(name, ".bsp")) {
            return name;
        }
        if (first == NULL && tw_model_format(name, &(tw_buffer){0}) != NULL && !tw_name_ends(name, ".skin")) {
            first = name;
        }
    }
    return first;
}

static bool load(const tw_mounts *mounts, const char *path, tw_model_data *model, tw_error *error) {
    tw_buffer contents = {0};
    const bool ok = tw_files_read(mounts, path, &contents, error) &&
                    tw_model_import(mounts, path, &contents, model, NULL, error);
    tw_buffer_free(&contents);
    return ok;
}

bool tw_model_open(const char *file, tw_model_data *model, tw_error *error) {
    tw_model_path archive;
    const char *inside = split_at_archive(file, &archive);
    if (inside == NULL) {
        return load(NULL, file, model, error);
    }
    tw_mounts mounts = {0};
    if (tw_name_ends(archive.text, ".pk3")) {
        mount_neighbours(&mounts, archive.text);
    }
    bool ok = tw_mounts_add(&mounts, archive.text, error);
    if (ok) {
        inside = inside[0] != '\0' ? inside : first_model(&mounts);
        ok = inside != NULL ? load(&mounts, inside, model, error) || tw_fail_in(archive.text, error)
                            : tw_fail(error, "%s: there is no model or level in it", archive.text);
    }
    tw_mounts_free(&mounts);
    return ok;
}
