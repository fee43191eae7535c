/* The pieces of a nine-slice frame. No part of the interface. */
#ifndef TICKWELL_INTERNAL_NINE_PARTS_H
#define TICKWELL_INTERNAL_NINE_PARTS_H

#include <tickwell/bitmap.h>
#include <tickwell/sprite.h>

TW_BEGIN_DECLS

/* A sheet of nine frames, row by row: `bounds` of one frame of `whole`, cut along the sides of `center`. The
 * frame exists, and both are in its pixels and lie within it. A piece with no area has a frame that is not to
 * be drawn. */
tw_sheet tw_nine_parts(const tw_sim *sim, tw_sheet whole, int frame, tw_area bounds, tw_area center);

TW_END_DECLS

#endif
