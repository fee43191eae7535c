#include <tickwell/internal/marked_text.h>

#include "language/texts.h"
#include "language/translate.h"

tw_vec2 tw_draw_phrase(tw_gfx *gfx, const tw_text_desc *style, const char *phrase) {
    const tw_sim_view *view = tw_sim_view_of(tw_sim_of(gfx));
    if (view->phrases->watch != NULL && phrase != NULL) {
        view->phrases->watch(view->phrases->watcher, phrase, style->font != NULL ? style->font : view->font);
    }
    tw_text_desc own = *style;
    tw_language_tag tag;
    const char *text = tw_translate_for_style(tw_sim_of(gfx), tw_language(gfx), phrase, &own, &tag);
    return tw_draw_marked_text(gfx, &own, text);
}

tw_vec2 tw_measure_phrase(const tw_sim *sim, const char *language, const tw_text_desc *style,
                          const char *phrase) {
    tw_text_desc own = *style;
    tw_language_tag tag;
    const char *text = tw_translate_for_style(sim, language, phrase, &own, &tag);
    return tw_measure_marked_text(sim, &own, text);
}

bool tw_can_draw_phrase(const tw_sim *sim, const char *language, const char *phrase) {
    tw_text_desc style = TW_TEXT();
    tw_language_tag tag;
    const char *text = tw_translate_for_style(sim, language, phrase, &style, &tag);
    return tw_first_missing_character(sim, &style, text) == 0;
}
