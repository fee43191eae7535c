/* Where the engine is, what a game can be built for, and whether this machine has the tools. */
#ifndef TW_TOOLS_TARGET_H
#define TW_TOOLS_TARGET_H

#include "command_line.h"
#include "paths.h"

typedef struct tw_engine {
    char package[TW_MAX_PATH]; /* Holds tickwell-config.cmake. */
    char source[TW_MAX_PATH];  /* The checkout, or the installed copy: cmake/, include/, src/ and so on. */
    char cache[TW_MAX_PATH];   /* The user's. */
} tw_engine;

/* Finds the engine that this command came with, in a build tree or an install. */
bool tw_engine_find(tw_engine *engine, tw_error *error);

typedef enum tw_target {
    TW_TARGET_NATIVE, /* This machine, with the compiler that CMake picks. */
    TW_TARGET_GCC,
    TW_TARGET_CLANG,
    TW_TARGET_WINDOWS,
    TW_TARGET_WEB,
    TW_TARGET_ARM64,
    TW_TARGET_ZIG, /* Linux, with an old glibc. */
    TW_TARGET_COUNT
} tw_target;

/* "native", "gcc", "clang", "windows", "web", "arm64" or "zig". */
const char *tw_target_name(tw_target target);
/* If not, the error says what is missing and how to get it. */
bool tw_target_can_build(const tw_engine *engine, tw_target target, tw_error *error);
bool tw_target_can_run(const tw_engine *engine, tw_target target, tw_error *error);
/* Whether a native program can be run under Valgrind. */
bool tw_target_can_inspect(const tw_engine *engine, tw_error *error);

/* Adds CMake's arguments that choose the target's compiler. */
void tw_target_add_toolchain(const tw_engine *engine, tw_target target, tw_command_line *arguments);
/* Adds what goes before the path of a program built for the target, to run it here. */
void tw_target_add_runner(const tw_engine *engine, tw_target target, tw_command_line *arguments);

#endif
