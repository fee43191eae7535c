#include "builds.h"

#include <string.h>

static void read_line(tw_check_build *build, tw_heap *heap, const char *key, const char *value) {
    tw_built_game *game = build->games.count > 0 ? &build->games.items[build->games.count - 1] : NULL;
    if (strcmp(key, "compiler") == 0 && build->target == TW_TARGET_NATIVE) {
        build->name = tw_heap_print(heap, "%s -O0",
                                    strcmp(value, "GNU") == 0        ? "gcc"
                                    : strstr(value, "Clang") != NULL ? "clang"
                                                                     : value);
    } else if (strcmp(key, "game") == 0) {
        tw_grow(heap, &build->games)->name = value;
    } else if (game != NULL && strcmp(key, "program") == 0) {
        game->program = value;
    } else if (game != NULL && strcmp(key, "object") == 0) {
        *tw_grow(heap, &game->objects) = value;
    }
}

static bool read_games(tw_check_build *build, tw_heap *heap, const char *folder, tw_error *error) {
    tw_buffer file = {0};
    bool read = tw_read_text(folder, "games.txt", &file, error);
    for (char *line = tw_heap_adopt(heap, &file), *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        char *space = strchr(line, ' ');
        if (space != NULL) {
            *space = '\0';
            read_line(build, heap, line, space + 1);
        }
    }
    return read;
}

bool tw_check_build_make(tw_check_build *build, tw_heap *heap, const tw_project *project, tw_error *error) {
    bool reference = build->target == TW_TARGET_NATIVE;
    build->name = reference ? "reference" : tw_target_name(build->target);
    build->tried = true;
    tw_build_desc desc = {
        build->target, tw_heap_print(heap, "check/%s", build->name),
        /* For the engine's assertions. */
        reference ? "Debug" : "Release",
        .definitions =
            (const char *const[]){reference ? "TICKWELL_CHECK=reference" : "TICKWELL_CHECK=peer", NULL},
        .goals = (const char *const[]){"tickwell_checked_games", NULL}};
    tw_build made;
    if (!tw_project_configure(project, &desc, &made, error) || !read_games(build, heap, made.folder, error)) {
        return false;
    }
    if (build->games.count > 1) {
        snprintf(made.name, sizeof made.name, "%d games", build->games.count);
    }
    build->made = tw_project_compile(project, &desc, &made, error);
    return build->made;
}

const tw_built_game *tw_check_build_game(const tw_check_build *build, const char *name) {
    for (int i = 0; i < build->games.count; i++) {
        if (strcmp(build->games.items[i].name, name) == 0) {
            return &build->games.items[i];
        }
    }
    return NULL;
}
