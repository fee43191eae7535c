/* What points things out in a view: arrows toward what is out of sight, and the names of the other ships. */
#include "looks.h"

enum { FEW_ROCKS = 6 };
#define ARROW_ORBIT 120.0f
#define RIM_MARGIN 30.0f
#define NAME_SIZE 19.0f
#define NAME_WIDTH 150.0f

static void point_out(tw_gfx *gfx, tw_vec2 ship, const Body *body, tw_color color) {
    const tw_vec2 place = tw_smooth(gfx, &body->position);
    if (!tw_is_visible(gfx, place, body->radius)) {
        const float angle = tw_vec2_angle(tw_vec2_sub(place, ship));
        draw_arrow(gfx, tw_vec2_add(ship, tw_vec2_polar(angle, ARROW_ORBIT)), angle, 9,
                   tw_color_fade(color, 0.6f));
    }
}

/* The last rocks of a level would be a chore to find. */
static void point_out_targets(tw_gfx *gfx, const World *world, tw_vec2 ship) {
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        point_out(gfx, ship, &saucer->body, SAUCER_GREEN);
    }
    if (tw_pool_count(&world->rocks) <= FEW_ROCKS) {
        TW_POOL_EACH (const Rock, rock, &world->rocks) {
            point_out(gfx, ship, &rock->body, ROCK_BLIP);
        }
    }
}

/** `lean` moves it off `at` by its own size: {1, 0} puts its left end there, and {0, 0} its middle. */
static void draw_name(tw_gfx *gfx, int player, tw_vec2 at, tw_vec2 lean) {
    const Name name = pilot_of(gfx, player, NAME_SIZE, NAME_WIDTH);
    tw_text_desc style = TW_TEXT(.size = NAME_SIZE, .font = FONT, .color = NIGHT);
    const tw_vec2 size = tw_measure_text(tw_sim_of(gfx), &style, "%s", name.text);
    style.position = tw_v2(at.x + (lean.x - 1) * size.x / 2 + 1, at.y + (lean.y - 1) * size.y / 2 + 1);
    tw_draw_text(gfx, &style, "%s", name.text);
    style.position = tw_vec2_sub(style.position, tw_v2(1, 1));
    style.color = PLAYER_COLORS[player];
    tw_draw_text(gfx, &style, "%s", name.text);
}

/* The arrows run round an oval, which keeps them out of the instruments in the corners. */
static void mark_ship(tw_gfx *gfx, const View *view, int player, tw_vec2 place) {
    const tw_vec2 middle = {view->area.width / 2, view->area.height / 2};
    const tw_vec2 offset =
        tw_vec2_scale(tw_vec2_sub(place, view->camera.position), tw_zoom_of(&view->camera));
    if (tw_abs(offset.x) < middle.x && tw_abs(offset.y) < middle.y) {
        const float below = 2 * RULES.ship.radius * tw_zoom_of(&view->camera);
        draw_name(gfx, player, tw_vec2_add(middle, tw_v2(offset.x, offset.y + below)), tw_v2(0, 1));
        return;
    }
    const float rims =
        tw_vec2_length(tw_v2(offset.x / (middle.x - RIM_MARGIN), offset.y / (middle.y - RIM_MARGIN)));
    const tw_vec2 at = tw_vec2_add(middle, tw_vec2_scale(offset, 1 / rims));
    const tw_vec2 inward = tw_vec2_scale(tw_vec2_normalize(offset), -1);
    draw_glow(gfx, at, 44, tw_color_fade(PLAYER_COLORS[player], 0.6f));
    draw_arrow(gfx, at, tw_vec2_angle(offset), 14, PLAYER_COLORS[player]);
    draw_name(gfx, player, tw_vec2_add(at, tw_vec2_scale(inward, 17)),
              tw_vec2_scale(inward, 1 / tw_max(tw_abs(inward.x), tw_abs(inward.y))));
}

void draw_markers(tw_gfx *gfx, const View *view) {
    const World *world = &((const State *)tw_view(gfx))->world;
    if (is_flying(&world->ships[view->player])) {
        tw_set_camera(gfx, &view->camera);
        point_out_targets(gfx, world, tw_smooth(gfx, &world->ships[view->player].body.position));
    }
    tw_set_panel(gfx, view->area, tw_v2(0, 0));
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (player != view->player && is_flying(&world->ships[player])) {
            mark_ship(gfx, view, player, tw_smooth(gfx, &world->ships[player].body.position));
        }
    }
}
