#include "audio/voice.h"

#include <math.h>
#include <string.h>

#include <tickwell/math.h>

enum {
    /* Frames over which a sound's two ends are rounded off: 1 ms leaves an attack sharp. */
    SOUND_EDGE = 48,
    /* An edge is followed in short straight pieces, since its rise and its fall may meet. */
    EDGE_PIECE = 8,
    /* Interpolation reads this many frames past a position. */
    TAPS_AFTER = 2,
    /* More frames than any block has. */
    PLENTY = 1 << 20
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void advance_ramp(tw_ramp *ramp, size_t frames) {
    if (frames >= ramp->frames) {
        *ramp = (tw_ramp){ramp->target, ramp->target, 0};
    } else {
        ramp->value += (ramp->target - ramp->value) * (float)frames / (float)ramp->frames;
        ramp->frames -= (uint32_t)frames;
    }
}

/* A mono sound moves across at constant power. A stereo one only loses some of its far side. */
static float pan_gain(const tw_voice *voice, float toward) {
    float gain = sqrtf(1 + toward);
    return voice->source.channels == 1 ? gain : tw_min(gain, 1);
}

void tw_voice_set(tw_voice *voice, tw_voice_settings settings, float bus_gain) {
    voice->settings = settings;
    voice->step = (uint64_t)((double)settings.pitch * (double)TW_MIX_UNIT);
    for (int side = 0; side < 2; side++) {
        float gain = settings.volume * bus_gain * pan_gain(voice, side == 0 ? -settings.pan : settings.pan);
        tw_ramp *ramp = &voice->sides[side];
        if (!voice->sounded) {
            *ramp = (tw_ramp){gain, gain, 0};
        } else if (gain != ramp->target) {
            *ramp = (tw_ramp){ramp->value, gain, TW_VOICE_GLIDE};
        }
    }
}

void tw_voice_stop(tw_voice *voice, uint32_t frames) {
    frames = !voice->sounded ? 0 : frames < TW_VOICE_QUICK_FADE ? TW_VOICE_QUICK_FADE : frames;
    if (!voice->stopping || frames < voice->fade.frames) {
        voice->fade = (tw_ramp){voice->fade.value, 0, frames};
    }
    voice->stopping = true;
}

/* How many frames of output start before `end`, counting no further than PLENTY. */
static size_t frames_before(uint64_t end, uint64_t position, uint64_t step) {
    if (end <= position) {
        return 0;
    }
    return end - position >= step * PLENTY ? PLENTY : (size_t)((end - position + step - 1) / step);
}

/* How many more frames of output the samples allow. `last` tells whether no more will come. */
static size_t frames_left(const tw_voice *voice, bool *last) {
    const tw_ring *ring = voice->source.ring;
    if (ring == NULL) {
        *last = true;
        uint64_t end = (uint64_t)voice->source.frames << 32;
        return voice->source.loops ? PLENTY : frames_before(end, voice->position, voice->step);
    }
    *last = atomic_load_explicit(&ring->ended, memory_order_acquire);
    uint32_t ahead = atomic_load_explicit(&ring->written, memory_order_acquire) -
                     atomic_load_explicit(&ring->played, memory_order_relaxed);
    /* The margin also covers the last step, so that `played` never passes `written`. */
    uint32_t margin = TAPS_AFTER + (uint32_t)(voice->step >> 32);
    uint64_t end = ahead > margin ? (uint64_t)(ahead - margin) << 32 : 0;
    return frames_before(end, (uint32_t)voice->position, voice->step);
}

/* Mixes one frame whose taps reach past an end of the samples: round to the other end, if they loop. */
static void mix_across_seam(const tw_voice_source *source, tw_mix_run run, float *out) {
    size_t channels = (size_t)source->channels;
    size_t length = source->frames;
    float taps[4 * 2] = {0};
    for (size_t tap = 0; tap < 4; tap++) {
        size_t next = (size_t)(run.position >> 32) + tap;
        size_t frame = source->loops ? (next + length - 1) % length : least(next - (next > 0), length - 1);
        memcpy(&taps[tap * channels], &source->samples[frame * channels], channels * sizeof(float));
    }
    run.samples = taps;
    run.position = TW_MIX_UNIT + (uint32_t)run.position;
    tw_mix_add(TW_MIX_SCALAR, out, &run, 1);
}

/* Mixes `frames` frames, going round the samples as often as that takes. */
static void mix_run(tw_voice *voice, tw_mix_group *group, tw_mix_run run, float *out, size_t frames) {
    uint64_t length = (uint64_t)voice->source.frames << 32;
    uint64_t inner_end = length > TAPS_AFTER * TW_MIX_UNIT ? length - TAPS_AFTER * TW_MIX_UNIT : 0;
    while (frames > 0) {
        bool straight = tw_mix_is_straight(run.position, run.step);
        size_t count = least(frames, frames_before(straight ? length : inner_end, run.position, run.step));
        if (!straight && (count == 0 || run.position < TW_MIX_UNIT)) {
            count = 1;
            tw_mix_group_flush(group);
            mix_across_seam(&voice->source, run, out);
        } else {
            tw_mix_group_add(group, out, &run, count);
        }
        run.position += run.step * count;
        if (voice->source.loops && run.position >= length) {
            run.position %= length;
        }
        run.gain[0] += run.slope[0] * (float)count;
        run.gain[1] += run.slope[1] * (float)count;
        out += 2 * count;
        frames -= count;
    }
    voice->position = run.position;
}

static float side_gain(const tw_voice *voice, int side) {
    return voice->sides[side].value * voice->fade.value * voice->edge;
}

/* Mixes as far as the gain runs straight, and returns how far that was. */
static size_t mix_span(tw_voice *voice, tw_mix_group *group, float *out, size_t frames, size_t left) {
    /* A stream starts, and may run dry, in the middle of a note, so its edges are softer. */
    size_t edge = voice->source.ring != NULL ? TW_VOICE_QUICK_FADE : SOUND_EDGE;
    frames = least(frames, voice->edge < 1 || left <= edge ? least(left, EDGE_PIECE) : left - edge);
    if (voice->fade.frames > 0) {
        frames = least(frames, voice->fade.frames);
    }
    tw_mix_run run = {voice->source.samples, voice->source.channels, voice->position, voice->step};
    for (int side = 0; side < 2; side++) {
        run.gain[side] = side_gain(voice, side);
        advance_ramp(&voice->sides[side], frames);
    }
    advance_ramp(&voice->fade, frames);
    float risen = voice->edge + (float)frames / (float)edge;
    voice->edge = tw_min(tw_min(risen, (float)(left - frames) / (float)edge), 1);
    for (int side = 0; side < 2; side++) {
        run.slope[side] = (side_gain(voice, side) - run.gain[side]) / (float)frames;
    }
    mix_run(voice, group, run, out, frames);
    if (voice->source.ring != NULL) {
        tw_mix_group_flush(group); /* Before the ring may be written over. */
        uint32_t passed = (uint32_t)(((uint32_t)run.position + run.step * frames) >> 32);
        atomic_fetch_add_explicit(&voice->source.ring->played, passed, memory_order_release);
    }
    return frames;
}

bool tw_voice_mix(tw_voice *voice, tw_mix_group *group, float *out, size_t frames) {
    voice->sounded = true;
    while (!voice->stopping || voice->fade.frames > 0) {
        if (frames == 0) {
            return true;
        }
        bool last = false;
        size_t left = frames_left(voice, &last);
        if (left == 0) {
            return !last && !voice->stopping;
        }
        size_t mixed = mix_span(voice, group, out, frames, left);
        out += 2 * mixed;
        frames -= mixed;
    }
    return false;
}
