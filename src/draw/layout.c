#include "draw/layout.h"

#include "base/text.h"
#include "base/unicode.h"

enum { ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000 };

static bool is_blank(uint32_t codepoint) {
    return codepoint == ' ' || codepoint == '\t' || codepoint == '\r' || codepoint == ZERO_WIDTH_SPACE ||
           codepoint == IDEOGRAPHIC_SPACE;
}

static bool within(uint32_t codepoint, const uint32_t ranges[][2], int count) {
    for (int i = 0; i < count && codepoint >= ranges[i][0]; i++) {
        if (codepoint <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool tw_is_invisible(uint32_t codepoint) {
    static const uint32_t ranges[][2] = {{0, 0x1f},        {0x7f, 0x9f},     {0xad, 0xad},
                                         {0x200b, 0x200f}, {0x202a, 0x202e}, {0x2060, 0x2069},
                                         {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xe0000, 0xe01ef}};
    return within(codepoint, ranges, TW_COUNT(ranges));
}

/* An accent or a selector belongs to the character before it. */
static bool is_mark(uint32_t codepoint) {
    static const uint32_t ranges[][2] = {
        {0x300, 0x36f}, {0x200d, 0x200d}, {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xe0100, 0xe01ef}};
    return within(codepoint, ranges, TW_COUNT(ranges));
}

/* Chinese and Japanese have no spaces between words. Korean has, and breaks at them. */
static bool is_unspaced(uint32_t codepoint) {
    static const uint32_t ranges[][2] = {{0x2e80, 0x312f}, {0x3190, 0x9fff}, {0xf900, 0xfaff},
                                         {0xfe30, 0xfe4f}, {0xff00, 0xff9f}, {0x20000, 0x3ffff}};
    return within(codepoint, ranges, TW_COUNT(ranges));
}

static bool is_among(uint32_t codepoint, const char *characters) {
    for (uint32_t other = tw_utf8_next(&characters); other != 0; other = tw_utf8_next(&characters)) {
        if (other == codepoint) {
            return true;
        }
    }
    return false;
}

static bool may_break(uint32_t before, uint32_t after) {
    static const char never_last[] = "([{$\u00a0‘“〈《「『【〔〖〘〝（［｛｢￥";
    static const char never_first[] = ")]}!?,.:;%\u00a0’”…‥、。〉》」』】〕〗〙〟〜・ー々ゝゞヽヾ"
                                      "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
                                      "！％），．：；？］｝～｡｣､ｰﾞﾟ";
    if (is_blank(before) || before == '-') {
        return true;
    }
    return (is_unspaced(before) || is_unspaced(after)) && !is_among(before, never_last) &&
           !is_among(after, never_first);
}

tw_text_line tw_layout_line(const tw_font_metrics *metrics, const char **text, float wrap) {
    tw_text_line line = {*text, *text, 0, NULL};
    tw_text_line inked = line;  /* Up to the last character that is not blank. */
    tw_text_line broken = line; /* Up to the last place where it may break. */
    const char *after_break = NULL;
    float pen = 0;
    for (uint32_t previous = 0;;) {
        const char *next = line.end;
        const uint32_t codepoint = tw_utf8_next_composed(&next);
        if (codepoint == 0 || codepoint == '\n') {
            *text = codepoint == 0 ? NULL : next;
            return wrap > 0 && line.width > wrap ? inked : line;
        }
        pen += metrics->advance(metrics->font, previous, codepoint);
        const float width = pen > metrics->end_gap ? pen - metrics->end_gap : 0;
        if (wrap > 0 && !is_blank(codepoint) && !is_mark(codepoint) && inked.end != inked.start) {
            if (may_break(previous, codepoint)) {
                broken = inked;
                after_break = line.end;
            }
            if (width > wrap) {
                *text = after_break != NULL ? after_break : line.end;
                return after_break != NULL ? broken : line;
            }
        }
        line = (tw_text_line){line.start, next, width, NULL};
        inked = is_blank(codepoint) ? inked : line;
        previous = codepoint;
    }
}
