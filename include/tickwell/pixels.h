/* Writing pixels yourself. In `draw`, ask for the canvas as a bitmap and fill it:
 *
 *     tw_bitmap screen = tw_draw_pixels(gfx);
 *     for (int i = 0; i < screen.width * screen.height; i++) {
 *         screen.pixels[i] = TW_RGBA(i, 0, 128, 255);
 *     }
 *     tw_draw_text(gfx, &TW_TEXT(), "Over the pixels"); */
#ifndef TICKWELL_PIXELS_H
#define TICKWELL_PIXELS_H

#include <tickwell/bitmap.h>
#include <tickwell/sprite.h>

TW_BEGIN_DECLS

/** Covers the canvas, whatever the camera, with a bitmap of the canvas's size; if that widens, of
 * tw_screen_area, out to whole units. Like a sprite it keeps to the layer and the clip, and what is drawn
 * later goes over it. The pixels are yours to write until `draw` returns, and their alpha is ignored. There
 * is one such bitmap, which still holds the last frame; a game that relies on that looks wrong after a
 * rewind. If memory is short it is 0 by 0, and the frame fails. */
tw_bitmap tw_draw_pixels(tw_gfx *gfx);

/** A frame of a sheet as the `source` and `area` of a blit, valid until `draw` returns. For no sheet, the
 * source is NULL, and blits nothing. */
tw_blit_desc tw_frame_blit(tw_gfx *gfx, tw_sheet sheet, int frame);

TW_END_DECLS

#endif
