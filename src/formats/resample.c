#include "formats/resample.h"

#include <math.h>
#include <string.h>

#include <tickwell/memory.h>

enum {
    TAPS = 64,          /* Of the filter, at the lower of the two rates. */
    TABLE_SIZE = 32768, /* About how many coefficients are kept. */
    PIECE = 256,        /* Frames read at a time. */
    LANES = 8,
    MAX_CHANNELS = 65535,
    MAX_RATIO = 1024,
    MAX_FRAMES = 1 << 28
};

#define PI 3.14159265358979323846
#define CUTOFF 0.91 /* The middle of the filter's slope, as a part of the Nyquist frequency. */
#define KAISER_BETA 9.0
#define HALF_POWER 0.70710678f

struct tw_resampler {
    tw_frame_reader *read;
    void *user;
    size_t source_channels, channels;
    uint64_t from, to;  /* The ratio of the rates, in lowest terms. */
    uint64_t remainder; /* How far the next frame lies past a source frame, out of `to`. */
    size_t taps, phases;
    size_t first;  /* Where in the window the next frame's taps start. */
    size_t filled; /* Frames in the window. */
    size_t silent; /* How many of those, at its end, lie past the end of the sound. */
    size_t size;
    float *table;     /* phases + 1 rows of taps. */
    float *piece;     /* As read. */
    float *window[2]; /* A channel each. */
    float floats[];
};

/* Each speaker's share of the left and the right, by WAV's usual layout for each count of channels. The
 * low-frequency channel only repeats the others' bass, so it is left out, as ITU-R BS.775 has it. */
static void speaker_gains(size_t channel, size_t channels, float gains[2]) {
    static const char *const layouts[] = {"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"};
    int speaker = channel % 2 == 0 ? 'l' : 'r';
    if (channel < 8) {
        speaker = (unsigned char)layouts[(channels < 8 ? channels : 8) - 3][channel];
    }
    float middle = speaker == 'C' ? HALF_POWER : speaker == 'c' ? 0.5f : 0;
    gains[0] = speaker == 'L' ? 1 : speaker == 'l' ? HALF_POWER : middle;
    gains[1] = speaker == 'R' ? 1 : speaker == 'r' ? HALF_POWER : middle;
}

static double bessel_i0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > sum * 1e-12; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

static double sinc(double x) {
    return x == 0 ? 1 : sin(PI * x) / (PI * x);
}

