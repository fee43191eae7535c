/* Particles: sparks, smoke and flames. A const tw_emitter_desc describes a kind, and a TW_PARTICLES in state
 * holds any mix of kinds. It has its own random numbers, so particles have no effect on play.
 *
 *     static const tw_emitter_desc SPARKS =
 *         TW_EMITTER_INIT("sparks", .count = 30, .life = {0.3f, 0.8f}, .speed = {50, 300});
 *     typedef struct { TW_PARTICLES(2000) particles; } State;
 *
 *     update:  tw_particles_update(sim, &state->particles);
 *              if (hit) tw_particles_burst(sim, &state->particles, &SPARKS, &TW_PARTICLE_SOURCE(at));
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

typedef struct tw_colors {
    int count;
    tw_color items[4];
} tw_colors;

/** From one to four colours: `.colors = TW_COLORS(TW_RGB_INIT(0xffffff), TW_RGB_INIT(0xff8000))`. */
#define TW_COLORS(...) TW_COUNTED(tw_color, __VA_ARGS__)

typedef struct tw_emitter_desc {
    TW_DESC_MARK;
    const char *name; /**< State knows the kind by it, so kinds that share a container need their own. */
    int count TW_DEFAULT(1);   /**< Particles in a burst. */
    float rate TW_DEFAULT(60); /**< Particles a second in a stream. */
    tw_range life TW_DEFAULT({1, 0});

    tw_range speed;
    float spread TW_DEFAULT(TW_TAU); /**< The width of the fan about the source's angle. */
    float radius;                    /**< They are born within this distance of the source. */
    float drag;                      /**< Speed falls to 37% in 1 / `drag` seconds. */
    tw_vec2 gravity;                 /**< Units a second, each second. */
    tw_range spin;                   /**< Radians a second, from a random angle. Zero stays upright. */
    bool aligned;                    /**< Points along its flight instead. */

    /** Its width at birth. Left out, it is its frame's own, or 4 with no sheet. */
    tw_range size TW_DEFAULT({TW_AUTO, 0});
    float growth; /**< The part of its size gained by the end: -1 shrinks to nothing, and 1 doubles. */
    tw_easing size_easing;
    float stretch TW_DEFAULT(1); /**< Multiplies its length along its angle, for streaks. */

    tw_colors colors; /**< Spread evenly over its life. With none it is white. */
    tw_easing color_easing;
    bool stepped; /**< Jumps from colour to colour, which keeps to a palette. */
    bool fades;   /**< Also fades to nothing, at the pace of `color_easing`. */
    tw_blend blend;

    const char *sheet;        /**< NULL draws discs. */
    int frame;                /**< The first. */
    int frames TW_DEFAULT(1); /**< How many to play over its life. */
    bool random_frame;        /**< Keeps to one of those frames instead. */
    bool pixels;              /**< With no sheet, draws upright squares of whole units instead of discs. */
} tw_emitter_desc;

#define TW_EMITTER(...) TW_VALUE(tw_emitter_desc, TW_EMITTER_INIT(__VA_ARGS__))
#define TW_EMITTER_INIT(...)                                                                                 \
    TW_FIELDS((.count = 1, .rate = 60, .life = {1, 0}, .spread = TW_TAU, .size = {TW_AUTO, 0}, .stretch = 1, \
               .frames = 1),                                                                                 \
              __VA_ARGS__)

/** Where particles come from, and what differs from one use of an emitter to the next. */
typedef struct tw_particle_source_desc {
    TW_DESC_MARK;
    tw_vec2 position;
    float angle;                /**< The middle of the fan. */
    tw_vec2 velocity;           /**< The source's own, in units a second, which its particles inherit. */
    float scale TW_DEFAULT(1);  /**< Multiplies size, speed and radius. */
    float amount TW_DEFAULT(1); /**< Multiplies count and rate. */
    tw_color tint TW_DEFAULT(TW_WHITE); /**< Multiplies the colours. */
} tw_particle_source_desc;

#define TW_PARTICLE_SOURCE(...) TW_VALUE(tw_particle_source_desc, TW_PARTICLE_SOURCE_INIT(__VA_ARGS__))
#define TW_PARTICLE_SOURCE_INIT(...) TW_FIELDS((.scale = 1, .amount = 1, .tint = TW_WHITE_INIT), __VA_ARGS__)

/** A member of a struct, whose fields are internal. */
#define TW_PARTICLES(capacity)       \
    struct {                         \
        tw_particle_set set;         \
        tw_particle items[capacity]; \
    }

/** Once a tick, before any are emitted. While it is not called, as in a pause, they stand still. */
#define tw_particles_update(sim, particles) \
    tw_particle_set_update((sim), &(particles)->set, (particles)->items)

/** Emits `count` at once. The last two arguments are pointers to a tw_emitter_desc and a
 * tw_particle_source_desc. */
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
