#include "menu_excerpt.h"

#include <string.h>

#include "menu_parts.h"

static const float seconds_at_each_end = 1.5f;
static const float characters_a_second = 8;

#define FORMAT_OF(part)                                                                                    \
    "%s%.*s%s", (part)->first > 0 ? "..." : "", (part)->end - (part)->first, (part)->text + (part)->first, \
        (part)->end < (part)->length ? "..." : ""

tw_excerpt tw_excerpt_of(const tw_sim *sim, tw_text_desc style, const char *text) {
    const int length = (int)strlen(text);
    return (tw_excerpt){sim, style, text, 0, length, length};
}

float tw_excerpt_width(const tw_excerpt *part) {
    return tw_measure_text(part->sim, &part->style, FORMAT_OF(part)).x;
}

float tw_excerpt_draw(tw_gfx *gfx, const tw_excerpt *part) {
    return tw_draw_text(gfx, &part->style, FORMAT_OF(part)).x;
}

/* The next start of a character, forward or back. */
static int step_from(const tw_excerpt *part, int at, int direction) {
    do {
        at += direction;
    } while (at > 0 && at < part->length && tw_continues_character(part->text[at]));
    return at;
}

/* Grows from `at`, in one direction, for as long as it fits. */
static tw_excerpt grow(tw_excerpt part, int at, int direction, float width) {
    part.first = part.end = at;
    while (direction > 0 ? part.end < part.length : part.first > 0) {
        tw_excerpt longer = part;
        int *edge = direction > 0 ? &longer.end : &longer.first;
        *edge = step_from(&part, *edge, direction);
        if (tw_excerpt_width(&longer) > width) {
            break;
        }
        part = longer;
    }
    return part;
}

tw_excerpt tw_excerpt_fit_end(tw_excerpt whole, float width) {
    return tw_excerpt_width(&whole) <= width ? whole : grow(whole, whole.length, -1, width);
}

tw_excerpt tw_excerpt_fit(tw_excerpt whole, float width, float seconds) {
    const tw_excerpt last = tw_excerpt_fit_end(whole, width);
    int steps = 0;
    for (int at = 0; at < last.first; at = step_from(&whole, at, 1)) {
        steps++;
    }
    const float period = 2 * seconds_at_each_end + (float)steps / characters_a_second;
    const float moved = (tw_wrap(seconds, 0, period) - seconds_at_each_end) * characters_a_second;
    int first = 0;
    for (int i = 1; (float)i <= moved && first < last.first; i++) {
        first = step_from(&whole, first, 1);
    }
    return first == last.first ? last : grow(whole, first, 1, width);
}