static void fill_table(tw_resampler *self) {
    double band = CUTOFF * (self->to < self->from ? (double)self->to / (double)self->from : 1);
    double half = (double)self->taps / 2;
    double scale = band / bessel_i0(KAISER_BETA);
    float *coefficient = self->table;
    for (size_t phase = 0; phase <= self->phases; phase++) {
        for (size_t tap = 0; tap < self->taps; tap++) {
            double distance = (double)tap - (half - 1) - (double)phase / (double)self->phases;
            double window = bessel_i0(KAISER_BETA * sqrt(1 - distance * distance / (half * half)));
            *coefficient++ = (float)(scale * window * sinc(band * distance));
        }
    }
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static size_t taps_before(const tw_resampler *self) {
    return (self->taps - 1) / 2;
}

/* Makes `to` frames of every `from`. Common ratios get a row of the table for every phase that occurs. */
static tw_resampler *create(uint64_t from, uint64_t to, int channels, tw_error *error) {
    uint64_t divisor = common_divisor(from, to);
    tw_resampler plan = {.from = from / divisor, .to = to / divisor, .taps = 1, .phases = 1};
    plan.source_channels = (size_t)channels;
    plan.channels = channels == 1 ? 1 : 2;
    if (from != to) {
        plan.taps = from < to ? TAPS : (size_t)((TAPS * from / to + LANES - 1) / LANES * LANES);
        plan.phases = TABLE_SIZE / plan.taps + 1;
        plan.phases = plan.to < plan.phases ? (size_t)plan.to : plan.phases;
    }
    size_t table = (plan.phases + 1) * plan.taps;
    size_t piece = PIECE * plan.source_channels;
    size_t window = plan.taps + PIECE;
    plan.size = sizeof plan + (table + piece + 2 * window) * sizeof(float);
    tw_resampler *self = tw_alloc(plan.size);
    if (self == NULL) {
        tw_fail(error, "there is not enough memory to convert the sound's rate");
        return NULL;
    }
    *self = plan;
    self->table = self->floats;
    self->piece = self->table + table;
    self->window[0] = self->piece + piece;
    self->window[1] = self->window[0] + window;
    if (from != to) {
        fill_table(self);
    }
    return self;
}

static bool check_shape(const tw_pcm *shape, int rate, tw_error *error) {
    if (shape->channels < 1 || shape->channels > MAX_CHANNELS) {
        return tw_fail(error, "a sound can't have %d channels", shape->channels);
    }
    if (shape->rate < 1 || rate < 1 || shape->rate / rate >= MAX_RATIO) {
        return tw_fail(error, "a rate of %d Hz can't be converted to %d Hz", shape->rate, rate);
    }
    return true;
}

tw_resampler *tw_resampler_create(const tw_pcm *shape, int rate, tw_frame_reader *read, void *user,
                                  tw_error *error) {
    if (!check_shape(shape, rate, error)) {
        return NULL;
    }
    tw_resampler *self = create((uint64_t)shape->rate, (uint64_t)rate, shape->channels, error);
    if (self != NULL) {
        self->read = read;
        self->user = user;
        self->filled = taps_before(self);
    }
    return self;
}

void tw_resampler_destroy(tw_resampler *resampler) {
    if (resampler != NULL) {
        tw_free(resampler, resampler->size);
    }
}

int tw_resampler_channels(const tw_resampler *resampler) {
    return (int)resampler->channels;
}

static void append_piece(tw_resampler *self, size_t frames) {
    for (size_t side = 0; side < self->channels; side++) {
        memset(self->window[side] + self->filled, 0, PIECE * sizeof(float));
    }
    for (size_t channel = 0; channel < self->source_channels; channel++) {
        float gains[2] = {channel == 0 ? 1.0f : 0, channel == 1 ? 1.0f : 0};
        if (self->source_channels > 2) {
            speaker_gains(channel, self->source_channels, gains);
        }
        for (size_t side = 0; side < 2; side++) {
            float *to = self->window[side] + self->filled;
            for (size_t i = 0; i < frames && gains[side] != 0; i++) {
                to[i] += gains[side] * self->piece[i * self->source_channels + channel];
            }
        }
    }
    self->filled += PIECE;
    self->silent += PIECE - frames;
}

/* A step is always shorter than the filter, so `first` never passes `filled`. */
static void slide_window(tw_resampler *self) {
    self->filled -= self->first;
    for (size_t side = 0; side < self->channels; side++) {
        memmove(self->window[side], self->window[side] + self->first, self->filled * sizeof(float));
    }
    self->first = 0;
    append_piece(self, self->silent > 0 ? 0 : self->read(self->user, self->piece, PIECE));
}

/* Separate sums, so that a compiler may use vectors without changing the result. */
static float dot(const float *a, const float *b, size_t count) {
    float sums[LANES] = {0};
    for (size_t i = 0; i < count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += a[i + lane] * b[i + lane];
        }
    }
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

static void filter_frame(const tw_resampler *self, float *frame) {
    uint64_t place = self->remainder * self->phases;
    const float *row = self->table + (size_t)(place / self->to) * self->taps;
    float between = (float)(place % self->to) / (float)self->to;
    for (size_t side = 0; side < self->channels; side++) {
        const float *taps = self->window[side] + self->first;
        frame[side] = self->taps == 1 ? *taps : dot(taps, row, self->taps);
        if (between > 0) {
            frame[side] += between * (dot(taps, row + self->taps, self->taps) - frame[side]);
        }
    }
}

size_t tw_resampler_read(tw_resampler *resampler, float *samples, size_t frames) {
    tw_resampler *self = resampler;
    for (size_t done = 0; done < frames; done++) {
        while (self->first + self->taps > self->filled) {
            slide_window(self);
        }
        if (self->first + taps_before(self) + self->silent >= self->filled) {
            return done;
        }
        filter_frame(self, samples + done * self->channels);
        self->remainder += self->from;
        self->first += (size_t)(self->remainder / self->to);
        self->remainder %= self->to;
    }
    return frames;
}

typedef struct endless_reader {
    const tw_pcm *pcm;
    size_t next;
} endless_reader;

static size_t read_endlessly(void *user, float *samples, size_t frames) {
    endless_reader *reader = user;
    size_t channels = (size_t)reader->pcm->channels;
    for (size_t done = 0; done < frames;) {
        size_t left = reader->pcm->frames - reader->next;
        size_t count = left < frames - done ? left : frames - done;
        memcpy(samples + done * channels, reader->pcm->samples + reader->next * channels,
               count * channels * sizeof(float));
        reader->next = count == left ? 0 : reader->next + count;
        done += count;
    }
    return frames;
}

/* The filter sees the sound as one turn of a loop: silence at its ends would put a tick in the seam. */
static bool convert(const tw_pcm *pcm, tw_pcm *result, tw_error *error) {
    size_t size = result->frames * (size_t)result->channels * sizeof(float);
    tw_resampler *self = create(pcm->frames, result->frames, pcm->channels, error);
    result->samples = self != NULL ? tw_alloc(size) : NULL;
    if (result->samples != NULL) {
        endless_reader reader = {pcm, (pcm->frames - taps_before(self) % pcm->frames) % pcm->frames};
        self->read = read_endlessly;
        self->user = &reader;
        tw_resampler_read(self, result->samples, result->frames);
    }
    tw_resampler_destroy(self);
    return result->samples != NULL || tw_fail(error, "there is not enough memory to convert the sound");
}

bool tw_pcm_conform(tw_pcm *pcm, int rate, tw_error *error) {
    if (!check_shape(pcm, rate, error)) {
        return false;
    }
    if (pcm->rate == rate && pcm->channels <= 2) {
        return true;
    }
    double frames = round((double)pcm->frames * rate / pcm->rate);
    if (frames > MAX_FRAMES) {
        return tw_fail(error, "a sound of %.0f seconds is too long to hold in memory", frames / rate);
    }
    tw_pcm result = {.channels = pcm->channels == 1 ? 1 : 2, .rate = rate};
    if (pcm->frames > 0) {
        result.frames = frames < 1 ? 1 : (size_t)frames;
        if (!convert(pcm, &result, error)) {
            return false;
        }
    }
    tw_free(pcm->samples, pcm->frames * (size_t)pcm->channels * sizeof(float));
    *pcm = result;
    return true;
}
