/* A game's icon, in the sizes and forms that each platform wants. */
#ifndef TW_TOOLS_ICON_H
#define TW_TOOLS_ICON_H

#include <tickwell/bitmap.h>

#include "base/buffer.h"

bool tw_icon_load(const char *path, tw_bitmap *picture, tw_error *error);
/* Makes a square bitmap with the picture fitted in its middle. */
bool tw_icon_resize(const tw_bitmap *picture, int side, tw_bitmap *icon, tw_error *error);
/* These append a file. */
bool tw_icon_write_png(const tw_bitmap *picture, int side, tw_buffer *png, tw_error *error);
bool tw_icon_write_ico(const tw_bitmap *picture, tw_buffer *ico, tw_error *error);

#endif
