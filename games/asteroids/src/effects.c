/* Turns what happens into particles, sound, shake and rumble. */
#include "looks.h"

#define CAMERA_LAG 0.16f
#define CAMERA_LEAD 0.3f /* Seconds of the ship's flight. */
#define BEYOND_WALLS 150.0f
#define BOOST_SHAKE 0.38f
#define EARSHOT 1500.0f
#define SHAKE_REACH 600.0f /* For all but the nearest ship, which feels everything in full. */
#define ENGINE_FADE 0.12f
#define PLAIN_RADIUS 40.0f /* Of a body whose explosion has its emitters' own size. */

enum { NONE, EXHAUST, WAKE, RUBBLE, DUST, EMBERS, FIRE, SPARKS, FLASH, RING, GLITTER, EMITTER_COUNT };

#define LIGHT(particle) .fades = true, .blend = TW_BLEND_ADD, .sheet = PARTICLES, .frame = (particle)

static const tw_emitter_desc EMITTERS[EMITTER_COUNT] = {
    [EXHAUST] =
        TW_EMITTER_INIT("exhaust", .rate = 50, .life = {0.25f, 0.5f}, .speed = {160, 260}, .spread = 0.45f,
                        .radius = 9, .size = {10, 20}, .growth = -0.5f,
                        .colors = TW_COLORS(TW_RGB_INIT(0xffb040), TW_RGB_INIT(0xc03010)), LIGHT(GLOW)),
    [WAKE] = TW_EMITTER_INIT("wake", .rate = 130, .life = {0.3f, 0.6f}, .speed = {350, 650}, .spread = 0.3f,
                             .radius = 12, .aligned = true, .size = {25, 55},
                             .colors = TW_COLORS(TW_RGB_INIT(0x70d8ff), TW_RGB_INIT(0x5030e0)), LIGHT(SPARK)),
    [RUBBLE] = TW_EMITTER_INIT(
        "rubble", .count = 9, .life = {0.7f, 1.5f}, .speed = {40, 190}, .radius = 22, .drag = 1,
        .spin = {-6, 6}, .size = {7, 18}, .growth = -0.5f,
        .colors = TW_COLORS(TW_RGB_INIT(0xffc890), TW_RGB_INIT(0x94827c), TW_RGB_INIT(0x645c68)),
        .fades = true, .sheet = PARTICLES, .frame = SHARD),
    [DUST] = TW_EMITTER_INIT("dust", .count = 7, .life = {0.6f, 1.2f}, .speed = {15, 90}, .radius = 22,
                             .drag = 2, .spin = {-1, 1}, .size = {60, 95}, .growth = 0.8f,
                             .colors = TW_COLORS(TW_RGB_INIT(0x885430), TW_RGB_INIT(0x40303c)), LIGHT(PUFF)),
    [EMBERS] = TW_EMITTER_INIT(
        "embers", .count = 6, .life = {0.3f, 0.7f}, .speed = {60, 200}, .radius = 24, .drag = 3.5f,
        .spin = {-2, 2}, .size = {60, 90}, .growth = 0.7f,
        .colors = TW_COLORS(TW_RGB_INIT(0xc07830), TW_RGB_INIT(0xb04010), TW_RGB_INIT(0x601410)),
        LIGHT(PUFF)),
    [FIRE] = TW_EMITTER_INIT("fire", .count = 12, .life = {0.35f, 0.85f}, .speed = {30, 190}, .radius = 14,
                             .drag = 3.5f, .spin = {-2, 2}, .size = {50, 90}, .growth = 0.7f,
                             .colors = TW_COLORS(TW_RGB_INIT(0xffe0a0), TW_RGB_INIT(0xff7a20),
                                                 TW_RGB_INIT(0x901c10)),
                             LIGHT(PUFF)),
    [SPARKS] =
        TW_EMITTER_INIT("sparks", .count = 20, .life = {0.25f, 0.7f}, .speed = {150, 520}, .drag = 2.5f,
                        .aligned = true, .size = {18, 42}, .growth = -0.6f,
                        .colors = TW_COLORS(TW_RGB_INIT(0xfff0c0), TW_RGB_INIT(0xff8030)), LIGHT(SPARK)),
    [FLASH] = TW_EMITTER_INIT("flash", .life = {0.16f, 0}, .size = {240, 0},
                              .colors = TW_COLORS(TW_RGB_INIT(0xe0c8a0)), LIGHT(GLOW)),
    [RING] = TW_EMITTER_INIT("ring", .life = {0.45f, 0}, .size = {50, 0}, .growth = 4,
                             .size_easing = TW_EASE_CUBIC_OUT, .colors = TW_COLORS(TW_RGB_INIT(0x9cc8f0)),
                             .color_easing = TW_EASE_QUAD_OUT, .fades = true, .blend = TW_BLEND_ADD,
                             .sheet = SHOCK_WAVE),
    [GLITTER] =
        TW_EMITTER_INIT("glitter", .count = 14, .life = {0.3f, 0.7f}, .speed = {90, 300}, .drag = 3,
                        .size = {25, 55}, .growth = -0.8f,
                        .colors = TW_COLORS(TW_RGB_INIT(0xffffff), TW_RGB_INIT(0x60c8ff)), LIGHT(FLARE)),
};

