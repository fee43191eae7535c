/* A generated dungeon in which 2,000 imps chase the player. Noise makes its caves, routes dig its tunnels,
 * one flow field steers every imp, and a field of view lights it.
 * Controls: the arrows or WASD walk, space or a click fires bolts that break walls, and enter starts anew. */
#include <string.h>

#include <tickwell/tickwell.h>

#include "world.h"

enum { IMPS = 2000, IMP_SPEED = 60, IMP_RADIUS = 4, LEAST_SPAWN_COST = 200, MOST_CROWD_COST = 12 };
enum { HERO_SPEED = 100, HEALTH = 480, BITE_REACH = 9, BOLT_SPEED = 300, BOLT_REACH = 7, RELOAD_TICKS = 6 };
enum { SIGHT = 17, REMEMBERED = 56, LIGHT_FADE = 14, VIEW_WIDTH = 480, VIEW_HEIGHT = 270 };

typedef struct {
    tw_vec2 position, velocity;
    int32_t hits_left;
} Bolt;

typedef struct {
    tw_map_cells cells;
    tw_mover hero, imps[IMPS];
    tw_vec2 aim;
    int32_t health, reload, slain;
    TW_POOL(Bolt, 64) bolts;
    uint8_t light[HEIGHT][WIDTH]; /* Zero until a cell has been seen, and never below REMEMBERED after. */
    tw_rig rig;
    TW_PARTICLES(1500) particles;
} State;

static const tw_emitter_desc RUBBLE = TW_EMITTER_INIT(
    "rubble", .count = 22, .radius = 7, .life = {0.3f, 0.7f}, .speed = {10, 70}, .drag = 4, .size = {1, 3},
    .pixels = true, .colors = TW_COLORS(TW_RGB_INIT(0xdfc6a5), TW_RGB_INIT(0x54404a)));
static const tw_emitter_desc SPARKS =
    TW_EMITTER_INIT("sparks", .count = 7, .life = {0.2f, 0.45f}, .speed = {15, 80}, .drag = 5, .size = {1, 2},
                    .pixels = true, .colors = TW_COLORS(TW_RGB_INIT(0xfff8c4), TW_RGB_INIT(0xee5a2a)));

/* A crowded cell costs more, so the imps also come round by other tunnels. */
static tw_flow find_ways_to_hero(tw_sim *sim, const State *state, const tw_map *map) {
    uint8_t costs[HEIGHT][WIDTH];
    tw_nav_read_costs(&TW_NAV(map), &costs[0][0], sizeof costs);
    for (int i = 0; i < IMPS; i++) {
        const tw_cell cell = tw_cell_at(map, state->imps[i].position);
        uint8_t *cost = &costs[cell.y][cell.x];
        *cost += *cost != TW_BLOCKED && *cost < MOST_CROWD_COST;
    }
    const tw_cell goal = tw_cell_at(map, state->hero.position);
    return tw_find_flow(sim, &TW_NAV(map, &costs[0][0]), &goal, 1);
}

/* Somewhere far off that has a way to the hero; or if that is hard to find, anywhere that has. */
static void spawn_imp(tw_sim *sim, const tw_map *map, const tw_flow *flow, tw_mover *imp) {
    *imp = (tw_mover){.size = {IMP_RADIUS, IMP_RADIUS}};
    int32_t least_cost = LEAST_SPAWN_COST;
    do {
        imp->position = tw_random_point(tw_rng(sim), map->bounds);
        least_cost -= least_cost > 0;
    } while (tw_flow_cost(flow, tw_cell_at(map, imp->position)) < least_cost);
    tw_snap(sim, imp);
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    memset(state, 0, sizeof *state);
    state->hero.size = tw_v2(8, 8);
    state->aim = tw_v2(1, 0);
    state->health = HEALTH;
    const tw_map map = dungeon_map(sim, &state->cells);
    state->hero.position = make_dungeon(sim, &map);
    const tw_flow flow = find_ways_to_hero(sim, state, &map);
    for (int i = 0; i < IMPS; i++) {
        spawn_imp(sim, &map, &flow, &state->imps[i]);
    }
    state->rig = (tw_rig){.lag = 0.12f, .bounds = map.bounds, .whole_pixels = true};
    tw_rig_jump(sim, &state->rig, state->hero.position);
    tw_snap(sim, &state->hero);
}

