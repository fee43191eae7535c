/* Assets are the files in the game's assets/ folder, named by their path inside it. One loads when it is
 * first used. List it in the game's or a scene's `assets` table to load it ahead, or to say how a picture is
 * cut into frames:
 *
 *     static const tw_asset assets[] = {{"ship.png", .frame_width = 16, .frame_height = 16}, {"shot.wav"}};
 *
 * A missing picture draws a placeholder and a missing sound is silent, each with one message. */
#ifndef TICKWELL_ASSET_H
#define TICKWELL_ASSET_H

#include <tickwell/bitmap.h>

TW_BEGIN_DECLS

typedef enum tw_filter {
    TW_FILTER_DEFAULT = 0, /**< Nearest in a pixel-perfect game, otherwise linear. */
    TW_FILTER_NEAREST = 1,
    TW_FILTER_LINEAR = 2
} tw_filter;

typedef struct tw_asset {
    const char *path;
    int frame_width;  /**< Frames count from the top left, row by row. Zero is the picture's width. */
    int frame_height; /**< Zero is the picture's height. */
    tw_filter filter;
    const char *fallback; /**< Of a font: the font for the characters that it lacks. */
    bool made; /**< It is a picture that tw_set_picture will supply, so there is no file to load. */
} tw_asset;

typedef struct tw_asset_table {
    const tw_asset *rows;
    int count;
} tw_asset_table;

/** A row of the game's `mounts` table: a folder or a zip archive whose files override those of assets/ and of
 * the rows before. One that is not there is skipped. */
typedef struct tw_mount {
    const char *path;    /**< From the program's folder, unless it is absolute. */
    bool each;           /**< Mounts each folder and archive inside `path` instead, in order of name. */
    bool in_user_folder; /**< `path` starts from the game's user folder. */
} tw_mount;

typedef struct tw_mount_table {
    const tw_mount *rows;
    int count;
} tw_mount_table;

/** The contents of a file. A zero that `size` does not count follows them. */
typedef struct tw_bytes {
    const uint8_t *bytes;
    size_t size;
} tw_bytes;

/** A row of the game's `loaders` table, which turns files of a type of your own into data. */
typedef struct tw_loader {
    const char *extension; /**< Such as ".level", in any letter case. */
    /** Returns the data and sets how many bytes it takes, or returns NULL and sets `error` to the cause. It
     * may run on another thread, and more than once, so the result must depend on `file` alone. */
    void *(*load)(tw_bytes file, size_t *size, tw_error *error);
    /** NULL if the data is one block of `size` bytes from tw_alloc. */
    void (*unload)(void *data, size_t size);
} tw_loader;

typedef struct tw_loader_table {
    const tw_loader *rows;
    int count;
} tw_loader_table;

/** Loads a scene's `assets` in the background, and returns true once they are in memory. Call it every tick:
 *
 *     if (tw_preload(sim, "cave")) tw_scene_change(sim, "cave");
 *
 * They are kept until that scene is entered or another is asked for. The tick at which loading ends is
 * recorded, so a replay takes just as long. */
bool tw_preload(tw_sim *sim, const char *scene);
/** How far that has come, from 0 to 1. */
float tw_preload_progress(const tw_gfx *gfx);

/* A picture or a sound can also be made at run time, and is then used by its path like any other. These calls
 * copy it, replace any of that path, and keep it whatever the budget. NULL deletes it. They are not part of
 * state, so a rewind does not undo them: make a picture that must follow state in `draw`. */

/** Interleaved, with full scale at 1. */
typedef struct tw_samples {
    const float *samples;
    int frames;
    int channels; /**< Zero means 1. */
    int rate;     /**< Frames per second; zero means 48,000. */
} tw_samples;

/** Allocates nothing if the size stays the same. */
void tw_set_picture(const tw_sim *sim, const char *path, const tw_bitmap *bitmap);
/** What is playing goes on with the old samples. */
void tw_set_sound(const tw_sim *sim, const char *path, const tw_samples *samples);

TW_END_DECLS

#endif
