#include <tickwell/camera.h>

#include <tickwell/game.h>
#include <tickwell/internal/reach.h>

#define USUAL_SHAKE_FADE 2.0f
#define USUAL_SHAKES_PER_HEIGHT 40.0f
#define SWINGS_PER_SECOND 30.0f

static const tw_camera *or_default(const tw_camera *camera) {
    static const tw_camera usual = {0};
    return camera != NULL ? camera : &usual;
}

/* To divide by. A zoom of zero has no inverse, so there a unit of the canvas counts as one of the world. */
static float zoom_of(const tw_camera *camera) {
    const float zoom = tw_zoom_of(camera);
    return zoom != 0 ? zoom : 1;
}

static tw_rect or_canvas(const tw_sim *sim, tw_rect area) {
    return tw_viewport_or(area, tw_canvas_size(sim));
}

static tw_vec2 half_view(const tw_sim *sim, const tw_camera *camera) {
    const tw_rect viewport = or_canvas(sim, camera->viewport);
    const float across = tw_abs(tw_cos(camera->angle));
    const float down = tw_abs(tw_sin(camera->angle));
    const float divisor = 2 * tw_abs(zoom_of(camera));
    return tw_v2((viewport.width * across + viewport.height * down) / divisor,
                 (viewport.width * down + viewport.height * across) / divisor);
}

tw_vec2 tw_world_to_screen(const tw_sim *sim, const tw_camera *camera, tw_vec2 point) {
    camera = or_default(camera);
    const tw_vec2 turned = tw_vec2_rotate(tw_vec2_sub(point, camera->position), -camera->angle);
    return tw_vec2_add(tw_rect_center(or_canvas(sim, camera->viewport)),
                       tw_vec2_scale(turned, tw_zoom_of(camera)));
}

tw_vec2 tw_screen_to_world(const tw_sim *sim, const tw_camera *camera, tw_vec2 point) {
    camera = or_default(camera);
    const tw_vec2 offset = tw_vec2_sub(point, tw_rect_center(or_canvas(sim, camera->viewport)));
    const float zoom = zoom_of(camera);
    return tw_vec2_add(camera->position,
                       tw_vec2_rotate(tw_v2(offset.x / zoom, offset.y / zoom), camera->angle));
}

tw_rect tw_camera_area(const tw_sim *sim, const tw_camera *camera) {
    camera = or_default(camera);
    return tw_rect_around(camera->position, tw_vec2_scale(half_view(sim, camera), 2));
}

tw_vec2 tw_snap_to_pixel(const tw_camera *camera, tw_vec2 point) {
    const float zoom = zoom_of(camera);
    return tw_v2(tw_round(point.x * zoom) / zoom, tw_round(point.y * zoom) / zoom);
}

/* Edges fall on whole units, so that neighbours neither overlap nor leave a seam. */
static float edge_of_share(float length, float gap, int index, int count) {
    return tw_round((length + gap) * (float)index / (float)count);
}

static int columns_of_square(int count) {
    int columns = 1;
    while ((int64_t)columns * columns < count) {
        columns++;
    }
    return columns;
}

tw_rect tw_split_viewport(const tw_sim *sim, int index, const tw_split *split) {
    const tw_split given = split != NULL ? *split : (tw_split){0};
    const tw_rect area = or_canvas(sim, given.area);
    const int count = given.count != 0 ? given.count : tw_game_of(sim)->players;
    if (count <= 1) {
        return area;
    }
    const float gap = given.gap;
    const int columns = given.columns > 0 ? given.columns : columns_of_square(count);
    const int rows = (count - 1) / columns + 1;
    const float left = edge_of_share(area.width, gap, index % columns, columns);
    const float top = edge_of_share(area.height, gap, index / columns, rows);
    return (tw_rect){area.x + left, area.y + top,
                     edge_of_share(area.width, gap, index % columns + 1, columns) - gap - left,
                     edge_of_share(area.height, gap, index / columns + 1, rows) - gap - top};
}

