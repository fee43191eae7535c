/* A game's folder, built through its own CMakeLists.txt for any target:
 *
 *     tw_project project;
 *     tw_build build;
 *     const tw_build_desc desc = {.target = TW_TARGET_WINDOWS};
 *     tw_project_open(&project, "my_game", error) &&
 *         tw_project_configure(&project, &desc, &build, error) &&
 *         tw_project_compile(&project, &desc, &build, error);
 *
 * The CMake package compiles the engine for that target if it must, once for all projects. Nothing here needs
 * freeing, and every path is absolute. */
#ifndef TW_TOOLS_PROJECT_H
#define TW_TOOLS_PROJECT_H

#include "target.h"

typedef struct tw_project {
    tw_engine engine;
    char folder[TW_MAX_PATH];
    /* What CMake is told: `folder`, or a link to it if its path has a character that CMake misreads. */
    char cmake_folder[TW_MAX_PATH];
    bool fragment; /* Its CMakeLists.txt has no project(), as with the engine's own games. */
} tw_project;

typedef struct tw_build_desc {
    tw_target target;
    const char *name;               /* Of its folder under build/; the target's if NULL. */
    const char *build_type;         /* CMake's; "Release" if NULL. Only "Debug" has debug mode. */
    const char *const *definitions; /* CMake variables as "NAME=value", ending with NULL. */
    const char *const *goals;       /* CMake targets, ending with NULL; the game if NULL. */
} tw_build_desc;

/* Where a build is, and what tickwell_add_game said of the game. If there are several, it is the first. */
typedef struct tw_build {
    tw_target target;
    char folder[TW_MAX_PATH];
    char name[256];
    char program[TW_MAX_PATH]; /* NAME, NAME.exe or NAME.js. */
    char assets[TW_MAX_PATH];  /* In the project. It may not exist. */
} tw_build;

/* `folder` is "." if NULL. */
bool tw_project_open(tw_project *project, const char *folder, tw_error *error);

/* These show progress, and the tools' output if they fail or warn, on standard error. */

bool tw_project_configure(const tw_project *project, const tw_build_desc *desc, tw_build *build,
                          tw_error *error);
bool tw_project_compile(const tw_project *project, const tw_build_desc *desc, tw_build *build,
                        tw_error *error);

/* Starts compiling a configured build, with its output captured, for a caller that can't wait. */
tw_child *tw_build_start(const tw_build *build, const char *const *goals, tw_error *error);
/* Appends each value of `key` in the build's manifest, such as "notice", and a line feed, to `values`. */
bool tw_build_describe(const tw_build *build, const char *key, tw_buffer *values, tw_error *error);
/* The first of them, or "" if there is none. */
bool tw_build_value(const tw_build *build, const char *key, char *value, size_t size, tw_error *error);

/* Appends a file as UTF-8 that ends in a line feed, however it was saved. `folder` may be NULL. */
bool tw_read_text(const char *folder, const char *name, tw_buffer *text, tw_error *error);
/* Whether CMake, or a build file that it writes, would take a character of this path for syntax. */
bool tw_cmake_misreads(const char *path);

#endif
