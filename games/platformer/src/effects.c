/* Answers the world's incidents with sounds, particles and shakes, and moves the camera. None of it changes
 * play.
 */
#include "state.h"

enum { DUST, GLINTS, GEM_GLINTS, SPLINTERS, EMBERS, PUFF, COINS, EMITTER_COUNT, NO_EMITTER = -1 };
enum { CAMERA_LEAD = 28, CAMERA_LIFT = 12, CAMERA_HEADROOM = 60, CAMERA_LOOK_DOWN = 56 };

static const tw_emitter_desc EMITTERS[EMITTER_COUNT] = {
    [DUST] = TW_EMITTER_INIT("dust", .count = 6, .life = {0.2f, 0.4f}, .speed = {15, 45}, .spread = 3,
                             .radius = 3, .drag = 4, .size = {2, 4}, .growth = -0.8f,
                             .colors = TW_COLORS(TW_RGB_INIT(0xfbf0d3)), .pixels = true),
    [GLINTS] = TW_EMITTER_INIT(
        "glints", .count = 8, .life = {0.2f, 0.45f}, .speed = {30, 80}, .drag = 4, .size = {1, 3},
        .colors = TW_COLORS(TW_RGB_INIT(0xffffff), TW_RGB_INIT(0xffd84d)), .stepped = true, .pixels = true),
    [GEM_GLINTS] = TW_EMITTER_INIT(
        "gem glints", .count = 28, .life = {0.4f, 0.9f}, .speed = {40, 130}, .drag = 4, .size = {2, 3},
        .growth = -0.7f, .colors = TW_COLORS(TW_RGB_INIT(0xffffff), TW_RGB_INIT(0x94e35e)), .pixels = true),
    [SPLINTERS] = TW_EMITTER_INIT("splinters", .count = 16, .life = {0.5f, 0.9f}, .speed = {60, 170},
                                  .spread = 2.4f, .radius = 7, .gravity = {0, 600}, .size = {2, 5},
                                  .colors = TW_COLORS(TW_RGB_INIT(0xd4661f), TW_RGB_INIT(0x8f3a24)),
                                  .stepped = true, .pixels = true),
    [EMBERS] = TW_EMITTER_INIT("embers", .count = 30, .rate = 14, .life = {0.6f, 1.4f}, .speed = {20, 70},
                               .spread = 2, .radius = 6, .drag = 1.5f, .gravity = {0, -30}, .size = {1, 2},
                               .colors = TW_COLORS(TW_RGB_INIT(0xfff8c4), TW_RGB_INIT(0xffd84d),
                                                   TW_RGB_INIT(0xee5a2a)),
                               .pixels = true),
    [PUFF] = TW_EMITTER_INIT("puff", .count = 12, .life = {0.25f, 0.45f}, .speed = {40, 90}, .drag = 6,
                             .size = {4, 7}, .growth = -1, .colors = TW_COLORS(TW_RGB_INIT(0xffffff))),
    [COINS] = TW_EMITTER_INIT("coins", .count = 5, .life = {0.45f, 0.6f}, .speed = {170, 220}, .spread = 0.8f,
                              .gravity = {0, 600}, .sheet = "sprites/icons.png", .frame = ICON_COIN),
};

static const struct {
    enum Asset sound;
    int emitter;
    float height, shake, squash;
} ANSWERS[INCIDENT_KINDS] = {
    [JUMPED] = {SOUND_JUMP, DUST, 0, 0, -0.2f},        [LANDED] = {SOUND_LAND, DUST, 0, 0, 0.25f},
    [TOOK_COIN] = {SOUND_COIN, GLINTS, 0, 0, 0},       [TOOK_GEM] = {SOUND_GEM, GEM_GLINTS, 0, 0, 0},
    [HEALED] = {SOUND_HEART, GLINTS, 0, 0, 0},         [STOMPED] = {SOUND_STOMP, PUFF, 0, 0.5f, 0.2f},
    [BUMPED] = {SOUND_BUMP, NO_EMITTER, 0, 0, 0.15f},  [SMASHED] = {SOUND_SMASH, SPLINTERS, 0, 0.6f, 0},
    [OPENED] = {SOUND_COIN, COINS, 8, 0.4f, 0},        [SPRANG] = {SOUND_SPRING, GLINTS, 8, 0, -0.3f},
    [WAS_HURT] = {SOUND_HURT, GLINTS, 0, 0.8f, 0},     [FELL] = {SOUND_FAINT, PUFF, 0, 1, 0},
    [LIT_LANTERN] = {SOUND_LANTERN, EMBERS, 22, 0, 0}, [LIT_BEACON] = {SOUND_BEACON, EMBERS, 38, 0.7f, 0},
    [RETURNED] = {SOUND_LAND, PUFF, 8, 0, 0},
};