void tw_set_panel(tw_gfx *gfx, tw_rect viewport, tw_vec2 offset) {
    viewport = or_canvas(tw_sim_of(gfx), viewport);
    const tw_vec2 middle = {viewport.width / 2, viewport.height / 2};
    tw_set_camera(gfx, &(tw_camera){.position = tw_vec2_sub(middle, offset), .viewport = viewport});
}

bool tw_is_visible(const tw_gfx *gfx, tw_vec2 center, float radius) {
    const tw_rect seen = tw_visible_area(gfx);
    return seen.width > 0 && tw_rect_overlaps(seen, tw_rect_around(center, tw_v2(2 * radius, 2 * radius)));
}

void tw_set_shake_fade(tw_shake *shake, float fade) {
    shake->internal_fade = TW_SETTING(fade);
}

void tw_shake_raise(tw_shake *shake, float strength) {
    shake->strength = tw_max(shake->strength, tw_clamp(strength, 0, 1));
}

static tw_vec2 swing(float number) {
    tw_random random = tw_random_seeded((uint64_t)tw_to_int(number));
    return tw_random_point(&random, (tw_rect){-1, -1, 2, 2});
}

/* Swings are timed in seconds, so that the shake feels the same at any tick rate. */
void tw_shake_update(tw_sim *sim, tw_shake *shake) {
    const float dt = tw_dt(sim);
    const float strength = tw_clamp(shake->strength, 0, 1);
    shake->internal.offset = tw_v2(0, 0);
    if (strength > 0) {
        const float swings = (float)(shake->internal.age++ % 65536U) * dt * SWINGS_PER_SECOND;
        const tw_vec2 way = tw_vec2_lerp(swing(swings), swing(swings + 1), swings - tw_floor(swings));
        shake->internal.offset = tw_vec2_scale(way, strength * strength);
    }
    shake->strength = tw_max(strength - tw_setting_or(shake->internal_fade, USUAL_SHAKE_FADE) * dt, 0);
}

tw_vec2 tw_shake_offset(const tw_gfx *gfx, const tw_shake *shake, float reach) {
    return tw_vec2_scale(tw_smooth(gfx, &shake->internal.offset), reach);
}

/* Where the camera may be along one axis. */
typedef struct span {
    float low, high;
    bool is_endless;
} span;

static span span_within(float start, float length, float half) {
    const float slack = tw_max(length / 2 - half, 0);
    return (span){start + length / 2 - slack, start + length / 2 + slack, length == 0};
}

static float keep_in(span allowed, float x) {
    return allowed.is_endless ? x : tw_clamp(x, allowed.low, allowed.high);
}

static float chase(float at, float target, float dead_zone, float kept) {
    const float wanted = tw_clamp(at, target - dead_zone / 2, target + dead_zone / 2);
    return wanted + (at - wanted) * kept;
}

/* Rounding the camera by itself makes the target jitter, as the two cross pixels at different times. Rounding
 * their distance cures that, but makes the scenery step backward. So round the distance, and let the result
 * move only the way that the camera did. `shown` and the result are pixels; the rest are world units. */
static float next_pixel(float shown, float before, float now, float target, span allowed, float zoom) {
    const float wanted = tw_round(target * zoom) - tw_round((target - now) * zoom);
    const bool is_near = tw_abs(shown - now * zoom) < 2;
    const float pixel = is_near && (wanted - shown) * (now - before) <= 0 ? shown : wanted;
    const float low = -tw_floor(-allowed.low * zoom);
    allowed.high = tw_max(tw_floor(allowed.high * zoom), low);
    allowed.low = low;
    return keep_in(allowed, pixel);
}

static tw_vec2 in_pixels(tw_vec2 point, float zoom) {
    return tw_v2(tw_round(point.x * zoom), tw_round(point.y * zoom));
}

