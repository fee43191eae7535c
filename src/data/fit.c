#include "data/fit.h"

/* A phone's screen is dense, and its shorter side has no more CSS pixels than this. */
#define PHONE_SIDE 500.0f
#define PHONE_DENSITY 1.5f
/* Any other window that is this small keeps to a whole multiple only if that fills so much of it. */
#define SMALL_SIDE 440.0f
#define GOOD_FILL 0.875f
/* How many times its own width or height a canvas may show. */
#define WIDEST 2.0f
/* The part of an upright phone's spare height that goes above the picture. */
#define UPRIGHT_SHARE 0.25f

/* The window along one axis. */
typedef struct axis {
    float length, unsafe_before, unsafe_after;
} axis;

/* The picture along one. */
typedef struct span {
    float start, length;             /* In the window. */
    float inner_start, inner_length; /* The same for the canvas. */
    float before, after;             /* Units beyond the canvas. */
    float safe_before, safe_after;
} span;

static axis axis_of(int length, float before, float after) {
    const bool leaves_room = before >= 0 && after >= 0 && 2 * tw_max(before, after) < (float)length;
    return leaves_room ? (axis){(float)length, before, after} : (axis){(float)length};
}

/* A canvas that widens stays in the middle, so it keeps as far from one edge as it must from the other. */
static float room_of(axis window, bool widens) {
    return window.length - (widens ? 2 * tw_max(window.unsafe_before, window.unsafe_after)
                                   : window.unsafe_before + window.unsafe_after);
}

static float shorter_side(tw_window_shape window) {
    return (float)tw_min_int(window.width, window.height) / tw_max(window.density, 1);
}

static bool is_phone(tw_window_shape window) {
    return shorter_side(window) <= PHONE_SIDE && (window.density >= PHONE_DENSITY || window.imitates_phone);
}

static float enlargement(tw_canvas_rules rules, tw_window_shape window, tw_vec2 room) {
    const float most = tw_min(room.x / rules.size.x, room.y / rules.size.y);
    const float whole = tw_floor(most);
    const bool wastes =
        whole < 1 || is_phone(window) || (shorter_side(window) <= SMALL_SIDE && whole < most * GOOD_FILL);
    return rules.pixel_perfect && !wastes ? whole : most;
}

/* `share` of the spare room goes before a picture that fits in the safe part. */
static float start_of(axis window, float length, float share) {
    const float spare = room_of(window, false) - length;
    return spare >= 0 ? window.unsafe_before + tw_floor(spare * share)
                      : tw_floor((window.length - length) / 2);
}

/* `units` is the canvas's length, `inner` that in the window, and `scale` the stage's. */
static span span_of(tw_canvas_rules rules, axis window, float units, float inner, float scale, float share) {
    const float unit = rules.pixel_perfect ? inner / units : scale;
    const float most = rules.widens ? tw_min(units * WIDEST, TW_MAX_BITMAP_SIDE) - units : 0;
    span result = {0};
    float before;
    if (rules.pixel_perfect) {
        result.before = result.after =
            tw_min(tw_ceil((window.length - inner) / unit / 2), tw_floor(most / 2));
        result.length = tw_round(inner + 2 * result.before * unit);
        inner = result.length * units / (units + 2 * result.before);
        before = (result.length - inner) / 2;
    } else {
        const float extra = tw_min(window.length - inner, tw_floor(most * unit));
        before = tw_floor(extra / 2);
        result.before = before / unit;
        result.after = (extra - before) / unit;
        result.length = inner + extra;
    }
    result.start = start_of(window, result.length, share);
    result.inner_start = result.start + before;
    result.inner_length = inner;
    /* In whole units, so that what is anchored there stays crisp. */
    const float room_after = window.length - window.unsafe_after - result.inner_start - inner;
    result.safe_before =
        tw_floor(tw_clamp((result.inner_start - window.unsafe_before) / unit, 0, result.before));
    result.safe_after = tw_floor(tw_clamp(room_after / unit, 0, result.after));
    return result;
}

