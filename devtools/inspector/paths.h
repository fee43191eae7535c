/* Taking the paths of sim/fields/node.h apart. */
#ifndef TW_INSPECTOR_PATHS_H
#define TW_INSPECTOR_PATHS_H

#include "sim/fields/node.h"

/* Where the step that starts at `start` ends. A step includes the dot before it. */
size_t tw_end_of_step(const char *path, size_t start);
/* The length of its parent's path. */
size_t tw_path_parent_length(const char *path);
/* Whether `path` names something inside `outer`. Everything is inside the empty path. */
bool tw_path_is_inside(const char *path, const char *outer);
/* Shortens a path that is being built. */
void tw_path_cut(tw_buffer *path, size_t length);
/* `text` must not lie in `path`. */
void tw_path_set(tw_buffer *path, const char *text);
/* Spells a path that someone typed as the tree does. False if it names nothing. */
bool tw_path_respell(const tw_sim *sim, const char *typed, tw_buffer *path);

#endif
