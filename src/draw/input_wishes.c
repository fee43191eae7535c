#include "draw/input_wishes.h"

#include <tickwell/touch.h>

#include "data/view.h"
#include "draw/context.h"

void tw_gfx_hear_wishes(tw_gfx *gfx, tw_input_wishes *wishes) {
    gfx->wishes = wishes;
    if (wishes != NULL) {
        wishes->has_entry = wishes->reserves_all = false;
        wishes->reserved_count = 0;
    }
}

/* A scene that shows under another takes no input. */
static tw_input_wishes *wishes_of(const tw_gfx *gfx) {
    const bool is_covered = gfx->sim != NULL && tw_sim_view_of(gfx->sim)->scene_is_covered;
    return is_covered || gfx->wishes == NULL || gfx->wishes->is_covered ? NULL : gfx->wishes;
}

void tw_show_text_entry(tw_gfx *gfx, const tw_text_entry *entry) {
    tw_input_wishes *wishes = wishes_of(gfx);
    if (wishes != NULL && entry != NULL) {
        tw_wish_for_entry(wishes, entry);
    }
}

tw_composition tw_composition_of(const tw_gfx *gfx) {
    const tw_input_wishes *wishes = wishes_of(gfx);
    return wishes != NULL ? (tw_composition){tw_buffer_text(&wishes->composition), wishes->composition_caret}
                          : (tw_composition){""};
}

bool tw_uses_touch(const tw_gfx *gfx) {
    return gfx->wishes != NULL && gfx->wishes->uses_touch;
}

static tw_rect around_both(tw_rect a, tw_rect b) {
    const tw_vec2 low = {tw_min(a.x, b.x), tw_min(a.y, b.y)};
    return (tw_rect){low.x, low.y, tw_max(a.x + a.width, b.x + b.width) - low.x,
                     tw_max(a.y + a.height, b.y + b.height) - low.y};
}

void tw_reserve_for_touch(tw_gfx *gfx, const tw_rect *area) {
    tw_input_wishes *wishes = wishes_of(gfx);
    if (wishes == NULL) {
        return;
    }
    if (area == NULL) {
        wishes->reserves_all = true;
    } else if (wishes->reserved_count < TW_MAX_RESERVED_AREAS) {
        wishes->reserved[wishes->reserved_count++] = *area;
    } else {
        tw_rect *last = &wishes->reserved[TW_MAX_RESERVED_AREAS - 1];
        *last = around_both(*last, *area);
    }
}
