/* What the build knows about a program, and the engine can't. The build writes it as one C file for each
 * program (cmake/Description.cmake), and the engine's library has no definition of its own. No part of the
 * interface.
 *
 * It has two halves, so that a program which reads assets but runs no game does not link a game's tools. No
 * field is narrower than a pointer, so that a game built with -Wpadded gets no warning. */
#ifndef TICKWELL_INTERNAL_DESCRIPTION_H
#define TICKWELL_INTERNAL_DESCRIPTION_H

#include <stddef.h>
#include <stdint.h>

#define TW_ICON_SIDE 64

struct tw_field_table;
struct tw_format;
struct tw_game;
struct tw_gfx;
struct tw_text_desc;
struct tw_tools;

/* What is in the file that is running, whichever game it runs. */
typedef struct tw_executable {
    const struct tw_format *const *formats; /* Ends with NULL. Nothing else refers to their decoders. */
    /* tw_draw_fitted_label if one of those is a font's, or else NULL. */
    void (*draw_label)(struct tw_gfx *gfx, const struct tw_text_desc *style, const char *text);
    /* The rest is set only by `tickwell ship`. */
    const char *name;     /* So that a player who renames the file keeps their saves. */
    const uint32_t *icon; /* For the window: rows of 0xAARRGGBB, or NULL. */
    size_t holds_assets;  /* Unless it is zero, the file ends in a zip archive of them. */
    const char *relays;   /* With bars between them, or NULL. */
} tw_executable;

/* Recordings carry these, so that a replay can say which code has changed since. */
typedef struct tw_source_file {
    const char *path; /* From the game's CMakeLists.txt. NULL ends the table. */
    uint64_t hash;
} tw_source_file;

typedef struct tw_program tw_program;

/* What goes with a game. tw_run and tw_runner_open pass on tw_this_program, and the live host passes that of
 * the library which it has loaded. */
struct tw_program {
    const char *identity;   /* From the project's tickwell.id; "" if there is none. */
    size_t identity_is_new; /* `tickwell new` made it, so the game has never been without it. */
    const tw_source_file *sources;
    const struct tw_tools *tools;        /* The timeline, or NULL. */
    const struct tw_field_table *fields; /* In a build with the timeline or the probe; otherwise NULL. */
    /* In a build for `tickwell check`; otherwise NULL. See devtools/probe/probe.h. */
    void (*probe)(const tw_program *program, const struct tw_game *game, int argc, char **argv);
};

/* What `tickwell run` looks for in a game's shared library, under the name tw_live_entry. */
typedef struct tw_library_entry {
    const char *version; /* Of the engine whose headers it was built with. */
    const char *name;
    const struct tw_game *(*game)(void);
    const tw_program *description;
} tw_library_entry;

/* For the controls on screen: shrinks the text to the style's `wrap`. */
void tw_draw_fitted_label(struct tw_gfx *gfx, const struct tw_text_desc *style, const char *text);

extern const tw_executable tw_this_executable;
extern const tw_program tw_this_program;

#endif
