/* The vertex shaders in gl/shaders.c place things by the same arithmetic: change both together. */
#include "render/soft/plan.h"

#include <string.h>

#include "draw/turn.h"
#include "render/soft/soft_part.h"

enum { FIRST_MARKS = 4096, FIRST_ENTRIES = 4 * FIRST_MARKS };

/* A module shades its pixels, where most sprites only copy theirs. */
enum { MODULE_PIXEL_COST = 8 };

typedef struct run_view {
    tw_transform transform;
    float zoom;
    int left, top, right, bottom;
    bool pixel_perfect;
} run_view;

static inline tw_vec2 to_stage(const run_view *view, tw_vec2 point) {
    const tw_transform *transform = &view->transform;
    return tw_vec2_add(tw_turn(tw_vec2_sub(point, transform->position), transform->axis), transform->center);
}

static tw_vec2 past_tie(tw_vec2 point) {
    return tw_v2(point.x + TW_PIXEL_TIE, point.y + TW_PIXEL_TIE);
}

/* False, too, for what is not a number. */
static bool is_near(tw_vec2 point) {
    return fabsf(point.x) < TW_FARTHEST && fabsf(point.y) < TW_FARTHEST;
}

static inline bool set_bounds(tw_mark *mark, const run_view *view, tw_edges edges) {
    mark->left = (int16_t)tw_pixel_after(edges.left, view->left, view->right);
    mark->right = (int16_t)tw_pixel_after(edges.right, view->left, view->right);
    mark->top = (int16_t)tw_pixel_after(edges.top, view->top, view->bottom);
    mark->bottom = (int16_t)tw_pixel_after(edges.bottom, view->top, view->bottom);
    return mark->left < mark->right && mark->top < mark->bottom;
}

static inline tw_edges edges_around(const tw_vec2 *points, int count, float margin) {
    tw_edges edges = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (int i = 1; i < count; i++) {
        edges = (tw_edges){tw_min(edges.left, points[i].x), tw_min(edges.top, points[i].y),
                           tw_max(edges.right, points[i].x), tw_max(edges.bottom, points[i].y)};
    }
    return (tw_edges){edges.left - margin, edges.top - margin, edges.right + margin, edges.bottom + margin};
}

static inline float snapped(float edge) {
    const float shifted = edge + (0.5f + TW_PIXEL_TIE);
    const int whole = (int)shifted;
    return (float)(whole - ((float)whole > shifted));
}

static inline tw_vec2 kept_near(tw_vec2 point) {
    return tw_v2(tw_clamp(point.x, -TW_FARTHEST, TW_FARTHEST), tw_clamp(point.y, -TW_FARTHEST, TW_FARTHEST));
}

/* Corners are found in the world and then moved to the stage, so tiles that share one there share it here. */
static bool place_upright(tw_mark *mark, const run_view *view, const tw_queued_sprite *sprite, tw_vec2 half) {
    const tw_vec2 middle = sprite->middle;
    tw_vec2 from = to_stage(view, tw_vec2_sub(middle, half));
    tw_vec2 to = to_stage(view, tw_vec2_add(middle, half));
    if (!is_near(from) || !is_near(to)) {
        if (!isfinite(from.x) || !isfinite(from.y) || !isfinite(to.x) || !isfinite(to.y)) {
            return false;
        }
        from = kept_near(from);
        to = kept_near(to);
    }
    const tw_vec2 whole[2] = {{snapped(from.x), snapped(from.y)}, {snapped(to.x), snapped(to.y)}};
    if (!set_bounds(mark, view, edges_around(whole, 2, 0))) {
        return false;
    }
    if (sprite->flags & TW_QUEUED_UNSNAPPED) {
        from = past_tie(from);
        to = past_tie(to);
    } else if (!mark->smooth || view->pixel_perfect) {
        from = whole[0];
        to = whole[1];
    }
    const tw_soft_frame *frame = mark->frame;
    if (from.x == whole[0].x && from.y == whole[0].y && to.x - from.x == (float)frame->width &&
        to.y - from.y == (float)frame->height && !(sprite->flags & TW_QUEUED_TRANSPOSE)) {
        mark->kind = TW_MARK_BLIT;
        mark->blit.x = (int)from.x;
        mark->blit.y = (int)from.y;
    } else {
        mark->kind = TW_MARK_UPRIGHT;
        mark->quad = (tw_quad_mark){{from, {to.x, from.y}, to, {from.x, to.y}}};
    }
    return true;
}

