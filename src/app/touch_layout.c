/* Where the touch pad's controls go. Each has a place that it wishes for, and takes the nearest that is free.
 * Numbers are in CSS pixels. */
#include "app/touch_pad.h"

static const float stick_size = 124;
static const float first_button_size = 80;
static const float button_size = 66;
static const float small_size = 40;
static const float gap = 8;
/* How far beyond its edge a finger still finds a button. */
static const float slack = 14;
/* How far a control goes to get off the picture. */
static const float detour = 90;
/* The search is fine near a control's wish and coarse beyond, so its cost does not grow with the window. */
static const float fine_step = 12;
static const float fine_search = 240;
static const float coarse_steps = 20;
/* Below a picture, the controls rise by a part of the room that they don't need, to where thumbs rest. */
static const float needed_below = 200;
static const float most_rise = 120;

static const float stick_margin = 14;
static const float stick_height = 90;
static const tw_vec2 small_inset = {26, 28};
/* From the bottom right: along the arc that a thumb sweeps, or up a bar that is beside the picture. */
static const tw_vec2 button_insets[2][4] = {{{58, 84}, {144, 50}, {136, 138}, {52, 174}},
                                            {{46, 64}, {40, 152}, {132, 48}, {122, 128}}};
static const float least_bar = 24;

static tw_vec2 nearest_in(tw_rect area, tw_vec2 at) {
    return tw_v2(tw_clamp(at.x, area.x, area.x + area.width), tw_clamp(at.y, area.y, area.y + area.height));
}

tw_vec2 tw_touch_kept_inside(const tw_touch_pad *pad, tw_vec2 at, float radius) {
    return nearest_in(tw_rect_grow(pad->safe, -radius), at);
}

static bool touches(tw_area area, tw_vec2 at, float radius) {
    return tw_vec2_distance(nearest_in(tw_touch_rect_of(area), at), at) < radius;
}

/* The first `placed` spots are in the way. */
static bool is_free(const tw_touch_pad *pad, int placed, tw_vec2 at, float radius, float spacing) {
    for (int i = 0; i < placed; i++) {
        const tw_touch_spot *other = &pad->spots.items[i];
        if (tw_vec2_distance(other->at, at) < other->radius + radius + spacing) {
            return false;
        }
    }
    for (int i = 0; i < pad->wishes.reserved_count; i++) {
        if (touches(tw_fit_area_to_pixels(&pad->fit, pad->wishes.reserved[i]), at, radius)) {
            return false;
        }
    }
    return true;
}

/* Moves `spot` to the nearest free place that is less than `farthest` away. */
static bool search(const tw_touch_pad *pad, int placed, tw_touch_spot *spot, float farthest, bool in_bars) {
    const tw_vec2 wished = spot->at;
    const float step = tw_max(fine_step * pad->unit, farthest / coarse_steps);
    bool found = false;
    /* Squares that grow round the wish, until none can hold a nearer place. */
    for (int ring = 0; (float)ring * step < farthest; ring++) {
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                const tw_vec2 at = tw_touch_kept_inside(
                    pad, tw_vec2_add(wished, tw_v2((float)x * step, (float)y * step)), spot->radius);
                const float distance = tw_vec2_distance(at, wished);
                if (distance < farthest && !(in_bars && touches(pad->fit.box, at, spot->radius * 0.8f)) &&
                    is_free(pad, placed, at, spot->radius, gap * pad->unit)) {
                    farthest = distance;
                    spot->at = at;
                    found = true;
                }
            }
        }
    }
    return found;
}

static tw_vec2 from_corner(const tw_touch_pad *pad, tw_touch_corner corner, tw_vec2 inset) {
    const tw_rect safe = pad->safe;
    const float bottom = safe.y + safe.height;
    const float spare = bottom - (float)(pad->fit.box.y + pad->fit.box.height) - needed_below * pad->unit;
    const bool is_left = corner == TW_TOUCH_BOTTOM_LEFT || corner == TW_TOUCH_TOP_LEFT;
    inset = tw_vec2_scale(inset, pad->unit);
    return tw_v2(is_left ? safe.x + inset.x : safe.x + safe.width - inset.x,
                 corner >= TW_TOUCH_TOP_LEFT
                     ? safe.y + inset.y
                     : bottom - inset.y - tw_clamp(spare * 0.4f, 0, most_rise * pad->unit));
}

static void wish(const tw_touch_pad *pad, tw_touch_spot *spot, const tw_touch_control *row) {
    const bool is_stick = tw_touch_is_stick(spot->id);
    const float size = row->size > 0     ? row->size
                       : is_stick        ? stick_size
                       : spot->is_small  ? small_size
                       : spot->rank == 0 ? first_button_size
                                         : button_size;
    spot->radius = tw_round(size / 2 * pad->unit);
    const bool has_side = is_stick && !spot->is_fixed;
    spot->reach = row->reach > 0 ? row->reach * pad->unit : has_side ? 0 : spot->radius + slack * pad->unit;
    const tw_rect picture = tw_touch_rect_of(pad->fit.box);
    const bool has_bar = pad->safe.x + pad->safe.width - picture.x - picture.width >= least_bar * pad->unit;
    if (row->corner != TW_TOUCH_ANYWHERE) {
        spot->at = from_corner(pad, row->corner, row->inset);
    } else if (is_stick) {
        spot->at = from_corner(pad, spot->id == TW_USE_STICK ? TW_TOUCH_BOTTOM_LEFT : TW_TOUCH_BOTTOM_RIGHT,
                               tw_v2(size / 2 + (has_bar ? 2 : stick_margin), stick_height));
    } else if (spot->is_small) {
        spot->at = from_corner(pad, TW_TOUCH_TOP_RIGHT, small_inset);
    } else {
        spot->at =
            from_corner(pad, TW_TOUCH_BOTTOM_RIGHT,
                        button_insets[has_bar][spot->rank < TW_COUNT(button_insets[0]) ? spot->rank : 0]);
    }
}

enum { PLACED_BY_GAME = -2 };

/* Those that the game has placed are first, and the buttons last, by rank. */
static int turn_of(const tw_touch_spot *spot, tw_touch_table table) {
    return spot->row >= 0 && table.rows[spot->row].corner != TW_TOUCH_ANYWHERE ? PLACED_BY_GAME : spot->rank;
}

void tw_touch_pad_place(tw_touch_pad *pad, tw_touch_table table) {
    const tw_touch_spots chosen = pad->spots;
    const float anywhere = tw_max(pad->safe.width, pad->safe.height);
    int placed = 0;
    for (int turn = PLACED_BY_GAME; turn < TW_MAX_TOUCH_CONTROLS; turn++) {
        for (int i = 0; i < chosen.count; i++) {
            tw_touch_spot spot = chosen.items[i];
            if (turn_of(&spot, table) != turn) {
                continue;
            }
            wish(pad, &spot, spot.row >= 0 ? &table.rows[spot.row] : &(tw_touch_control){0});
            spot.at = tw_touch_kept_inside(pad, spot.at, spot.radius);
            /* The game's own may touch each other, and stay on the picture. */
            const bool is_placed = turn == PLACED_BY_GAME
                                       ? is_free(pad, placed, spot.at, spot.radius, -1)
                                       : search(pad, placed, &spot, detour * pad->unit, true);
            if (is_placed || search(pad, placed, &spot, fine_search * pad->unit, false) ||
                search(pad, placed, &spot, anywhere, false)) {
                spot.at = tw_v2(tw_round(spot.at.x), tw_round(spot.at.y));
                pad->spots.items[placed++] = spot;
            }
        }
    }
    pad->spots.count = placed;
}
