/* Assets are the files in the game's assets/ folder, named by their path inside it. One loads when it is
 * first used. List it in the game's or a scene's `assets` table to load it ahead, or to say how a picture is
 * cut into frames:
 *
 *     static const tw_asset assets[] = {{"ship.png", .frame_width = 16, .frame_height = 16}, {"shot.wav"}};
 *
 * A missing picture draws a placeholder and a missing sound is silent, each with one message. */
#ifndef TICKWELL_ASSET_H
#define TICKWELL_ASSET_H

#include <tickwell/core.h>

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
} tw_asset;

typedef struct tw_asset_table {
    const tw_asset *rows;
    int count;
} tw_asset_table;

TW_END_DECLS

#endif
