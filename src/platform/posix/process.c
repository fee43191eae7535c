/* This process: its start, its own file, and where its user's files go. */
#define _GNU_SOURCE
#include "platform/os.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#define DATA_UNDER_HOME "/Library/Application Support"

static bool find_program(char path[TW_MAX_PATH]) {
    char link[TW_MAX_PATH];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 && realpath(link, path) != NULL;
}
#else
#define DATA_UNDER_HOME "/.local/share"

static bool find_program(char path[TW_MAX_PATH]) {
    ssize_t length = readlink("/proc/self/exe", path, TW_MAX_PATH);
    if (length == TW_MAX_PATH) {
        errno = ENAMETOOLONG;
    }
    if (length <= 0 || length == TW_MAX_PATH) {
        return false;
    }
    path[length] = '\0';
    return true;
}
#endif

void tw_os_start(int argc, char ***argv) {
    (void)argc;
    (void)argv;
}

bool tw_os_program_file(char path[TW_MAX_PATH], tw_error *error) {
    return find_program(path) || tw_fail(error, "can't find the program's own file: %s", strerror(errno));
}

bool tw_os_program_folder(char path[TW_MAX_PATH], tw_error *error) {
    char *slash = tw_os_program_file(path, error) ? strrchr(path, '/') : NULL;
    if (slash != NULL) {
        *slash = '\0';
    }
    return slash != NULL;
}

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home != NULL && home[0] != '\0') {
        return home;
    }
    const struct passwd *account = getpwuid(getuid());
    return account != NULL ? account->pw_dir : NULL;
}

bool tw_os_user_folder(const char *name, char path[TW_MAX_PATH], tw_error *error) {
    const char *base = getenv("XDG_DATA_HOME");
    const char *under = "";
    /* The XDG specification says to ignore a relative path. */
    if (base == NULL || base[0] != '/') {
        base = home_folder();
        under = DATA_UNDER_HOME;
    }
    if (base == NULL) {
        return tw_fail(error, "there is no folder for the player's files: HOME is not set");
    }
    if (snprintf(path, TW_MAX_PATH, "%s%s/%s", base, under, name) >= TW_MAX_PATH) {
        return tw_fail(error, "%.200s...: the path of the player's files is too long", base);
    }
    return true;
}
