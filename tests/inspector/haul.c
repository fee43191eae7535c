/* A game with a planted bug, for the manual's GIF and the tests that use a window. Steer with the arrows and
 * collect gems. The shield should only suffer from rocks, but it collapses for no reason that can be seen. */
#include <stdio.h>

#include <tickwell/tickwell.h>

enum { WIDTH = 448, HEIGHT = 252, HOLD_SIZE = 4, FULL_SHIELD = 100 };

typedef enum { RUBY, AMBER, JADE, PEARL } Stone;
typedef enum { DRIFTING, THRUSTING } Engine;

typedef struct {
    tw_vec2 position;
    Stone stone;
    int32_t worth;
} Gem;

typedef struct {
    tw_vec2 position, velocity;
    Engine engine;
    int32_t carried;
    int32_t hold[HOLD_SIZE];
    int32_t shield;
} Ship;

typedef struct {
    Ship ship;
    TW_POOL(Gem, 8) gems;
    tw_vec2 rocks[2];
    int32_t score;
    int32_t warned;
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->ship = (Ship){.position = {24, 100}, .shield = FULL_SHIELD};
    for (int i = 0; i < 7; i++) {
        Gem *gem = tw_pool_take(sim, &state->gems);
        *gem = (Gem){{62 + 36 * (float)i, 92 + 16 * tw_sin((float)i * 2)}, (Stone)(i % 4), 12 + i % 3 * 2};
    }
    state->rocks[0] = tw_v2(150, 48);
    state->rocks[1] = tw_v2(372, 160);
}

static void steer(tw_sim *sim, Ship *ship) {
    tw_vec2 push = tw_stick(sim, 0);
    ship->engine = push.x != 0 || push.y != 0 ? THRUSTING : DRIFTING;
    ship->velocity = tw_vec2_lerp(ship->velocity, tw_vec2_scale(push, 1.25f), 0.125f);
    ship->position = tw_vec2_add(ship->position, ship->velocity);
}

static bool stow(Ship *ship, int worth) {
    if (ship->carried > HOLD_SIZE) {
        return false;
    }
    ship->hold[ship->carried] = worth;
    ship->carried++;
    return true;
}

static void collect(State *state) {
    Ship *ship = &state->ship;
    TW_POOL_EACH (Gem, gem, &state->gems) {
        bool near = tw_vec2_distance(gem->position, ship->position) < 26;
        if (near && stow(ship, gem->worth)) {
            state->score += gem->worth;
            tw_pool_release(&state->gems, gem);
        }
    }
}