/* For a frame that starts at `edge` in the world, with texels `size` long. False if they are off the world's
 * grid of such texels, or far too large or small for the kernels' steps. */
static bool make_ruler(tw_ruler *ruler, double edge, double size, double position, double center,
                       double zoom) {
    const double first = floor(edge / size + 0.5);
    const double rate = 1 / (zoom * size);
    if (!(fabs(edge / size - first) < 1.0 / 256 && rate > 1.0 / 256 && rate < 256 &&
          fabs(center) < TW_FARTHEST && fabs(first) < 0x1p40 && fabs(position / size) < 0x1p40)) {
        return false;
    }
    const double anchor = floor(center + 0.5);
    const double start = (anchor + 0.5 - TW_PIXEL_TIE - center) * rate + position / size + TW_TEXEL_TIE;
    *ruler = (tw_ruler){(int64_t)floor(start * 0x1p16) - (int64_t)first * 0x10000, (int32_t)anchor,
                        (float)(rate * 0x1p16)};
    return true;
}

/* The first pixel that is at or past the start of a texel, kept within limits. */
static int16_t pixel_reaching(const tw_ruler *ruler, int texel, int low, int high) {
    const int64_t wanted = (int64_t)texel * 0x10000;
    int pixel =
        tw_pixel_after((float)ruler->anchor + (float)(wanted - ruler->start) / ruler->rate, low, high);
    while (pixel > low && tw_ruler_at(ruler, pixel - 1) >= wanted) {
        pixel--;
    }
    while (pixel < high && tw_ruler_at(ruler, pixel) < wanted) {
        pixel++;
    }
    return (int16_t)pixel;
}

/* False if rulers don't suit it. Otherwise they give its bounds too, which may be empty. */
static bool place_ruled(tw_mark *mark, const run_view *view, const tw_queued_sprite *sprite, tw_vec2 scale,
                        tw_vec2 half) {
    const tw_transform *to = &view->transform;
    tw_ruled_mark ruled = {.flips_x = scale.x < 0,
                           .flips_y = scale.y < 0,
                           .is_transposed = (sprite->flags & TW_QUEUED_TRANSPOSE) != 0};
    if (!make_ruler(&ruled.x, (double)sprite->middle.x - fabsf(half.x), fabsf(scale.x), to->position.x,
                    to->center.x, to->axis.x) ||
        !make_ruler(&ruled.y, (double)sprite->middle.y - fabsf(half.y), fabsf(scale.y), to->position.y,
                    to->center.y, to->axis.x)) {
        return false;
    }
    const tw_soft_frame *frame = mark->frame;
    mark->kind = TW_MARK_RULED;
    mark->ruled = ruled;
    mark->left = pixel_reaching(&ruled.x, 0, view->left, view->right);
    mark->right =
        pixel_reaching(&ruled.x, ruled.is_transposed ? frame->height : frame->width, view->left, view->right);
    mark->top = pixel_reaching(&ruled.y, 0, view->top, view->bottom);
    mark->bottom =
        pixel_reaching(&ruled.y, ruled.is_transposed ? frame->width : frame->height, view->top, view->bottom);
    return true;
}

