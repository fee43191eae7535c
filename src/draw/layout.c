#include "draw/layout.h"

#include "base/text.h"

static bool is_blank(uint32_t codepoint) {
    return codepoint == ' ' || codepoint == '\t' || codepoint == '\r';
}

tw_text_line tw_layout_line(const tw_font_metrics *metrics, const char **text, float wrap) {
    tw_text_line line = {*text, *text, 0};
    tw_text_line inked = line;  /* Up to the last character that is not blank. */
    tw_text_line broken = line; /* Up to the last place where it may break. */
    const char *after_break = NULL;
    float pen = 0;
    for (uint32_t previous = 0;;) {
        const char *next = line.end;
        const uint32_t codepoint = tw_utf8_next(&next);
        if (codepoint == 0 || codepoint == '\n') {
            *text = codepoint == 0 ? NULL : next;
            return wrap > 0 && line.width > wrap ? inked : line;
        }
        pen += metrics->advance(metrics->font, previous, codepoint);
        const float width = pen > metrics->end_gap ? pen - metrics->end_gap : 0;
        if (!is_blank(codepoint) && inked.end != inked.start) {
            if (is_blank(previous) || previous == '-') {
                broken = inked;
                after_break = line.end;
            }
            if (wrap > 0 && width > wrap) {
                *text = after_break != NULL ? after_break : line.end;
                return after_break != NULL ? broken : line;
            }
        }
        line = (tw_text_line){line.start, next, width};
        inked = is_blank(codepoint) ? inked : line;
        previous = codepoint;
    }
}
