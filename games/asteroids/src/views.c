/* Which cameras this machine shows, and where. The rules know nothing of it: to them each player has the
 * whole canvas, and the picture is fitted to its share here. */
#include "looks.h"

#define GAP 4.0f

/* By the number of views. */
static const float ZOOMS[MAX_SHIPS + 1] = {1, 1, 0.75f, 0.6f, 0.6f};

tw_rect share_of_screen(const tw_gfx *gfx, int index, int count) {
    return tw_split_viewport(tw_sim_of(gfx), index, &(tw_split){.count = count, .gap = GAP});
}

/* The ship keeps the place in its share that it would have on the whole canvas, so it can't leave it. */
static tw_camera fit_camera(const tw_gfx *gfx, int player, tw_rect area, float zoom) {
    const State *state = tw_view(gfx);
    tw_camera camera = tw_rig_camera(gfx, &state->rigs[player]);
    const tw_vec2 off_middle =
        tw_vec2_sub(tw_smooth(gfx, &state->world.ships[player].body.position), camera.position);
    camera.position.x += off_middle.x * (1 - area.width / CANVAS_WIDTH / zoom);
    camera.position.y += off_middle.y * (1 - area.height / CANVAS_HEIGHT / zoom);
    camera.viewport = area;
    tw_set_zoom(&camera, zoom);
    return camera;
}

static Views gather(const tw_gfx *gfx, bool only_people_here) {
    const State *state = tw_view(gfx);
    Views views = {0};
    for (int player = 0; player < MAX_SHIPS; player++) {
        const bool is_here = tw_is_local(gfx, player) && !tw_is_bot(tw_sim_of(gfx), player);
        if (state->world.ships[player].has_joined && (is_here || !only_people_here)) {
            views.items[views.count++].player = player;
        }
    }
    return views;
}

/* A watcher sees every ship, and before there is one, the empty field. */
Views choose_views(const tw_gfx *gfx) {
    Views views = gather(gfx, true);
    if (views.count == 0) {
        views = gather(gfx, false);
        views.count = tw_max_int(views.count, 1);
    }
    for (int index = 0; index < views.count; index++) {
        View *view = &views.items[index];
        view->area = share_of_screen(gfx, index, views.count);
        view->camera = fit_camera(gfx, view->player, view->area, ZOOMS[views.count]);
    }
    return views;
}

/* The mouse ranges over the whole window, so in a share its distance from the ship shrinks to match. */
tw_vec2 aim_on_screen(const tw_gfx *gfx, const View *view) {
    const tw_sim *sim = tw_sim_of(gfx);
    const State *state = tw_view(gfx);
    const tw_camera whole = tw_rig_camera(gfx, &state->rigs[view->player]);
    const tw_vec2 ship = tw_smooth(gfx, &state->world.ships[view->player].body.position);
    const tw_vec2 reach =
        tw_vec2_sub(tw_player_pointer(sim, view->player).at, tw_world_to_screen(sim, &whole, ship));
    const float scale = tw_min(view->area.width / CANVAS_WIDTH, view->area.height / CANVAS_HEIGHT);
    return tw_vec2_add(tw_world_to_screen(sim, &view->camera, ship), tw_vec2_scale(reach, scale));
}