static bool place_turned(tw_mark *mark, const run_view *view, const tw_queued_sprite *sprite, tw_vec2 scale,
                         tw_vec2 half) {
    const tw_vec2 axis = tw_axis_at(sprite->angle);
    const tw_vec2 falling = tw_turn(half, axis);
    const tw_vec2 rising = tw_turn(tw_v2(half.x, -half.y), axis);
    const tw_vec2 corners[4] = {past_tie(to_stage(view, tw_vec2_sub(sprite->middle, falling))),
                                past_tie(to_stage(view, tw_vec2_add(sprite->middle, rising))),
                                past_tie(to_stage(view, tw_vec2_add(sprite->middle, falling))),
                                past_tie(to_stage(view, tw_vec2_sub(sprite->middle, rising)))};
    if (!is_near(corners[0]) || !is_near(corners[1]) || !is_near(corners[2]) || !is_near(corners[3])) {
        return false;
    }
    mark->kind = TW_MARK_TURNED;
    memcpy(mark->quad.corners, corners, sizeof corners);
    mark->quad.solid_radius = mark->frame->solid_radius * tw_min(fabsf(scale.x), fabsf(scale.y)) * view->zoom;
    /* Most sprites that turn have clear corners, which need no drawing. */
    const tw_vec2 middle = tw_vec2_lerp(corners[0], corners[2], 0.5f);
    const float reach = mark->frame->ink_radius * tw_max(fabsf(scale.x), fabsf(scale.y)) * view->zoom;
    mark->quad.ink_radius = reach;
    const tw_edges all = edges_around(corners, 4, 0);
    return set_bounds(mark, view,
                      (tw_edges){tw_max(all.left, middle.x - reach), tw_max(all.top, middle.y - reach),
                                 tw_min(all.right, middle.x + reach), tw_min(all.bottom, middle.y + reach)});
}

static bool set_paint(tw_mark *mark, const tw_queued_sprite *sprite) {
    const uint32_t tint = tw_pixel_of(sprite->tint);
    const uint32_t alpha = tint >> 24;
    const uint32_t flash = tw_byte_product(sprite->flash, alpha);
    const uint32_t colors = tw_pixel_scale(tint & 0xffffff, alpha - flash);
    mark->color = sprite->flags & TW_QUEUED_ADD ? colors : colors | alpha << 24;
    mark->flash = (uint8_t)flash;
    return alpha != 0;
}

static bool place_sprite(tw_mark *mark, const run_view *view, const tw_queued_sprite *sprite,
                         const tw_soft_sheet *sheet) {
    const tw_soft_frame *frame = &sheet->frames[tw_wrap_frame(sprite->frame, sheet->frame_count)];
    const tw_vec2 scale = tw_signed_scale(sprite->scale, sprite->flags);
    const bool is_transposed = (sprite->flags & TW_QUEUED_TRANSPOSE) != 0;
    const tw_vec2 half = {(float)(is_transposed ? frame->height : frame->width) * 0.5f * scale.x,
                          (float)(is_transposed ? frame->width : frame->height) * 0.5f * scale.y};
    mark->frame = frame;
    mark->smooth = sheet->linear;
    mark->multiplies = false;
    if (!set_paint(mark, sprite)) {
        return false;
    }
    const bool is_turned = sprite->angle != 0 || view->transform.axis.y != 0;
    if ((sprite->flags & TW_QUEUED_UNSNAPPED) && !is_turned && !mark->smooth &&
        place_ruled(mark, view, sprite, scale, half)) {
        return mark->left < mark->right && mark->top < mark->bottom;
    }
    const bool is_seen = is_turned
                             ? half.x != 0 && half.y != 0 && place_turned(mark, view, sprite, scale, half)
                             : place_upright(mark, view, sprite, half);
    if (!is_turned && sprite->sheet == TW_SHEET_WHITE) {
        mark->kind = TW_MARK_FILL;
    } else if (is_seen && is_transposed) {
        const tw_vec2 top_right = mark->quad.corners[1];
        mark->quad.corners[1] = mark->quad.corners[3];
        mark->quad.corners[3] = top_right;
    }
    return is_seen;
}

