#include <tickwell/debug.h>
#include <tickwell/game.h>
#include <tickwell/internal/reach.h>
#include <tickwell/screen.h>

#include "data/phrases.h"
#include "data/view.h"
#include "draw/context.h"
#include "draw/module_items.h"
#include "draw/turn.h"

static bool declare_sheets(tw_gfx *gfx, const tw_game *game, tw_sheet_source sheets) {
    gfx->list.source = sheets;
    for (int i = 0; i < game->scenes.count; i++) {
        if (!tw_draw_list_declare(gfx, game->scenes.rows[i].assets)) {
            return false;
        }
    }
    return tw_draw_list_declare(gfx, game->assets);
}

tw_gfx *tw_gfx_create(const tw_game *game, tw_sheet_source sheets, tw_error *error) {
    if (game->width < 1 || game->height < 1 || game->width > TW_MAX_BITMAP_SIDE ||
        game->height > TW_MAX_BITMAP_SIDE) {
        tw_fail(error, "the canvas is %dx%d; each side must be from 1 to %d", game->width, game->height,
                TW_MAX_BITMAP_SIDE);
        return NULL;
    }
    tw_gfx *gfx = tw_alloc(sizeof *gfx);
    if (gfx == NULL || !tw_draw_list_create(gfx) || !declare_sheets(gfx, game, sheets)) {
        tw_gfx_destroy(gfx);
        tw_fail(error, "not enough memory to start drawing");
        return NULL;
    }
    gfx->list.canvas = tw_v2((float)game->width, (float)game->height);
    gfx->list.background = TW_RGBA(game->background.r, game->background.g, game->background.b, 255);
    gfx->list.pixel_perfect = game->pixel_perfect;
    gfx->list.widens = game->widens;
    gfx->density = 1;
    gfx->white_pixel = TW_WHITE;
    gfx->white_frame = (tw_area){0, 0, 1, 1};
    gfx->white = (tw_sheet_data){.bitmap = {&gfx->white_pixel, 1, 1},
                                 .frames = &gfx->white_frame,
                                 .frame_count = 1,
                                 .filter = TW_FILTER_NEAREST,
                                 .revision = 1};
    tw_font_sheet_paint(&gfx->font);
    tw_gfx_begin(gfx, NULL, 0, 1);
    return gfx;
}

void tw_gfx_destroy(tw_gfx *gfx) {
    if (gfx != NULL) {
        for (size_t i = gfx->list.module_count; i-- > 0;) {
            const tw_joined_module joined = gfx->list.modules[i];
            if (joined.module->release != NULL) {
                joined.module->release(joined.state);
            }
            tw_free(joined.state, tw_state_bytes(joined.module->state_size));
        }
        tw_bitmap_destroy(&gfx->pixels.bitmap);
        tw_text_slot_free(&gfx->text);
        tw_draw_list_destroy(gfx);
        tw_free(gfx, sizeof *gfx);
    }
}

void tw_gfx_take_modules(tw_gfx *gfx, tw_gfx *old) {
    for (size_t i = 0; i < old->list.module_count; i++) {
        gfx->list.modules[i] = old->list.modules[i];
    }
    gfx->list.module_count = old->list.module_count;
    old->list.module_count = 0;
    gfx->target_sheets = old->target_sheets;
    gfx->target_count = old->target_count;
    gfx->target_losses = old->target_losses + 1;
}

void tw_gfx_set_window(tw_gfx *gfx, tw_window_shape window) {
    const tw_fit fit = tw_draw_list_fit(&gfx->list, window);
    gfx->list.window = window;
    gfx->list.beyond = fit.beyond;
    gfx->list.safely_beyond = fit.safely_beyond;
    gfx->stage_size = fit.stage_size;
    gfx->density = fit.scale;
}

void tw_gfx_blank_targets(tw_gfx *gfx) {
    gfx->target_losses++;
}

static void end_pass(tw_gfx *gfx) {
    for (size_t i = 0; i < gfx->list.module_count; i++) {
        const tw_joined_module joined = gfx->list.modules[i];
        if (joined.module->end_pass != NULL) {
            joined.module->end_pass(gfx, joined.state);
        }
    }
}

static void set_sim(tw_gfx *gfx, const tw_sim *sim) {
    gfx->sim = sim;
    if (sim != NULL && tw_sim_view_of(sim)->phrases != NULL) {
        tw_phrases_begin(tw_sim_view_of(sim)->phrases);
    }
}

void tw_gfx_begin(tw_gfx *gfx, const tw_sim *sim, uint32_t tick, float blend) {
    set_sim(gfx, sim);
    gfx->tick = tick;
    gfx->blend = tw_clamp(blend, 0, 1);
    gfx->pass = 0;
    gfx->visit = 0; /* `draw` may have crashed inside a target, and been mended since. */
    tw_draw_list_clear(gfx);
    tw_gfx_next_pass(gfx);
    for (size_t i = 0; i < gfx->list.module_count; i++) {
        const tw_joined_module joined = gfx->list.modules[i];
        if (joined.module->begin_frame != NULL) {
            joined.module->begin_frame(gfx, joined.state);
        }
    }
}

void tw_gfx_change_sim(tw_gfx *gfx, const tw_sim *sim, uint32_t tick) {
    set_sim(gfx, sim);
    gfx->tick = tick;
    gfx->blend = 1;
}

