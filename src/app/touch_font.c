/* A button's label in a font file. Only the description of a program that can read one refers to this, so
 * that a game which draws no text does not link its layout. */
#include <string.h>

#include <tickwell/draw.h>
#include <tickwell/internal/description.h>
#include <tickwell/text.h>

void tw_draw_fitted_label(tw_gfx *gfx, const tw_text_desc *style, const char *text) {
    tw_text_desc fitted = *style;
    fitted.wrap = TW_AUTO;
    const float whole = tw_measure_text(tw_sim_of(gfx), &fitted, "%s", text).x;
    /* It shrinks only so far before it wraps, and further if that would break a word. */
    const float least = strchr(text, ' ') != NULL ? 0.66f : 0.5f;
    fitted.size = tw_floor(style->size * tw_clamp(style->wrap / tw_max(whole, 1), least, 1));
    fitted.wrap = style->wrap * 1.1f;
    tw_draw_text(gfx, &fitted, "%s", text);
}
