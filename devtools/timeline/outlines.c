/* Shows what `update` left through debug_draw.h, by the game's camera and at the window's resolution. */
#include "draw/turn.h"
#include "timeline/state.h"

/* Only so many runs are candidates, since each is compared with all. */
enum { MOST_CANDIDATES = 64 };

static bool is_same_camera(const tw_transform *a, const tw_transform *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y && a->axis.x == b->axis.x &&
           a->axis.y == b->axis.y && a->center.x == b->center.x && a->center.y == b->center.y;
}

/* Screen coordinates count only if nothing was drawn in any others. */
static tw_transform busiest_camera(const tw_draw_list *game) {
    static const tw_transform screen = {.axis = {1, 0}};
    tw_transform best = screen;
    size_t most = 0;
    for (size_t candidate = 0; candidate < game->run_count && candidate < MOST_CANDIDATES; candidate++) {
        const tw_transform *camera = &game->runs[candidate].transform;
        size_t items = 0;
        for (size_t i = 0; i < game->run_count && !is_same_camera(camera, &screen); i++) {
            items += is_same_camera(camera, &game->runs[i].transform) ? game->runs[i].count : 0;
        }
        best = items > most ? *camera : best;
        most = items > most ? items : most;
    }
    return best;
}

static tw_vec2 place(const tw_transform *camera, tw_vec2 point) {
    return tw_vec2_add(camera->center, tw_turn(tw_vec2_sub(point, camera->position), camera->axis));
}

static void paint_mark(const tw_painter *painter, const tw_transform *camera, const tw_debug_mark *mark) {
    float thickness = tw_px(painter, 2);
    tw_vec2 at = place(camera, mark->position);
    if (mark->is_line) {
        tw_draw_line(painter->gfx, at, place(camera, mark->size), thickness, mark->color);
        return;
    }
    float zoom = tw_vec2_length(camera->axis);
    tw_shape_desc shape =
        TW_SHAPE(at, tw_vec2_scale(mark->size, zoom), mark->radius * zoom,
                 mark->angle + tw_vec2_angle(camera->axis), .color = tw_color_fade(mark->color, 0.25f));
    if (mark->size.x == 0 && mark->size.y == 0) {
        shape.size = tw_v2(TW_AUTO, TW_AUTO);
        shape.radius = tw_max(shape.radius, thickness);
    }
    tw_draw_shape(painter->gfx, &shape);
    shape.outline = thickness;
    shape.color = mark->color;
    tw_draw_shape(painter->gfx, &shape);
}

void tw_paint_outlines(tw_timeline *timeline, const tw_draw_list *game) {
    const tw_painter *painter = &timeline->overlay.painter;
    const tw_debug_marks *marks = tw_sim_view_of(tw_app_sim(timeline->app))->marks;
    if (marks == NULL || !timeline->overlay.shown) {
        return;
    }
    tw_transform camera = marks->has_camera ? (tw_transform){marks->position, marks->axis, marks->center}
                                            : busiest_camera(game);
    const tw_fit fit = tw_draw_list_fit(game, game->window);
    const tw_rect box = {(float)fit.box.x, (float)fit.box.y, (float)fit.box.width, (float)fit.box.height};
    camera.axis = tw_vec2_scale(camera.axis, fit.inner.width / fit.canvas.x);
    camera.center = tw_fit_to_pixels(&fit, camera.center);
    tw_set_clip(painter->gfx, &box);
    /* Outlines would be lost in bright art. */
    tw_draw_rect(painter->gfx, box, TW_RGBA(0, 0, 0, 100));
    for (int i = 0; i < marks->count; i++) {
        paint_mark(painter, &camera, &marks->items[i]);
    }
    tw_set_clip(painter->gfx, NULL);
}