void tw_gfx_next_pass(tw_gfx *gfx) {
    end_pass(gfx);
    gfx->pass++;
    gfx->layer = 0;
    gfx->shader = 0;
    tw_set_camera(gfx, NULL);
    tw_set_clip(gfx, NULL);
}

const tw_draw_list *tw_gfx_end(tw_gfx *gfx) {
    end_pass(gfx);
    tw_draw_list_finish(gfx);
    return &gfx->list;
}

tw_rect tw_screen_area(const tw_gfx *gfx) {
    return tw_canvas_and(gfx->list.canvas, gfx->list.beyond);
}

tw_rect tw_safe_area(const tw_gfx *gfx) {
    return tw_canvas_and(gfx->list.canvas, gfx->list.safely_beyond);
}

static tw_edges whole_screen(const tw_gfx *gfx) {
    const tw_edges beyond = gfx->list.beyond;
    return (tw_edges){0 - beyond.left, 0 - beyond.top, gfx->list.canvas.x + beyond.right,
                      gfx->list.canvas.y + beyond.bottom};
}

/* tw_clamp turns what is not a number into its low end. */
static tw_edges within_screen(const tw_gfx *gfx, tw_edges area) {
    const tw_edges all = whole_screen(gfx);
    return (tw_edges){tw_clamp(area.left, all.left, all.right), tw_clamp(area.top, all.top, all.bottom),
                      tw_clamp(area.right, all.left, all.right), tw_clamp(area.bottom, all.top, all.bottom)};
}

static tw_edges edges_of(tw_rect area) {
    return (tw_edges){area.x, area.y, area.x + area.width, area.y + area.height};
}

void tw_set_zoom(tw_camera *camera, float zoom) {
    camera->internal_zoom = TW_SETTING(zoom);
}

float tw_zoom_of(const tw_camera *camera) {
    return camera != NULL ? tw_setting_or(camera->internal_zoom, 1) : 1;
}

void tw_set_camera(tw_gfx *gfx, const tw_camera *camera) {
    const tw_camera given = camera != NULL ? *camera : (tw_camera){0};
    const tw_rect viewport = tw_viewport_or(given.viewport, gfx->list.canvas);
    const float zoom = tw_zoom_of(camera);
    gfx->transform = (tw_transform){.position = given.position,
                                    .axis = tw_vec2_scale(tw_axis_at(-given.angle), zoom != 0 ? zoom : 1),
                                    .center = tw_rect_center(viewport)};
    /* Nothing shows at a zoom of zero, and the transform keeps its inverse. */
    gfx->viewport = within_screen(
        gfx, zoom != 0 ? tw_widen_viewport(viewport, gfx->list.canvas, gfx->list.beyond) : (tw_edges){0});
    tw_draw_list_break(gfx);
}

void tw_limit_reach(tw_gfx *gfx, tw_rect area) {
    const tw_edges view = gfx->viewport;
    const tw_edges reach = edges_of(area);
    gfx->viewport = (tw_edges){tw_max(view.left, reach.left), tw_max(view.top, reach.top),
                               tw_min(view.right, reach.right), tw_min(view.bottom, reach.bottom)};
    tw_draw_list_break(gfx);
}

void tw_set_screen(tw_gfx *gfx) {
    gfx->transform = (tw_transform){.axis = {1, 0}};
    gfx->viewport = whole_screen(gfx);
    tw_draw_list_break(gfx);
}

void tw_set_layer(tw_gfx *gfx, int layer) {
    if (layer != gfx->layer) {
        gfx->layer = layer;
        tw_draw_list_break(gfx);
    }
}

void tw_set_clip(tw_gfx *gfx, const tw_rect *area) {
    gfx->clip = area != NULL ? within_screen(gfx, edges_of(*area)) : whole_screen(gfx);
    tw_draw_list_break(gfx);
}

tw_rect tw_reach_of(const tw_gfx *gfx, tw_rect viewport) {
    const tw_edges reach = tw_widen_viewport(viewport, gfx->list.canvas, gfx->list.beyond);
    return (tw_rect){reach.left, reach.top, reach.right - reach.left, reach.bottom - reach.top};
}

tw_rect tw_visible_area(const tw_gfx *gfx) {
    const tw_vec2 low = {tw_max(gfx->viewport.left, gfx->clip.left),
                         tw_max(gfx->viewport.top, gfx->clip.top)};
    const tw_vec2 high = {tw_min(gfx->viewport.right, gfx->clip.right),
                          tw_min(gfx->viewport.bottom, gfx->clip.bottom)};
    const tw_vec2 size = tw_vec2_sub(high, low);
    if (!(size.x > 0 && size.y > 0)) {
        return (tw_rect){0};
    }
    const tw_vec2 axis = gfx->transform.axis;
    const tw_vec2 back = tw_vec2_scale(tw_v2(axis.x, -axis.y), 1 / tw_vec2_dot(axis, axis));
    const tw_vec2 middle = tw_vec2_sub(tw_vec2_lerp(low, high, 0.5f), gfx->transform.center);
    return tw_rect_around(tw_vec2_add(gfx->transform.position, tw_turn(middle, back)),
                          tw_v2(size.x * tw_abs(back.x) + size.y * tw_abs(back.y),
                                size.x * tw_abs(back.y) + size.y * tw_abs(back.x)));
}
