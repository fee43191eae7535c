/* A small map of 16-unit tiles, made from rows of letters:
 *
 *     # solid   = one-way   / \ steep slopes   a b gentle slopes up   7 a slope that hangs, deepest at the
 * right L a \ turned in Tiled to be a /   p solid by property   x scenery   i a one-way / */
#ifndef TEST_MOVEMENT_YARD_H
#define TEST_MOVEMENT_YARD_H

#include "support/support.h"

typedef struct {
    tw_sim *sim;
    tw_map map;
    tw_tile_changes changes;
} Yard;

/* Rows end with a bar. `layer_attributes` and `layer_children` are XML. There is one yard at a time. */
Yard *open_yard_with(const char *rows, const char *layer_attributes, const char *layer_children);
Yard *open_yard(const char *rows);
int close_yard(void **cmocka_state);
tw_tile yard_tile(char letter);

void no_mover_is_ever_inside_a_wall(void **cmocka_state);
void rays_agree_with_marching_along_them(void **cmocka_state);

#endif
