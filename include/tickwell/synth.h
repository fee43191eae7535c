/* A game can make its own samples, which the mixer plays beside its other sounds.
 *
 *     typedef struct { float phase; } Tone;
 *
 *     static void hum(const tw_sample_block *block) {
 *         const State *state = block->state;
 *         Tone *tone = block->memory;
 *         for (int i = 0; i < block->frames; i++) {
 *             tone->phase = tw_wrap(tone->phase + TW_TAU * state->hertz / block->rate, 0, TW_TAU);
 *             block->samples[2 * i] = block->samples[2 * i + 1] = 0.2f * tw_sin(tone->phase);
 *         }
 *     }
 *
 *     TW_GAME(State, .update = update, .synth = TW_SYNTH(Tone, .fill = hum, .latency = 0.04f))
 *
 * Like `draw`, the callback only reads state. What it must carry from one call to the next, such as a phase,
 * goes in a struct of its own, which the engine keeps outside state: the sound card's clock decides how many
 * samples are made, and state must not depend on that. */
#ifndef TICKWELL_SYNTH_H
#define TICKWELL_SYNTH_H

#include <tickwell/internal/macros.h>
#include <tickwell/sound.h>

TW_BEGIN_DECLS

typedef struct tw_sample_block {
    float *samples; /**< Zeroed, and yours to fill: left then right for each frame, with full scale at 1. */
    int frames;     /**< It differs from call to call. */
    float rate;     /**< Frames per second. */
    void *memory;   /**< The struct named in TW_SYNTH. It is zeroed at the start, and after a jump in time. */
    const void *state; /**< The struct named in TW_GAME, as of the last tick. */
    const tw_sim *sim; /**< For the calls that only read a simulation. */
} tw_sample_block;

typedef struct tw_synth {
    /** Called on the main thread, between ticks, and only while there is something to hear it. */
    void (*fill)(const tw_sample_block *block);
    /** Seconds of samples to keep ready: how late a change of state is heard, and how long a frame may take
     * before the sound fades out. 0.05 if zero; at least a tick and a half, and at most a second. */
    float latency;
    tw_bus bus;

    /* TW_SYNTH fills these, which is why a game with no synth links none of the code for one. */
    struct {
        uint32_t memory_size;
        void (*play)(void *speaker, const tw_sim *sim);
    } internal;
} tw_synth;

#define TW_SYNTH(Memory, ...)                                      \
    {                                                              \
        __VA_ARGS__, .internal = { sizeof(Memory), tw_synth_play } \
    }

TW_END_DECLS

#endif