tw_fit tw_fit_canvas(tw_canvas_rules rules, tw_window_shape window) {
    const tw_vec2 canvas = rules.size;
    if (!(canvas.x > 0 && canvas.y > 0 && window.width > 0 && window.height > 0)) {
        return (tw_fit){canvas, .stage_size = canvas, .scale = 1};
    }
    const axis across = axis_of(window.width, window.unsafe.left, window.unsafe.right);
    const axis down = axis_of(window.height, window.unsafe.top, window.unsafe.bottom);
    const tw_vec2 room = {room_of(across, rules.widens), room_of(down, rules.widens)};
    const float times = enlargement(rules, window, room);
    const tw_vec2 inner = {tw_clamp(tw_round(canvas.x * times), 1, room.x),
                           tw_clamp(tw_round(canvas.y * times), 1, room.y)};
    /* Rounding stretches one side a little. The larger scale keeps circles round and leaves no gap. */
    const float scale = rules.pixel_perfect ? 1 : tw_max(inner.x / canvas.x, inner.y / canvas.y);
    const bool is_upright = is_phone(window) && window.height > window.width;
    const span x = span_of(rules, across, canvas.x, inner.x, scale, 0.5f);
    const span y = span_of(rules, down, canvas.y, inner.y, scale, is_upright ? UPRIGHT_SHARE : 0.5f);
    const tw_edges beyond = {x.before, y.before, x.after, y.after};
    return (tw_fit){.canvas = canvas,
                    .box = {(int)x.start, (int)y.start, (int)x.length, (int)y.length},
                    .inner = {x.inner_start, y.inner_start, x.inner_length, y.inner_length},
                    .beyond = beyond,
                    .safely_beyond = {x.safe_before, y.safe_before, x.safe_after, y.safe_after},
                    .stage_size = rules.pixel_perfect ? tw_rect_size(tw_canvas_and(canvas, beyond))
                                                      : tw_v2(x.length, y.length),
                    .scale = scale};
}

tw_vec2 tw_fit_to_canvas(const tw_fit *fit, tw_vec2 pixel) {
    return tw_v2((pixel.x - fit->inner.x) * fit->canvas.x / tw_max(fit->inner.width, 1),
                 (pixel.y - fit->inner.y) * fit->canvas.y / tw_max(fit->inner.height, 1));
}

tw_vec2 tw_fit_to_pixels(const tw_fit *fit, tw_vec2 point) {
    return tw_v2(fit->inner.x + point.x * tw_max(fit->inner.width, 1) / fit->canvas.x,
                 fit->inner.y + point.y * tw_max(fit->inner.height, 1) / fit->canvas.y);
}

/* Far beyond any window, yet two such places are less than an int apart. */
static int nearest_pixel(float place) {
    return (int)tw_round(tw_clamp(place, -1e6f, 1e6f));
}

tw_area tw_fit_area_to_pixels(const tw_fit *fit, tw_rect area) {
    const tw_vec2 low = tw_fit_to_pixels(fit, tw_v2(area.x, area.y));
    const tw_vec2 high = tw_fit_to_pixels(fit, tw_v2(area.x + area.width, area.y + area.height));
    const int x = nearest_pixel(low.x);
    const int y = nearest_pixel(low.y);
    return (tw_area){x, y, nearest_pixel(high.x) - x, nearest_pixel(high.y) - y};
}

/* A share of the canvas may miss its edge by a rounding. */
static float moved_out(float edge, float canvas_edge, float by) {
    return by != 0 && tw_abs(edge - canvas_edge) < 0.01f ? canvas_edge + by : edge;
}

tw_edges tw_widen_viewport(tw_rect viewport, tw_vec2 canvas, tw_edges beyond) {
    if (!(viewport.width > 0 && viewport.height > 0)) {
        beyond = (tw_edges){0};
    }
    return (tw_edges){moved_out(viewport.x, 0, -beyond.left), moved_out(viewport.y, 0, -beyond.top),
                      moved_out(viewport.x + viewport.width, canvas.x, beyond.right),
                      moved_out(viewport.y + viewport.height, canvas.y, beyond.bottom)};
}
