#include "local/user_files.h"

#include <string.h>

#include <tickwell/files.h>

#include "assets/names.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/os.h"

/* Windows takes these for devices, with any extension. */
static bool is_device(const char *part) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    char stem[6];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(part, "./"), part);
    if (strlen(stem) == 4 && stem[3] >= '0' && stem[3] <= '9') {
        stem[3] = '#';
    }
    for (int i = 0; i < TW_COUNT(devices); i++) {
        if (tw_text_same(stem, devices[i])) {
            return true;
        }
    }
    return false;
}

/* What one platform refuses, all do, so that the author finds out on their own. */
static bool is_portable(const char *name) {
    for (const char *at = name; *at != '\0'; at++) {
        bool starts = at == name || at[-1] == '/';
        bool ends = at[1] == '\0' || at[1] == '/';
        if ((uint8_t)*at < ' ' || strchr("<>:\"|?*", *at) != NULL || (starts && is_device(at)) ||
            (ends && (*at == '.' || *at == ' '))) {
            return false;
        }
    }
    return name[0] != '\0';
}

static bool locate(const char *folder, const char *path, char full[TW_MAX_PATH], tw_error *error) {
    char name[TW_MAX_NAME];
    char composed[TW_MAX_NAME];
    if (!tw_name_clean(path, name, error)) {
        return false;
    }
    if (!is_portable(name)) {
        return tw_fail(error, "%s: not every platform allows a file of that name", path);
    }
    tw_name_compose(name, composed);
    return tw_join_path(full, TW_MAX_PATH, folder, composed) ||
           tw_fail(error, "%s: the path is too long", path);
}

bool tw_user_file_write(const char *folder, const char *path, const void *bytes, size_t size,
                        tw_error *error) {
    char full[TW_MAX_PATH];
    return locate(folder, path, full, error) && tw_file_replace_private(full, bytes, size, error);
}

bool tw_user_file_read(const char *folder, const char *path, tw_buffer *contents, tw_error *error) {
    char full[TW_MAX_PATH];
    tw_os_file_info info;
    return locate(folder, path, full, error) &&
           (!tw_os_stat(full, &info) || tw_file_read(full, TW_MAX_USER_FILE_SIZE, contents, error));
}
