#include "local/recent_runs.h"

#include <inttypes.h>
#include <string.h>

#include "run/journal.h"
#include "run/recording_file.h"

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

bool tw_is_recent_run(const char *file_name) {
    return number_of(file_name) != 0;
}

bool tw_recent_runs_folder(const char *user_folder, char folder[TW_MAX_PATH], tw_error *error) {
    return snprintf(folder, TW_MAX_PATH, "%s/" TW_RECENT_RUNS_FOLDER, user_folder) < TW_MAX_PATH ||
           tw_fail(error, "%s: the path is too long", user_folder);
}

bool tw_recent_runs_add(const char *folder, char path[TW_MAX_PATH], tw_error *error) {
    Runs runs = {folder};
    if (!tw_os_make_private_folder(folder, error) || !tw_os_list(folder, find_newest, &runs, error)) {
        return false;
    }
    for (int tries = 0; tries < MAX_TRIES && path_of(folder, ++runs.newest, path, error); tries++) {
        FILE *file = tw_os_open_private(path, "wbx", error);
        if (file != NULL) {
            fclose(file);
            tw_os_list(folder, remove_if_old, &runs, NULL);
            return true;
        }
    }
    return false;
}

/* The paths of those that may be there, newest first. False after the last. */
static bool path_by_age(const Runs *runs, uint64_t age, char path[TW_MAX_PATH]) {
    return age < TW_RECENT_RUNS && age < runs->newest &&
           path_of(runs->folder, runs->newest - age, path, NULL);
}

void tw_recent_runs_make_room(const char *path, size_t size) {
    char folder[TW_MAX_PATH];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    Runs runs = {folder};
    tw_os_list(folder, find_newest, &runs, NULL);
    uint64_t total = size;
    char other[TW_MAX_PATH];
    for (uint64_t age = 0; path_by_age(&runs, age, other); age++) {
        tw_os_file_info info;
        if (strcmp(other, path) == 0 || !tw_os_stat(other, &info)) {
            continue;
        }
        /* Another copy of the game may be writing it, and asks for room only at the next step. */
        const uint64_t room = (info.size + TW_RECORDING_STEP - 1) / TW_RECORDING_STEP * TW_RECORDING_STEP;
        if (total + room <= TW_RECENT_RUNS_BYTES || !tw_os_remove(other, NULL)) {
            total += room;
        }
    }
}

static bool has_title(const char *path, const char *title) {
    FILE *file = tw_os_open(path, "rb", NULL);
    if (file == NULL) {
        return false;
    }
    uint8_t start[2 * sizeof(tw_journal_header)];
    tw_journal_reader reader = {start, fread(start, 1, sizeof start, file)};
    fclose(file);
    tw_journal_header header;
    return tw_journal_read_header(&reader, &header, NULL) &&
           strncmp(header.title, title, TW_JOURNAL_TITLE - 1) == 0;
}

bool tw_recent_runs_include(const char *folder, const char *title) {
    Runs runs = {folder};
    tw_os_list(folder, find_newest, &runs, NULL);
    char path[TW_MAX_PATH];
    for (uint64_t age = 0; path_by_age(&runs, age, path); age++) {
        if (title == NULL || has_title(path, title)) {
            return true;
        }
    }
    return false;
}
