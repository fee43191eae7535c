/* Picture files: bytes in, pixels out. `name` is only for errors, which start with it. */
#ifndef TW_FORMATS_PICTURE_H
#define TW_FORMATS_PICTURE_H

#include <tickwell/bitmap.h>

#include "base/buffer.h"

/* Picks among the linked formats by content. Of an Aseprite file it gives the first frame. On failure
 * `bitmap` is left empty. */
bool tw_picture_decode(const char *name, const uint8_t *bytes, size_t size, tw_bitmap *bitmap,
                       tw_error *error);
/* Appends a straight-alpha PNG. */
bool tw_png_encode(const tw_bitmap *bitmap, tw_buffer *png, tw_error *error);

#endif
