#include "render/target/targets.h"

#include <tickwell/debug.h>

#include "draw/context.h"

enum { FIRST_VISITS = 32, IDLE_FRAMES = 300 };

static tw_sheet sheet_of(int slot) {
    return (tw_sheet){TW_FIRST_TARGET_SHEET + (uint32_t)slot};
}

static bool has_shape(const tw_targets *targets, int slot, tw_area size, tw_filter filter) {
    const tw_sheet_data *sheet = &targets->sheets[slot];
    return sheet->bitmap.width == size.width && sheet->bitmap.height == size.height &&
           sheet->filter == filter;
}

static void reshape(tw_targets *targets, int slot, tw_area size, tw_filter filter) {
    targets->slots[slot].frame = size;
    targets->slots[slot].has_picture = false;
    targets->sheets[slot] = (tw_sheet_data){.bitmap = {NULL, size.width, size.height},
                                            .frames = &targets->slots[slot].frame,
                                            .frame_count = 1,
                                            .filter = filter,
                                            .revision = targets->sheets[slot].revision % UINT32_MAX + 1};
}

static int find_named(const tw_targets *targets, tw_id name) {
    for (int slot = 0; slot < targets->count; slot++) {
        if (targets->slots[slot].name == name) {
            return slot;
        }
    }
    return -1;
}

/* Takes one that fits, or else one that no frame is coming back for, a new one, or the longest unused. */
static int find_spare(const tw_targets *targets, tw_area size, tw_filter filter) {
    int abandoned = -1;
    int oldest = -1;
    for (int i = 0; i < targets->count; i++) {
        const tw_target_slot *slot = &targets->slots[i];
        if (slot->used == targets->frame) {
            continue;
        }
        if (slot->name == 0 && has_shape(targets, i, size, filter)) {
            return i;
        }
        abandoned = abandoned < 0 && slot->name == 0 && slot->used + 1 < targets->frame ? i : abandoned;
        oldest = oldest < 0 || slot->used < targets->slots[oldest].used ? i : oldest;
    }
    return abandoned >= 0 ? abandoned : targets->count < TW_MAX_TARGETS ? targets->count : oldest;
}

static int refuse(tw_targets *targets, const tw_target_desc *target, const char *cause) {
    if (!targets->has_warned) {
        targets->has_warned = true;
        tw_warn("tw_begin_target: %s%s%s is not drawn: %s", target->name != NULL ? "\"" : "",
                target->name != NULL ? target->name : "a target", target->name != NULL ? "\"" : "", cause);
    }
    return -1;
}

static int take_slot(tw_targets *targets, const tw_target_desc *target, tw_area size) {
    const tw_id name = target->name != NULL ? tw_id_of(target->name) : 0;
    int slot = name != 0 ? find_named(targets, name) : -1;
    if (slot < 0) {
        slot = find_spare(targets, size, target->filter);
        if (slot < 0) {
            return refuse(targets, target, "this frame has already used TW_MAX_TARGETS");
        }
        targets->count += slot == targets->count;
        targets->slots[slot].name = name;
        targets->slots[slot].has_picture = false;
    } else if (targets->slots[slot].is_open) {
        return refuse(targets, target, "it has begun already, and has not ended");
    }
    if (!has_shape(targets, slot, size, target->filter)) {
        if (targets->slots[slot].visited == targets->frame) {
            return refuse(targets, target, "it had another size or filter earlier in this frame");
        }
        reshape(targets, slot, size, target->filter);
    }
    return slot;
}

static bool holds_picture(const tw_targets *targets, int slot) {
    return targets->slots[slot].has_picture || targets->slots[slot].visited == targets->frame;
}

static tw_visit_area area_of(const tw_draw_list *list) {
    return (tw_visit_area){list->canvas, list->beyond, list->safely_beyond};
}

static void set_area(tw_draw_list *list, const tw_visit_area *area) {
    list->canvas = area->canvas;
    list->beyond = area->beyond;
    list->safely_beyond = area->safely_beyond;
}

static tw_drawing_place place_of(const tw_gfx *gfx) {
    return (tw_drawing_place){area_of(&gfx->list), gfx->density,  gfx->visit, gfx->layer,
                              gfx->transform,      gfx->viewport, gfx->clip,  gfx->shader};
}

static void go_to(tw_gfx *gfx, const tw_drawing_place *place) {
    set_area(&gfx->list, &place->area);
    gfx->density = place->density;
    gfx->visit = place->visit;
    gfx->layer = place->layer;
    gfx->transform = place->transform;
    gfx->viewport = place->viewport;
    gfx->clip = place->clip;
    gfx->shader = place->shader;
    tw_draw_list_break(gfx);
}

