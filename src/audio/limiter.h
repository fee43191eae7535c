/* Keeps the mix under a ceiling without clipping it. It delays the sound a little, so that it can turn the
 * gain down smoothly before a peak arrives. A mix that stays under the ceiling passes unchanged. */
#ifndef TW_AUDIO_LIMITER_H
#define TW_AUDIO_LIMITER_H

#include <stddef.h>
#include <stdint.h>

#define TW_LIMITER_CEILING 0.98f

enum { TW_LIMITER_CHUNK = 32, TW_LIMITER_DELAY = 2 * TW_LIMITER_CHUNK /* frames */ };

typedef struct {
    float chunks[2][2 * TW_LIMITER_CHUNK]; /* new frames take the places of those that leave */
    size_t current, filled;
    float allowed;            /* the highest gain for the newest whole chunk */
    float gain_from, gain_to; /* across the chunk that is leaving */
    int32_t hold;
} tw_limiter;

void tw_limiter_init(tw_limiter *limiter);

/* Limits interleaved stereo in place. The result does not depend on how the frames are split among calls. */
void tw_limiter_process(tw_limiter *limiter, float *samples, size_t frames);

#endif