static void move_rig(const tw_sim *sim, tw_rig *rig, tw_vec2 wanted, tw_vec2 target) {
    const float zoom = tw_abs(zoom_of(&rig->camera));
    const tw_vec2 half = half_view(sim, &rig->camera);
    const span across = span_within(rig->bounds.x, rig->bounds.width, half.x);
    const span down = span_within(rig->bounds.y, rig->bounds.height, half.y);
    const tw_vec2 before = rig->camera.position;
    const tw_vec2 now = {keep_in(across, wanted.x), keep_in(down, wanted.y)};
    const tw_vec2 was_shown = in_pixels(rig->internal.shown, zoom);
    const tw_vec2 shown = {next_pixel(was_shown.x, before.x, now.x, target.x, across, zoom),
                           next_pixel(was_shown.y, before.y, now.y, target.y, down, zoom)};
    rig->camera.position = now;
    rig->internal.extra_zoom = tw_zoom_of(&rig->camera) - 1; /* Zeroed, it smooths from the default. */
    rig->internal.shown_step = tw_vec2_sub(shown, was_shown);
    rig->internal.shown = tw_v2(shown.x / zoom, shown.y / zoom);
    rig->internal.target_step = tw_vec2_sub(in_pixels(target, zoom), in_pixels(rig->internal.target, zoom));
    rig->internal.target = target;
}

void tw_set_shake_reach(tw_rig *rig, float reach) {
    rig->internal_shake_reach = TW_SETTING(reach);
}

void tw_rig_follow(tw_sim *sim, tw_rig *rig, tw_vec2 target) {
    const float kept = rig->lag > 0 ? tw_exp(-tw_dt(sim) / rig->lag) : 0;
    const tw_vec2 at = rig->camera.position;
    const tw_vec2 wanted = {chase(at.x, target.x, rig->dead_zone.x, kept),
                            chase(at.y, target.y, rig->dead_zone.y, kept)};
    move_rig(sim, rig, wanted, target);
    tw_shake_update(sim, &rig->shake);
}

void tw_rig_jump(tw_sim *sim, tw_rig *rig, tw_vec2 target) {
    rig->internal.shown = tw_snap_to_pixel(&rig->camera, target);
    move_rig(sim, rig, target, target);
    tw_snap(sim, rig);
}

/* Between ticks the camera steps when the target does, for the reason given at next_pixel. */
static float pixel_between(float smoothed, float shown, float shown_step, float target_to_go,
                           float target_step) {
    return target_step != 0 ? shown - tw_round(target_to_go * shown_step / target_step) : smoothed;
}

static tw_vec2 position_on_pixels(const tw_gfx *gfx, const tw_rig *rig, float zoom, tw_vec2 shake) {
    const tw_vec2 smoothed = in_pixels(tw_smooth(gfx, &rig->internal.shown), zoom);
    const tw_vec2 shown = in_pixels(rig->internal.shown, zoom);
    const tw_vec2 to_go = tw_vec2_sub(in_pixels(rig->internal.target, zoom),
                                      in_pixels(tw_smooth(gfx, &rig->internal.target), zoom));
    const tw_vec2 pixel = {
        pixel_between(smoothed.x, shown.x, rig->internal.shown_step.x, to_go.x, rig->internal.target_step.x),
        pixel_between(smoothed.y, shown.y, rig->internal.shown_step.y, to_go.y, rig->internal.target_step.y)};
    /* The middle of a viewport of odd size is half a pixel off the grid. */
    const tw_vec2 middle = tw_rect_center(or_canvas(tw_sim_of(gfx), rig->camera.viewport));
    return tw_v2((pixel.x + tw_round(shake.x) + middle.x - tw_floor(middle.x)) / zoom,
                 (pixel.y + tw_round(shake.y) + middle.y - tw_floor(middle.y)) / zoom);
}

/* How far a view must move along one axis to lie within bounds, or to have them in its middle. */
static float shift_into(float bounds_start, float bounds_length, float view_start, float view_length) {
    const float least = bounds_start - view_start;
    const float most = least + bounds_length - view_length;
    return bounds_length == 0 ? 0 : least <= most ? tw_clamp(0, least, most) : (least + most) / 2;
}