static void wade(const tw_sim *sim, const tw_map *map, tw_mover *mover) {
    const tw_cell cell = tw_cell_at(map, mover->position);
    mover->velocity = tw_vec2_scale(mover->velocity, tw_tile_at(map, POOLS, cell.x, cell.y) != 0 ? 0.5f : 1);
    tw_move(sim, map, mover);
}

static void control_hero(tw_sim *sim, State *state, const tw_map *map) {
    const tw_vec2 stick = tw_stick(sim, 0);
    state->hero.velocity = tw_vec2_scale(stick, HERO_SPEED);
    wade(sim, map, &state->hero);

    const bool clicks = tw_key_down(sim, TW_MOUSE_LEFT);
    const tw_vec2 pointer = tw_screen_to_world(sim, &state->rig.camera, tw_pointer(sim));
    const tw_vec2 aim = clicks ? tw_vec2_sub(pointer, state->hero.position) : stick;
    state->aim = tw_vec2_length(aim) > 0 ? tw_vec2_normalize(aim) : state->aim;
    state->reload -= state->reload > 0;
    Bolt *bolt =
        (clicks || tw_down(sim, 0, "a")) && state->reload == 0 ? tw_pool_take(sim, &state->bolts) : NULL;
    if (bolt != NULL) {
        const tw_vec2 way = tw_vec2_rotate(state->aim, tw_random_float(tw_rng(sim), -0.12f, 0.12f));
        *bolt = (Bolt){state->hero.position, tw_vec2_scale(way, BOLT_SPEED), .hits_left = 8};
        state->reload = RELOAD_TICKS;
    }
}

static void move_bolts(tw_sim *sim, State *state, const tw_map *map, const tw_flow *flow) {
    TW_POOL_EACH (Bolt, bolt, &state->bolts) {
        for (tw_mover *imp = state->imps; imp < state->imps + IMPS && bolt->hits_left > 0; imp++) {
            if (tw_vec2_distance(imp->position, bolt->position) < BOLT_REACH) {
                tw_particles_burst(sim, &state->particles, &SPARKS, &TW_PARTICLE_SOURCE(imp->position));
                spawn_imp(sim, map, flow, imp);
                bolt->hits_left--;
                state->slain++;
            }
        }
        const tw_vec2 to = tw_vec2_add(bolt->position, tw_vec2_scale(bolt->velocity, tw_dt(sim)));
        tw_map_hit hit;
        if (tw_map_raycast(map, bolt->position, to, &hit)) {
            dig(map, hit.cell);
            tw_particles_burst(sim, &state->particles, &RUBBLE, &TW_PARTICLE_SOURCE(hit.point));
            tw_shake_raise(&state->rig.shake, 0.35f);
            bolt->hits_left = 0;
        }
        bolt->position = to;
        if (bolt->hits_left == 0) {
            tw_pool_release(&state->bolts, bolt);
        }
    }
}

/* It stops walking into the other, and steps aside. */
static void give_way(tw_mover *imp, tw_vec2 away, float depth) {
    imp->velocity = tw_vec2_add(tw_bounce(imp->velocity, away, 0), tw_vec2_scale(away, 12 * depth));
}

static void move_imps(tw_sim *sim, State *state, const tw_map *map, const tw_flow *flow) {
    bool is_bitten = false;
    tw_space *crowd = tw_space_create(sim, IMPS);
    for (int i = 0; i < IMPS; i++) {
        tw_mover *imp = &state->imps[i];
        const tw_vec2 to_hero = tw_vec2_sub(state->hero.position, imp->position);
        const float distance = tw_vec2_length(to_hero);
        const tw_vec2 way =
            distance < 1.5f * TILE ? tw_vec2_normalize(to_hero) : tw_flow_direction(flow, imp->position);
        imp->velocity = tw_vec2_scale(way, distance < BITE_REACH ? 0 : (float)(IMP_SPEED + 8 * (i % 3)));
        is_bitten = is_bitten || distance < BITE_REACH;
        tw_space_add(crowd, &(tw_body){.shape = tw_circle(imp->position, IMP_RADIUS), .id = i});
    }
    state->health -= is_bitten && state->health > 0;
    const tw_hits bumps = tw_space_hits(crowd, 0, 0);
    for (const tw_hit *bump = bumps.items; bump < bumps.items + bumps.count; bump++) {
        give_way(&state->imps[bump->a], bump->contact.normal, bump->contact.depth);
        give_way(&state->imps[bump->b], tw_vec2_scale(bump->contact.normal, -1), bump->contact.depth);
    }
    for (int i = 0; i < IMPS; i++) {
        wade(sim, map, &state->imps[i]);
    }
}