static void scrape(State *state) {
    for (int i = 0; i < TW_COUNT(state->rocks); i++) {
        if (tw_vec2_distance(state->rocks[i], state->ship.position) < 20 && state->ship.shield > 0) {
            state->ship.shield--;
        }
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    steer(sim, &state->ship);
    collect(state);
    scrape(state);
    state->warned = state->ship.shield < FULL_SHIELD / 4;
}

static void draw_sky(tw_gfx *gfx) {
    tw_random random = tw_random_seeded(3);
    for (int i = 0; i < 90; i++) {
        tw_vec2 at = tw_random_point(&random, (tw_rect){0, 0, WIDTH, HEIGHT});
        tw_draw_circle(gfx, at, i % 9 == 0 ? 0.9f : 0.5f, i % 3 == 0 ? TW_RGB(0xb9c4f2) : TW_RGB(0x565a96));
    }
    tw_draw_circle(gfx, tw_v2(380, 40), 38, TW_RGB(0x262352));
    tw_draw_circle(gfx, tw_v2(380, 40), 32, TW_RGB(0x7a4a9e));
    tw_draw_circle(gfx, tw_v2(375, 35), 25, TW_RGB(0xa863ad));
    tw_draw_circle(gfx, tw_v2(60, 400), 250, TW_RGB(0x1f2552));
    tw_draw_circle(gfx, tw_v2(60, 400), 243, TW_RGB(0x27407a));
    tw_draw_circle(gfx, tw_v2(50, 410), 238, TW_RGB(0x213468));
}

static void draw_outline(tw_gfx *gfx, tw_vec2 at, const tw_vec2 *outline, int count, tw_color color) {
    tw_vec2 points[8];
    for (int i = 0; i < count; i++) {
        points[i] = tw_vec2_add(at, outline[i]);
    }
    tw_draw_polygon(gfx, points, count, color);
}

static void draw_gem(tw_gfx *gfx, const Gem *gem) {
    static const tw_color colors[] = {TW_RGB_INIT(0xff5d8f), TW_RGB_INIT(0xffb938), TW_RGB_INIT(0x3fe0a0),
                                      TW_RGB_INIT(0x9fd8ff)};
    static const tw_vec2 body[] = {{-6, -2}, {-3, -6}, {3, -6}, {6, -2}, {0, 7}};
    tw_draw_circle(gfx, gem->position, 10, tw_color_fade(colors[gem->stone], 0.12f));
    draw_outline(gfx, gem->position, body, 5, colors[gem->stone]);
    draw_outline(gfx, gem->position, body, 4, tw_color_lerp(colors[gem->stone], TW_WHITE, 0.5f));
}

static void draw_rock(tw_gfx *gfx, tw_vec2 at) {
    static const tw_vec2 body[] = {{-13, -3}, {-7, -11}, {5, -12}, {13, -4}, {11, 8}, {1, 12}, {-10, 8}};
    draw_outline(gfx, at, body, 7, TW_RGB(0x4b4a6b));
    draw_outline(gfx, at, body, 4, TW_RGB(0x63628a));
    tw_draw_circle(gfx, tw_v2(at.x + 3, at.y + 3), 3, TW_RGB(0x393855));
}

static void draw_ship(tw_gfx *gfx, const Ship *ship, tw_color shield) {
    static const tw_vec2 flame[] = {{-8, -3}, {-8, 3}, {-19, 0}};
    static const tw_vec2 wings[] = {{-11, -10}, {5, 0}, {-11, 10}};
    static const tw_vec2 hull[] = {{-9, -4}, {3, -5}, {13, 0}, {3, 5}, {-9, 4}};
    tw_vec2 at = tw_smooth(gfx, &ship->position);
    tw_draw_circle(gfx, at, 18, tw_color_fade(shield, 0.15f));
    tw_draw_shape(gfx, &TW_SHAPE(at, .radius = 18, .outline = 1, .color = shield));
    if (ship->engine == THRUSTING) {
        draw_outline(gfx, at, flame, 3, TW_RGB(0xffb938));
    }
    draw_outline(gfx, at, wings, 3, TW_RGB(0xe8643c));
    draw_outline(gfx, at, hull, 5, TW_RGB(0xeef1fa));
    tw_draw_circle(gfx, tw_v2(at.x + 3, at.y), 2.5f, TW_RGB(0x2b6fd6));
}

static void draw(tw_gfx *gfx) {
    static int32_t last_shield;
    const State *state = tw_view(gfx);
    const tw_color shield = state->warned ? TW_RGB(0xff4f5e) : TW_RGB(0x5fe0ff);
    tw_set_screen(gfx);
    draw_sky(gfx);
    for (int i = 0; i < TW_COUNT(state->rocks); i++) {
        draw_rock(gfx, state->rocks[i]);
    }
    TW_POOL_EACH (const Gem, gem, &state->gems) {
        draw_gem(gfx, gem);
    }
    draw_ship(gfx, &state->ship, shield);
    tw_draw_text(gfx, &TW_TEXT({12, 10}, TW_FONT_SIZE, shield), state->warned ? "SHIELD LOW!" : "SHIELD");
    tw_draw_rect(gfx, (tw_rect){12, 22, FULL_SHIELD, 6}, TW_RGB(0x2c2d57));
    tw_draw_rect(gfx, (tw_rect){12, 22, (float)state->ship.shield, 6}, shield);
    /* For whoever drives the game. */
    if (state->ship.shield != last_shield) {
        last_shield = state->ship.shield;
        fprintf(stderr, "shield %d\n", (int)last_shield);
    }
}

TW_GAME(State, .title = "Haul", .width = WIDTH, .height = HEIGHT, .background = TW_RGB_INIT(0x17163a),
        .start = start, .update = update, .draw = draw)
