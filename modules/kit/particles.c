/* State holds only how a particle was born and its age. `draw` works out the rest in closed form, so a tick
 * is cheap, motion is exact at any moment between ticks, and an edited emitter changes those in flight. */
#include <tickwell/particles.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/sprite.h>

#define USUAL_SIZE 4.0f

static bool is_set(tw_range range) {
    return range.low != 0 || range.high != 0;
}

static float within(tw_range range, float part) {
    return range.high == 0 && range.low > 0 ? range.low : tw_lerp(range.low, range.high, part);
}

/* Smoothing `beat`, which flips between 0 and 1, tells `draw` how far behind the tick it is. */
void tw_particle_set_update(tw_sim *sim, tw_particle_set *set, tw_particle *items) {
    const float dt = tw_dt(sim);
    int32_t kept = 0;
    for (int32_t i = 0; i < set->count; i++) {
        if (items[i].age < items[i].life) {
            items[kept] = items[i];
            items[kept++].age += dt;
        }
    }
    set->count = kept;
    set->ticks++;
    set->beat = 1 - set->beat;
}

static tw_particle make_particle(tw_random *random, const tw_emitter_desc *emitter,
                                 const tw_particle_source_desc *source) {
    const float scale = source->scale;
    const float angle = source->angle + emitter->spread * tw_random_float(random, -0.5f, 0.5f);
    const float speed = within(emitter->speed, tw_random_float(random, 0, 1));
    const float life = within(emitter->life, tw_random_float(random, 0, 1));
    const tw_vec2 offset = tw_random_in_circle(random, emitter->radius * scale);
    return (tw_particle){.origin = tw_vec2_add(source->position, offset),
                         .velocity = tw_vec2_add(source->velocity, tw_vec2_polar(angle, speed * scale)),
                         .life = life,
                         .scale = scale,
                         .tint = source->tint,
                         .kind = tw_id_of(emitter->name),
                         .seed = tw_random_bits(random)};
}

static bool has_room(const tw_particle_set *set, int capacity, const tw_emitter_desc *emitter) {
    if (set->count >= capacity) {
        TW_WARN_ONCE("particles of \"%s\" were left out: their TW_PARTICLES is full, at %d; give it more",
                     emitter->name != NULL ? emitter->name : "", capacity);
    }
    return set->count < capacity;
}

void tw_particle_set_burst(tw_sim *sim, tw_particle_set *set, tw_particle *items, int capacity,
                           const tw_emitter_desc *emitter, const tw_particle_source_desc *source) {
    TW_EXPECT_MADE_BY(emitter, TW_EMITTER);
    TW_EXPECT_MADE_BY(source, TW_PARTICLE_SOURCE);
    const int32_t count = tw_to_int(tw_round((float)emitter->count * source->amount));
    for (int32_t i = 0; i < count && has_room(set, capacity, emitter); i++) {
        items[set->count] = make_particle(&set->random, emitter, source);
        items[set->count++].age = tw_dt(sim);
    }
}

/* Births fall on the container's clock, so a stream needs no state of its own to keep a fractional rate. */
void tw_particle_set_stream(tw_sim *sim, tw_particle_set *set, tw_particle *items, int capacity,
                            const tw_emitter_desc *emitter, const tw_particle_source_desc *source) {
    TW_EXPECT_MADE_BY(emitter, TW_EMITTER);
    TW_EXPECT_MADE_BY(source, TW_PARTICLE_SOURCE);
    const float dt = tw_dt(sim);
    const float rate = emitter->rate * source->amount;
    const double per_tick = tw_clamp(rate * dt, 0, (float)capacity + 1);
    const double due = per_tick * ((double)set->ticks + 1);
    for (int64_t birth = (int64_t)(per_tick * set->ticks) + 1;
         birth <= (int64_t)due && has_room(set, capacity, emitter); birth++) {
        tw_particle *particle = &items[set->count++];
        *particle = make_particle(&set->random, emitter, source);
        particle->age = (float)((due - (double)birth) / per_tick) * dt;
        particle->origin = tw_vec2_sub(particle->origin, tw_vec2_scale(source->velocity, particle->age));
    }
}

/* What is the same for all the particles of one call. */
typedef struct painter {
    tw_gfx *gfx;
    const tw_emitter_desc *emitter;
    tw_sheet sheet;
    tw_vec2 frame_size;
    tw_rect seen;
    int colors;
} painter;

/* A byte of the seed, from 0 up to 1. */
enum trait { SIZE, SPIN, FACING, FRAME };

static float trait_of(const tw_particle *particle, enum trait trait) {
    return (float)(particle->seed >> (8 * trait) & 255) / 256;
}

/* The integrals of exp(-drag t), once and twice. The series avoids cancellation where drag is slight. */
typedef struct drag_integrals {
    float glide, fall;
} drag_integrals;

static drag_integrals flight_after(float age, float drag) {
    const float x = drag * age;
    if (tw_abs(x) < 0.1f) {
        const float fall = 0.5f - x * (1.0f / 6 - x / 24);
        return (drag_integrals){age * (1 - x * fall), age * age * fall};
    }
    const float glide = (1 - tw_exp(-x)) / drag;
    return (drag_integrals){glide, (age - glide) / drag};
}

