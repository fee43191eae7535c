/* Test tones, and measurements of sound. */
#ifndef TEST_AUDIO_MEASURE_H
#define TEST_AUDIO_MEASURE_H

#include "support/support.h"

#include <math.h>

#include "formats/sound.h"

#define TURN 6.283185307179586

enum { RATE = 48000 };

/* One channel of interleaved samples at RATE. */
typedef struct {
    const float *samples;
    size_t frames;
    size_t stride;
} Channel;

typedef struct {
    double amplitude;
    double phase;   /* Of a cosine, at the first frame. */
    double residue; /* Everything else, in decibels against the tone. */
} Tone;

/* A cosine, so that it starts and ends at its loudest. Zero hertz gives a constant. */
tw_pcm make_tone(double hertz, float amplitude, int rate, int channels, size_t frames);
void free_tone(tw_pcm *pcm);

/* The tone of that frequency which fits best. */
Tone fit_tone(Channel channel, double hertz);
double peak_of(Channel channel);
/* The largest difference between neighbouring samples. */
double largest_step(Channel channel);

#endif