static void look_around(State *state, const tw_map *map) {
    const tw_sight sight = tw_look(&TW_NAV(map), tw_cell_at(map, state->hero.position), SIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int light = state->light[y][x];
            const int wanted = tw_sees(&sight, (tw_cell){x, y}) ? UINT8_MAX : tw_min_int(light, REMEMBERED);
            state->light[y][x] = (uint8_t)tw_clamp_int(wanted, light - LIGHT_FADE, light + REMEMBERED);
        }
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_pressed(sim, 0, "start")) {
        start(sim);
    }
    const tw_map map = dungeon_map(sim, &state->cells);
    tw_particles_update(sim, &state->particles);
    if (state->health > 0) {
        control_hero(sim, state, &map);
    }
    const tw_flow flow = find_ways_to_hero(sim, state, &map);
    move_bolts(sim, state, &map, &flow);
    move_imps(sim, state, &map, &flow);
    look_around(state, &map);
    tw_rig_follow(sim, &state->rig, state->hero.position);
}

static void draw_creatures(tw_gfx *gfx, const State *state, const tw_map *map) {
    const int stride = (int)(tw_tick(tw_sim_of(gfx)) / 8);
    const tw_sheet imps = tw_sheet_named(gfx, "imps.png");
    for (int i = 0; i < IMPS; i++) {
        const tw_vec2 at = tw_snap_to_pixel(NULL, tw_smooth(gfx, &state->imps[i].position));
        const tw_cell cell = tw_cell_at(map, at);
        if (state->light[cell.y][cell.x] > REMEMBERED) {
            tw_draw_sprite(gfx, &TW_SPRITE(imps, i % 3 * 2 + (stride + i) % 2, at, .origin = {0, 1.5f},
                                           .flip = at.x > state->hero.position.x ? TW_FLIP_X : TW_FLIP_NONE));
        }
    }
    const bool walks = tw_vec2_length(state->hero.velocity) > 0 && state->health > 0;
    tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, "hero.png"), walks ? stride : 0,
                                   tw_snap_to_pixel(NULL, tw_smooth(gfx, &state->hero.position)),
                                   .origin = {0, 3.5f}, .angle = state->health > 0 ? 0 : TW_PI / 2,
                                   .flip = state->aim.x < 0 ? TW_FLIP_X : TW_FLIP_NONE));
}

/* A picture with a pixel for each cell in view, which is stretched smoothly over the world and darkens it. */
static void draw_darkness(tw_gfx *gfx, const State *state, const tw_map *map) {
    enum { ACROSS = VIEW_WIDTH / TILE + 4, DOWN = VIEW_HEIGHT / TILE + 4 };
    const tw_cell middle = tw_cell_at(map, state->rig.camera.position);
    const tw_vec2 torch = tw_smooth(gfx, &state->hero.position);
    const float reach =
        SIGHT * TILE * (1 + 0.12f * tw_noise_1d(&TW_NOISE(.size = 0.2f, .octaves = 2), tw_time(gfx)));
    tw_begin_target(gfx, &TW_TARGET(ACROSS, DOWN, .filter = TW_FILTER_LINEAR));
    for (int y = -DOWN / 2; y < DOWN / 2; y++) {
        for (int x = -ACROSS / 2; x < ACROSS / 2; x++) {
            const tw_cell cell = {tw_clamp_int(middle.x + x, 0, WIDTH - 1),
                                  tw_clamp_int(middle.y + y, 0, HEIGHT - 1)};
            const float remoteness =
                tw_vec2_distance(tw_rect_center(tw_cell_bounds(map, cell.x, cell.y)), torch) / reach;
            const tw_color lit =
                tw_color_lerp(TW_RGB(0xfff0d0), TW_RGB(0x686080), tw_min(remoteness * remoteness, 1));
            const int light = state->light[cell.y][cell.x];
            const tw_color color =
                tw_color_lerp(TW_RGB(0x3c4878), lit, (float)(light - REMEMBERED) / (UINT8_MAX - REMEMBERED));
            tw_draw_rect(gfx, (tw_rect){(float)x, (float)y, 1, 1}, light > 0 ? color : TW_BLACK);
        }
    }
    const tw_sheet darkness = tw_end_target(gfx);
    tw_draw_sprite(gfx, &TW_SPRITE(darkness, .position = {(float)middle.x * TILE, (float)middle.y * TILE},
                                   .scale = {TILE, TILE}, .blend = TW_BLEND_MULTIPLY));
}