static float scale_of(tw_area size, const tw_visit_area *area) {
    const tw_rect units = tw_canvas_and(area->canvas, area->beyond);
    return tw_max((float)size.width / units.width, (float)size.height / units.height);
}

/* False if it has no such size. */
static bool measure(const tw_gfx *gfx, const tw_targets *targets, const tw_target_desc *target,
                    tw_visit_area *area, tw_area *size) {
    const bool is_like_canvas = target->width == TW_AUTO && target->height == TW_AUTO;
    const tw_visit_area games =
        targets->visit_count > 0 ? tw_visit_at(targets, 1)->outer.area : area_of(&gfx->list);
    const tw_vec2 units = is_like_canvas ? games.canvas : tw_v2((float)target->width, (float)target->height);
    const tw_vec2 pixels =
        tw_vec2_scale(is_like_canvas && gfx->stage_size.x > 0 ? gfx->stage_size : units, target->resolution);
    if (!(units.x > 0 && units.y > 0 && pixels.x > 0 && tw_max(pixels.x, pixels.y) <= TW_MAX_BITMAP_SIDE)) {
        return false;
    }
    *area = is_like_canvas ? games : (tw_visit_area){units};
    *size = (tw_area){0, 0, (int)tw_max(pixels.x + 0.5f, 1), (int)tw_max(pixels.y + 0.5f, 1)};
    return true;
}

static void begin_frame(tw_gfx *gfx, void *state) {
    tw_targets *targets = state;
    /* After a rewind, a kept picture would show what has not happened yet. */
    const bool is_outdated = gfx->tick < targets->tick || gfx->target_losses != targets->losses;
    targets->tick = gfx->tick;
    targets->losses = gfx->target_losses;
    targets->frame++;
    targets->visit_count = targets->first_ended = targets->last_ended = 0;
    for (int i = 0; i < targets->count; i++) {
        tw_target_slot *slot = &targets->slots[i];
        slot->has_picture = slot->has_picture && !is_outdated;
        slot->is_open = false;
        if (slot->name == 0 && slot->used + IDLE_FRAMES == targets->frame) {
            /* This gives its memory back. */
            reshape(targets, i, (tw_area){0, 0, 1, 1}, TW_FILTER_DEFAULT);
            tw_draw_list_use_sheet(gfx, sheet_of(i));
        }
    }
}

void tw_begin_target(tw_gfx *gfx, const tw_target_desc *target) {
    TW_EXPECT_MADE_BY(target, TW_TARGET);
    TW_ASSERT(!target->keeps || target->name != NULL, "a target that keeps its picture needs a name");
    tw_targets *targets = tw_module_join(gfx, &tw_target_module);
    if (targets == NULL ||
        !tw_array_reserve(&targets->visits, (size_t)targets->visit_count + FIRST_VISITS, sizeof(tw_visit))) {
        gfx->list.failed = true;
        return;
    }
    if (targets->frame == 0) {
        begin_frame(gfx, targets); /* It has joined too late for that call. */
    }
    tw_visit visit = {
        .area = {{1, 1}}, .background = tw_premultiply(target->background), .outer = place_of(gfx)};
    tw_area size = {0, 0, 1, 1};
    const bool is_empty = target->width == 0 || target->height == 0 || target->resolution == 0;
    visit.slot = is_empty ? -1
                 : measure(gfx, targets, target, &visit.area, &size)
                     ? take_slot(targets, target, size)
                     : refuse(targets, target, "each side must have from 0 to TW_MAX_BITMAP_SIDE pixels");
    visit.clears = visit.slot < 0 || !target->keeps || !holds_picture(targets, visit.slot);
    if (visit.slot >= 0) {
        targets->slots[visit.slot].used = targets->frame;
        targets->slots[visit.slot].is_open = true;
        gfx->target_sheets = targets->sheets;
        gfx->target_count = (uint32_t)targets->count;
        tw_draw_list_use_sheet(gfx, sheet_of(visit.slot));
    }
    *tw_visit_at(targets, ++targets->visit_count) = visit;
    go_to(gfx, &(tw_drawing_place){visit.area, scale_of(size, &visit.area), targets->visit_count});
    tw_set_camera(gfx, NULL);
    tw_set_clip(gfx, NULL);
}

