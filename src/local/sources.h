/* What the build tells a game about its project: its identity, and its source files, so that a replay can say
 * which of them changed since the recording was made. */
#ifndef TW_LOCAL_SOURCES_H
#define TW_LOCAL_SOURCES_H

#include <stddef.h>
#include <stdint.h>

typedef struct tw_source_file {
    const char *path; /* From the game's CMakeLists.txt. NULL ends the table. */
    uint64_t hash;
} tw_source_file;

/* From the project's tickwell.id. */
typedef struct tw_project_identity {
    const char *text;
    /* `tickwell new` made it, so the game has never been without it. It is this wide so that a game built
     * with -Wpadded gets no warning. */
    size_t is_new;
} tw_project_identity;

/* tickwell_add_game makes these. The library's own are empty, for a game that is built some other way. */
extern const tw_source_file tw_game_sources[];
extern const tw_project_identity tw_game_identity;

#endif
