#include "project.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "progress.h"

#define MAX_TEXT (1U << 24)

bool tw_read_text(const char *folder, const char *name, tw_buffer *text, tw_error *error) {
    char path[TW_MAX_PATH];
    tw_buffer file = {0};
    bool read =
        (folder == NULL || tw_path_join(path, folder, name, error)) &&
        tw_file_read(folder != NULL ? path : name, MAX_TEXT, &file, error) &&
        tw_text_decode_keeping_bytes(folder != NULL ? path : name, file.bytes, file.size, text, error) &&
        (tw_buffer_print(text, "\n") || tw_fail(error, "%s: there is not enough memory to read it", name));
    tw_buffer_free(&file);
    return read;
}

/* Whether a line starts with that command. CMake's are in any letter case. */
static bool has_command(const char *text, const char *command) {
    for (const char *line = text; *line != '\0'; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        size_t same = 0;
        while (command[same] != '\0' && tolower((unsigned char)line[same]) == command[same]) {
            same++;
        }
        if (command[same] == '\0' && line[same + strspn(line + same, " \t")] == '(') {
            return true;
        }
    }
    return false;
}

bool tw_cmake_misreads(const char *path) {
    return strpbrk(path, ";\"\\$#[]<>|*?`\n\t") != NULL ||
           strchr(path + (path[0] != '\0' ? 2 : 0), ':') != NULL;
}

static bool choose_cmake_folder(tw_project *project, tw_error *error) {
    if (!tw_cmake_misreads(project->folder) || strcmp(tw_os_name(), "windows") == 0) {
        memcpy(project->cmake_folder, project->folder, TW_MAX_PATH);
        return true;
    }
    char links[TW_MAX_PATH];
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64, tw_hash(project->folder, strlen(project->folder), 0));
    return tw_path_join(links, project->engine.cache, "projects", error) && tw_os_make_folder(links, error) &&
           tw_path_join(project->cmake_folder, links, name, error) &&
           tw_os_link_folder(project->folder, project->cmake_folder, error);
}

bool tw_project_open(tw_project *project, const char *folder, tw_error *error) {
    folder = folder != NULL ? folder : ".";
    tw_os_file_info info;
    if (!tw_os_stat(folder, &info)) {
        return tw_fail(error, "%s: there is no such folder; \"tickwell new DIR\" makes a game", folder);
    }
    if (!info.folder) {
        return tw_fail(error, "%s: it is a file; name the game's folder, which holds its CMakeLists.txt",
                       folder);
    }
    if (!tw_os_full_path(folder, project->folder, error)) {
        return false;
    }
    if (!tw_path_exists(project->folder, "CMakeLists.txt")) {
        return tw_fail(error,
                       "%s: there is no CMakeLists.txt, so no game, in it; \"tickwell new DIR\" makes one",
                       project->folder);
    }
    if (tw_path_exists(project->folder, "include/tickwell/tickwell.h")) {
        return tw_fail(error, "%s: that is the engine; name a game's folder, such as games/shooter",
                       project->folder);
    }
    tw_buffer lists = {0};
    bool read = tw_read_text(project->folder, "CMakeLists.txt", &lists, error);
    project->fragment = read && !has_command((const char *)lists.bytes, "project");
    tw_buffer_free(&lists);
    return read && tw_engine_find(&project->engine, error) && choose_cmake_folder(project, error);
}

static const char *generator(void) {
    char path[TW_MAX_PATH];
    if (tw_os_find_program("ninja", path)) {
        return "Ninja";
    }
    return strcmp(tw_os_name(), "windows") == 0 ? "MinGW Makefiles" : "Unix Makefiles";
}

static void list_arguments(const tw_project *project, const tw_build_desc *desc, const char *folder,
                           tw_command_line *arguments) {
    const tw_engine *engine = &project->engine;
    tw_command_line_add_each(
        arguments, "",
        (const char *const[]){"cmake", "--no-warn-unused-cli", "-G", generator(), "-B", folder, "-S", NULL});
    if (project->fragment) {
        tw_command_line_add(arguments, "%s/cmake/fragment", engine->source);
        tw_command_line_add(arguments, "-DTICKWELL_FRAGMENT=%s", project->cmake_folder);
    } else {
        tw_command_line_add(arguments, "%s", project->cmake_folder);
    }
    tw_command_line_add(arguments, "-Dtickwell_DIR=%s", engine->package);
    tw_command_line_add(arguments, "-DCMAKE_BUILD_TYPE=%s",
                        desc->build_type != NULL ? desc->build_type : "Release");
    tw_command_line_add_each(
        arguments, "-D",
        (const char *const[]){"TICKWELL_DESCRIBE=ON", "CMAKE_EXPORT_COMPILE_COMMANDS=ON", NULL});
    tw_target_add_toolchain(engine, desc->target, arguments);
    tw_command_line_add_each(arguments, "-D", desc->definitions);
}

