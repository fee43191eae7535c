/* All that is measured of an OpenType font, through HarfBuzz. That is always compiled from one release, since
 * another could give other widths. Measures are in the file's units. */
#ifndef TW_FORMATS_FONTS_SHAPER_H
#define TW_FORMATS_FONTS_SHAPER_H

#include <tickwell/asset.h>

#include "formats/fonts/pixel_grid.h"
#include "formats/fonts/tables.h"

typedef struct tw_shaper tw_shaper;

/* Sets the font's `has_color` if it has pictures, and its weights if it is variable. NULL if memory is short.
 */
tw_shaper *tw_shaper_open(tw_font_face face, tw_font *font);
void tw_shaper_close(tw_shaper *shaper);
/* Such as "6.0.0". */
const char *tw_shaper_version(void);

void tw_shaper_describe(tw_shaper *shaper, tw_font_facts *facts);
bool tw_shaper_has(tw_shaper *shaper, uint32_t code);

/* These three are false if memory is short. */
bool tw_shaper_shape(tw_shaper *shaper, const tw_text_run *run, tw_buffer *glyphs);
/* Shows the grid the outlines of a few letters. */
bool tw_shaper_trace(tw_shaper *shaper, tw_pixel_grid *grid);
/* A colour glyph's PNG, of the largest size, and the box that it fills; y points down. It is empty if there
 * is none. */
bool tw_shaper_picture(tw_shaper *shaper, uint32_t glyph, tw_bytes *png, tw_rect *box);

/* HarfBuzz is compiled to call these. */
void *tw_hb_malloc(size_t size);
void *tw_hb_calloc(size_t count, size_t size);
void *tw_hb_realloc(void *block, size_t size);
void tw_hb_free(void *block);

#endif