typedef struct {
    enum Asset sound;
    float shake;
    float scale; /* Zero goes by the body's radius. */
    int bursts[5];
} Effect;

static const Effect EFFECTS[HAPPENING_KINDS] = {
    [LEVEL_BEGAN] = {NO_ASSET, 0, 1, {NONE}},
    [SHIP_ARRIVED] = {SOUND_WARP, 0, 1.6f, {FLASH, RING, GLITTER}},
    [SHIP_FIRED] = {SOUND_SHOT, 0, 0.2f, {FLASH}},
    [SHIP_STRUCK] = {SOUND_SHIELD, 0.8f, 0.8f, {SPARKS}},
    [SHIP_DESTROYED] = {SOUND_EXPLOSION, 1, 2.2f, {FLASH, RING, FIRE, SPARKS, RUBBLE}},
    [ROCK_SPLIT] = {SOUND_SPLIT, 0.3f, 0, {FLASH, DUST, SPARKS, RUBBLE}},
    [ROCK_DESTROYED] = {SOUND_SHATTER, 0, 0.6f, {RING, EMBERS, RUBBLE}},
    [SAUCER_ARRIVED] = {SOUND_SAUCER, 0, 1, {NONE}},
    [SAUCER_FIRED] = {SOUND_SAUCER_SHOT, 0, 0.3f, {FLASH}},
    [SAUCER_STRUCK] = {SOUND_SHATTER, 0, 0.7f, {FLASH, SPARKS}},
    [SAUCER_DESTROYED] = {SOUND_EXPLOSION, 0.6f, 1.3f, {FLASH, RING, FIRE, SPARKS, RUBBLE}},
    [POWER_UP_TAKEN] = {SOUND_POWER_UP, 0, 0.8f, {RING, GLITTER}},
    [WALL_STRUCK] = {NO_ASSET, 0, 0.4f, {RING}},
};

static tw_vec2 camera_target(const Body *ship) {
    return tw_vec2_add(ship->position, tw_vec2_scale(ship->velocity, CAMERA_LEAD));
}

static void start_camera(tw_sim *sim, tw_rig *rig, tw_vec2 place) {
    const tw_vec2 size = {RULES.walls.width + 2 * BEYOND_WALLS, RULES.walls.height + 2 * BEYOND_WALLS};
    rig->lag = CAMERA_LAG;
    tw_set_shake_reach(rig, CAMERA_SHAKE);
    rig->bounds = tw_rect_around(tw_rect_center(RULES.walls), size);
    tw_rig_jump(sim, rig, place);
}

/* A wreck counts too, since its player still watches. */
static int nearest_player(const World *world, tw_vec2 place) {
    int nearest = 0;
    for (int player = 1; player < MAX_SHIPS; player++) {
        const Ship *ship = &world->ships[player];
        const Ship *rival = &world->ships[nearest];
        if (ship->has_joined && (!rival->has_joined || tw_vec2_distance(ship->body.position, place) <
                                                           tw_vec2_distance(rival->body.position, place))) {
            nearest = player;
        }
    }
    return nearest;
}

/* Every machine plays every ship's sounds, so a team is turned down to about the loudness of one. */
static float team_volume(const World *world) {
    return 1 / tw_sqrt((float)tw_max_int(count_ships(world), 1));
}

static void play_at(tw_sim *sim, enum Asset sound, tw_vec2 offset, float volume) {
    tw_play_sound(sim, &TW_SOUND(.path = ASSETS[sound].path,
                                 .volume = volume * tw_max(1 - tw_vec2_length(offset) / EARSHOT, 0.5f),
                                 .pan = tw_clamp(offset.x / CANVAS_WIDTH, -0.7f, 0.7f)));
}