static float angle_of(const tw_emitter_desc *emitter, const tw_particle *particle, float age,
                      drag_integrals flown) {
    if (emitter->aligned) {
        /* The floor keeps the heading of one that drag has all but stopped. */
        const float kept = tw_max(1 - emitter->drag * flown.glide, 1e-6f);
        return tw_vec2_angle(tw_vec2_add(tw_vec2_scale(particle->velocity, kept),
                                         tw_vec2_scale(emitter->gravity, flown.glide)));
    }
    if (is_set(emitter->spin)) {
        return TW_TAU * trait_of(particle, FACING) + within(emitter->spin, trait_of(particle, SPIN)) * age;
    }
    return 0;
}

static int step_of(float progress, int steps) {
    return (int)tw_clamp(progress * (float)steps, 0, (float)steps - 1);
}

static uint8_t times(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

static tw_color color_of(const painter *paint, tw_color tint, float progress) {
    const tw_emitter_desc *emitter = paint->emitter;
    const float eased = tw_clamp(tw_ease(emitter->color_easing, progress), 0, 1);
    tw_color color = paint->colors > 0 ? emitter->colors.items[step_of(eased, paint->colors)] : TW_WHITE;
    if (paint->colors > 1 && !emitter->stepped) {
        const int from = step_of(eased, paint->colors - 1);
        const float part = eased * (float)(paint->colors - 1) - (float)from;
        color = tw_color_lerp(emitter->colors.items[from], emitter->colors.items[from + 1], part);
    }
    color = TW_RGBA(times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b),
                    times(color.a, tint.a));
    return tw_color_fade(color, emitter->fades ? 1 - eased : 1);
}

static void draw_plain(const painter *paint, tw_shape_desc shape) {
    if (paint->emitter->pixels) {
        shape.size = tw_v2(tw_max(tw_round(shape.size.x), 1), tw_max(tw_round(shape.size.y), 1));
        shape.position = tw_v2(tw_round(shape.position.x - shape.size.x / 2) + shape.size.x / 2,
                               tw_round(shape.position.y - shape.size.y / 2) + shape.size.y / 2);
        shape.angle = 0;
    } else {
        shape.radius = shape.size.y / 2;
    }
    tw_draw_shape(paint->gfx, &shape);
}

static bool draw_particle(const painter *paint, const tw_particle *particle, float age) {
    const tw_emitter_desc *emitter = paint->emitter;
    const float progress = age / particle->life;
    const drag_integrals flown = flight_after(age, emitter->drag);
    const tw_vec2 moved = tw_vec2_add(tw_vec2_scale(particle->velocity, flown.glide),
                                      tw_vec2_scale(emitter->gravity, flown.fall));
    const tw_vec2 at = tw_vec2_add(particle->origin, moved);
    const float born = emitter->size.low != TW_AUTO
                           ? within(emitter->size, trait_of(particle, SIZE)) / paint->frame_size.x
                           : 1;
    const float zoom =
        born * particle->scale * (1 + emitter->growth * tw_ease(emitter->size_easing, progress));
    const tw_vec2 scale = {zoom * emitter->stretch, zoom};
    const tw_vec2 size = {scale.x * paint->frame_size.x, scale.y * paint->frame_size.y};
    const float span = tw_abs(size.x) + size.y; /* Enough at any angle. */
    if (!(zoom > 0) || emitter->stretch == 0 ||
        !tw_rect_overlaps(paint->seen, tw_rect_around(at, tw_v2(span, span)))) {
        return false;
    }
    const float angle = angle_of(emitter, particle, age, flown);
    const tw_color color = color_of(paint, particle->tint, progress);
    if (emitter->sheet == NULL) {
        draw_plain(paint, TW_SHAPE(.position = at, .size = size, .angle = angle, .color = color,
                                   .blend = emitter->blend));
        return true;
    }
    const float played = emitter->random_frame ? trait_of(particle, FRAME) : progress;
    tw_draw_sprite(
        paint->gfx,
        &TW_SPRITE(.sheet = paint->sheet,
                   .frame = emitter->frame + (emitter->frames > 1 ? step_of(played, emitter->frames) : 0),
                   .position = at, .scale = scale, .angle = angle, .tint = color, .blend = emitter->blend));
    return true;
}

int tw_particle_set_draw(tw_gfx *gfx, const tw_particle_set *set, const tw_particle *items,
                         const tw_emitter_desc *emitter) {
    painter paint = {
        .gfx = gfx, .emitter = emitter, .frame_size = {USUAL_SIZE, USUAL_SIZE}, .seen = tw_visible_area(gfx)};
    if (emitter->sheet != NULL) {
        paint.sheet = tw_sheet_named(gfx, emitter->sheet);
        paint.frame_size = tw_frame_size(gfx, paint.sheet, emitter->frame);
    }
    if (!(paint.frame_size.x > 0 && paint.seen.width > 0)) {
        return 0;
    }
    paint.colors = tw_clamp_int(emitter->colors.count, 0, TW_COUNT(emitter->colors.items));
    const tw_id kind = tw_id_of(emitter->name);
    const float behind = tw_abs(tw_smooth_float(gfx, &set->beat) - set->beat) * tw_dt(tw_sim_of(gfx));
    int drawn = 0;
    for (const tw_particle *particle = items; particle < items + set->count; particle++) {
        const float age = particle->age - behind;
        if (particle->kind == kind && age >= 0 && age < particle->life) {
            drawn += draw_particle(&paint, particle, age);
        }
    }
    return drawn;
}
