/* Drawing a map, for a caller that has no simulation. */
#ifndef TW_DRAW_MAP_H
#define TW_DRAW_MAP_H

#include <tickwell/map.h>

/* tw_draw_map as Tiled's image export has it: at a given time, and with no parallax. */
void tw_draw_still_map(tw_gfx *gfx, const tw_map *map, double milliseconds);

#endif
