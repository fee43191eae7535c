/* The part of a menu's text that fits its place, with dots for what is left out at either end. */
#ifndef TW_UI_MENU_EXCERPT_H
#define TW_UI_MENU_EXCERPT_H

#include <tickwell/text.h>

typedef struct tw_excerpt {
    const tw_sim *sim;
    tw_text_desc style;
    const char *text;
    int first, end, length; /* In bytes. */
} tw_excerpt;

/* All of the text. */
tw_excerpt tw_excerpt_of(const tw_sim *sim, tw_text_desc style, const char *text);
float tw_excerpt_width(const tw_excerpt *part);
/* Its start; and as the seconds pass, later parts up to its end, over and over. */
tw_excerpt tw_excerpt_fit(tw_excerpt whole, float width, float seconds);
tw_excerpt tw_excerpt_fit_end(tw_excerpt whole, float width);
/* Returns its width. */
float tw_excerpt_draw(tw_gfx *gfx, const tw_excerpt *part);

#endif
