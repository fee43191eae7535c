/* One playing sound, on the audio thread: where it is in its samples, and the ramps that keep each change of
 * level from clicking. */
#ifndef TW_AUDIO_VOICE_H
#define TW_AUDIO_VOICE_H

#include <stdatomic.h>

#include "audio/kernels.h"

/* How the writer of a stream and its voice share a ring of frames. The counts wrap around. */
typedef struct tw_ring {
    _Atomic(uint32_t) written;
    _Atomic(uint32_t) played; /* The voice still reads the one frame before this. */
    atomic_bool ended;        /* Set after the last change of `written`. */
} tw_ring;

typedef struct tw_voice_source {
    const float *samples; /* Interleaved, at the mixer's rate. */
    uint32_t frames;      /* From 1 to 2^30. */
    int32_t channels;     /* 1 or 2. */
    bool loops;
    tw_ring *ring; /* If the samples are a stream's ring. */
} tw_voice_source;

typedef struct tw_voice_settings {
    float volume, pan, pitch;
} tw_voice_settings;

typedef struct tw_ramp {
    float value, target;
    uint32_t frames; /* Until it gets there. */
} tw_ramp;

typedef struct tw_voice {
    tw_voice_source source;
    tw_voice_settings settings;
    uint64_t position, step;
    tw_ramp sides[2]; /* Volume, pan and bus together. */
    tw_ramp fade;
    float edge; /* Rises from zero at the start, and falls to zero as the samples run out. */
    bool sounded, stopping;
} tw_voice;

/* In frames: the shortest fade out, and how long a change of volume or pan takes. */
enum { TW_VOICE_QUICK_FADE = 240, TW_VOICE_GLIDE = 480 };

/* Applies `settings`, scaled by the voice's bus. Until it has sounded, that takes effect at once. */
void tw_voice_set(tw_voice *voice, tw_voice_settings settings, float bus_gain);
/* Fades out. It never lengthens a fade out that has begun. */
void tw_voice_stop(tw_voice *voice, uint32_t frames);
/* Adds the voice to `out`, by the time that the group is flushed. False once it has ended. */
bool tw_voice_mix(tw_voice *voice, tw_mix_group *group, float *out, size_t frames);

#endif
