/* Puts the stage into the window's pixels. */
#ifndef TW_RENDER_SOFT_SHOW_H
#define TW_RENDER_SOFT_SHOW_H

#include "render/soft/band.h"

/* Writes the window's rows that show a band, enlarged by a whole number, with the black bars beside them. */
void tw_show_band(const tw_band *band, const tw_stage *stage, const tw_surface *surface);
/* Blackens the rows above and below the stage. */
void tw_show_bars(const tw_stage *stage, const tw_surface *surface);
bool tw_show_capture(const tw_surface *surface, tw_bitmap *capture, tw_error *error);

#endif
