/* `tickwell upgrade`: finds a game's source files, and rewrites them for this release. */
#include <stdlib.h>

#include "base/text.h"
#include "command.h"
#include "paths.h"
#include "platform/file.h"
#include "steps.h"

enum { DEEPEST = 32 };

typedef struct Path {
    char text[TW_MAX_PATH];
} Path;

typedef struct Search {
    tw_buffer *paths; /* Of Path. */
    const char *folder;
    int depth;
    tw_error *error;
    bool failed;
} Search;

static bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    while (dot != NULL && *extensions != NULL && !tw_text_same(dot + 1, *extensions)) {
        extensions++;
    }
    return dot != NULL && *extensions != NULL;
}

static bool is_cpp(const char *path) {
    return has_extension(path, (const char *const[]){"cpp", "cc", "cxx", "hpp", "hh", NULL});
}

static bool gather(tw_buffer *paths, const char *path, int depth, tw_error *error);

static void visit(void *user, const char *name) {
    Search *search = user;
    Path path;
    tw_os_file_info info = {0};
    if (search->failed || name[0] == '.') {
        return;
    }
    if (!tw_path_join(path.text, search->folder, name, search->error)) {
        search->failed = true;
        return;
    }
    /* Neither what a build made nor a copy of the engine is the game's. */
    const bool wanted =
        tw_os_stat(path.text, &info) &&
        (info.folder ? !tw_path_exists(path.text, "CMakeCache.txt") &&
                           !tw_path_exists(path.text, "include/tickwell/tickwell.h")
                     : is_cpp(name) || has_extension(name, (const char *const[]){"c", "h", "inc", NULL}));
    search->failed = wanted && !gather(search->paths, path.text, search->depth + 1, search->error);
}

static bool gather(tw_buffer *paths, const char *path, int depth, tw_error *error) {
    tw_os_file_info info;
    if (tw_os_stat(path, &info) && info.folder) {
        Search search = {paths, path, depth, error};
        return (depth < DEEPEST ||
                tw_fail(error, "%s: it is %d folders deep; does a link lead in a circle?", path, DEEPEST)) &&
               tw_os_list(path, visit, &search, error) && !search.failed;
    }
    Path kept = {""};
    return ((size_t)snprintf(kept.text, sizeof kept.text, "%s", path) < sizeof kept.text ||
            tw_fail(error, "%s: the path is too long", path)) &&
           (tw_buffer_append(paths, &kept, sizeof kept) || tw_fail(error, "not enough memory"));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Under a name that nothing has, so that no earlier copy is lost. */
static bool keep_original(const tw_source *source, char kept[TW_MAX_PATH + 16], tw_error *error) {
    tw_os_file_info info;
    snprintf(kept, TW_MAX_PATH + 16, "%s.orig", source->path);
    for (int number = 2; tw_os_stat(kept, &info); number++) {
        snprintf(kept, TW_MAX_PATH + 16, "%s.orig%d", source->path, number);
    }
    return tw_file_replace(kept, source->text.bytes, source->text.size, error);
}

typedef struct Totals {
    int changed, notes;
} Totals;

static bool upgrade_file(const char *path, const tw_setting_owners *owners, Totals *totals, tw_error *error) {
    tw_source source;
    tw_buffer text = {0};
    bool done = tw_source_read(&source, path, error);
    if (done) {
        tw_upgrade_descriptions(&source, is_cpp(path));
        tw_upgrade_settings(&source, owners);
        tw_source_write(&source, &text);
        totals->notes += source.notes;
        done = !text.failed || tw_fail(error, "%s: not enough memory", path);
    }
    if (done && strcmp(tw_buffer_text(&text), tw_buffer_text(&source.text)) != 0) {
        char kept[TW_MAX_PATH + 16];
        /* In place, which keeps its permissions and any link to it. The copy guards against a kill. */
        done = keep_original(&source, kept, error) && tw_file_write(path, text.bytes, text.size, error);
        if (done) {
            printf("Upgraded %s, and kept it as it was in %s\n", path, kept);
            totals->changed++;
        }
    }
    tw_buffer_free(&text);
    tw_source_free(&source);
    return done;
}

/* Every file is read before any is written, so one that can't be read leaves them all as they were. */
static bool upgrade_files(Path *paths, size_t count, tw_error *error) {
    tw_setting_owners owners = {0};
    Totals totals = {0};
    bool done = true;
    qsort(paths, count, sizeof *paths, compare_paths);
    for (size_t i = 0; done && i < count; i++) {
        tw_source source;
        done = tw_source_read(&source, paths[i].text, error);
        if (done) {
            tw_find_setting_owners(&source, &owners);
        }
        tw_source_free(&source);
    }
    for (size_t i = 0; done && i < count; i++) {
        done = upgrade_file(paths[i].text, &owners, &totals, error);
    }
    for (int kind = 0; kind < TW_SETTING_KINDS; kind++) {
        tw_buffer_free(&owners.names[kind]);
        tw_buffer_free(&owners.others[kind]);
    }
    if (done) {
        printf("Files changed: %d of %d. Lines to look at: %d.\n", totals.changed, (int)count, totals.notes);
    }
    return done;
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    for (int i = 0; i < count; i++) {
        if (arguments[i][0] == '-') {
            tw_fail(error, "there is no option %s", arguments[i]);
            return TW_WRONG_CALL;
        }
    }
    tw_buffer paths = {0};
    bool done = count > 0 || gather(&paths, ".", 0, error);
    for (int i = 0; done && i < count; i++) {
        done = gather(&paths, arguments[i], 0, error);
    }
    done = done && (paths.size > 0 || tw_fail(error, "there is no C or C++ source there")) &&
           upgrade_files((Path *)(void *)paths.bytes, paths.size / sizeof(Path), error);
    tw_buffer_free(&paths);
    return done ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_upgrade = {
    "upgrade", "[FOLDER|FILE...]", "Rewrites the source of a game that was made with an earlier release.",
    "It makes the edits that CHANGELOG.md lists, and names each line that needs your eye. Beside each file\n"
    "that it changes it leaves the old one, as NAME.orig. A second run changes nothing.\n",
    run};
