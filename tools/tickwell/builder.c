#include "builder.h"

#include <inttypes.h>
#include <string.h>

#include "assets/names.h"
#include "base/hash.h"
#include "common/build_feed.h"
#include "diagnostics.h"
#include "platform/file.h"
#include "platform/machine.h"

#define MAX_LIBRARY ((size_t)1 << 31)
#define WEEK ((int64_t)7 * 24 * 3600 * 1000000000)

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* Not any file, or a log of this command's own output would start one build after another. */
static bool is_source(void *user, const char *path, const char *name, bool folder) {
    static const char *const endings[] = {".c",   ".h",   ".cc",  ".hh",    ".cpp", ".hpp",          ".cxx",
                                          ".inc", ".inl", ".def", ".cmake", ".in",  "CMakeLists.txt"};
    const tw_builder *builder = user;
    if (folder) {
        return strcmp(name, "build") != 0 && strcmp(name, "node_modules") != 0 &&
               strcmp(path, builder->build.assets) != 0 && !tw_path_exists(path, "CMakeCache.txt") &&
               !tw_path_exists(path, "include/tickwell/tickwell.h");
    }
    return tw_name_ends_any(name, endings, TW_COUNT(endings));
}

static void watch(tw_builder *builder, const char *folder) {
    for (int i = 0; i < builder->watcher_count; i++) {
        if (is_within(folder, builder->watchers[i].root)) {
            return;
        }
    }
    if (builder->watcher_count < TW_MAX_WATCHED_TREES) {
        tw_file_watcher_open(&builder->watchers[builder->watcher_count++], folder, is_source, builder);
    }
}

static void watch_source_folders(tw_builder *builder) {
    tw_buffer folders = {0};
    if (tw_read_text(builder->build.folder, "tickwell-folders.txt", &folders, NULL)) {
        for (char *folder = strtok((char *)folders.bytes, "\n"); folder != NULL;
             folder = strtok(NULL, "\n")) {
            watch(builder, folder);
        }
    }
    tw_buffer_free(&folders);
}

/* Removes the files of a tree that `doomed` picks, and the folders that this empties. */
typedef struct Sweep {
    bool (*doomed)(const char *name, int64_t modified, int64_t date);
    int64_t date;
    const char *folder;
} Sweep;

static void sweep_name(void *user, const char *name) {
    Sweep sweep = *(const Sweep *)user;
    char path[TW_MAX_PATH];
    tw_os_file_info info;
    if (!tw_path_join(path, sweep.folder, name, NULL) || !tw_os_stat(path, &info)) {
        return;
    }
    char real[TW_MAX_PATH];
    /* Never through a link, which may lead out of the build. */
    if (info.folder && tw_os_full_path(path, real, NULL) && strcmp(real, path) == 0) {
        sweep.folder = path;
        tw_os_list(path, sweep_name, &sweep, NULL);
    }
    if (sweep.doomed(name, info.modified, sweep.date)) {
        tw_os_remove(path, NULL);
    }
}

static void sweep(const char *folder, bool (*doomed)(const char *, int64_t, int64_t), int64_t date) {
    char real[TW_MAX_PATH];
    if (tw_os_full_path(folder, real, NULL)) {
        tw_os_list(real, sweep_name, &(Sweep){doomed, date, real}, NULL);
    }
}

static bool is_older(const char *name, int64_t modified, int64_t date) {
    (void)name;
    return modified < date;
}

static bool is_newer_object(const char *name, int64_t modified, int64_t date) {
    return modified >= date && (tw_name_ends(name, ".o") || tw_name_ends(name, ".obj"));
}

static bool open_feed(tw_builder *builder, tw_error *error) {
    char runs[TW_MAX_PATH];
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64, tw_os_entropy());
    if (!tw_path_join(runs, builder->project.folder, "build/live/runs", error) ||
        !tw_path_join(builder->folder, runs, name, error) || !tw_os_make_folder(builder->folder, error) ||
        !tw_path_join(builder->feed_path, builder->folder, "feed", error)) {
        return false;
    }
    /* What a run left behind when it was killed. */
    tw_os_file_info now;
    if (tw_os_stat(builder->folder, &now)) {
        sweep(runs, is_older, now.modified - WEEK);
    }
    builder->feed = tw_os_open(builder->feed_path, "wb", error);
    return builder->feed != NULL;
}

bool tw_builder_open(tw_builder *builder, const char *folder, tw_error *error) {
    memset(builder, 0, sizeof *builder);
    builder->outdated = true;
    builder->oldest_change = INT64_MAX;
    if (!tw_project_open(&builder->project, folder, error) || !tw_os_program_folder(builder->home, error) ||
        !tw_target_can_build(&builder->project.engine, TW_TARGET_NATIVE, error) ||
        !open_feed(builder, error)) {
        return false;
    }
    watch(builder, builder->project.cmake_folder);
    return true;
}

void tw_builder_close(tw_builder *builder) {
    /* Asked, a build tool removes what it had half written. */
    if (builder->running != NULL) {
        tw_child_stop(builder->running, false);
        tw_child_wait(builder->running, 2000, NULL, NULL);
    }
    tw_child_free(builder->running);
    for (int i = 0; i < builder->watcher_count; i++) {
        tw_file_watcher_close(&builder->watchers[i]);
    }
    if (builder->feed != NULL) {
        fclose(builder->feed);
        sweep(builder->folder, is_older, INT64_MAX);
        tw_os_remove(builder->folder, NULL);
    }
    tw_buffer_free(&builder->output);
}

static void tell(const tw_builder *builder, tw_feed_kind kind, const char *text) {
    tw_feed_write(builder->feed, kind, tw_os_now(), text);
}

