/* A fire that burns without end, and fireworks, each from a table that describes its emitter.
 * Controls: click for a firework. */
#include <tickwell/tickwell.h>

static const tw_emitter_desc FLAMES =
    TW_EMITTER_INIT(.name = "flames", .rate = 300, .life = {0.6f, 1.3f}, .speed = {40, 140}, .spread = 1,
                    .radius = 20, .gravity = {0, -150}, .size = {16, 34}, .growth = -1,
                    .colors = TW_COLORS({255, 150, 50, 110}, {230, 60, 20, 130}, {90, 20, 20, 0}),
                    .blend = TW_BLEND_ADD);

static const tw_emitter_desc SPARKS =
    TW_EMITTER_INIT(.name = "sparks", .count = 200, .life = {0.7f, 1.6f}, .speed = {100, 520}, .drag = 2.5f,
                    .gravity = {0, 160}, .aligned = true, .size = {2, 4}, .stretch = 4,
                    .colors = TW_COLORS(TW_RGB_INIT(0xffffff), TW_RGB_INIT(0x43d4e0), TW_RGB_INIT(0x9d5ce0)),
                    .fades = true, .blend = TW_BLEND_ADD);

typedef struct {
    TW_PARTICLES(3000) particles;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_particles_update(sim, &state->particles);
    tw_particles_stream(sim, &state->particles, &FLAMES,
                        &TW_PARTICLE_SOURCE(.position = {480, 480}, .angle = -TW_PI / 2));
    if (tw_key_pressed(sim, TW_MOUSE_LEFT)) {
        tw_particles_burst(sim, &state->particles, &SPARKS, &TW_PARTICLE_SOURCE(.position = tw_pointer(sim)));
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_screen(gfx);
    tw_draw_particles(gfx, &state->particles, &FLAMES);
    tw_draw_particles(gfx, &state->particles, &SPARKS);
}

TW_GAME(State, .title = "Particles", .update = update, .draw = draw)
