#include "render/stage.h"

/* The window may have been resized since the frame was listed. */
tw_stage tw_stage_of(const tw_draw_list *list, int window_width, int window_height) {
    const tw_fit fit = tw_draw_list_fit(
        list, (tw_window_shape){window_width, window_height, list->window.unsafe, list->window.density});
    return (tw_stage){fit.box, (int)fit.stage_size.x, (int)fit.stage_size.y, fit.scale, fit.beyond};
}

bool tw_stage_is_uneven(const tw_stage *stage) {
    return stage->box.width % stage->width != 0 || stage->box.height % stage->height != 0;
}

tw_vec2 tw_stage_point(const tw_stage *stage, tw_vec2 point) {
    /* The corner is rounded, so that what `draw` has put on whole pixels stays there. */
    return tw_v2(point.x * stage->scale + tw_round(stage->beyond.left * stage->scale),
                 point.y * stage->scale + tw_round(stage->beyond.top * stage->scale));
}

tw_transform tw_stage_transform(const tw_stage *stage, const tw_draw_run *run) {
    return (tw_transform){run->transform.position, tw_vec2_scale(run->transform.axis, stage->scale),
                          tw_stage_point(stage, run->transform.center)};
}

static int nearest_pixel(float edge, int limit) {
    return (int)tw_clamp(edge + (0.5f + TW_PIXEL_TIE), 0, (float)limit);
}

tw_area tw_stage_clip(const tw_stage *stage, const tw_draw_run *run) {
    const tw_edges clip = run->clip;
    const tw_vec2 low = tw_stage_point(stage, tw_v2(clip.left, clip.top));
    const tw_vec2 high = tw_stage_point(stage, tw_v2(clip.right, clip.bottom));
    const int left = nearest_pixel(low.x, stage->width);
    const int top = nearest_pixel(low.y, stage->height);
    const int right = nearest_pixel(high.x, stage->width);
    const int bottom = nearest_pixel(high.y, stage->height);
    return (tw_area){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

bool tw_render_out_of_memory(tw_error *error) {
    return tw_fail(error, "There is not enough memory to draw the game. Close other programs and try again.");
}