static void fail(tw_builder *builder, const char *messages) {
    tw_buffer shortened = {0};
    tw_diagnostics_shorten(messages, builder->project.cmake_folder, &shortened);
    for (const char *line = tw_buffer_text(&shortened); *line != '\0'; line += strcspn(line, "\n") + 1) {
        tell(builder, TW_FEED_MESSAGE, line);
    }
    tw_buffer_free(&shortened);
    tell(builder, TW_FEED_FAILED, "");
    fprintf(stderr, "%sThe build failed.\n", messages);
    builder->failed = true;
}

static void fail_with(tw_builder *builder, const tw_error *error) {
    char line[sizeof error->message + 1];
    snprintf(line, sizeof line, "%s\n", error->message);
    fail(builder, line);
}

/* Later changes to the CMake files are noticed by the build itself. */
static bool configure(tw_builder *builder, tw_error *error) {
    char live[TW_MAX_PATH + 32];
    snprintf(live, sizeof live, "TICKWELL_LIVE=%s", builder->home);
    /* -Og keeps a build quick and a crash's line exact, and seeks far faster than -O0. In clang's
     * DWARF 5, addr2line misses inlined functions. */
    const char *const definitions[] = {live, "CMAKE_C_FLAGS_DEBUG=-gdwarf-4 -Og",
                                       "CMAKE_CXX_FLAGS_DEBUG=-gdwarf-4 -Og", NULL};
    const tw_build_desc desc = {TW_TARGET_NATIVE, "live", "Debug", definitions};
    builder->configured = tw_project_configure(&builder->project, &desc, &builder->build, error);
    if (builder->configured) {
        watch_source_folders(builder);
        tell(builder, TW_FEED_PROJECT, builder->project.cmake_folder);
        tell(builder, TW_FEED_ASSETS, builder->build.assets);
        tell(builder, TW_FEED_LOGS, builder->build.folder);
    }
    return builder->configured;
}

static void start(tw_builder *builder) {
    builder->outdated = builder->failed = false;
    builder->started = tw_os_now();
    tw_buffer_clear(&builder->output);
    tell(builder, TW_FEED_BUILDING, "");
    tw_error error;
    if (builder->configured || configure(builder, &error)) {
        /* Build tools go by dates, so they miss a file that was saved while it was being compiled, or that
         * was put back from a copy. */
        if (builder->oldest_change != INT64_MAX) {
            sweep(builder->build.folder, is_newer_object, builder->oldest_change);
        }
        builder->oldest_change = INT64_MAX;
        builder->running =
            tw_build_start(&builder->build, (const char *const[]){"tickwell_live_game", NULL}, &error);
    }
    if (builder->running == NULL) {
        fail_with(builder, &error);
    }
}

/* The game gets a copy, since the next build rewrites the library, and Windows would refuse that. */
static bool deliver(tw_builder *builder, uint64_t ended, tw_error *error) {
    char program[TW_MAX_PATH];
    tw_buffer library = {0};
    bool delivered = tw_build_value(&builder->build, "program", program, sizeof program, error) &&
                     tw_file_read(program, MAX_LIBRARY, &library, error);
    uint64_t hash = tw_hash(library.bytes, library.size, 0);
    if (delivered && hash == builder->library_hash) {
        tell(builder, TW_FEED_UNCHANGED, "");
    } else if (delivered) {
        char name[64];
        char copy[TW_MAX_PATH];
        const char *ending = strrchr(program, '.');
        snprintf(name, sizeof name, "game-%d%.8s", builder->libraries + 1, ending != NULL ? ending : "");
        delivered = tw_path_join(copy, builder->folder, name, error) &&
                    tw_file_write(copy, library.bytes, library.size, error);
        if (delivered) {
            builder->libraries++;
            builder->library_hash = hash;
            tw_feed_write(builder->feed, TW_FEED_BUILT, ended, copy);
        }
    }
    tw_buffer_free(&library);
    return delivered;
}

static void finish(tw_builder *builder, const tw_child_end *end) {
    uint64_t ended = tw_os_now();
    tw_buffer messages = {0};
    tw_diagnostics_pick(tw_buffer_text(&builder->output), &messages);
    tw_error error;
    if (end->status != 0) {
        tw_buffer_print(&messages, "%s%s", messages.size == 0 ? end->text : "",
                        messages.size == 0 ? "\n" : "");
        fail(builder, tw_buffer_text(&messages));
    } else {
        fprintf(stderr, "%sBuilt in %.1f s\n", tw_buffer_text(&messages),
                (double)(ended - builder->started) / 1e9);
        if (!deliver(builder, ended, &error)) {
            fail_with(builder, &error);
        }
    }
    tw_buffer_free(&messages);
    tw_child_free(builder->running);
    builder->running = NULL;
    watch_source_folders(builder);
}

typedef struct Change {
    tw_builder *builder;
    const char *root;
} Change;

static void note_change(void *user, const char *name) {
    const Change *change = user;
    char path[TW_MAX_PATH];
    tw_os_file_info info;
    change->builder->outdated = true;
    if (tw_path_join(path, change->root, name, NULL) && tw_os_stat(path, &info) &&
        info.modified < change->builder->oldest_change) {
        change->builder->oldest_change = info.modified;
    }
}

void tw_builder_work(tw_builder *builder, int milliseconds) {
    tw_child_end end;
    if (builder->running != NULL && tw_child_wait(builder->running, milliseconds, &builder->output, &end)) {
        finish(builder, &end);
    }
    for (int i = 0; i < builder->watcher_count; i++) {
        tw_file_watcher_poll(&builder->watchers[i], note_change,
                             &(Change){builder, builder->watchers[i].root});
    }
    if (builder->outdated && builder->running == NULL) {
        start(builder);
    }
}
