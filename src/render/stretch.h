/* Shows a picture at a size that is no whole multiple of its own. Each pixel of the window takes the mean of
 * what it covers, so the picture's pixels stay sharp and all look as large, wherever they move. The program
 * that enlarges in gl/shaders.c does the same: change both together. */
#ifndef TW_RENDER_STRETCH_H
#define TW_RENDER_STRETCH_H

#include "base/array.h"
#include "platform/platform.h"

/* The most pixels of the picture, along each axis, that go into one of the window. */
#define TW_MOST_TAPS 4

/* Fills all of `to`: with `from` inside `box`, which may hang over its edges, and with zeroes elsewhere. The
 * four bytes of a pixel are treated alike. False if memory is short. */
bool tw_stretch_picture(const tw_surface *to, tw_area box, const tw_surface *from, tw_array *scratch);

#endif
