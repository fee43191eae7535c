/* Particles: sparks, smoke and flames. A const tw_emitter describes a kind, and a TW_PARTICLES in state holds
 * any mix of kinds. It has its own random numbers, so particles have no effect on play.
 *
 *     static const tw_emitter SPARKS = {"sparks", .count = 30, .life = {0.3f, 0.8f}, .speed = {50, 300}};
 *     typedef struct { TW_PARTICLES(2000) particles; } State;
 *
 *     update:  tw_particles_update(sim, &state->particles);
 *              if (hit) tw_particles_burst(sim, &state->particles, &SPARKS, &(tw_particle_source){at});
 *     draw:    tw_draw_particles(gfx, &state->particles, &SPARKS);
 *
 * Zeroed, the container is empty. When it is full, new particles are dropped. The macros evaluate it more
 * than once. Times are seconds. */
#ifndef TICKWELL_PARTICLES_H
#define TICKWELL_PARTICLES_H

#include <tickwell/draw.h>
#include <tickwell/ease.h>
#include <tickwell/internal/particle_set.h>

TW_BEGIN_DECLS

/** Each particle picks a value between the two. A `high` of zero with a positive `low` means just `low`. */
typedef struct tw_range {
    float low, high;
} tw_range;

typedef struct tw_emitter {
    const char *name; /**< State knows the kind by it, so kinds that share a container need their own. */
    int count;        /**< Particles in a burst; 1 if zero. */
    float rate;       /**< Particles a second in a stream; 60 if zero. */
    tw_range life;    /**< 1 if zero. */

    tw_range speed;
    float spread;    /**< The width of the fan about the source's angle; zero is all round. */
    float radius;    /**< They are born within this distance of the source. */
    float drag;      /**< Speed falls to 37% in 1 / `drag` seconds. */
    tw_vec2 gravity; /**< Units a second, each second. */
    tw_range spin;   /**< Radians a second, from a random angle. Zero stays upright. */
    bool aligned;    /**< Points along its flight instead. */

    tw_range size; /**< Its width at birth. Zero is its frame's own, or 4 with no sheet. */
    float growth;  /**< The part of its size gained by the end: -1 shrinks to nothing, and 1 doubles. */
    tw_easing size_easing;
    float stretch; /**< Multiplies its length along its angle, for streaks; zero means 1. */

    tw_color colors[4]; /**< Spread evenly over its life, up to the first of all zeroes; none is white. */
    tw_easing color_easing;
    bool stepped; /**< Jumps from colour to colour, which keeps to a palette. */
    bool fades;   /**< Also fades to nothing, at the pace of `color_easing`. */
    tw_blend blend;

    const char *sheet; /**< NULL draws discs. */
    int frame, frames; /**< The first, and how many to play over its life; zero means 1. */
    bool random_frame; /**< Keeps to one of those frames instead. */
    bool pixels;       /**< With no sheet, draws upright squares of whole units instead of discs. */
} tw_emitter;

/** Where particles come from, and what differs from one use of an emitter to the next. */
typedef struct tw_particle_source {
    tw_vec2 position;
    float angle;      /**< The middle of the fan. */
    tw_vec2 velocity; /**< The source's own, in units a second, which its particles inherit. */
    float scale;      /**< Multiplies size, speed and radius; zero means 1. */
    float amount;     /**< Multiplies count and rate; zero means 1. */
    tw_color tint;    /**< Multiplies the colours; zero is white. */
} tw_particle_source;

/** A member of a struct, whose fields are internal. */
#define TW_PARTICLES(capacity)       \
    struct {                         \
        tw_particle_set set;         \
        tw_particle items[capacity]; \
    }

/** Once a tick, before any are emitted. While it is not called, as in a pause, they stand still. */
#define tw_particles_update(sim, particles) \
    tw_particle_set_update((sim), &(particles)->set, (particles)->items)

/** Emits `count` at once. The last two arguments are pointers to a tw_emitter and a tw_particle_source. */
#define tw_particles_burst(sim, particles, ...)                                                       \
    tw_particle_set_burst((sim), &(particles)->set, (particles)->items, TW_COUNT((particles)->items), \
                          __VA_ARGS__)

/** Emits one tick's share of `rate`, evenly along the source's path. Call it on each tick that it is on. */
#define tw_particles_stream(sim, particles, ...)                                                       \
    tw_particle_set_stream((sim), &(particles)->set, (particles)->items, TW_COUNT((particles)->items), \
                           __VA_ARGS__)

/** Draws the visible particles of one kind, oldest first, and returns how many. They must be in state. */
#define tw_draw_particles(gfx, particles, emitter) \
    tw_particle_set_draw((gfx), &(particles)->set, (particles)->items, (emitter))

#define tw_particles_count(particles) ((particles)->set.count)
#define tw_particles_clear(particles) ((void)((particles)->set.count = 0))

TW_END_DECLS

#endif
