/* Sound, rumble, shake and explosions: what makes a hit felt, without changing how the game goes. */
#include "world.h"

#define SHAKE_FADE 2.2f /* Each of these is per second. */
#define GLARE_FADE 2.5f
#define RUSH_RATE 1.2f
#define CRUISE_SPEED 30.0f
#define WARP_SPEED 700.0f

/* They cool from snow through yellow to orange. */
#define SPARKS_OF(kind, how_many, seconds, reach)                                                 \
    TW_EMITTER_INIT(.name = (kind), .count = (how_many), .life = {0.45f * (seconds), (seconds)},  \
                    .speed = {1.05f * (reach) / (seconds), 2.3f * (reach) / (seconds)},           \
                    .drag = 2 / (seconds), .size = {1.2f, 1.9f}, .growth = -0.3f, .pixels = true, \
                    .stepped = true,                                                              \
                    .colors =                                                                     \
                        TW_COLORS(TW_RGB_INIT(0xecf6fa), TW_RGB_INIT(0xffd84d), TW_RGB_INIT(0xf7a028)))

const tw_emitter_desc SPARKS[BLAST_KINDS] = {
    [BLAST_SMALL] = SPARKS_OF("small", 8, 0.4f, 26),
    [BLAST_MEDIUM] = SPARKS_OF("medium", 16, 0.6f, 46),
    [BLAST_LARGE] = SPARKS_OF("large", 30, 0.8f, 80),
};

void play_sound(tw_sim *sim, const World *world, enum Sound sound, float x) {
    if (!world->is_demo) {
        const float pan = 0.6f * tw_clamp(x / HALF_WIDTH, -1, 1);
        /* The enumeration runs from the most frequent sound to the rarest, which must not be cut off. */
        tw_play_sound(sim, &TW_SOUND(.path = ASSETS[sound].path, .pan = pan, .priority = (int32_t)sound));
    }
}

void jolt(tw_sim *sim, World *world, int player, float strength) {
    tw_shake_raise(&world->effects.shake, strength);
    for (int each = 0; each < MAX_SHIPS && !world->is_demo; each++) {
        if (each == player || (player == TW_ANY_PLAYER && is_ship_flying(&world->ships[each]))) {
            tw_rumble(sim, each, strength, strength, 0.35f * strength);
        }
    }
}

static Mark mark(const World *world, tw_vec2 at, int32_t value) {
    return (Mark){.x = (int16_t)at.x, .y = (int16_t)at.y, .born = world->time, .value = value};
}

/* Marks go round a ring, and the oldest gives way. */
void show_blast(tw_sim *sim, World *world, tw_vec2 at, int32_t kind) {
    Effects *effects = &world->effects;
    if (kind == BLAST_IMPACT) {
        effects->impacts[effects->impact_count++ % IMPACT_SLOTS] = mark(world, at, kind);
    } else {
        effects->blasts[effects->blast_count++ % BLAST_SLOTS] = mark(world, at, kind);
        tw_particles_burst(sim, &effects->sparks, &SPARKS[kind], &TW_PARTICLE_SOURCE(.position = at));
    }
}

void show_points(World *world, tw_vec2 at, int32_t points) {
    Effects *effects = &world->effects;
    effects->popups[effects->popup_count++ % POPUP_SLOTS] = mark(world, at, points);
}

void explode(tw_sim *sim, World *world, tw_vec2 at, int32_t kind) {
    static const struct {
        enum Sound sound;
        float jolt;
    } FEEL[BLAST_KINDS] = {
        [BLAST_SMALL] = {SOUND_EXPLODE_SMALL, 0.2f},
        [BLAST_MEDIUM] = {SOUND_EXPLODE_MEDIUM, 0.5f},
        [BLAST_LARGE] = {SOUND_EXPLODE_LARGE, 0.8f},
    };
    show_blast(sim, world, at, kind);
    play_sound(sim, world, FEEL[kind].sound, at.x);
    jolt(sim, world, TW_ANY_PLAYER, FEEL[kind].jolt);
}

void fade_effects(tw_sim *sim, World *world) {
    Effects *effects = &world->effects;
    tw_set_shake_fade(&effects->shake, SHAKE_FADE);
    tw_shake_update(sim, &effects->shake);
    effects->glare = tw_max(effects->glare - GLARE_FADE * TICK, 0);
    const bool is_warping = world->stage == STAGE_WARP;
    const bool speeds_up = is_warping && world->stage_age < RULES.level.warp * 3 / 4;
    effects->rush = tw_clamp(effects->rush + (speeds_up ? RUSH_RATE : -RUSH_RATE) * TICK, 0, 1);
    effects->scroll += tw_lerp(CRUISE_SPEED, WARP_SPEED, effects->rush * effects->rush) * TICK;
    /* The glare hides the change of sky. */
    if (is_warping && world->stage_age == RULES.level.warp / 2) {
        effects->glare = 1;
        effects->sky++;
        effects->scroll = 0;
        tw_snap(sim, &effects->scroll);
    }
}
