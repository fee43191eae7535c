#include "host/recent_runs.h"

#include <inttypes.h>
#include <string.h>

/* More copies than this are not going to start at the same moment. */
enum { MAX_TRIES = 16, MAX_DIGITS = 15 };

typedef struct Runs {
    const char *folder;
    uint64_t newest;
} Runs;

static bool path_of(const char *folder, uint64_t number, char path[TW_MAX_PATH], tw_error *error) {
    return snprintf(path, TW_MAX_PATH, "%s/run-%" PRIu64 ".twr", folder, number) < TW_MAX_PATH ||
           tw_fail(error, "%s: the path is too long", folder);
}

/* Zero for any other name, so that a player keeps a recording by renaming it. */
static uint64_t number_of(const char *name) {
    if (strncmp(name, "run-", 4) != 0 || name[4] == '0') {
        return 0;
    }
    const char *digits = name + 4;
    size_t count = strspn(digits, "0123456789");
    if (count > MAX_DIGITS || strcmp(digits + count, ".twr") != 0) {
        return 0;
    }
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number * 10 + (uint64_t)(digits[i] - '0');
    }
    return number;
}

static void find_newest(void *user, const char *name) {
    Runs *runs = user;
    uint64_t number = number_of(name);
    runs->newest = number > runs->newest ? number : runs->newest;
}

static void remove_if_old(void *user, const char *name) {
    const Runs *runs = user;
    uint64_t number = number_of(name);
    char path[TW_MAX_PATH];
    if (number != 0 && number + TW_RECENT_RUNS <= runs->newest && path_of(runs->folder, number, path, NULL)) {
        tw_os_remove(path, NULL);
    }
}

bool tw_recent_runs_folder(const char *game_name, char folder[TW_MAX_PATH], tw_error *error) {
    char user_folder[TW_MAX_PATH];
    return tw_os_user_folder(game_name, user_folder, error) &&
           (snprintf(folder, TW_MAX_PATH, "%s/recordings", user_folder) < TW_MAX_PATH ||
            tw_fail(error, "%s: the path is too long", user_folder));
}

bool tw_recent_runs_add(const char *folder, char path[TW_MAX_PATH], tw_error *error) {
    Runs runs = {folder};
    if (!tw_os_make_folder(folder, error) || !tw_os_list(folder, find_newest, &runs, error)) {
        return false;
    }
    for (int tries = 0; tries < MAX_TRIES && path_of(folder, ++runs.newest, path, error); tries++) {
        FILE *file = tw_os_open(path, "wbx", error);
        if (file != NULL) {
            fclose(file);
            tw_os_list(folder, remove_if_old, &runs, NULL);
            return true;
        }
    }
    return false;
}
