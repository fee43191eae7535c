/* What the macros of particles.h expand to. No part of the interface. */
#ifndef TICKWELL_INTERNAL_PARTICLE_SET_H
#define TICKWELL_INTERNAL_PARTICLE_SET_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

struct tw_emitter_desc;
struct tw_particle_source_desc;

typedef struct tw_particle {
    tw_vec2 origin, velocity;
    float age, life, scale;
    tw_color tint;
    tw_id kind;
    uint32_t seed;
} tw_particle;

typedef struct tw_particle_set {
    int32_t count;
    uint32_t ticks;
    tw_random random;
    float beat;
    int32_t unused;
} tw_particle_set;

void tw_particle_set_update(tw_sim *sim, tw_particle_set *set, tw_particle *items);
void tw_particle_set_burst(tw_sim *sim, tw_particle_set *set, tw_particle *items, int capacity,
                           const struct tw_emitter_desc *emitter,
                           const struct tw_particle_source_desc *source);
void tw_particle_set_stream(tw_sim *sim, tw_particle_set *set, tw_particle *items, int capacity,
                            const struct tw_emitter_desc *emitter,
                            const struct tw_particle_source_desc *source);
int tw_particle_set_draw(tw_gfx *gfx, const tw_particle_set *set, const tw_particle *items,
                         const struct tw_emitter_desc *emitter);

TW_END_DECLS

#endif