/* The bounds as a camera has them on the screen, if it is not turned. */
static tw_rect bounds_on_screen(const tw_sim *sim, const tw_camera *camera, tw_rect bounds) {
    return tw_rect_around(tw_world_to_screen(sim, camera, tw_rect_center(bounds)),
                          tw_vec2_scale(tw_rect_size(bounds), tw_abs(zoom_of(camera))));
}

static bool is_widened(const tw_gfx *gfx, const tw_camera *camera) {
    const tw_rect viewport = or_canvas(tw_sim_of(gfx), camera->viewport);
    const tw_rect reach = tw_reach_of(gfx, viewport);
    return tw_game_of(tw_sim_of(gfx))->widens && camera->angle == 0 &&
           (reach.width > viewport.width || reach.height > viewport.height);
}

/* In canvas units, from a camera that has `shake` in it. */
static tw_vec2 shift_to_fill(const tw_gfx *gfx, const tw_rig *rig, const tw_camera *camera, tw_vec2 shake) {
    const tw_rect viewport = or_canvas(tw_sim_of(gfx), camera->viewport);
    const tw_rect reach = tw_reach_of(gfx, viewport);
    const tw_rect bounds = bounds_on_screen(tw_sim_of(gfx), camera, rig->bounds);
    return tw_v2(shift_into(bounds.x + shake.x, bounds.width, reach.x, reach.width),
                 shift_into(bounds.y + shake.y, bounds.height, reach.y, reach.height));
}

tw_camera tw_rig_camera(const tw_gfx *gfx, const tw_rig *rig) {
    tw_camera camera = rig->camera;
    camera.angle = tw_smooth_angle(gfx, &rig->camera.angle);
    const float usual_reach = tw_canvas_size(tw_sim_of(gfx)).y / USUAL_SHAKES_PER_HEIGHT;
    tw_vec2 shake = tw_shake_offset(gfx, &rig->shake, tw_setting_or(rig->internal_shake_reach, usual_reach));
    if (rig->whole_pixels) {
        camera.position = position_on_pixels(gfx, rig, tw_abs(zoom_of(&camera)), shake);
        shake = in_pixels(shake, 1);
    } else {
        tw_set_zoom(&camera, tw_zoom_of(&camera) + (tw_smooth_float(gfx, &rig->internal.extra_zoom) -
                                                    rig->internal.extra_zoom));
        camera.position =
            tw_vec2_add(tw_smooth(gfx, &rig->camera.position), tw_vec2_scale(shake, 1 / zoom_of(&camera)));
    }
    if (rig->fills_screen && is_widened(gfx, &camera)) {
        const tw_vec2 shift = shift_to_fill(gfx, rig, &camera, shake);
        camera.position =
            tw_vec2_add(camera.position,
                        tw_vec2_scale(rig->whole_pixels ? in_pixels(shift, 1) : shift, 1 / zoom_of(&camera)));
    }
    return camera;
}

/* Bounds that are endless hold everything, and none cut into the viewport itself. */
static void limit_axis(float *start, float *length, float viewport_start, float viewport_length,
                       float bounds_start, float bounds_length) {
    if (bounds_length != 0) {
        *start = tw_min(bounds_start, viewport_start);
        *length = tw_max(bounds_start + bounds_length, viewport_start + viewport_length) - *start;
    }
}

void tw_set_rig(tw_gfx *gfx, const tw_rig *rig) {
    const tw_camera camera = tw_rig_camera(gfx, rig);
    tw_set_camera(gfx, &camera);
    if (is_widened(gfx, &camera)) {
        const tw_rect viewport = or_canvas(tw_sim_of(gfx), camera.viewport);
        const tw_rect bounds = bounds_on_screen(tw_sim_of(gfx), &camera, rig->bounds);
        tw_rect reach = tw_reach_of(gfx, viewport);
        limit_axis(&reach.x, &reach.width, viewport.x, viewport.width, bounds.x, bounds.width);
        limit_axis(&reach.y, &reach.height, viewport.y, viewport.height, bounds.y, bounds.height);
        tw_limit_reach(gfx, reach);
    }
}
