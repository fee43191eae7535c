#include "render/stage.h"

tw_rect tw_letterbox(tw_vec2 canvas, int window_width, int window_height, bool pixel_perfect) {
    const tw_vec2 window = {(float)window_width, (float)window_height};
    if (!(canvas.x > 0 && canvas.y > 0 && window.x > 0 && window.y > 0)) {
        return (tw_rect){0, 0, 0, 0};
    }
    float scale = tw_min(window.x / canvas.x, window.y / canvas.y);
    if (pixel_perfect && scale >= 1) {
        scale = tw_floor(scale);
    }
    const float width = tw_clamp(tw_round(canvas.x * scale), 1, window.x);
    const float height = tw_clamp(tw_round(canvas.y * scale), 1, window.y);
    return (tw_rect){tw_floor((window.x - width) / 2), tw_floor((window.y - height) / 2), width, height};
}

tw_vec2 tw_letterbox_to_canvas(tw_vec2 canvas, int window_width, int window_height, bool pixel_perfect,
                               tw_vec2 point) {
    const tw_rect box = tw_letterbox(canvas, window_width, window_height, pixel_perfect);
    return tw_v2((point.x - box.x) * canvas.x / tw_max(box.width, 1),
                 (point.y - box.y) * canvas.y / tw_max(box.height, 1));
}

tw_stage tw_stage_of(const tw_draw_list *list, int window_width, int window_height) {
    const tw_rect box = tw_letterbox(list->canvas, window_width, window_height, list->pixel_perfect);
    const tw_vec2 size = list->pixel_perfect ? list->canvas : tw_rect_size(box);
    /* Rounding the box stretches one side a little. The larger scale keeps circles round and leaves no gap.
     */
    return (tw_stage){.box = {(int)box.x, (int)box.y, (int)box.width, (int)box.height},
                      .width = (int)size.x,
                      .height = (int)size.y,
                      .scale = tw_max(size.x / list->canvas.x, size.y / list->canvas.y)};
}

tw_transform tw_stage_transform(const tw_stage *stage, const tw_draw_run *run) {
    return (tw_transform){run->transform.position, tw_vec2_scale(run->transform.axis, stage->scale),
                          tw_vec2_scale(run->transform.center, stage->scale)};
}

static int nearest_pixel(const tw_stage *stage, float edge, int limit) {
    return (int)tw_min(edge * stage->scale + (0.5f + TW_PIXEL_TIE), (float)limit);
}

tw_area tw_stage_clip(const tw_stage *stage, const tw_draw_run *run) {
    const int left = nearest_pixel(stage, run->clip.left, stage->width);
    const int top = nearest_pixel(stage, run->clip.top, stage->height);
    const int right = nearest_pixel(stage, run->clip.right, stage->width);
    const int bottom = nearest_pixel(stage, run->clip.bottom, stage->height);
    return (tw_area){left, top, right > left ? right - left : 0, bottom > top ? bottom - top : 0};
}

bool tw_render_out_of_memory(tw_error *error) {
    return tw_fail(error, "There is not enough memory to draw the game. Close other programs and try again.");
}
