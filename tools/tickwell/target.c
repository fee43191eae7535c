#include "target.h"

#include <string.h>

#include "base/text.h"
#include "platform/file.h"

/* A build tree is laid out as an install is, but its package names the checkout in source.txt. */
bool tw_engine_find(tw_engine *engine, tw_error *error) {
    char home[TW_MAX_PATH];
    char path[TW_MAX_PATH];
    if (!tw_os_program_folder(home, error) || !tw_os_cache_folder(engine->cache, error) ||
        !tw_path_join(path, home, "../lib/cmake/tickwell", error)) {
        return false;
    }
    if (!tw_path_exists(path, "tickwell-config.cmake") || !tw_os_full_path(path, engine->package, error)) {
        return tw_fail(error, "the engine is not in %s; keep this program in the bin/ that it came in", path);
    }
    tw_buffer named = {0};
    if (tw_path_join(path, engine->package, "source.txt", NULL) &&
        tw_file_read(path, TW_MAX_PATH, &named, NULL) && named.size > 0) {
        snprintf(path, sizeof path, "%s", tw_text_trim((char *)named.bytes));
    } else {
        tw_path_join(path, home, "../share/tickwell", NULL);
    }
    tw_buffer_free(&named);
    return (tw_path_exists(path, "cmake/TickwellGame.cmake") ||
            tw_fail(error, "the engine's source is not in %s; install Tickwell again", path)) &&
           tw_os_full_path(path, engine->source, error);
}

typedef struct Tool {
    const char *program;
    const char *package;   /* Debian's. */
    const char *toolchain; /* Its name for scripts/toolchain, which may have put it in the cache. */
} Tool;

typedef struct Target {
    const char *name;
    const char *toolchain_file;
    Tool compiler;
    Tool runner;
} Target;

static const Target targets[TW_TARGET_COUNT] = {
    [TW_TARGET_NATIVE] = {"native"},
    [TW_TARGET_GCC] = {"gcc", NULL, {"gcc", "gcc"}},
    [TW_TARGET_CLANG] = {"clang", NULL, {"clang", "clang"}},
    [TW_TARGET_WINDOWS] = {"windows",
                           "windows.cmake",
                           {"x86_64-w64-mingw32-g++", "g++-mingw-w64-x86-64-win32"},
                           {"wine", "wine wine64"}},
    [TW_TARGET_WEB] = {"web", "web.cmake", {"emcc", NULL, "emscripten"}, {"node", "nodejs", "emscripten"}},
    [TW_TARGET_ARM64] = {"arm64",
                         "arm64.cmake",
                         {"aarch64-linux-gnu-g++", "g++-aarch64-linux-gnu libc6-dev-arm64-cross"},
                         {"qemu-aarch64", "qemu-user"}},
    [TW_TARGET_ZIG] = {"zig", "zig.cmake", {"zig", NULL, "zig"}},
};

static bool runs_on(const char *system) {
    return strcmp(tw_os_name(), system) == 0;
}

static const Target *row_of(tw_target target) {
    return &targets[target == TW_TARGET_WINDOWS && runs_on("windows") ? TW_TARGET_NATIVE : target];
}

const char *tw_target_name(tw_target target) {
    return targets[target].name;
}

static bool find_tool(const tw_engine *engine, const Tool *tool, char path[TW_MAX_PATH]) {
    char name[TW_MAX_PATH];
    if (tool->toolchain != NULL && tw_path_join(name, engine->cache, tool->toolchain, NULL) &&
        tw_path_exists(name, ".installed") &&
        snprintf(path, TW_MAX_PATH, "%s/bin/%s", name, tool->program) < TW_MAX_PATH &&
        tw_os_find_program(path, name)) {
        return true;
    }
    /* Emscripten's Windows commands are batch files. */
    snprintf(name, sizeof name, "%s.bat", tool->program);
    return tw_os_find_program(tool->program, path) || (runs_on("windows") && tw_os_find_program(name, path));
}

static bool require(const tw_engine *engine, const Tool *tool, tw_error *error) {
    char path[TW_MAX_PATH];
    if (tool->program == NULL || find_tool(engine, tool, path)) {
        return true;
    }
    if (!runs_on("linux")) {
        return tw_fail(error, "%s was not found; install it and put it on PATH", tool->program);
    }
    if (tool->package != NULL) {
        return tw_fail(error, "%s was not found; on Debian and its kin, run: sudo apt install %s",
                       tool->program, tool->package);
    }
    return tw_fail(error, "%s was not found; put it on PATH, or run: tickwell setup %s", tool->program,
                   tool->toolchain);
}

bool tw_target_can_build(const tw_engine *engine, tw_target target, tw_error *error) {
    if ((target == TW_TARGET_ZIG || target == TW_TARGET_ARM64) && !runs_on("linux")) {
        return tw_fail(error, "a game for Linux can be built only on Linux, which has its headers");
    }
    return require(engine, &(Tool){"cmake", "cmake"}, error) &&
           require(engine, &row_of(target)->compiler, error);
}

bool tw_target_can_run(const tw_engine *engine, tw_target target, tw_error *error) {
    return require(engine, &row_of(target)->runner, error);
}

bool tw_target_can_inspect(const tw_engine *engine, tw_error *error) {
    return runs_on("linux") ? require(engine, &(Tool){"valgrind", "valgrind"}, error)
                            : tw_fail(error, "it takes Valgrind, so check on Linux as well");
}

void tw_target_add_toolchain(const tw_engine *engine, tw_target target, tw_command_line *arguments) {
    const Target *row = row_of(target);
    if (row->toolchain_file != NULL) {
        tw_command_line_add(arguments, "-DCMAKE_TOOLCHAIN_FILE=%s/cmake/toolchains/%s", engine->source,
                            row->toolchain_file);
    } else if (row->compiler.program != NULL) {
        tw_command_line_add(arguments, "-DCMAKE_C_COMPILER=%s", row->compiler.program);
    }
}

void tw_target_add_runner(const tw_engine *engine, tw_target target, tw_command_line *arguments) {
    const Tool *runner = &row_of(target)->runner;
    char path[TW_MAX_PATH];
    if (runner->program == NULL) {
        return;
    }
    if (target == TW_TARGET_WINDOWS) {
        tw_command_line_add(arguments, "%s/scripts/wine", engine->source);
        return;
    }
    tw_command_line_add(arguments, "%s", find_tool(engine, runner, path) ? path : runner->program);
    if (target == TW_TARGET_ARM64) {
        tw_command_line_add_each(arguments, "", (const char *const[]){"-L", "/usr/aarch64-linux-gnu", NULL});
    }
}
