/* A box that runs and jumps through a Tiled map, with slopes, one-way ledges and a lift.
 * Controls: the arrows or A and D run, space jumps, and down drops through a ledge. */
#include <tickwell/tickwell.h>

#define YARD "yard.tmx"

typedef struct {
    tw_mover hero;
    tw_platform lift;
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->hero = (tw_mover){.position = {40, 140}, .size = {10, 16}, .gravity = 900};
    state->lift = (tw_platform){.size = {32, 6}, .one_way = true};
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_mover *hero = &state->hero;
    const tw_map map = tw_map_named(sim, YARD, NULL);
    hero->velocity.x = tw_approach(hero->velocity.x, 110 * tw_stick(sim, 0).x, 900 * tw_dt(sim));
    hero->drops = tw_down(sim, 0, "down");
    if (hero->on_ground && tw_pressed(sim, 0, "a")) {
        hero->velocity.y = -290;
    }
    tw_move_platform(&state->lift, tw_v2(280, 104 + 48 * tw_sin((float)tw_tick(sim) / 50)));
    tw_move_among(sim, &map, hero, &state->lift, 1);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_map map = tw_map_named(tw_sim_of(gfx), YARD, NULL);
    tw_set_screen(gfx);
    tw_draw_map(gfx, &map, NULL);
    tw_draw_rect(gfx, tw_rect_around(tw_smooth(gfx, &state->lift.position), state->lift.size), TW_CYAN);
    tw_draw_rect(gfx, tw_rect_around(tw_smooth(gfx, &state->hero.position), state->hero.size),
                 state->hero.on_ground ? TW_ORANGE : TW_YELLOW);
}

TW_GAME(State, .title = "Movement", .width = 320, .height = 176, .pixel_perfect = true,
        .background = TW_RGB_INIT(0x16294a), .start = start, .update = update, .draw = draw)
