/* Makes a looping GIF in memory, a frame at a time. A frame holds only the pixels that changed, with a
 * palette of its own, which is exact if they have at most 255 colours. */
#ifndef TW_FORMATS_GIF_H
#define TW_FORMATS_GIF_H

#include <tickwell/bitmap.h>

#include "base/buffer.h"

typedef struct tw_gif tw_gif;

tw_gif *tw_gif_create(int width, int height, tw_error *error);
/* The frame has the GIF's size, and its alpha is ignored. It is shown for so many hundredths of a second;
 * browsers take less than two for ten. */
bool tw_gif_add(tw_gif *gif, const tw_bitmap *frame, int hundredths, tw_error *error);
/* Destroys it, and gives the file's bytes unless `file` is NULL. */
bool tw_gif_finish(tw_gif *gif, tw_buffer *file, tw_error *error);

#endif
