/* The game's source files, so that a replay can say which of them changed since the recording was made. */
#ifndef TW_HOST_SOURCES_H
#define TW_HOST_SOURCES_H

#include <stdint.h>

typedef struct tw_source_file {
    const char *path; /* From the game's CMakeLists.txt. NULL ends the table. */
    uint64_t hash;
} tw_source_file;

/* tickwell_add_game makes this. The library's own is empty, for a game that is built some other way. */
extern const tw_source_file tw_game_sources[];

#endif
