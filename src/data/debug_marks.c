#include "data/debug_marks.h"

#include <tickwell/internal/warnings.h>

#include "data/view.h"

static void add(const tw_sim *sim, tw_debug_mark mark) {
    tw_debug_marks *marks = tw_sim_view_of(sim)->marks;
    if (marks != NULL && marks->count < TW_MAX_DEBUG_MARKS) {
        marks->items[marks->count++] = mark;
    } else if (marks != NULL) {
        TW_WARN_ONCE("a tick has more than %d outlines; the timeline shows only the first",
                     TW_MAX_DEBUG_MARKS);
    }
}

void tw_debug_collider(const tw_sim *sim, tw_collider shape, tw_color color) {
    add(sim, (tw_debug_mark){shape, color});
}

void tw_debug_line(const tw_sim *sim, tw_vec2 from, tw_vec2 to, tw_color color) {
    add(sim, (tw_debug_mark){{from, to}, color, true});
}

bool tw_debug_shown(const tw_sim *sim) {
    return tw_sim_view_of(sim)->marks != NULL;
}