static void shake_ships(tw_sim *sim, State *state, int nearest, tw_vec2 place, float strength) {
    for (int player = 0; player < MAX_SHIPS; player++) {
        const Ship *ship = &state->world.ships[player];
        const float nearness =
            player == nearest ? 1 : 1 - tw_vec2_distance(ship->body.position, place) / SHAKE_REACH;
        if (ship->has_joined) {
            tw_shake_raise(&state->rigs[player].shake, strength * nearness);
        }
    }
    if (!state->is_demo) {
        tw_rumble(sim, nearest, strength * strength, strength, strength / 3);
    }
}

bool show_happening(tw_sim *sim, const tw_event *event) {
    State *state = tw_state(sim);
    const Happening *happening = tw_payload(event, Happening);
    const Body *body = &happening->body;
    const Effect *effect = &EFFECTS[happening->kind];
    const int player = happening->player != TW_ANY_PLAYER ? happening->player
                                                          : nearest_player(&state->world, body->position);
    if (happening->kind == LEVEL_BEGAN) {
        tw_particles_clear(&state->particles);
    } else if (happening->kind == SHIP_ARRIVED) {
        start_camera(sim, &state->rigs[player], body->position);
    }
    const tw_particle_source_desc source =
        TW_PARTICLE_SOURCE(.position = body->position, .velocity = tw_vec2_scale(body->velocity, 0.6f),
                           .scale = effect->scale > 0 ? effect->scale : tw_sqrt(body->radius / PLAIN_RADIUS));
    for (int i = 0; i < TW_COUNT(effect->bursts) && effect->bursts[i] != NONE; i++) {
        tw_particles_burst(sim, &state->particles, &EMITTERS[effect->bursts[i]], &source);
    }
    /* The bot's game behind the menu leaves the speakers and the pad to the menu. */
    if (!state->is_demo && effect->sound != NO_ASSET) {
        play_at(sim, effect->sound, tw_vec2_sub(body->position, state->rigs[player].camera.position),
                team_volume(&state->world));
    }
    if (effect->shake > 0) {
        shake_ships(sim, state, player, body->position, effect->shake);
    }
    return false;
}

static void set_loop(tw_sim *sim, enum Asset sound, float volume) {
    if (volume > 0) {
        tw_play_loop(sim, &TW_SOUND(.path = ASSETS[sound].path, .volume = volume, .fade = ENGINE_FADE / 2));
    } else {
        tw_stop_loop(sim, ASSETS[sound].path, ENGINE_FADE);
    }
}

void silence_engines(tw_sim *sim) {
    set_loop(sim, SOUND_THRUST, 0);
    set_loop(sim, SOUND_BOOST, 0);
}

static void sound_engines(tw_sim *sim, const World *world) {
    float thrusting = 0;
    float boosting = 0;
    for (const Ship *ship = world->ships; ship < world->ships + MAX_SHIPS; ship++) {
        thrusting += (float)(ship->thrusting && !ship->boosting);
        boosting += (float)ship->boosting;
    }
    set_loop(sim, SOUND_THRUST, tw_sqrt(thrusting) * team_volume(world));
    set_loop(sim, SOUND_BOOST, tw_sqrt(boosting) * team_volume(world));
}

static void show_engines(tw_sim *sim, State *state, int player) {
    const Ship *ship = &state->world.ships[player];
    if (ship->boosting) {
        tw_shake_raise(&state->rigs[player].shake, BOOST_SHAKE);
    }
    if (ship->thrusting) {
        const tw_particle_source_desc nozzle =
            TW_PARTICLE_SOURCE(.position = tw_vec2_sub(ship->body.position, tw_vec2_polar(ship->heading, 40)),
                               .angle = ship->heading + TW_PI,
                               .velocity = tw_vec2_scale(ship->body.velocity, 0.5f));
        tw_particles_stream(sim, &state->particles, &EMITTERS[ship->boosting ? WAKE : EXHAUST], &nozzle);
    }
}

void run_world(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_particles_update(sim, &state->particles);
    step_world(sim, &state->world);
    if (state->is_demo) {
        silence_engines(sim);
    } else {
        sound_engines(sim, &state->world);
    }
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (state->world.ships[player].has_joined) {
            show_engines(sim, state, player);
            tw_rig_follow(sim, &state->rigs[player], camera_target(&state->world.ships[player].body));
        }
    }
}

void draw_particles(tw_gfx *gfx, const State *state) {
    for (int kind = EXHAUST; kind < EMITTER_COUNT; kind++) {
        tw_draw_particles(gfx, &state->particles, &EMITTERS[kind]);
    }
}
