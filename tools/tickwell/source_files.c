#include "source_files.h"

#include <stdlib.h>

#include "base/text.h"

enum { DEEPEST = 32 };

typedef struct Search {
    tw_buffer *paths; /* Of tw_source_path. */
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

bool tw_is_cpp(const char *path) {
    return has_extension(path, (const char *const[]){"cpp", "cc", "cxx", "hpp", "hh", NULL});
}

static bool gather(tw_buffer *paths, const char *path, int depth, tw_error *error);

static void visit(void *user, const char *name) {
    Search *search = user;
    tw_source_path path;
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
                     : tw_is_cpp(name) || has_extension(name, (const char *const[]){"c", "h", "inc", NULL}));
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
    tw_source_path kept = {""};
    return ((size_t)snprintf(kept.text, sizeof kept.text, "%s", path) < sizeof kept.text ||
            tw_fail(error, "%s: the path is too long", path)) &&
           (tw_buffer_append(paths, &kept, sizeof kept) || tw_fail(error, "not enough memory"));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(a, b);
}

bool tw_gather_sources(tw_buffer *paths, const char *path, tw_error *error) {
    const bool gathered = gather(paths, path, 0, error);
    if (paths->size > 0) {
        qsort(paths->bytes, paths->size / sizeof(tw_source_path), sizeof(tw_source_path), compare_paths);
    }
    return gathered;
}
