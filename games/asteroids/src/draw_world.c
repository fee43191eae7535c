/* Everything that moves, as each camera sees it. What one can't see is not drawn. */
#include "looks.h"

/* These describe the pictures that art/rocks.py and art/craft.py make. */
enum { ROCK_SHAPES = 5, ROCK_LIGHTS = 6, BOLT_FRAME = MAX_SHIPS };
#define ROCK_RADIUS (104 * 0.84f)
#define PEBBLE_RADIUS (44 * 0.84f)
#define SHIP_SCALE 0.56f
#define NOZZLE_BEHIND 52.0f
#define NOZZLE_ASIDE 17.0f

#define SHELTER_FADE 45.0f /* Ticks. */
#define SUN_ANGLE (-TW_PI * 0.75f)
#define HALO 60.0f /* No glow or trail reaches further than this beyond a body. */

static bool find_on_screen(const tw_gfx *gfx, const Body *body, tw_vec2 *at) {
    *at = tw_smooth(gfx, &body->position);
    return tw_is_visible(gfx, *at, body->radius + HALO);
}

/* Blends the two frames whose light is nearest to the sun, so that shadows keep their side as it spins. */
static void draw_rock(tw_gfx *gfx, const Rock *rock, tw_vec2 at) {
    static const tw_color STONES[] = {TW_RGB_INIT(0xffffff), TW_RGB_INIT(0xffdcc4), TW_RGB_INIT(0xd4e4ff)};
    const bool is_pebble = rock->body.radius <= PEBBLE_RADIUS;
    const enum Asset sheet = is_pebble ? SHEET_PEBBLES : SHEET_ROCKS;
    const float scale = rock->body.radius / (is_pebble ? PEBBLE_RADIUS : ROCK_RADIUS);
    const float angle = tw_smooth_angle(gfx, &rock->angle);
    const float light = tw_wrap((SUN_ANGLE - angle) / TW_TAU, 0, 1) * ROCK_LIGHTS;
    const int first = rock->look % ROCK_SHAPES * ROCK_LIGHTS;
    tw_sprite_desc sprite = TW_SPRITE(.frame = first + tw_to_int(light) % ROCK_LIGHTS, .position = at,
                                      .angle = angle, .tint = STONES[rock->look % TW_COUNT(STONES)]);
    draw_sheet(gfx, sheet, scale, sprite);
    sprite.frame = first + (tw_to_int(light) + 1) % ROCK_LIGHTS;
    sprite.tint = tw_color_fade(sprite.tint, light - tw_floor(light));
    draw_sheet(gfx, sheet, scale, sprite);
}

static void draw_power_up(tw_gfx *gfx, const PowerUp *power_up, tw_vec2 at) {
    const float beat = tw_sin((float)tw_scene_time(gfx) * 5);
    draw_glow(gfx, at, 70 + 8 * beat, POWER_UP_COLORS[power_up->kind]);
    draw_sheet(gfx, SHEET_POWER_UPS, 0.62f + 0.03f * beat,
               TW_SPRITE(.frame = power_up->kind, .position = at));
}

static void draw_saucer(tw_gfx *gfx, const Saucer *saucer, tw_vec2 at) {
    const float scale = saucer->body.radius / 58;
    draw_glow(gfx, at, 90, tw_color_fade(SAUCER_GREEN, 0.7f));
    draw_sheet(gfx, SHEET_SAUCER, scale, TW_SPRITE(.position = at));
    draw_sheet(
        gfx, SHEET_SAUCER, scale,
        TW_SPRITE(.frame = 1, .position = at, .angle = (float)tw_scene_time(gfx) * 3, .blend = TW_BLEND_ADD));
}

static void draw_shot(tw_gfx *gfx, const Shot *shot, int frame) {
    tw_vec2 at;
    if (find_on_screen(gfx, &shot->body, &at)) {
        draw_sheet(gfx, SHEET_SHOTS, 0.4f + shot->body.radius * 0.09f,
                   TW_SPRITE(.frame = frame, .position = at, .origin = {22, 0},
                             .angle = tw_vec2_angle(shot->body.velocity),
                             .tint = tw_color_fade(TW_WHITE, tw_min((float)shot->ticks_left / 8, 1)),
                             .blend = TW_BLEND_ADD));
    }
}

