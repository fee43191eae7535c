/* Where a game's assets are. */
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/description.h>

#include "assets/mounts.h"
#include "assets/user_folder.h"
#include "platform/os.h"

static bool exists(const char *path) {
    tw_os_file_info info;
    return tw_os_stat(path, &info);
}

/* Loose files come last, so that they override the archive that was made from them. */
static bool mount_beside_program(tw_mounts *mounts, const char *home, const char *name, tw_error *error) {
    static const char *const patterns[] = {"%s/assets.zip", "%s/assets", "%s/%s.assets.zip", "%s/%s.assets"};
    char program[TW_MAX_PATH];
    if (tw_this_executable.holds_assets &&
        !(tw_os_program_file(program, error) && tw_mounts_add(mounts, program, error))) {
        return false;
    }
    for (int i = 0; i < (name != NULL ? TW_COUNT(patterns) : 2); i++) {
        char path[TW_MAX_PATH];
        bool fits = (size_t)snprintf(path, sizeof path, patterns[i], home, name) < sizeof path;
        if (fits && exists(path) && !tw_mounts_add(mounts, path, error)) {
            return false;
        }
    }
    return true;
}

static void mount_or_warn(tw_mounts *mounts, const char *path) {
    tw_error error;
    if (!tw_mounts_add(mounts, path, &error)) {
        tw_warn("%s; it is left out", error.message);
    }
}

static bool join_or_warn(char path[TW_MAX_PATH], const char *folder, const char *name) {
    const bool fits = tw_join_path(path, TW_MAX_PATH, folder, name);
    if (!fits) {
        tw_warn("%.200s: its path has more than %d bytes; it is left out", name, TW_MAX_PATH - 1);
    }
    return fits;
}

static void collect_name(void *user, const char *name) {
    char row[TW_MAX_NAME] = "";
    if (name[0] != '.' && tw_join_path(row, sizeof row, "", name)) {
        tw_buffer_append(user, row, sizeof row);
    }
}

static int compare_names(const void *a, const void *b, void *user) {
    (void)user;
    return strcmp(a, b);
}

static void mount_each(tw_mounts *mounts, const char *folder) {
    tw_buffer names = {0};
    tw_error error;
    if (!tw_os_list(folder, collect_name, &names, &error)) {
        tw_warn("%s", error.message);
    }
    tw_sort(names.bytes, names.size / TW_MAX_NAME, TW_MAX_NAME, compare_names, NULL);
    for (size_t at = 0; at < names.size; at += TW_MAX_NAME) {
        char path[TW_MAX_PATH];
        tw_os_file_info info;
        if (join_or_warn(path, folder, (const char *)names.bytes + at) && tw_os_stat(path, &info) &&
            (info.folder || tw_name_ends(path, ".zip") || tw_name_ends(path, ".pk3"))) {
            mount_or_warn(mounts, path);
        }
    }
    tw_buffer_free(&names);
}

static void mount_row(tw_mounts *mounts, const tw_mount *row, const char *base) {
    bool absolute = row->path[0] == '/' || (row->path[0] != '\0' && row->path[1] == ':');
    char path[TW_MAX_PATH];
    if (!join_or_warn(path, absolute ? "" : base, row->path) || !exists(path)) {
        return;
    }
    if (row->each) {
        mount_each(mounts, path);
    } else {
        mount_or_warn(mounts, path);
    }
}

bool tw_mounts_add_game(tw_mounts *mounts, const tw_game *game, const char *folder, bool user_folder,
                        tw_error *error) {
    char home[TW_MAX_PATH];
    if (!tw_os_program_folder(home, error) ||
        !(folder != NULL ? tw_mounts_add(mounts, folder, error)
                         : mount_beside_program(mounts, home, game->name, error))) {
        return false;
    }
    for (int i = 0; i < game->mounts.count; i++) {
        const tw_mount *row = &game->mounts.rows[i];
        char user[TW_MAX_PATH];
        TW_ASSERT(row->path != NULL, "row %d of the game's mounts has no path", i);
        if (!row->in_user_folder) {
            mount_row(mounts, row, home);
        } else if (user_folder && tw_user_folder_name(game) != NULL &&
                   tw_os_user_folder(tw_user_folder_name(game), user, NULL)) {
            mount_row(mounts, row, user);
        }
    }
    return true;
}