static tw_vec2 shape_point(const run_view *view, tw_vec2 point) {
    return view->pixel_perfect ? past_tie(to_stage(view, point)) : to_stage(view, point);
}

static bool place_box(tw_mark *mark, const run_view *view, const tw_box_item *item) {
    const tw_box_mark box = {
        .middle = shape_point(view, item->middle),
        .half_size = tw_vec2_scale(item->half_size, view->zoom),
        .axis = tw_turn(tw_axis_at(item->angle), tw_vec2_scale(view->transform.axis, 1 / view->zoom)),
        .radius = item->radius * view->zoom,
        .rim = item->rim * view->zoom};
    *mark = (tw_mark){
        .color = tw_pixel_of(item->color), .kind = TW_MARK_BOX, .smooth = !view->pixel_perfect, .box = box};
    const tw_vec2 reach = {fabsf(box.axis.x) * box.half_size.x + fabsf(box.axis.y) * box.half_size.y,
                           fabsf(box.axis.y) * box.half_size.x + fabsf(box.axis.x) * box.half_size.y};
    const tw_vec2 ends[2] = {tw_vec2_sub(box.middle, reach), tw_vec2_add(box.middle, reach)};
    return is_near(box.middle) && is_near(box.half_size) && set_bounds(mark, view, edges_around(ends, 2, 1));
}

static bool place_wedge(tw_mark *mark, const run_view *view, const tw_wedge_item *item) {
    tw_vec2 points[3] = {shape_point(view, item->hub), shape_point(view, item->from),
                         shape_point(view, item->to)};
    /* No wedge would own a pixel whose middle lay exactly on the hub. */
    if (points[0].x - floorf(points[0].x) == 0.5f) {
        points[0].x += TW_PIXEL_TIE;
    }
    *mark = (tw_mark){.color = tw_pixel_of(item->color),
                      .kind = TW_MARK_WEDGE,
                      .smooth = !view->pixel_perfect,
                      .wedge = {points[0], points[1], points[2]}};
    return is_near(points[0]) && is_near(points[1]) && is_near(points[2]) &&
           tw_vec2_cross(tw_vec2_sub(points[1], points[0]), tw_vec2_sub(points[2], points[0])) > 0 &&
           set_bounds(mark, view, edges_around(points, 3, 0.5f));
}

/* Returns the end of the marks. */
static tw_mark *place_run(tw_mark *mark, const tw_draw_list *list, const tw_draw_run *run,
                          const tw_stage *stage, const tw_soft_sheet *sheets) {
    const tw_area clip = tw_stage_clip(stage, run);
    const tw_transform transform = tw_stage_transform(stage, run);
    const run_view view = {transform,
                           tw_vec2_length(transform.axis),
                           clip.x,
                           clip.y,
                           clip.x + clip.width,
                           clip.y + clip.height,
                           list->pixel_perfect};
    if (!(view.zoom > 0 && view.zoom < INFINITY)) {
        return mark;
    }
    for (const tw_item *item = list->items + run->first, *end = item + run->count; item < end; item++) {
        if (run->kind == TW_ITEM_SPRITE) {
            mark += place_sprite(mark, &view, &item->sprite, &sheets[item->sprite.sheet]);
        } else {
            mark += run->kind == TW_ITEM_BOX ? place_box(mark, &view, &item->box)
                                             : place_wedge(mark, &view, &item->wedge);
        }
    }
    return mark;
}

