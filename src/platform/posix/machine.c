#define _GNU_SOURCE
#include "platform/machine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *tw_os_name(void) {
#ifdef __APPLE__
    return "macos";
#else
    return "linux";
#endif
}

/* Links are kept, since a program such as ccache acts on the name that it is called by. */
static bool try_program(const char *folder, int length, const char *name, char path[TW_MAX_PATH]) {
    char here[TW_MAX_PATH] = "";
    bool absolute = (length > 0 ? folder : name)[0] == '/';
    if (!absolute && getcwd(here, sizeof here) == NULL) {
        return false;
    }
    tw_os_file_info info;
    return snprintf(path, TW_MAX_PATH, "%s%s%.*s%s%s", here, absolute ? "" : "/", length, folder,
                    length > 0 ? "/" : "", name) < TW_MAX_PATH &&
           tw_os_stat(path, &info) && !info.folder && access(path, X_OK) == 0;
}

bool tw_os_find_program(const char *name, char path[TW_MAX_PATH]) {
    if (strchr(name, '/') != NULL) {
        return try_program("", 0, name, path);
    }
    const char *folders = getenv("PATH");
    for (folders = folders != NULL ? folders : "/usr/bin:/bin"; *folders != '\0';) {
        size_t length = strcspn(folders, ":");
        if (length > 0 && try_program(folders, (int)length, name, path)) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

bool tw_os_full_path(const char *path, char full[TW_MAX_PATH], tw_error *error) {
    char *real = realpath(path, NULL);
    if (real == NULL) {
        return tw_fail(error, "%s: %s", path, strerror(errno));
    }
    bool fits = snprintf(full, TW_MAX_PATH, "%s", real) < TW_MAX_PATH;
    free(real);
    return fits || tw_fail(error, "%.200s...: the path is too long", full);
}

bool tw_os_cache_folder(char path[TW_MAX_PATH], tw_error *error) {
    const char *base = getenv("XDG_CACHE_HOME");
    const char *under = "";
    if (base == NULL || base[0] == '\0') {
        base = getenv("HOME");
        under = "/.cache";
    }
    if (base == NULL || base[0] == '\0') {
        return tw_fail(error, "there is no folder for the cache: neither HOME nor XDG_CACHE_HOME is set");
    }
    return snprintf(path, TW_MAX_PATH, "%s%s/tickwell", base, under) < TW_MAX_PATH ||
           tw_fail(error, "%.200s...: the path of the cache is too long", base);
}

bool tw_os_link_folder(const char *folder, const char *link, tw_error *error) {
    return symlink(folder, link) == 0 || errno == EEXIST ||
           tw_fail(error, "%s: can't make the link: %s", link, strerror(errno));
}

bool tw_os_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

bool tw_os_become(const char *const *arguments, tw_error *error) {
    execv(arguments[0], (char *const *)arguments);
    return tw_fail(error, "%s: can't run it: %s", arguments[0], strerror(errno));
}