tw_sheet tw_end_target(tw_gfx *gfx) {
    TW_ASSERT(gfx->visit != 0 || gfx->list.failed, "no target has begun");
    if (gfx->visit == 0) {
        return (tw_sheet){0};
    }
    tw_targets *targets = tw_module_state(&gfx->list, &tw_target_module);
    const uint32_t number = gfx->visit;
    const tw_visit *visit = tw_visit_at(targets, number);
    go_to(gfx, &visit->outer);
    if (gfx->shader != 0) {
        gfx->renew_shader(gfx);
    }
    if (visit->slot < 0) {
        return (tw_sheet){0};
    }
    *(targets->last_ended != 0 ? &tw_visit_at(targets, targets->last_ended)->next : &targets->first_ended) =
        number;
    targets->last_ended = number;
    targets->slots[visit->slot].is_open = false;
    targets->slots[visit->slot].visited = targets->frame;
    return sheet_of(visit->slot);
}

bool tw_target_is_blank(const tw_gfx *gfx) {
    TW_ASSERT(gfx->visit != 0 || gfx->list.failed, "no target has begun");
    return gfx->visit != 0 && tw_visit_at(tw_module_state(&gfx->list, &tw_target_module), gfx->visit)->clears;
}

tw_sheet tw_target_named(tw_gfx *gfx, const char *name) {
    TW_ASSERT(name != NULL, "the name is NULL");
    tw_targets *targets = tw_module_state(&gfx->list, &tw_target_module);
    const int slot = targets != NULL && name != NULL ? find_named(targets, tw_id_of(name)) : -1;
    if (slot < 0 || !holds_picture(targets, slot)) {
        return (tw_sheet){0};
    }
    targets->slots[slot].used = targets->frame;
    return sheet_of(slot);
}

void tw_cover_canvas(tw_gfx *gfx, const tw_sprite_desc *sprite) {
    const tw_vec2 size = tw_frame_size(gfx, sprite->sheet, sprite->frame);
    const tw_drawing_place before = place_of(gfx);
    /* The stage's sides are whole pixels, so one may be a little short of the canvas. Fitting the pixels
     * keeps a target of the same size sharp. */
    tw_vec2 extent = before.area.canvas;
    if (gfx->visit != 0) {
        const tw_targets *targets = tw_module_state(&gfx->list, &tw_target_module);
        const int slot = tw_visit_at(targets, gfx->visit)->slot;
        extent = slot >= 0 ? tw_vec2_scale(tw_frame_size(gfx, sheet_of(slot), 0), 1 / gfx->density) : extent;
    } else if (gfx->stage_size.x > 0) {
        extent = tw_vec2_scale(gfx->stage_size, 1 / gfx->density);
    }
    tw_sprite_desc stretched = *sprite;
    const tw_edges beyond = before.area.beyond;
    stretched.position = tw_v2(extent.x / 2 - tw_round(beyond.left * gfx->density) / gfx->density,
                               extent.y / 2 - tw_round(beyond.top * gfx->density) / gfx->density);
    stretched.origin = tw_v2(0, 0);
    stretched.scale = tw_v2(extent.x / tw_max(size.x, 1), extent.y / tw_max(size.y, 1));
    stretched.angle = 0;
    tw_set_screen(gfx);
    tw_draw_sprite(gfx, &stretched);
    go_to(gfx, &before);
}

tw_stage tw_visit_narrow(const tw_targets *targets, uint32_t number, tw_draw_list *list) {
    const tw_visit *visit = tw_visit_at(targets, number);
    const tw_draw_run *end = list->target_runs + list->target_run_count;
    set_area(list, &visit->area);
    list->runs = list->target_runs;
    while (list->runs < end && list->runs->visit != number) {
        list->runs++;
    }
    list->run_count = 0;
    while (list->runs + list->run_count < end && list->runs[list->run_count].visit == number) {
        list->run_count++;
    }
    const tw_area size = targets->slots[visit->slot].frame;
    return (tw_stage){size, size.width, size.height, scale_of(size, &visit->area), visit->area.beyond};
}

static void end_pass(tw_gfx *gfx, void *state) {
    (void)state;
    TW_ASSERT(gfx->visit == 0, "`draw` returned with a tw_begin_target that has no tw_end_target");
    while (gfx->visit != 0) {
        tw_end_target(gfx);
    }
}

static void release(void *state) {
    tw_array_free(&((tw_targets *)state)->visits);
}

const tw_draw_module tw_target_module = {.gl = &tw_target_gl,
                                         .soft = &tw_target_soft,
                                         .state_size = sizeof(tw_targets),
                                         .release = release,
                                         .begin_frame = begin_frame,
                                         .end_pass = end_pass};