/* Returns the end of the marks, or NULL if memory is short. */
static tw_mark *place_module_run(tw_mark *mark, const tw_soft_pass *pass, const tw_draw_run *run) {
    const size_t place = (size_t)run->kind - TW_ITEM_KINDS;
    tw_module_mark planned = {pass->list->modules[place].module->soft, pass->states[place]};
    tw_area area = tw_stage_clip(&pass->stage, run);
    if (area.width > 0 && area.height > 0 &&
        !planned.module->plan(planned.state, pass, run, &area, &planned.ticket)) {
        return NULL;
    }
    *mark = (tw_mark){(int16_t)area.x,
                      (int16_t)area.y,
                      (int16_t)(area.x + area.width),
                      (int16_t)(area.y + area.height),
                      .kind = TW_MARK_MODULE,
                      .module = planned};
    return mark + (area.width > 0 && area.height > 0);
}

/* A counting sort, which keeps each band's marks in order. */
static bool sort_into_bands(tw_plan *plan, const tw_mark *marks, uint32_t count) {
    size_t *ends = memset(plan->ends.items, 0, ((size_t)plan->band_count + 1) * sizeof *ends);
    uint64_t pixel_count = 0;
    for (const tw_mark *mark = marks; mark < marks + count; mark++) {
        /* First each band's count is kept as its difference from the one above, which needs no inner loop. */
        ends[(unsigned)mark->top / TW_BAND_ROWS]++;
        ends[(unsigned)(mark->bottom - 1) / TW_BAND_ROWS + 1]--;
        pixel_count += (uint64_t)(mark->kind == TW_MARK_MODULE ? MODULE_PIXEL_COST : 1) *
                       (uint64_t)(mark->right - mark->left) * (uint64_t)(mark->bottom - mark->top);
    }
    plan->pixel_count = pixel_count;
    size_t total = 0;
    size_t in_band = 0;
    for (int band = 0; band < plan->band_count; band++) {
        in_band += ends[band];
        ends[band] = total;
        total += in_band;
    }
    if (!tw_array_reserve(&plan->entries, total > FIRST_ENTRIES ? total : FIRST_ENTRIES,
                          sizeof(tw_band_entry))) {
        return false;
    }
    tw_band_entry *entries = plan->entries.items;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned top = (unsigned)marks[i].top;
        const unsigned last = (unsigned)marks[i].bottom - 1;
        uint32_t rows = ~0U << top % TW_BAND_ROWS;
        for (unsigned band = top / TW_BAND_ROWS; band < last / TW_BAND_ROWS; band++, rows = ~0U) {
            entries[ends[band]++] = (tw_band_entry){i, rows};
        }
        entries[ends[last / TW_BAND_ROWS]++] =
            (tw_band_entry){i, rows & ~0U >> (TW_BAND_ROWS - 1 - last % TW_BAND_ROWS)};
    }
    return true;
}

bool tw_plan_make(tw_plan *plan, const tw_soft_pass *pass) {
    const tw_draw_list *list = pass->list;
    const tw_stage *stage = &pass->stage;
    plan->band_count = (stage->height + TW_BAND_ROWS - 1) / TW_BAND_ROWS;
    const size_t most = list->item_count > FIRST_MARKS ? list->item_count : FIRST_MARKS;
    if (most != (uint32_t)most || !tw_array_reserve(&plan->marks, most, sizeof(tw_mark)) ||
        !tw_array_reserve(&plan->ends, (size_t)plan->band_count + 1, sizeof(size_t))) {
        return false;
    }
    tw_mark *marks = plan->marks.items;
    tw_mark *end = marks;
    for (const tw_draw_run *run = list->runs; run < list->runs + list->run_count; run++) {
        tw_mark *mark = end;
        end = run->kind < TW_ITEM_KINDS ? place_run(end, list, run, stage, pass->sheets)
                                        : place_module_run(end, pass, run);
        if (end == NULL) {
            return false;
        }
        for (; run->multiplies && mark < end; mark++) {
            mark->multiplies = true;
        }
    }
    return sort_into_bands(plan, marks, (uint32_t)(end - marks));
}

void tw_plan_free(tw_plan *plan) {
    tw_array_free(&plan->ends);
    tw_array_free(&plan->entries);
    tw_array_free(&plan->marks);
}
