/* Makes a simulation heard, on the sound device or in a WAV file. Zeroed, a speaker is silent. */
#ifndef TW_APP_SPEAKER_H
#define TW_APP_SPEAKER_H

#include <stdio.h>

#include "app/sound_batch.h"
#include "audio/audio.h"
#include "platform/platform.h"
#include "sim/sim.h"

typedef struct tw_speaker {
    tw_audio *audio;
    float bus_volumes[TW_BUS_COUNT]; /* As last sent. */
    tw_backend *device;
    tw_backend *waiting_device; /* To be opened once the game could make a sound. */
    FILE *file;
    const char *path;
    uint64_t frames_written;
    uint64_t ticks_followed; /* Which is not the state's tick, after a jump. */
    bool without_loops;      /* And without the game's own samples. */
    bool jumped;             /* Since the last tick. */
    tw_mixer_feed *feed;     /* Of those samples; the mixer owns it. */
} tw_speaker;

/* The device is left alone for as long as the game has neither assets nor a synth. */
bool tw_speaker_open_device(tw_speaker *speaker, tw_store *store, tw_backend *backend, tw_error *error);
/* The file gets exactly one tick's length of sound for each tick, the same on every run. */
bool tw_speaker_open_file(tw_speaker *speaker, tw_store *store, const char *path, tw_error *error);
/* False if the file could not be written. */
bool tw_speaker_close(tw_speaker *speaker, tw_error *error);

/* After `start` and after each tick: plays the sounds, and matches the loops to state. */
void tw_speaker_follow(tw_speaker *speaker, const tw_sim *sim, const tw_sound_batch *sounds);
/* Fades out a sound that a rollback has undone. */
void tw_speaker_take_back(tw_speaker *speaker, const tw_effect *sound);
/* After a jump in time: silence, until the next tick starts the loops from where state has them. */
void tw_speaker_jump(tw_speaker *speaker, bool without_loops);

#endif
