#include "audio/fading_ring.h"

#include <math.h>

#include <tickwell/math.h>

/* The limiter brings this down, and an infinity would jam it. */
#define LOUDEST 1000.0f

static float *frame_at(const tw_fading_ring *ring, uint32_t count) {
    return ring->samples + 2 * (size_t)(count & (ring->capacity - 1));
}

uint32_t tw_fading_ring_held(const tw_fading_ring *ring) {
    return atomic_load_explicit(&ring->written, memory_order_acquire) -
           atomic_load_explicit(&ring->read, memory_order_acquire);
}

static float tamed(float sample) {
    return isnan(sample) ? 0 : tw_clamp(sample, -LOUDEST, LOUDEST);
}

void tw_fading_ring_write(tw_fading_ring *ring, const float *samples, uint32_t frames) {
    const uint32_t written = atomic_load_explicit(&ring->written, memory_order_relaxed);
    for (uint32_t i = 0; i < frames; i++, samples += 2) {
        float *frame = frame_at(ring, written + i);
        frame[0] = tamed(samples[0]);
        frame[1] = tamed(samples[1]);
    }
    atomic_store_explicit(&ring->written, written + frames, memory_order_release);
}

void tw_fading_ring_mix(tw_fading_ring *ring, float *samples, size_t frames, float volume) {
    uint32_t read = atomic_load_explicit(&ring->read, memory_order_relaxed);
    uint32_t held = tw_fading_ring_held(ring);
    if (ring->level == 0) {
        ring->volume = volume;
    }
    for (size_t i = 0; i < frames && held > 0; i++, samples += 2) {
        held--;
        ring->level += ring->level < TW_RING_FADE;
        ring->level = ring->level < held ? ring->level : held;
        ring->volume = tw_approach(ring->volume, volume, tw_max(ring->volume, 1) / TW_RING_FADE);
        const float gain = ring->volume * (float)ring->level / TW_RING_FADE;
        const float *frame = frame_at(ring, read++);
        samples[0] += frame[0] * gain;
        samples[1] += frame[1] * gain;
    }
    atomic_store_explicit(&ring->read, read, memory_order_release);
}