/* CMake remembers definitions and refuses a moved project, so its memory goes when the arguments change. */
static bool forget_other_arguments(const char *folder, const tw_command_line *arguments, tw_error *error) {
    char path[TW_MAX_PATH];
    char cache[TW_MAX_PATH];
    if (!tw_path_join(path, folder, "tickwell-arguments", error) ||
        !tw_path_join(cache, folder, "CMakeCache.txt", error)) {
        return false;
    }
    tw_buffer before = {0};
    bool same = tw_file_read(path, MAX_TEXT, &before, NULL) && before.size == arguments->used &&
                memcmp(before.bytes, arguments->text, arguments->used) == 0;
    tw_buffer_free(&before);
    if (!same) {
        tw_os_remove(cache, NULL);
    }
    return same || tw_file_replace(path, arguments->text, arguments->used, error);
}

bool tw_build_describe(const tw_build *build, const char *key, tw_buffer *values, tw_error *error) {
    tw_buffer text = {0};
    bool read = tw_read_text(build->folder, "tickwell-game.txt", &text, error);
    size_t key_length = strlen(key);
    for (const char *line = read ? (const char *)text.bytes : ""; *line != '\0';) {
        size_t length = strcspn(line, "\n") + 1;
        if (strncmp(line, key, key_length) == 0 && line[key_length] == '=') {
            tw_buffer_append(values, line + key_length + 1, length - key_length - 1);
        }
        line += length;
    }
    tw_buffer_free(&text);
    return read;
}

bool tw_build_value(const tw_build *build, const char *key, char *value, size_t size, tw_error *error) {
    tw_buffer values = {0};
    bool read = tw_build_describe(build, key, &values, error);
    const char *first = values.size > 0 ? (const char *)values.bytes : "";
    bool fits = (size_t)snprintf(value, size, "%.*s", (int)strcspn(first, "\n"), first) < size;
    tw_buffer_free(&values);
    return read && (fits || tw_fail(error, "the game's %s is too long: %.200s...", key, value));
}

bool tw_project_configure(const tw_project *project, const tw_build_desc *desc, tw_build *build,
                          tw_error *error) {
    const char *target = tw_target_name(desc->target);
    char builds[TW_MAX_PATH];
    char description[TW_MAX_PATH];
    *build = (tw_build){.target = desc->target};
    if (!tw_target_can_build(&project->engine, desc->target, error) ||
        !tw_path_join(builds, project->cmake_folder, "build", error) ||
        !tw_path_join(build->folder, builds, desc->name != NULL ? desc->name : target, error) ||
        !tw_path_join(description, build->folder, "tickwell-game.txt", error)) {
        return false;
    }
    tw_command_line arguments = {0};
    list_arguments(project, desc, build->folder, &arguments);
    tw_os_remove(description, NULL);
    /* Not in the game's folder: CMake loses a working folder that has a backslash in its name. */
    const tw_child_desc child = {.folder = project->engine.package, .capture = true, .group = true};
    tw_child *cmake = forget_other_arguments(build->folder, &arguments, error)
                          ? tw_command_line_start(&arguments, &child, error)
                          : NULL;
    if (cmake == NULL) {
        return false;
    }
    if (!tw_progress_follow(cmake, "Configuring")) {
        return tw_fail(error, "%s: CMake could not configure it for %s", project->folder, target);
    }
    if (!tw_path_exists(build->folder, "tickwell-game.txt")) {
        return tw_fail(error, "%s/CMakeLists.txt: it never calls tickwell_add_game", project->folder);
    }
    return tw_build_value(build, "name", build->name, sizeof build->name, error) &&
           tw_build_value(build, "program", build->program, sizeof build->program, error) &&
           tw_build_value(build, "assets", build->assets, sizeof build->assets, error);
}

tw_child *tw_build_start(const tw_build *build, const char *const *goals, tw_error *error) {
    tw_command_line arguments = {0};
    tw_command_line_add_each(&arguments, "",
                             (const char *const[]){"cmake", "--build", build->folder, "--parallel", NULL});
    tw_command_line_add(&arguments, "%d", tw_os_core_count());
    tw_command_line_add(&arguments, "--target");
    tw_command_line_add_each(&arguments, "",
                             goals != NULL ? goals : (const char *const[]){build->name, NULL});
    return tw_command_line_start(&arguments, &(tw_child_desc){.capture = true, .group = true}, error);
}

bool tw_project_compile(const tw_project *project, const tw_build_desc *desc, tw_build *build,
                        tw_error *error) {
    const char *target = desc->target == TW_TARGET_NATIVE || desc->target == TW_TARGET_ZIG
                             ? tw_os_name()
                             : tw_target_name(desc->target);
    char doing[sizeof build->name + 32];
    snprintf(doing, sizeof doing, "Building %s for %s", build->name, target);
    tw_child *cmake = tw_build_start(build, desc->goals, error);
    return cmake != NULL && (tw_progress_follow(cmake, doing) ||
                             tw_fail(error, "%s: the build for %s failed", project->folder, target));
}
