/* The mixing workload, which the engine and each peer play: 32 stereo sounds of a second each, all different,
 * in blocks of 512 frames. */
#ifndef BENCH_MIX_H
#define BENCH_MIX_H

#include <stdbool.h>

enum {
    MIX_VOICES = 32,
    MIX_RATE = 48000,
    MIX_BLOCK = 512,
    MIX_FRAMES = 40 * MIX_BLOCK /* In a round. At the highest pitch that nearly uses the sounds up. */
};

#define MIX_VOLUME 0.25f

typedef struct MixWork {
    float sounds[MIX_VOICES][2 * MIX_RATE];
    float pitches[MIX_VOICES];
    double (*now)(void); /* The calling thread's processor time, in seconds. */
} MixWork;

/* Mixes one round into `out`, and returns the time that took, or zero if it could not. */
typedef double MixRound(const MixWork *work, float out[2 * MIX_FRAMES]);

/* What each peer's module holds. */
MixRound peer_mix;

#endif
