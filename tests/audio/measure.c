#include "measure.h"

tw_pcm make_tone(double hertz, float amplitude, int rate, int channels, size_t frames) {
    size_t count = frames * (size_t)channels;
    tw_pcm pcm = {tw_alloc(count * sizeof(float)), frames, channels, rate};
    for (size_t i = 0; i < count; i++) {
        size_t frame = i / (size_t)channels;
        pcm.samples[i] = (float)(amplitude * cos(TURN * hertz * (double)frame / rate));
    }
    return pcm;
}

void free_tone(tw_pcm *pcm) {
    tw_free(pcm->samples, pcm->frames * (size_t)pcm->channels * sizeof(float));
}

/* By least squares, so the channel need not hold whole periods. */
Tone fit_tone(Channel channel, double hertz) {
    double cc = 0, ss = 0, cs = 0, xc = 0, xs = 0, xx = 0;
    for (size_t i = 0; i < channel.frames; i++) {
        double c = cos(TURN * hertz * (double)i / RATE);
        double s = sin(TURN * hertz * (double)i / RATE);
        double x = channel.samples[i * channel.stride];
        cc += c * c;
        ss += s * s;
        cs += c * s;
        xc += x * c;
        xs += x * s;
        xx += x * x;
    }
    double a = (xc * ss - xs * cs) / (cc * ss - cs * cs);
    double b = (xs * cc - xc * cs) / (cc * ss - cs * cs);
    double energy = a * xc + b * xs;
    return (Tone){hypot(a, b), atan2(-b, a), 10 * log10(fabs(xx - energy) / energy)};
}

double peak_of(Channel channel) {
    double peak = 0;
    for (size_t i = 0; i < channel.frames; i++) {
        double sample = channel.samples[i * channel.stride];
        assert_true(isfinite(sample));
        peak = fmax(peak, fabs(sample));
    }
    return peak;
}

double largest_step(Channel channel) {
    double largest = 0;
    for (size_t i = 1; i < channel.frames; i++) {
        double step = channel.samples[i * channel.stride] - channel.samples[(i - 1) * channel.stride];
        largest = fmax(largest, fabs(step));
    }
    return largest;
}
