/* Files that a player drops on the window. A game asks for them with `.drops = TW_DROPS()`, and then has each
 * for one tick:
 *
 *     tw_dropped_file file;
 *     for (int i = 0; tw_dropped_file_at(sim, i, &file); i++) ...
 *
 * They are recorded like any input, contents and all, so a replay needs no file. */
#ifndef TICKWELL_DROPS_H
#define TICKWELL_DROPS_H

#include <tickwell/asset.h>
#include <tickwell/internal/drop_entry.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

#define TW_MAX_DROPPED_SIZE (16U << 20)
/** Of all that a player drops at once in a match, names included. */
#define TW_MAX_SHARED_DROP_SIZE (32U << 10)

typedef struct tw_drops {
    const struct tw_drop_reader *(*internal)(void);
    /** In an online match, sends each file to everyone in the room. Without this, files are refused there. */
    bool shares_online;
} tw_drops;

/** For a game's `drops`. Only a game that has it reads or records any file. */
#define TW_DROPS(...) \
    { tw_internal_drop_reader, __VA_ARGS__ }

typedef enum tw_drop_problem {
    TW_DROP_FINE = 0,
    TW_DROP_FOLDER = 1,
    TW_DROP_UNREADABLE = 2,
    TW_DROP_TOO_LARGE = 3,
    TW_DROP_NOT_SHARED = 4 /**< It was in a match. Its name and place stayed on its machine too. */
} tw_drop_problem;

/** What it points to lasts until the tick ends. */
typedef struct tw_dropped_file {
    const char *name; /**< In UTF-8, with no folder. */
    tw_vec2 position; /**< In screen coordinates. */
    int player;
    tw_bytes contents; /**< A zero follows them. If there is a problem, `bytes` is NULL. */
    tw_drop_problem problem;
    const char *error; /**< The name and the problem in English, or NULL. */
} tw_dropped_file;

/** Gives the `index`th file that was dropped since the last tick; false after the last. */
bool tw_dropped_file_at(const tw_sim *sim, int index, tw_dropped_file *file);

TW_END_DECLS

#endif
