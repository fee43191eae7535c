/* The builds that a check makes of a project, in its build/check/. See cmake/GameCheck.cmake. */
#ifndef TW_TOOLS_CHECK_BUILDS_H
#define TW_TOOLS_CHECK_BUILDS_H

#include "heap.h"
#include "project.h"

typedef struct tw_built_game {
    const char *name;
    const char *program;
    TW_GROWING(const char *) objects;
} tw_built_game;

typedef struct tw_check_build {
    tw_target target; /* The native one is the reference. */
    const char *name; /* As in a report. */
    bool tried, made;
    TW_GROWING(tw_built_game) games;
} tw_check_build;

/* Builds all the project's games for `build->target`. */
bool tw_check_build_make(tw_check_build *build, tw_heap *heap, const tw_project *project, tw_error *error);
/* NULL if this build has none by that name. */
const tw_built_game *tw_check_build_game(const tw_check_build *build, const char *name);

#endif
