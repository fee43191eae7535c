/* Takes a game's own samples to a speaker's mixer.
 *
 * A device reads on a thread of its own, so after each tick the ring is topped up to the latency. That
 * follows the device's clock, however it drifts from the ticks'. A file and a browser mix on the main thread,
 * where the game can be asked for just what is needed, when it is needed. */
#include <tickwell/synth.h>

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "app/speaker.h"
#include "audio/fading_ring.h"
#include "audio/mixer.h"

enum {
    BLOCK_FRAMES = 512,
    RING_FRAMES = 1 << 16, /* A little over the longest latency. */
    /* A browser mixes this far past the last tick to ride out a slow frame. Beyond it, the game has paused.
     */
    UNTICKED_FRAMES = TW_AUDIO_RATE / 4
};

#define USUAL_LATENCY 0.05f

typedef struct feed {
    tw_mixer_feed base;
    tw_fading_ring ring;
    bool on_demand;
    atomic_int bus;

    /* The main thread's. */
    const tw_sim *sim;
    void *memory;
    uint32_t memory_size;
    uint32_t allowance; /* Frames that may be made on demand before the next tick. */
    bool jumped;        /* What is in the ring is from another time, and is left to fade out. */

    float samples[2 * RING_FRAMES];
} feed;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t short_of(const feed *self, uint32_t frames) {
    return frames - least(tw_fading_ring_held(&self->ring), frames);
}

static void make_frames(feed *self, uint32_t frames) {
    const tw_sim *sim = self->sim;
    const tw_sim_view *view = tw_sim_view_of(sim);
    for (uint32_t count; frames > 0 && tw_game_of(sim)->synth.fill != NULL; frames -= count) {
        float samples[2 * BLOCK_FRAMES] = {0};
        count = least(frames, BLOCK_FRAMES);
        tw_game_of(sim)->synth.fill(&(tw_sample_block){.samples = samples,
                                                       .frames = (int)count,
                                                       .rate = TW_AUDIO_RATE,
                                                       .memory = self->memory,
                                                       .state = view->block + view->game_offset,
                                                       .sim = sim});
        tw_fading_ring_write(&self->ring, samples, count);
    }
}

static void mix(tw_mixer_feed *base, float *samples, size_t frames, const float *buses) {
    feed *self = (feed *)base;
    if (self->on_demand && !self->jumped) {
        const uint32_t count = least(short_of(self, (uint32_t)frames + TW_RING_FADE), self->allowance);
        self->allowance -= count;
        make_frames(self, count);
    }
    const int bus = atomic_load_explicit(&self->bus, memory_order_relaxed);
    tw_fading_ring_mix(&self->ring, samples, frames,
                       buses[TW_BUS_MASTER] * (bus != TW_BUS_MASTER ? buses[bus] : 1));
}

static void destroy(tw_mixer_feed *base) {
    feed *self = (feed *)base;
    tw_free(self->memory, self->memory_size);
    tw_free(self, sizeof *self);
}

static feed *feed_of(tw_speaker *speaker) {
    if (speaker->feed == NULL) {
        feed *self = tw_alloc(sizeof *self);
        if (self == NULL) {
            return NULL;
        }
        self->base = (tw_mixer_feed){mix, destroy};
        self->ring.samples = self->samples;
        self->ring.capacity = RING_FRAMES;
        self->on_demand = speaker->device == NULL || speaker->device->paces_loop;
        speaker->feed = &self->base;
        tw_audio_set_feed(speaker->audio, speaker->feed);
    }
    return (feed *)speaker->feed;
}

/* Returns whether samples may be made. The size changes only when the game's code is reloaded. */
static bool renew_memory(feed *self, uint32_t size) {
    if (!self->jumped || tw_fading_ring_held(&self->ring) > 0) {
        return !self->jumped;
    }
    if (size != self->memory_size) {
        tw_free(self->memory, self->memory_size);
        self->memory = tw_alloc(size);
        self->memory_size = self->memory != NULL ? size : 0;
    }
    if (self->memory != NULL) {
        memset(self->memory, 0, size);
        self->jumped = false;
    }
    return !self->jumped;
}

/* A frame may run several ticks. Each gets its share, so that a note of one tick is heard. */
static void top_up(feed *self, float latency, uint32_t tick_frames) {
    const float wanted = (latency > 0 ? latency : USUAL_LATENCY) * TW_AUDIO_RATE;
    const uint32_t full = (uint32_t)tw_min(tw_max(wanted, 1.5f * (float)tick_frames), TW_AUDIO_RATE);
    const uint32_t missing = short_of(self, full);
    const uint32_t share = tick_frames + tick_frames / 4;
    make_frames(self, missing == full ? full : least(missing, share));
}

void tw_synth_play(void *untyped_speaker, const tw_sim *sim) {
    tw_speaker *speaker = untyped_speaker;
    const tw_synth *synth = &tw_game_of(sim)->synth;
    TW_ASSERT(synth->fill != NULL, "TW_SYNTH needs `fill`");
    TW_ASSERT((unsigned)synth->bus < TW_BUS_COUNT, "%d is no tw_bus", (int)synth->bus);
    feed *self = feed_of(speaker);
    if (self == NULL) {
        return;
    }
    self->jumped |= speaker->jumped || synth->internal.memory_size != self->memory_size;
    self->sim = sim;
    atomic_store_explicit(&self->bus, (int)least((uint32_t)synth->bus, TW_BUS_MASTER), memory_order_relaxed);

    const uint32_t tick_frames = TW_AUDIO_RATE / (uint32_t)tw_game_of(sim)->tick_rate;
    self->allowance = speaker->without_loops ? 0 : tick_frames + UNTICKED_FRAMES;
    if (renew_memory(self, synth->internal.memory_size) && !self->on_demand && !speaker->without_loops) {
        top_up(self, synth->latency, tick_frames);
    }
}
