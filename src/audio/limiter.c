#include "audio/limiter.h"

#include <string.h>

/* In chunks. The hold outlasts half a period of the lowest bass, whose shape the gain would else follow. */
enum { HOLD = 30 };
/* How much of the gain's distance from full is left after a chunk: a time constant of 130 ms. */
#define RELEASE 0.995f
#define INFINITY_BITS 0x7f800000

/* Magnitudes order as their bits do, and an integer maximum is one that compilers vectorise. */
static int32_t peak_bits(const float *chunk) {
    int32_t peak = 0;
    for (size_t i = 0; i < (size_t)2 * TW_LIMITER_CHUNK; i++) {
        int32_t bits;
        memcpy(&bits, &chunk[i], sizeof bits);
        bits &= INT32_MAX;
        peak = bits > peak ? bits : peak;
    }
    return peak;
}

/* An infinity or a NaN from a damaged sound would stay in the gain for good, so its chunk is silenced. */
static float highest_gain(float *chunk) {
    const int32_t bits = peak_bits(chunk);
    if (bits >= INFINITY_BITS) {
        memset(chunk, 0, sizeof(float) * 2 * TW_LIMITER_CHUNK);
        return 1.0f;
    }
    float peak;
    memcpy(&peak, &bits, sizeof peak);
    return peak > TW_LIMITER_CEILING ? TW_LIMITER_CEILING / peak : 1.0f;
}

/* The gain runs in a straight line across each chunk, and both of its ends suit that chunk's peak. */
static void plan_next_chunk(tw_limiter *limiter) {
    const float newest = highest_gain(limiter->chunks[limiter->current]);
    const float allowed = newest < limiter->allowed ? newest : limiter->allowed;
    float gain = limiter->gain_from = limiter->gain_to;
    if (allowed < 1.0f && allowed < gain * 1.02f) {
        limiter->hold = HOLD;
    } else if (limiter->hold > 0) {
        limiter->hold--;
    } else {
        gain = gain > 0.9999f ? 1.0f : 1.0f - (1.0f - gain) * RELEASE;
    }
    limiter->gain_to = gain < allowed ? gain : allowed;
    limiter->allowed = newest;
    limiter->current ^= 1;
    limiter->filled = 0;
}

void tw_limiter_init(tw_limiter *limiter) {
    *limiter = (tw_limiter){.allowed = 1.0f, .gain_from = 1.0f, .gain_to = 1.0f};
}

static void apply_gain(const tw_limiter *limiter, float *samples, size_t frames) {
    const float slope = (limiter->gain_to - limiter->gain_from) / TW_LIMITER_CHUNK;
    for (size_t i = 0; i < frames; i++) {
        const float gain = limiter->gain_from + slope * (float)(limiter->filled + i);
        samples[2 * i] *= gain;
        samples[2 * i + 1] *= gain;
    }
}

static void exchange(float *a, float *b, size_t count) {
    float kept[2 * TW_LIMITER_CHUNK];
    memcpy(kept, a, count * sizeof(float));
    memcpy(a, b, count * sizeof(float));
    memcpy(b, kept, count * sizeof(float));
}

void tw_limiter_process(tw_limiter *limiter, float *samples, size_t frames) {
    while (frames > 0) {
        const size_t room = TW_LIMITER_CHUNK - limiter->filled;
        const size_t count = frames < room ? frames : room;
        exchange(samples, limiter->chunks[limiter->current] + 2 * limiter->filled, 2 * count);
        if (limiter->gain_from < 1.0f || limiter->gain_to < 1.0f) {
            apply_gain(limiter, samples, count);
        }
        limiter->filled += count;
        if (limiter->filled == TW_LIMITER_CHUNK) {
            plan_next_chunk(limiter);
        }
        samples += 2 * count;
        frames -= count;
    }
}