static void draw_flames(tw_gfx *gfx, const Ship *ship, tw_vec2 at, float heading) {
    const enum Asset sheet = ship->boosting ? SHEET_BOOST : SHEET_THRUST;
    const float length = tw_frame_size(gfx, tw_sheet_named(gfx, ASSETS[sheet].path), 0).x;
    const int32_t beat = tw_to_int((float)tw_scene_time(gfx) * 30);
    for (int side = -1; side <= 1; side += 2) {
        const tw_vec2 offset = tw_vec2_scale(tw_v2(-NOZZLE_BEHIND, NOZZLE_ASIDE * (float)side), SHIP_SCALE);
        const tw_vec2 nozzle = tw_vec2_add(at, tw_vec2_rotate(offset, heading));
        const float flicker = 0.7f + 0.07f * tw_sin((float)(beat * 2 + side));
        draw_glow(gfx, nozzle, 38, ship->boosting ? TW_RGB(0x2870e0) : TW_RGB(0xb05018));
        draw_sheet(gfx, sheet, 1,
                   TW_SPRITE(.frame = beat + side + 1, .position = nozzle, .origin = {length / 2 - 3, 0},
                             .scale = {flicker, 0.65f}, .angle = heading, .blend = TW_BLEND_ADD));
    }
}

static void draw_ship(tw_gfx *gfx, const World *world, int player) {
    const Ship *ship = &world->ships[player];
    const tw_vec2 at = tw_smooth(gfx, &ship->body.position);
    const float heading = tw_smooth_angle(gfx, &ship->heading);
    if (count_ships(world) > 1) {
        draw_glow(gfx, at, 85, tw_color_fade(PLAYER_COLORS[player], 0.7f));
    }
    if (ship->thrusting) {
        draw_flames(gfx, ship, at, heading);
    }
    draw_sheet(gfx, SHEET_SHIP, SHIP_SCALE, TW_SPRITE(.frame = player, .position = at, .angle = heading));
    if (ship->sheltered > 0) {
        const float strength = tw_min((float)ship->sheltered / SHELTER_FADE, 1);
        draw_sheet(gfx, SHEET_SHIELD, 0.72f,
                   TW_SPRITE(.position = at, .angle = (float)tw_scene_time(gfx) * 6,
                             .tint = tw_color_fade(TW_WHITE, 0.7f * strength), .blend = TW_BLEND_ADD));
    }
    if (ship->flare > 0) {
        draw_sheet(gfx, SHEET_SHIELD, 0.72f - 0.06f * ship->flare,
                   TW_SPRITE(.position = at, .angle = ship->flare_angle,
                             .tint = tw_color_fade(TW_WHITE, ship->flare), .blend = TW_BLEND_ADD));
    }
}

static void draw_view(tw_gfx *gfx, const View *view) {
    const State *state = tw_view(gfx);
    const World *world = &state->world;
    tw_vec2 at;
    draw_sky(gfx, view);
    tw_set_camera(gfx, &view->camera);
    tw_debug_use_camera(gfx);
    draw_walls(gfx);
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        if (find_on_screen(gfx, &rock->body, &at)) {
            draw_rock(gfx, rock, at);
        }
    }
    TW_POOL_EACH (const PowerUp, power_up, &world->power_ups) {
        if (find_on_screen(gfx, &power_up->body, &at)) {
            draw_power_up(gfx, power_up, at);
        }
    }
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        if (find_on_screen(gfx, &saucer->body, &at)) {
            draw_saucer(gfx, saucer, at);
        }
    }
    draw_particles(gfx, state);
    TW_POOL_EACH (const Shot, shot, &world->shots) {
        draw_shot(gfx, shot, shot->player);
    }
    TW_POOL_EACH (const Shot, bolt, &world->bolts) {
        draw_shot(gfx, bolt, BOLT_FRAME);
    }
    /* The view's own ship comes last, on top. */
    for (int after = 1; after <= MAX_SHIPS; after++) {
        const int player = (view->player + after) % MAX_SHIPS;
        if (is_flying(&world->ships[player])) {
            draw_ship(gfx, world, player);
        }
    }
}

void draw_world(tw_gfx *gfx) {
    const Views views = choose_views(gfx);
    for (int index = 0; index < views.count; index++) {
        draw_view(gfx, &views.items[index]);
    }
    if (views.count == MAX_SHIPS - 1) {
        const View spare = {.area = share_of_screen(gfx, views.count, views.count)};
        draw_sky(gfx, &spare);
        tw_set_screen(gfx);
        tw_draw_rect(gfx, spare.area, tw_color_fade(NIGHT, 0.7f));
    }
}