static void aim_camera(Stage *stage, const Fox *fox) {
    const float height = fox->body.position.y - CAMERA_LIFT;
    stage->lead =
        tw_approach(stage->lead, fox->facing * CAMERA_LEAD, tw_abs(fox->body.velocity.x) / SECOND / 3);
    stage->focus.x = fox->body.position.x + stage->lead;
    /* An ordinary jump leaves the camera where it is, and a fall looks ahead to the landing. */
    stage->floor = fox->body.on_ground ? height : tw_min(stage->floor, height + CAMERA_HEADROOM);
    stage->focus.y = tw_max(stage->floor, height + tw_min(height - stage->floor, CAMERA_LOOK_DOWN));
}

static void cut_to_fox(tw_sim *sim, State *state) {
    Stage *stage = &state->stage;
    stage->since_return = 0;
    stage->lead = CAMERA_LEAD;
    stage->floor = state->world.fox.body.position.y - CAMERA_LIFT;
    aim_camera(stage, &state->world.fox);
    tw_rig_jump(sim, &stage->rig, stage->focus);
    tw_snap(sim, &state->world.fox);
    tw_snap(sim, &state->world.enemies);
}

void start_stage(tw_sim *sim, State *state) {
    state->stage =
        (Stage){.rig = {.camera.viewport = {0, BAR_HEIGHT, CANVAS_WIDTH, CANVAS_HEIGHT - BAR_HEIGHT},
                        .lag = 0.12f,
                        .bounds = map_of(sim, &state->world).bounds,
                        .whole_pixels = true}};
    cut_to_fox(sim, state);
}

static void answer(tw_sim *sim, State *state, const Incident *incident) {
    Stage *stage = &state->stage;
    const tw_vec2 at = {incident->position.x, incident->position.y - ANSWERS[incident->kind].height};
    tw_play(sim, ASSETS[ANSWERS[incident->kind].sound].path);
    if (ANSWERS[incident->kind].emitter != NO_EMITTER) {
        tw_particles_burst(sim, &stage->particles, &EMITTERS[ANSWERS[incident->kind].emitter],
                           &TW_PARTICLE_SOURCE(.position = at, .angle = -TW_PI / 2));
    }
    if (tw_option_bool(sim, "shake")) {
        tw_shake_raise(&stage->rig.shake, ANSWERS[incident->kind].shake);
    }
    stage->squash = tw_clamp(stage->squash + ANSWERS[incident->kind].squash, -0.3f, 0.3f);
    if (incident->kind == RETURNED) {
        cut_to_fox(sim, state);
    }
}

static const char *fox_tag(const World *world) {
    const tw_mover *body = &world->fox.body;
    if (world->phase == FAINTED || world->fox.stunned) {
        return "hurt";
    }
    if (!body->on_ground) {
        return body->velocity.y < 0 ? "jump" : "fall";
    }
    if (body->velocity.x != 0) {
        return "run";
    }
    return world->phase == FINISHED ? "cheer" : "idle";
}

void update_stage(tw_sim *sim, State *state) {
    Stage *stage = &state->stage;
    const World *world = &state->world;
    tw_particles_update(sim, &stage->particles);
    stage->since_return++;
    stage->squash = tw_approach(stage->squash, 0, 0.03f);
    for (int index = 0; index < world->incidents.count; index++) {
        answer(sim, state, &world->incidents.items[index]);
    }
    if (world->phase == FINISHED) {
        tw_particles_stream(sim, &stage->particles, &EMITTERS[EMBERS],
                            &TW_PARTICLE_SOURCE(.position = {world->checkpoint.x, world->checkpoint.y - 44},
                                                .angle = -TW_PI / 2));
    }
    tw_animate(sim, &stage->fox, ASSETS[SHEET_FOX].path, fox_tag(world));
    if (world->phase != FAINTED) {
        aim_camera(stage, &world->fox);
    }
    tw_rig_follow(sim, &stage->rig, stage->focus);
}

void draw_particles(tw_gfx *gfx, const Stage *stage) {
    for (int index = 0; index < EMITTER_COUNT; index++) {
        tw_draw_particles(gfx, &stage->particles, &EMITTERS[index]);
    }
}