/* The remembered floor, and every imp, at a pixel for each cell. */
static void draw_chart(tw_gfx *gfx, const State *state, const tw_map *map) {
    tw_set_panel(gfx, (tw_rect){VIEW_WIDTH - WIDTH - 6, 6, WIDTH, HEIGHT}, tw_v2(0, 0));
    tw_draw_shape(
        gfx, &TW_SHAPE({WIDTH / 2.0f, HEIGHT / 2.0f}, {WIDTH, HEIGHT}, .color = TW_RGBA(17, 24, 58, 220)));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (state->light[y][x] > 0 && tw_tile_at(map, WALLS, x, y) == 0) {
                tw_draw_rect(gfx, (tw_rect){(float)x, (float)y, 1, 1}, TW_RGB(0x4c5c87));
            }
        }
    }
    for (int i = 0; i < IMPS; i++) {
        const tw_cell cell = tw_cell_at(map, state->imps[i].position);
        tw_draw_rect(gfx, (tw_rect){(float)cell.x, (float)cell.y, 1, 1}, tw_color_fade(TW_RED, 0.45f));
    }
    tw_draw_circle(gfx, tw_vec2_scale(state->hero.position, 1.0f / TILE), 1.5f, TW_WHITE);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_map map = dungeon_map(tw_sim_of(gfx), &state->cells);
    tw_set_rig(gfx, &state->rig);
    tw_draw_map(gfx, &map, NULL);
    draw_creatures(gfx, state, &map);
    tw_draw_particles(gfx, &state->particles, &RUBBLE);
    draw_darkness(gfx, state, &map);
    tw_draw_particles(gfx, &state->particles, &SPARKS);
    TW_POOL_EACH (const Bolt, bolt, &state->bolts) {
        const tw_vec2 at = tw_smooth(gfx, &bolt->position);
        tw_draw_shape(gfx, &TW_SHAPE(at, .radius = 5, .color = TW_RGB(0x803810), .blend = TW_BLEND_ADD));
        tw_draw_line(gfx, tw_vec2_sub(at, tw_vec2_scale(bolt->velocity, 0.02f)), at, 2, TW_RGB(0xfff8c4));
    }
    draw_chart(gfx, state, &map);

    tw_set_screen(gfx);
    tw_draw_rect(gfx, (tw_rect){6, 6, 102, 8}, TW_RGB(0x3a0f33));
    tw_draw_rect(gfx, (tw_rect){7, 7, 100.0f * (float)state->health / HEALTH, 6}, TW_RED);
    tw_draw_text(gfx, &TW_TEXT({6, 18}, TW_FONT_SIZE), "%d slain", (int)state->slain);
    tw_draw_text(gfx,
                 &TW_TEXT({VIEW_WIDTH / 2.0f, VIEW_HEIGHT - 16}, TW_FONT_SIZE, .align = TW_ALIGN_CENTER,
                          .accent = TW_YELLOW),
                 state->health > 0 ? "*Space* or *click* to fire   *Enter* for a new dungeon"
                                   : "Overrun!   *Enter* for a new dungeon");
}

static const tw_asset ASSETS[] = {{"hero.png", .frame_width = 12}, {"imps.png", .frame_width = 8}};

TW_GAME(State, .title = "Dungeon", .width = VIEW_WIDTH, .height = VIEW_HEIGHT, .pixel_perfect = true,
        .assets = TW_TABLE(ASSETS), .start = start, .update = update, .draw = draw)
