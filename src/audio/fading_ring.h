/* A ring of stereo frames from the main thread to the mixer's, with no lock. Its last frames are always
 * played as a fade, and the first after a gap as another, so running dry never clicks. Zeroed, with `samples`
 * and `capacity` set, it is empty. */
#ifndef TW_AUDIO_FADING_RING_H
#define TW_AUDIO_FADING_RING_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { TW_RING_FADE = 128 /* frames */ };

typedef struct tw_fading_ring {
    float *samples;
    uint32_t capacity; /* In frames; a power of two, so that the counts may wrap. */
    _Atomic(uint32_t) written, read;

    /* The reader's. */
    uint32_t level; /* Of the fade, from 0 to TW_RING_FADE. */
    float volume;
} tw_fading_ring;

uint32_t tw_fading_ring_held(const tw_fading_ring *ring);
/* The frames must fit. What is not a number becomes silence, and what is far too loud is clipped. */
void tw_fading_ring_write(tw_fading_ring *ring, const float *samples, uint32_t frames);
/* Adds what it has of the next `frames` to `samples`, gliding to `volume`. */
void tw_fading_ring_mix(tw_fading_ring *ring, float *samples, size_t frames, float volume);

#endif
