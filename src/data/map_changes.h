/* The cells of a tw_tile_changes. `sim` keeps those that don't fit in the struct. */
#ifndef TW_DATA_MAP_CHANGES_H
#define TW_DATA_MAP_CHANGES_H

#include <tickwell/map.h>

/* Sets the cell's tile, if that has been changed. */
bool tw_changes_find(const tw_sim *sim, const tw_tile_changes *changes, tw_listed_tile *cell);
/* With `restores`, the cell has the file's tile again. False, after a warning, if there is no room. */
bool tw_changes_put(tw_sim *sim, tw_tile_changes *changes, tw_listed_tile cell, bool restores);

#endif
