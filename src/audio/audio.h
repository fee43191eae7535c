/* The main thread's side of sound: it turns effects and the loops that state declares into voices of the
 * mixer. All calls but tw_audio_render come from the main thread. */
#ifndef TW_AUDIO_AUDIO_H
#define TW_AUDIO_AUDIO_H

#include <tickwell/sound.h>

#include "assets/store.h"
#include "audio/mixer.h"

typedef struct tw_audio tw_audio;

/* One of state's TW_MAX_LOOPS slots. A new path or `start_tick` is a new loop, and the old one fades out. */
typedef struct tw_audio_loop {
    tw_sound_desc sound; /* Defaults are filled in, so zero volume is silence. No path: the slot is off.
                       `fade` is for the slot's last change, in or out. */
    tw_bus bus;
    uint32_t start_tick;
    double seconds; /* How long it has been on, which is where a new voice starts. */
} tw_audio_loop;

/* `offline` is for a caller that renders on the main thread and wants the same samples on every run. */
tw_audio *tw_audio_create(tw_store *store, bool offline, tw_error *error);
/* The device must be closed first. */
void tw_audio_destroy(tw_audio *audio);

/* Defaults are filled in, as above. The tag is the caller's name for it, or zero. */
void tw_audio_play(tw_audio *audio, const tw_sound_desc *sound, uint64_t tag);
/* Ends one sound with that tag, quickly and with no click, if it is still playing. */
void tw_audio_fade_out(tw_audio *audio, uint64_t tag);
void tw_audio_set_bus_volume(tw_audio *audio, tw_bus bus, float volume);
/* Once a frame: starts, changes and stops loops to match, feeds streams, and releases finished sounds. */
void tw_audio_update(tw_audio *audio, const tw_audio_loop loops[TW_MAX_LOOPS]);
/* After a jump in time: fades everything out, so that the next update starts the loops at their places. */
void tw_audio_reset(tw_audio *audio);

/* How many sounds are playing, or waiting to. */
int tw_audio_voice_count(const tw_audio *audio);

/* As tw_mixer_set_feed. */
void tw_audio_set_feed(tw_audio *audio, tw_mixer_feed *feed);

/* A tw_audio_callback, whose `user` is the tw_audio. */
void tw_audio_render(void *user, float *samples, int frames);

#endif
