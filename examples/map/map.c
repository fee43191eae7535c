/* Walks on a Tiled map that wraps both ways, and eats its bushes.
 * Controls: the arrows, WASD or the stick walk. */
#include <tickwell/tickwell.h>

#define MEADOW "meadow.tmx"

typedef struct {
    tw_vec2 position;
    tw_tile_changes changes;
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_map map = tw_map_named(sim, MEADOW, NULL);
    const tw_map_object *start = tw_find_object(&map, "start");
    state->position = start != NULL ? start->position : tw_v2(0, 0);
}

static const tw_tile_info *tile_under(const tw_map *map, const char *layer, tw_vec2 point) {
    tw_cell cell = tw_cell_at(map, point);
    return tw_tile_info_of(map, tw_tile_at(map, tw_find_layer(map, layer), cell.x, cell.y));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_map map = tw_map_named(sim, MEADOW, &state->changes);
    float speed = tw_property_float(tile_under(&map, "land", state->position)->properties, "speed", 0.4f);
    state->position = tw_vec2_add(state->position, tw_vec2_scale(tw_stick(sim, 0), speed));

    if (tile_under(&map, "plants", state->position)->class_id == tw_id_of("bush")) {
        tw_cell cell = tw_cell_at(&map, state->position);
        tw_set_tile(&map, &state->changes, tw_find_layer(&map, "plants"), cell.x, cell.y,
                    tw_find_tile(&map, "stump"));
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_map map = tw_map_named(tw_sim_of(gfx), MEADOW, &state->changes);
    tw_vec2 at = tw_smooth(gfx, &state->position);
    tw_set_camera(gfx, &(tw_camera){at});
    tw_draw_map(gfx, &map, "ground");
    tw_draw_tile(gfx, &map, tw_find_tile(&map, "beetle"), tw_rect_around(at, map.tile_size));
    tw_draw_map(gfx, &map, "sky");

    tw_set_screen(gfx);
    tw_draw_text(gfx, &TW_TEXT({6, 6}), "Bushes eaten: %d", (int)state->changes.count);
}

TW_GAME(State, .title = "Map", .width = 320, .height = 180, .pixel_perfect = true, .start = start,
        .update = update, .draw = draw)
